"""Players of online matches, who remember what the server acknowledged so that it can be checked."""

import http.client
import json
import time
from collections import defaultdict
from random import Random
from uuid import uuid4

from pydantic_core import from_json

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
        self.connection = connect(port)
        self.tokens, self.game, self.options, self.avoid = tokens, game, options or {}, avoid
        self.random = Random(min(tokens))
        self.shown = self.unanswered = None
        self.acknowledged = defaultdict(list)
        self.seconds = []

    def ask(self, player, path, body=None, key=""):
        data = None if body is None else json.dumps(body).encode()
        return from_json(fetch(self.connection, f"/api/v1/matches/{path}", data, api_headers(self.tokens[player], key)))

    def sit_down(self, **terms):
        first, second = self.tokens
        new = self.ask(first, "", {"game": self.game, "seats": [first, second], "options": self.options, **terms})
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


def pairs_of_tokens(cli, pairs, prefix="Player"):
    names = [f"{prefix} {number}" for number in range(2 * pairs)]
    tokens = tokens_of(cli, names)
    return [{name: tokens[name] for name in names[at : at + 2]} for at in range(0, len(names), 2)]


def tokens_of(cli, names):
    return dict(zip(names, json.loads(cli.python(ENROL.format(names=names))), strict=True))


def connect(port):
    return http.client.HTTPConnection("127.0.0.1", port, timeout=120)


def fetch(connection, path, body=None, headers=None):
    """The body of a reply, which must not be an error."""
    connection.request("GET" if body is None else "POST", path, body, headers or {})
    reply = connection.getresponse()
    contents = reply.read()
    assert reply.status < 300, (path, reply.status, contents[:500])
    return contents


def api_headers(token, key=""):
    return {"Authorization": f"Bearer {token}", "Content-Type": "application/json", "Idempotency-Key": key}
