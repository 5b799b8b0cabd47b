"""A real server on loopback under many clients, killed outright at the end; and a late move against an early one.

python -m tests.benchmarks.serving [--clients N] [--seconds S] [--game G] [--long VERSIONS] [--processes N]

It uses SQLite, and then PostgreSQL if TURNWRIGHT_TEST_DATABASE_URL names a server.
"""

import argparse
import http.client
import json
import statistics
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random
from uuid import uuid4

from pydantic_core import from_json

from tests.support import postgres
from tests.support.processes import Cli, Server, eventually
from turnwright.referee.verify import verify_record

ENROL = """
import json
from turnwright_web.api.services import access
from turnwright_web.league.services import players
print(json.dumps([access.issue(players.create(name, by=None), by=None) for name in {names}]))
"""


class Client:
    """Plays both seats of one match after another, each with its own token. http.client keeps it light."""

    def __init__(self, port, tokens, game, options=None, avoid=()):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
        self.tokens, self.game, self.options, self.avoid = tokens, game, options or {}, avoid
        self.random = Random(min(tokens))
        self.shown = self.unanswered = None
        self.acknowledged = defaultdict(list)
        self.seconds = []

    def ask(self, player, path, body=None, key=""):
        headers = {"Authorization": f"Bearer {self.tokens[player]}", "Content-Type": "application/json"}
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        self.connection.request(method, f"/api/v1/matches/{path}", data, {**headers, "Idempotency-Key": key})
        reply = self.connection.getresponse()
        document = from_json(reply.read())
        assert reply.status < 300, (reply.status, document)
        return document

    def sit_down(self):
        first, second = self.tokens
        new = self.ask(first, "", {"game": self.game, "seats": [first, second], "options": self.options})
        self.shown = self.ask(second, f"{new['match']}/accept/", {})

    def move(self):
        if self.shown is None or self.shown["result"]:
            self.sit_down()
        if not self.shown["moves"]:
            self.shown = self.ask(self.shown["to_act"], f"{self.shown['match']}/")
        moves = [move for move in self.shown["moves"] if not move.startswith(self.avoid)] or self.shown["moves"]
        self.unanswered = ({"move": self.random.choice(moves), "version": self.shown["version"]}, uuid4().hex)
        self.send()

    def send(self):
        (body, key), match, began = self.unanswered, self.shown["match"], time.perf_counter()
        self.shown = self.ask(self.shown["you"], f"{match}/moves/", body, key)
        self.seconds.append(time.perf_counter() - began)
        self.acknowledged[match].append((body["version"] + 1, body["move"]))
        self.unanswered = None

    def play_until_cut_off(self):
        """Returns when that was."""
        try:
            while True:
                self.move()
        except (OSError, http.client.HTTPException):
            self.connection.close()
            return time.perf_counter()

    def audit(self):
        """Repeats the move that got no reply, and ends the match. Each record must then hold just what was played."""
        if self.unanswered:
            self.send()
        player = min(self.tokens)
        if self.shown and not self.shown["result"]:
            self.ask(player, f"{self.shown['match']}/resign/", {})
        for match, acknowledged in self.acknowledged.items():
            record = self.ask(player, f"{match}/record/")
            stored = [(entry["version"], entry["move"]) for entry in record["entries"] if entry.get("by") == "player"]
            assert stored == acknowledged, f"Match {match} lost or doubled a move"
            verify_record(record)
        return len(self.acknowledged)


@dataclass
class Load:
    moves: int
    per_second: float
    median_ms: float
    slowest_ms: float
    cut_off_in_flight: int
    matches_verified: int


def pairs_of_tokens(cli, pairs, prefix="Player"):
    names = [f"{prefix} {number}" for number in range(2 * pairs)]
    tokens = dict(zip(names, json.loads(cli.python(ENROL.format(names=names))), strict=True))
    return [{name: tokens[name] for name in names[at : at + 2]} for at in range(0, len(names), 2)]


def load_and_kill(server, clients, seconds, game, least_moves=1):
    playing = [Client(server.port, tokens, game) for tokens in pairs_of_tokens(server.cli, clients)]
    with ThreadPoolExecutor(clients) as pool:
        list(pool.map(Client.sit_down, playing))
        began = time.perf_counter()
        runs = [pool.submit(client.play_until_cut_off) for client in playing]
        try:
            time.sleep(seconds)
            eventually(lambda: all(len(client.seconds) >= least_moves for client in playing))
        finally:
            killed = time.perf_counter()
            server.kill()
        assert min(run.result() for run in runs) >= killed, "A client was cut off before the server was killed"
        waits = [wait for client in playing for wait in client.seconds]
        in_flight = sum(client.unanswered is not None for client in playing)
        server.start()
        verified = sum(pool.map(Client.audit, playing))
    per_second = len(waits) / (killed - began)
    return Load(len(waits), per_second, 1000 * statistics.median(waits), 1000 * max(waits), in_flight, verified)


def late_against_early(server, versions, samples=100):
    """Median milliseconds for moves of a young match and of an old one, taken in turn."""
    # Nobody attacks, so the match goes on for as long as it is needed.
    young, old = (
        Client(server.port, tokens, "warrior-owls", {"round-limit": 10_000}, avoid=("attack",))
        for tokens in pairs_of_tokens(server.cli, 2, "Patient")
    )
    while old.shown is None or old.shown["version"] < versions:
        old.move()
        assert not old.shown["result"], "The long match ended early"
    for _ in range(samples):
        young.move()
        old.move()
    return [1000 * statistics.median(client.seconds[-samples:]) for client in (young, old)]


def measure(database, wanted, **env):
    label = f"{database}, --processes {wanted.processes}"
    with tempfile.TemporaryDirectory() as scratch:
        # One client that never pauses would pass the limit that is meant for a person.
        cli = Cli(Path(scratch) / "home", TURNWRIGHT_REQUESTS_PER_MINUTE="1000000", **env)
        with Server(cli, "--processes", wanted.processes) as server:
            load = load_and_kill(server, wanted.clients, wanted.seconds, wanted.game)
            print(f"{label}: {wanted.clients} clients playing {wanted.game} for {wanted.seconds:g} s, with no error")
            print(
                f"  {load.per_second:.0f} moves a second; median {load.median_ms:.0f} ms, slowest {load.slowest_ms:.0f}"
            )
            print(f"  Killed with {load.cut_off_in_flight} moves in flight, which were then sent again")
            print(f"  All {load.moves} acknowledged moves are stored once; all {load.matches_verified} matches verify")
            early, late = late_against_early(server, wanted.long)
            print(f"  A move: {early:.1f} ms early, {late:.1f} ms after {wanted.long} versions ({late / early:.2f}x)")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--clients", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=30, help="Of load, on each database.")
    parser.add_argument("--game", default="warrior-owls")
    parser.add_argument("--long", type=int, default=2000)
    parser.add_argument("--processes", default="2", help="The server's web processes.")
    wanted = parser.parse_args()
    measure("SQLite", wanted)
    if not postgres.SERVER_URL:
        print("PostgreSQL was skipped: set TURNWRIGHT_TEST_DATABASE_URL to a server.")
        return
    with postgres.temporary_database() as url:
        measure("PostgreSQL", wanted, TURNWRIGHT_DATABASE_URL=url)


if __name__ == "__main__":
    main()
