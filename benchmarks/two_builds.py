"""Runs the same command with two builds of ttt, and compares their times."""

import resource
import subprocess
import time


def measure(command: list[str]) -> tuple[float, float]:
    """Returns the CPU seconds of a command and all its descendants, and its wall seconds."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    finished = subprocess.run(command, capture_output=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if finished.returncode > 1:
        raise SystemExit(finished.stderr.decode())
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return cpu, time.monotonic() - start


def compare(title: str, old: str, new: str, arguments: list[str], runs: int) -> None:
    """Runs the two in turn, and prints the median run of each."""
    pairs = [(measure([old, *arguments]), measure([new, *arguments])) for _ in range(runs)]
    was, now = (sorted(side)[runs // 2] for side in zip(*pairs))
    print(
        f"{title}: {was[0]:.2f} CPU s before and {now[0]:.2f} now, {was[0] / now[0]:.1f} times less. "
        f"Wall: {was[1]:.2f} s and {now[1]:.2f} s.",
        flush=True,
    )
