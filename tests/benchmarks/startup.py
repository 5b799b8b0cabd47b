"""How long commands take to start, each against a yardstick: interleaved, in CPU time.

python -m tests.benchmarks.startup [--rounds N] [--game GAME]
"""

import argparse
import resource
import statistics
import subprocess
import sys
import tempfile

from tests.support.processes import COMMAND, Cli
from turnwright.cli.output import table

EMPTY = [sys.executable, "-c", "import typer; typer.run(lambda: None)"]
# Typer loads Rich only to draw its help, so the empty command does the same kind of thing as ours.
EMPTY_HELP = [*EMPTY, "--help"]
HELP = [COMMAND, "--help"]


def cpu_seconds(command, env):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, env=env, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def one_round(cli, game):
    """The seconds of each command and of its yardstick. The match is between people, so no bot's thought is timed."""
    shown = cli.json("new", game, "--seat", "Ada", "--seat", "Bo", "--seed", 1)
    shown = cli.json("show", shown["match"], "--as", shown["to_act"])
    player = ["--as", shown["to_act"]]
    pairs = {
        ("--help", "An empty Typer command's --help", 1.5): (HELP, EMPTY_HELP),
        ("games", "An empty Typer command", 2.5): ([COMMAND, "games"], EMPTY),
        ("show", "--help", 3): ([COMMAND, "show", shown["match"], *player], HELP),
        ("move", "--help", 3): ([COMMAND, "move", shown["match"], shown["moves"][0], *player], HELP),
    }
    return {row: [cpu_seconds(command, cli.env) for command in pair] for row, pair in pairs.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--game", default="warrior-owls")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        cli = Cli(home, PYTHONDONTWRITEBYTECODE="")
        one_round(cli, chosen.game)  # It compiles the modules.
        rounds = [one_round(cli, chosen.game) for _ in range(chosen.rounds)]
    rows = []
    for row in rounds[0]:
        name, yardstick, target = row
        ours, theirs = (statistics.median(column) for column in zip(*(each[row] for each in rounds), strict=True))
        rows.append((name, round(1000 * ours), yardstick, round(1000 * theirs), round(ours / theirs, 2), target))
    table(["Command", "ms", "Against", "ms", "Ratio", "Target"], rows)
    return any(ratio > target for *_, ratio, target in rows)


if __name__ == "__main__":
    sys.exit(main())
