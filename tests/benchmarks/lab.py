"""What `simulate` gains from a second process, and whether its memory grows with the matches. Needs two idle cores.

python -m tests.benchmarks.lab [GAME] [--seconds S]
"""

import argparse
import json
import os
import subprocess
import sys
import time
from typing import NamedTuple

from tests.support.processes import COMMAND


class Run(NamedTuple):
    results: dict
    cpu_seconds: float
    wall_seconds: float
    peak_memory: int


def simulate(game, games, jobs=1):
    words = [COMMAND, "simulate", game, "--games", str(games), "--jobs", str(jobs), "--seed", "1", "--json"]
    began = time.monotonic()
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        results = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    return Run(results, results.pop("cpu_seconds"), time.monotonic() - began, usage.ru_maxrss)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="warrior-owls")
    parser.add_argument("--seconds", type=float, default=30, help="About how long one job should take.")
    arguments = parser.parse_args()
    games = max(10, round(arguments.seconds * 300 / simulate(arguments.game, 300).cpu_seconds))
    tenth, one, two = (simulate(arguments.game, *size) for size in ((games // 10, 1), (games, 1), (games, 2)))
    gain, growth = one.wall_seconds / two.wall_seconds, one.peak_memory / tenth.peak_memory - 1
    print(f"{games:,} matches of {arguments.game}: one job {one.wall_seconds:.1f} s, two {two.wall_seconds:.1f} s")
    print(f"Two jobs against one: {gain:.2f}x (target 1.7x), identical results: {one.results == two.results}")
    print(f"Peak memory at ten times the matches: {growth:+.1%} (target: within 10%)")
    sys.exit(not (gain >= 1.7 and one.results == two.results and abs(growth) <= 0.1))


if __name__ == "__main__":
    main()
