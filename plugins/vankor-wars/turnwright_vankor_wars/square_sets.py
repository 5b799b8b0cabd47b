"""Sets of squares, each kept as one integer with a bit for each square, so that a state copies them for nothing.

`a | b` is the union of two, and `a & b` the squares that they share. The empty set is 0, which is false.
"""

from typing import NamedTuple, Self, TypeAlias

import turnwright as tw

SquareSet: TypeAlias = int

NO_SQUARES: SquareSet = 0


def only(square: int) -> SquareSet:
    return 1 << square


def contains(squares: SquareSet, square: int) -> bool:
    return bool(squares >> square & 1)


def excluding(squares: SquareSet, unwanted: SquareSet) -> SquareSet:
    return squares & ~unwanted


class Neighbourhoods(NamedTuple):
    """Finds the neighbours of a whole set of squares at once, by shifting it a column or a row each way."""

    width: int
    not_leftmost: SquareSet
    not_rightmost: SquareSet

    @classmethod
    def of(cls, grid: tw.SquareGrid) -> Self:
        not_leftmost = tw.mask_of(square for square in grid.squares if square % grid.width)
        not_rightmost = tw.mask_of(square for square in grid.squares if (square + 1) % grid.width)
        return cls(grid.width, not_leftmost, not_rightmost)

    def beside(self, squares: SquareSet) -> SquareSet:
        """The squares next to any of these. They may run off the bottom of the board."""
        width, not_leftmost, not_rightmost = self
        sideways = (squares & not_leftmost) >> 1 | (squares & not_rightmost) << 1
        return sideways | squares >> width | squares << width
