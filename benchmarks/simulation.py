#!/usr/bin/env python3
"""Measures what a soak costs, with two builds of ttt in one run.

Usage: benchmarks/simulation.py OLD-TTT [NEW-TTT] [--seed N]
"""

import argparse

from two_builds import compare

SOAKS = (
    ("Light sensor, built-in device", "--sensor light --emulate none --turns 1500"),
    ("Light sensor, the usual mix of devices", "--sensor light --turns 1000"),
    ("Camera, built-in device", "--sensor camera --emulate none --turns 300"),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old")
    parser.add_argument("new", nargs="?", default="build/ttt")
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()
    for title, flags in SOAKS:
        compare(title, options.old, options.new, ["soak", *flags.split(), "--seed", options.seed], 3)


if __name__ == "__main__":
    main()
