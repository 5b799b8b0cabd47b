"""Deadlines and a greedy bot's turns, while search bots have more work than the server can do."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from threading import Event

from tests.benchmarks.serving.clients import Client, pairs_of_tokens, tokens_of
from tests.benchmarks.serving.figures import Figure
from tests.support.processes import eventually

MATCHES, SEARCH_BOT = 30, "bot:search:2000"
DEADLINES, SECONDS_FOR_A_MOVE = 4, 3
SECONDS_BETWEEN_LOOKS = 2
SEASON = """
from datetime import timedelta
from tests.league import helpers
from turnwright_web.league.services import enrolments
season = helpers.season(name="Blitz", move_deadline=timedelta(seconds={seconds}), on_expiry="bot")
enrolments.enrol(season, map(helpers.player, {names}), by=None)
"""


class BotsOpponent(Client):
    """Answers a search bot as soon as it sees its move, so that the bot always has work."""

    def sit_down(self):
        self.shown = self.ask(min(self.tokens), "", {"game": self.game, "seats": [min(self.tokens), SEARCH_BOT]})

    def play_until(self, stop):
        while not stop.is_set():
            if self.shown["bot_to_act"]:
                stop.wait(SECONDS_BETWEEN_LOOKS)
                self.look()
            else:
                self.move()

    def look(self):
        self.shown = self.ask(min(self.tokens), f"{self.shown['match']}/")
        assert not self.shown["problem"], self.shown["problem"]


def miss_a_deadline(client):
    """Seconds from the deadline until a greedy bot has the seat, and from then until its turn is over."""
    client.sit_down(season="Blitz")
    # The API gives whole seconds, rounded down, so the first figure may be up to a second too high.
    deadline, match = datetime.fromisoformat(client.shown["deadline"]).timestamp(), client.shown["match"]

    def seen_when(condition):
        eventually(lambda: condition(client.ask(min(client.tokens), f"{match}/")), seconds=300)
        return time.time()

    applied = seen_when(lambda shown: any(seat["left"] for seat in shown["seats"]))
    answered = seen_when(lambda shown: not shown["bot_to_act"] and not shown["problem"])
    stayer = next(seat["player"] for seat in client.ask(min(client.tokens), f"{match}/")["seats"] if not seat["left"])
    client.ask(stayer, f"{match}/resign/", {})
    assert any(entry.get("by") == "bot" for entry in client.ask(stayer, f"{match}/record/")["entries"])
    return applied - deadline, answered - applied


def busy(server, wanted):
    tokens = tokens_of(server.cli, [f"Opponent {number}" for number in range(MATCHES)])
    opponents = [BotsOpponent(server.port, {name: token}, wanted.game) for name, token in tokens.items()]
    (sleepers,), stop = pairs_of_tokens(server.cli, 1), Event()
    server.cli.python(SEASON.format(seconds=SECONDS_FOR_A_MOVE, names=list(sleepers)))
    with ThreadPoolExecutor(MATCHES) as pool:
        list(pool.map(BotsOpponent.sit_down, opponents))
        runs = [pool.submit(opponent.play_until, stop) for opponent in opponents]
        try:
            eventually(lambda: sum(opponent.shown["bot_to_act"] for opponent in opponents) > MATCHES / 2)
            waits = [miss_a_deadline(Client(server.port, sleepers, wanted.game)) for _ in range(DEADLINES)]
        finally:
            stop.set()
        for run in runs:
            run.result()
    waiting = sum(opponent.shown["bot_to_act"] for opponent in opponents)
    for opponent in opponents:
        opponent.look()
        opponent.audit()
    applied, answered = zip(*waits, strict=True)
    yield Figure(f"Of {MATCHES} matches, still waiting for {SEARCH_BOT} at the end", waiting)
    yield Figure("Until the first deadline applies, which starts its worker, s", applied[0])
    yield Figure(f"Until a deadline applies, the slowest of {DEADLINES}, s", max(applied), most=6)
    yield Figure(f"Until a greedy bot's queued turn is over, the slowest of {DEADLINES}, s", max(answered), most=10)
