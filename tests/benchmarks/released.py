"""Random play in today's code beside the first release's: interleaved, in CPU time, at a table of two.

python -m tests.benchmarks.released [GAME ...] [--rounds N] [--seconds S]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from turnwright import bundled

ROOT = Path(__file__).parents[2]
RELEASE = "22ede76"
TARGET = 0.85
# Each tree plays with its own engine benchmark, which knows that tree's private names.
PLAYER = """
import random, sys
from tests.benchmarks.engine import play, rules_for
stream = random.Random(1)
for line in sys.stdin:
    game, seconds = line.split()
    print(play(rules_for(game, 2), stream, float(seconds)).rate, flush=True)
"""


def start_player(tree):
    path = os.pathsep.join(map(str, [tree, tree / "kernel", *tree.glob("plugins/*")]))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", PLAYER], cwd=tree, env={**os.environ, "PYTHONPATH": path}, **pipes)


def decisions_a_second(player, game, seconds):
    print(game, seconds, file=player.stdin, flush=True)
    return float(player.stdout.readline())


def compare(today, released, game, rounds, seconds):
    ratios = [
        decisions_a_second(today, game, seconds) / decisions_a_second(released, game, seconds)
        for _ in range(rounds + 1)
    ][1:]  # The first round warms both up.
    ratio = statistics.median(ratios)
    print(
        f"{game}: {ratio:.2f} times the release's decisions a second (rounds from {min(ratios):.2f} to "
        f"{max(ratios):.2f}). Target {'met' if ratio >= TARGET else 'MISSED'}.",
        flush=True,
    )
    return ratio >= TARGET


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="Without any: the five that come with Turnwright.")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--seconds", type=float, default=0.4, help="Of CPU time, for each tree in each round.")
    arguments = parser.parse_args()
    games = arguments.games or sorted(bundled.plugins().keys() - {"bots"})
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, stdout=subprocess.PIPE, check=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        with start_player(ROOT) as today, start_player(Path(folder)) as released:
            met = [compare(today, released, game, arguments.rounds, arguments.seconds) for game in games]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
