"""The moves. The tables build each once; two with the same text and size are equal."""

from dataclasses import dataclass, field
from functools import lru_cache

import turnwright as tw
from turnwright_vankor_wars.pieces import LARGE, MEDIUM, SMALL

ROLL, END = "roll", "end"


@dataclass(frozen=True, slots=True)
class Step(tw.Move):
    """One square onward, or back into the city when `start` is an exit."""

    size: int
    start: int = field(compare=False)
    end: int = field(compare=False)
    is_return: bool = field(compare=False)
    is_attack: bool = field(compare=False)
    exits: tuple[int, ...] = field(compare=False)  # Those that take the piece when it arrives.
    both_squares: int = field(compare=False)  # As a set of squares.


@dataclass(frozen=True, slots=True)
class Shot(tw.Move):
    size: int
    start: int = field(compare=False)
    target: int = field(compare=False)
    must_be_clear: int = field(compare=False)  # The set of squares in which a piece would block it.


@dataclass(frozen=True, slots=True)
class Trade(tw.Move):
    sizes: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Leave(tw.Move):
    exit: int


TRADES = (
    Trade("trade large", (LARGE,)),
    Trade("trade medium small", (MEDIUM, SMALL)),
    Trade("trade three smalls", (SMALL, SMALL, SMALL)),
)

Move = Step | Shot | Trade | str


@lru_cache(maxsize=4096)
def trades_for(captures: tuple[int, ...]) -> tuple[Trade, ...]:
    """The ways to make exactly 3 points out of these captures."""
    return tuple(
        trade for trade in TRADES if all(captures.count(size) >= trade.sizes.count(size) for size in trade.sizes)
    )
