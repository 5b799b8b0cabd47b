"""The moves. The catalogue builds each once; two with the same text and size are equal."""

from dataclasses import dataclass, field

import turnwright as tw
from turnwright_vankor_wars.square_sets import SquareSet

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
    both_squares: SquareSet = field(compare=False)


@dataclass(frozen=True, slots=True)
class Shot(tw.Move):
    size: int
    start: int = field(compare=False)
    target: int = field(compare=False)
    must_be_clear: SquareSet = field(compare=False)  # Where a piece would block it.


@dataclass(frozen=True, slots=True)
class Trade(tw.Move):
    sizes: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Leave(tw.Move):
    exit: int


Move = Step | Shot | Trade | str
