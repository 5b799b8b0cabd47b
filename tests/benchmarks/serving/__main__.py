"""Puts a real server under each kind of load, on a new league each time, and prints the figures beside their targets.

python -m tests.benchmarks.serving [SCENARIO ...]

It uses SQLite, and then PostgreSQL if TURNWRIGHT_TEST_DATABASE_URL names a server. Any error or loss stops it.
"""

import argparse
import re
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.benchmarks.serving import boards, bots, moves, phones, replay, uploads
from tests.support import postgres
from tests.support.processes import Cli, Server

SCENARIOS = {
    "uploads": uploads.stalled,
    "bots": bots.busy,
    "phones": phones.pairings,
    "moves": moves.crowd,
    "late-move": moves.late_move,
    "replay": replay.steps,
    "taps": boards.taps,
    "waiting": boards.waiting,
}


def measure(name, database, wanted):
    """Prints a scenario's figures, and returns whether they all met their targets."""
    print(f"{name}, on {database} with --processes {wanted.processes}", flush=True)
    # A client that never pauses would pass the limit that is meant for a person. The phones are people.
    env = {} if name == "phones" else {"TURNWRIGHT_REQUESTS_PER_MINUTE": "1000000"}
    with ExitStack() as stack:
        if database == "postgres":
            env["TURNWRIGHT_DATABASE_URL"] = stack.enter_context(postgres.temporary_database())
        cli = Cli(Path(stack.enter_context(tempfile.TemporaryDirectory())) / "home", **env)
        server = stack.enter_context(Server(cli, "--processes", wanted.processes))
        figures = list(SCENARIOS[name](server, wanted))
        print(*figures, sep="\n", flush=True)
        assert not re.search("Traceback|ERROR", server.output), server.output
    return not any(figure.is_missed for figure in figures)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=f"Of {', '.join(SCENARIOS)}. All by default.")
    parser.add_argument("--database", choices=["sqlite", "postgres"], help="Only this one.")
    parser.add_argument("--processes", default="2", help="The server's web processes.")
    parser.add_argument("--game", default="warrior-owls")
    parser.add_argument("--clients", type=int, default=50, help="For moves.")
    parser.add_argument("--seconds", type=float, default=30, help="For moves.")
    parser.add_argument("--long", type=int, default=2000, help="Versions, for late-move.")
    parser.add_argument("--results", type=int, default=10, help="Entered while the phones load the pairings.")
    wanted = parser.parse_args()
    if unknown := set(wanted.scenarios) - set(SCENARIOS):
        parser.error(f"There is no scenario {min(unknown)}. Choose from {', '.join(SCENARIOS)}.")
    databases = [wanted.database] if wanted.database else ["sqlite", "postgres"]
    if "postgres" in databases and not postgres.SERVER_URL:
        print("PostgreSQL is skipped: set TURNWRIGHT_TEST_DATABASE_URL to a server.")
        databases.remove("postgres")
    met = [measure(name, database, wanted) for database in databases for name in wanted.scenarios or SCENARIOS]
    sys.exit(0 if met and all(met) else 1)


if __name__ == "__main__":
    main()
