"""A real match at one version: the game's state, and who has left the table. Entries are applied here alone."""

import hashlib
import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Self

from turnwright.core import records
from turnwright.core.chance import KeyedChance
from turnwright.core.errors import GameFault, Refusal, Unplayable
from turnwright.core.match import Match
from turnwright.core.rules import Rules
from turnwright.core.values import Json, Role, teams_of, who
from turnwright.referee import watch
from turnwright.referee.typed import listed_move

ABANDONED = "every player left"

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
        raise GameFault(
            f"The plugin for {rules.game.title} failed with {type(error).__name__}. "
            f"`turnwright check {rules.game.id}` may show its author why."
        ) from error


@dataclass
class Position:
    match: Match
    chance: KeyedChance
    resigned: list[int] = field(default_factory=list)
    stood_in: list[int] = field(default_factory=list)  # A bot has these seats, but they haven't resigned.
    result: Json | None = None

    @classmethod
    def blank(cls, rules: Rules, seed: str) -> Self:
        chance = KeyedChance(seed)
        return cls(Match(rules, chance, telling=True), chance)

    def apply(self, entry: Json, move: Any = None) -> Json:
        """Carry out what the entry says, and return what came of it: its chance, events and perhaps result."""
        match, kind, seat = self.match, entry["kind"], entry.get("seat", 0)
        counter, self.chance.drawn = self.chance.counter, []
        match._events, match._revealed = [], False
        if kind == "start":
            match._begin()
        elif kind == "move":
            self._play(move)
        elif kind == "resign":
            self.resigned.append(seat)
            match.tell(f"{who(seat)} {'runs out of time' if entry['reason'] == 'forfeit' else 'resigns'}.")
        elif kind == "stand-in":
            self.stood_in.append(seat)
            match.tell(f"{who(seat)} runs out of time, and a bot takes over.")
        elif kind == "ruling":
            self.result = entry["result"]
            if self.result and self.result["reason"] == ABANDONED:
                match.tell("Only bots are left, so the match ends.")
        if self.result is None:
            self.result = self._result(entry.get("reason", "resignation"))
        came = {"counter": counter, "chance": self.chance.drawn, "events": match._events}
        return came if self.result is None else {**came, "result": self.result}

    def _play(self, move: Any) -> None:
        match, phase, seat = self.match, self.match._phase, self.match.seat
        told_by_phase = _TellsFirst(phase)
        match._phase = told_by_phase
        match.play(move)
        if match._phase is told_by_phase:
            match._phase = phase
        if not told_by_phase.told and move is not phase.decline:
            match._events.insert(0, {"text": f"{who(seat)}: {move}.", **({"to": [seat]} if phase.sealed else {})})

    def _result(self, reason: str, teams_of: Callable[[Sequence[Role]], list[int]] = teams_of) -> Json | None:
        match = self.match
        if match.outcome is None and not self.resigned:
            return None
        roles, seats = match._rules.hooks["roles"](match), range(match.seats)
        teams = teams_of(roles)
        if match.outcome:
            reason, merits = match.outcome.reason, [-rank for rank in match.outcome.ranks]
        else:
            left = {teams[seat] for seat in seats if seat not in (*self.resigned, *match.eliminated)}
            if len(left) > 1:
                return None
            gone = {teams[seat]: order for order, seat in enumerate(match.eliminated)}
            merits = [match.seats if team in left else gone.get(team, -1) for team in teams]
        # Those who resigned come after everyone else, the first to go last; a team that conceded stays one side.
        stayed = {teams[seat] for seat in seats if seat not in self.resigned}
        conceded = {teams[seat]: order for order, seat in enumerate(self.resigned)}
        standing = [
            (1, merits[seat])
            if seat not in self.resigned
            else (0, self.resigned.index(seat) if teams[seat] in stayed else conceded[teams[seat]])
            for seat in seats
        ]
        return records.result_of(reason, standing, match.scores, teams, [role.name for role in roles])

    def abandoned_result(self) -> Json:
        """The bots that remain share first place, and of those who left, the first to go is last."""
        match, roles = self.match, self.match._rules.hooks["roles"](self.match)
        order_out = [*self.resigned, *(seat for seat in match.eliminated if seat not in self.resigned)]
        merits = [order_out.index(seat) if seat in order_out else match.seats for seat in range(match.seats)]
        return records.result_of(ABANDONED, merits, match.scores, teams_of(roles), [role.name for role in roles])

    def save(self) -> Json:
        return {
            "match": self.match._save(),
            "counter": self.chance.counter,
            "resigned": list(self.resigned),
            "stood_in": list(self.stood_in),
            "result": self.result,
        }

    @classmethod
    def load(cls, rules: Rules, seed: str, saved: Json) -> Self:
        chance = KeyedChance(seed, saved["counter"])
        match: Match = Match(rules, chance, telling=True)._load(saved["match"])
        return cls(match, chance, saved["resigned"], saved["stood_in"], saved["result"])

    def copy(self) -> "Position":
        chance = KeyedChance(self.chance.seed, self.chance.counter)
        match = self.match.copy(chance)
        match.telling = True
        return Position(match, chance, list(self.resigned), list(self.stood_in), self.result)


class _TellsFirst:
    """Stands in for a phase during one move, to learn whether the move itself told anything."""

    def __init__(self, phase: Any) -> None:
        self.name, self._phase, self.told = phase.name, phase, False

    def play(self, match: Match, seat: int, move: Any) -> None:
        self._phase.play(match, seat, move)
        self.told = bool(match._events)


def replay(rules: Rules, seed: str, entries: Iterable[Json]) -> Iterator[tuple[Json, Position]]:
    """Each entry that still stands, with the position after it (one object, changed as it goes)."""
    position, good = Position.blank(rules, seed), None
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
        move = listed_move(position.match, entry["move"])
        if move is None or entry["seat"] != position.match.seat:
            return "its move is not legal there"
    came = position.apply(entry, move)
    if came["chance"] != entry["chance"]:
        return "it calls for other dice or draws"
    if came.get("result") != entry.get("result"):
        position.result = position._result(entry.get("reason", "resignation"), _teams_as_first_released)
    return None if position.result == entry.get("result") else "it gives another result"


def _teams_as_first_released(roles: Sequence[Role]) -> list[int]:
    """Records exist in which all seats without a team were taken for one side."""
    teams = [role.team for role in roles]
    return [teams.index(team) for team in teams]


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
