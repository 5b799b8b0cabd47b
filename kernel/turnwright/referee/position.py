"""A real match at one version: the game's state, and who has left the table. Entries are applied here alone."""

import hashlib
import logging
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Self

from turnwright.core import records
from turnwright.core.chance import KeyedChance
from turnwright.core.errors import GameFault, Refusal, Unplayable
from turnwright.core.host_match import HostMatch
from turnwright.core.rules import Rules
from turnwright.core.snapshots import load_match, save_match
from turnwright.core.values import Json, who
from turnwright.referee import results, watch
from turnwright.referee.typed import listed_move

# A server logs these. The command line doesn't, since a traceback could show a player the secrets.
logger = logging.getLogger("turnwright.faults")
logger.addHandler(logging.NullHandler())


@contextmanager
def guarded(rules: Rules) -> Iterator[None]:
    """An error in a plugin becomes a refusal. Its text stays out of the message, as it could hold a secret."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        logger.exception("The plugin for %s failed.", rules.game.title)
        failure = f"The plugin for {rules.game.title} failed with {type(error).__name__}. Tell its author."
        raise GameFault(failure, remedy=f"check-game {rules.game.id}") from error


@dataclass
class Position:
    match: HostMatch
    chance: KeyedChance
    resigned: list[int] = field(default_factory=list)
    stood_in: list[int] = field(default_factory=list)  # A bot has these seats, but they haven't resigned.
    result: Json | None = None

    def __post_init__(self) -> None:
        self.match.telling = self.match.logs_moves = True

    @classmethod
    def blank(cls, rules: Rules, seed: str) -> Self:
        chance = KeyedChance(seed)
        return cls(HostMatch(rules, chance), chance)

    def apply(self, entry: Json, move: Any = None) -> Json:
        """Carry out what the entry says, and return what came of it: its chance, events and perhaps result."""
        match, kind, seat = self.match, entry["kind"], entry.get("seat", 0)
        counter, self.chance.drawn = self.chance.counter, []
        match.events, match.revealed = [], False
        if kind == "start":
            match.begin()
        elif kind == "move":
            match.play(move)
        elif kind == "resign":
            self.resigned.append(seat)
            match.tell(f"{who(seat)} {'runs out of time' if entry['reason'] == 'forfeit' else 'resigns'}.")
        elif kind == "stand-in":
            self.stood_in.append(seat)
            match.tell(f"{who(seat)} runs out of time, and a bot takes over.")
        elif kind == "ruling":
            self.result = entry["result"]
            if self.result and self.result["reason"] == results.ABANDONED:
                match.tell("Only bots are left, so the match ends.")
        if self.result is None and not entry.get("with_next"):
            self.result = results.result_now(match, self.resigned, entry.get("reason", "resignation"))
        came = {"counter": counter, "chance": self.chance.drawn, "events": match.events}
        return came if self.result is None else {**came, "result": self.result}

    def save(self) -> Json:
        return {
            "match": save_match(self.match),
            "counter": self.chance.counter,
            "resigned": list(self.resigned),
            "stood_in": list(self.stood_in),
            "result": self.result,
        }

    @classmethod
    def load(cls, rules: Rules, seed: str, saved: Json) -> Self:
        chance = KeyedChance(seed, saved["counter"])
        match = load_match(HostMatch(rules, chance), saved["match"])
        return cls(match, chance, saved["resigned"], saved["stood_in"], saved["result"])

    def copy(self) -> "Position":
        chance = KeyedChance(self.chance.seed, self.chance.counter)
        return Position(self.match.copy(chance), chance, list(self.resigned), list(self.stood_in), self.result)


def replay(
    rules: Rules, seed: str, entries: Iterable[Json], start: Position | None = None
) -> Iterator[tuple[Json, Position]]:
    """Each entry that still stands, with the position after it (one object, changed as it goes).

    The entries are the whole log, or those that follow `start`.
    """
    position, good = start or Position.blank(rules, seed), None
    for entry in records.standing_entries(entries):
        position.chance.counter = entry["counter"]
        try:
            problem = _replay_one(position, entry)
        except Exception as error:
            problem = f"the plugin fails on it with {type(error).__name__}"
        if problem:
            raise Unplayable(f"Version {entry['version']} does not replay: {problem}.", good)
        good = entry["version"]
        watch.watcher.progress()
        yield entry, position


def _replay_one(position: Position, entry: Json) -> str | None:
    move = None
    if position.result is not None:
        return "the match was already over"
    if entry["kind"] == "move":
        position.match.turn_to(entry["seat"])
        move = listed_move(position.match, entry["move"])
        if move is None or entry["seat"] not in position.match.waiting:
            return "its move is not legal there"
    came = position.apply(entry, move)
    if came["chance"] != entry["chance"]:
        return "it calls for other dice or draws"
    if came.get("result") != entry.get("result"):
        reason = entry.get("reason", "resignation")
        position.result = results.result_now(position.match, position.resigned, reason, as_first_released=True)
    return None if position.result == entry.get("result") else "it gives another result"


@cache
def code_digest(module: str) -> str:
    file = getattr(sys.modules.get(module), "__file__", None)
    if file is None:
        return module
    files = sorted(Path(file).parent.rglob("*.py")) if Path(file).name == "__init__.py" else [Path(file)]
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]


def fingerprint(rules: Rules) -> str:
    """Changes with the plugins' code, so that a snapshot made by other code is rebuilt from the log."""
    holders = [rules.game.hooks, *(rule.hooks for rule in rules.house_rules)]
    modules = [str(getattr(holder, "__module__", None) or getattr(holder, "__name__", "")) for holder in holders]
    return " ".join([str(rules.game.rules_version), *(code_digest(module.partition(".")[0]) for module in modules)])
