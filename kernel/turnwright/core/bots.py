"""What a bot is, and all that it is allowed to know."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from turnwright.core.chance import FastChance
from turnwright.core.host_match import HostMatch
from turnwright.core.match import Match
from turnwright.core.values import Json


class Decision:
    """A seat's choice among `moves`. It gives a view and imagined matches, never the real one or its dice."""

    __slots__ = ("_chance", "_choose", "_match", "moves", "random", "seat")

    def __init__(self, match: HostMatch, seat: int, random: Random, choose: Any = None) -> None:
        self.seat, self.random = seat, random
        self.moves: Sequence[Any] = match.moves
        self._match, self._choose, self._chance = match, choose, FastChance(random)

    def _decide(self) -> Any:
        """One decision serves its seat for a whole match that is played out."""
        self.moves = self._match.moves
        return self._choose(self)

    def view(self) -> Json:
        view: Json = self._match.rules.hooks["view"](self._match, self.seat)
        return view

    def imagine(self) -> Match:
        """A match to play on freely, which this seat can't tell from the real one.

        In a simultaneous phase the others have all chosen, at random, so no seat gains by being asked last.
        """
        twin = self._match.imagine(self.seat, self._chance)
        if twin.choices:
            twin.guess_choices(set(twin.waiting) - {self.seat})
        return twin


Chooser = Callable[[Decision], Any]


@dataclass(frozen=True, slots=True)
class Bot:
    """`make` is given what follows the name in `bot:NAME:SETTING`, or "", and returns the function that chooses."""

    name: str
    summary: str
    make: Callable[[str], Chooser]


def play_out(match: HostMatch, choosers: Sequence[Chooser], random: Random) -> HostMatch:
    """Let bots play a begun match to its end. Afterwards `decisions` and `forced` hold its counts."""
    if match.outcome is None:
        match.resume([Decision(match, seat, random, choose)._decide for seat, choose in enumerate(choosers)])
    return match
