"""What a bot is, and all that it is allowed to know."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from turnwright.core.chance import FastChance
from turnwright.core.match import Match
from turnwright.core.values import Json


class Decision:
    """A seat's choice among `moves`. It gives a view and imagined matches, never the real one or its dice."""

    __slots__ = ("_chance", "_choose", "_match", "moves", "random", "seat")

    def __init__(self, match: Match, seat: int, random: Random, choose: Chooser) -> None:
        self.seat = seat
        self.moves: Sequence[Any] = match.moves
        self.random = random
        self._match, self._choose, self._chance = match, choose, FastChance(random)

    def view(self) -> Json:
        view: Json = self._match._rules.hooks["view"](self._match, self.seat)
        return view

    def imagine(self) -> Match:
        """A match to play on freely, which this seat can't tell from the real one."""
        return self._match._imagine(self.seat, self._chance)


Chooser = Callable[[Decision], Any]


@dataclass(frozen=True, slots=True)
class Bot:
    """`make` is given what follows the name in `bot:NAME:SETTING`, or "", and returns the function that chooses."""

    name: str
    summary: str
    make: Callable[[str], Chooser]


def play_out(match: Match, choosers: Sequence[Chooser], random: Random) -> Match:
    """Let bots play a begun match to its end. Afterwards `_decisions` and `_forced` hold its counts."""
    if match.outcome is None:
        deciders = [Decision(match, seat, random, choose) for seat, choose in enumerate(choosers)]
        match._stack.append((match.phase, match.seat, match.detail))
        match._run(None, deciders)
    return match
