"""The three sizes of pyramid. A size is its pips: what a step costs, and what the piece is worth."""

from typing import NamedTuple

SIZES = SMALL, MEDIUM, LARGE = 1, 2, 3
SIZE_NAMES = {SMALL: "small", MEDIUM: "medium", LARGE: "large"}
RANGES = {SMALL: 3, MEDIUM: 2}
WEAPONS = {SMALL: "machine gun", MEDIUM: "missile"}
EXIT_FACTOR = 5  # A piece on an exit scores this many times its pips.


class Piece(NamedTuple):
    seat: int
    size: int


class OnExit(NamedTuple):
    """A piece that has left the city."""

    exit: int
    size: int
