"""How long light commands take to start, against an empty Typer command: interleaved, in CPU time.

python -m tests.benchmarks.startup [--rounds N]
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile

from tests.support.processes import COMMAND
from turnwright.cli.output import table

EMPTY = [sys.executable, "-c", "import typer; typer.run(lambda: None)"]
# Each is set against the empty command doing the same kind of thing, since Typer loads Rich only to draw its help.
PAIRS = [("--help", [*EMPTY, "--help"], 1.5), ("games", EMPTY, 2.5)]


def cpu_seconds(command, env):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, env=env, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    rounds, rows = parser.parse_args().rounds, []
    with tempfile.TemporaryDirectory() as home:
        env = {**os.environ, "TURNWRIGHT_HOME": home, "PYTHONDONTWRITEBYTECODE": ""}
        for word, empty, target in PAIRS:
            runs = [(cpu_seconds([COMMAND, word], env), cpu_seconds(empty, env)) for _ in range(rounds + 1)][1:]
            ours, theirs = (statistics.median(column) for column in zip(*runs, strict=True))
            rows.append((word, round(1000 * ours), round(1000 * theirs), round(ours / theirs, 2), target))
    table(["Command", "ms", "Empty Typer, ms", "Ratio", "Target"], rows)
    return any(ratio > target for *_, ratio, target in rows)


if __name__ == "__main__":
    sys.exit(main())
