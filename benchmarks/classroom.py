#!/usr/bin/env python3
"""Measures an arena of Python files and an audit of the Lua starter, with two builds of ttt in one run.

Usage: benchmarks/classroom.py OLD-TTT [NEW-TTT] [--seed N]
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

from two_builds import compare

PUPILS = 14
STRATEGY = """import random
def choose(board):
    for cell in winning_cells(board, "O") + winning_cells(board, "X"):
        return cell
    if at(board, {favourite}) == ".": return {favourite}
    return random.choice(empty_cells(board))
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old")
    parser.add_argument("new", nargs="?", default="build/ttt")
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()
    # The limit is generous because the older build counts waiting for a busy processor against it.
    common = ["--seed", options.seed, "--time-limit", "60"]
    with tempfile.TemporaryDirectory() as folder:
        starter, pupils = str(Path(folder, "starter.lua")), Path(folder, "class")
        subprocess.run([options.old, "strategy", "new", starter], capture_output=True, check=True)
        pupils.mkdir()
        compare("Audit of the Lua starter", options.old, options.new, ["audit", starter, *common], 3)
        # A file with a list of its own could remember its moves, so it gets its games one at a time.
        for kind, more in (("", ""), (" that keep a list", "seen = []\n")):
            for number in range(PUPILS):
                (pupils / f"pupil{number:02}.py").write_text(STRATEGY.format(favourite=number % 9 + 1) + more)
            arena = ["arena", str(pupils), *common]
            compare(f"Arena of {PUPILS} Python files{kind}", options.old, options.new, arena, 1)


if __name__ == "__main__":
    main()
