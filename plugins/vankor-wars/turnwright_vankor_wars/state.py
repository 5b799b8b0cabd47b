"""What changes in a match. All of it is public."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

import turnwright as tw
from turnwright_vankor_wars.moves import Step
from turnwright_vankor_wars.pieces import OnExit, Piece
from turnwright_vankor_wars.square_sets import SquareSet, contains, excluding, only

if TYPE_CHECKING:
    from turnwright_vankor_wars.catalogue import Catalogue


@dataclass(slots=True)
class Army:
    squares: dict[int, list[int]]  # By size: where its pieces in play stand.
    held: SquareSet  # The same squares, of all sizes.
    on_exits: tuple[OnExit, ...] = ()  # Sorted.
    captures: tuple[int, ...] = ()  # Sizes, sorted.
    traded: tuple[int, ...] = ()

    def in_play(self) -> Iterator[tuple[int, int]]:
        """Each piece's size and square."""
        return ((size, square) for size, squares in self.squares.items() for square in squares)


@dataclass(slots=True)
class State:
    armies: list[Army]
    scores: list[int]  # See scoring.py.
    occupied: SquareSet  # The squares that hold a piece in play.
    first_player: int
    dice: tuple[int, ...] = ()  # This turn's.
    points: int = 0  # Left to spend.
    has_traded: bool = False
    last_turns: tuple[int, ...] | None = None  # Once the end is in sight: the seats that have yet to finish theirs.

    def enemies_of(self, army: Army) -> SquareSet:
        return excluding(self.occupied, army.held)

    def piece_at(self, square: int) -> Piece | None:
        if contains(self.occupied, square):
            for seat, army in enumerate(self.armies):
                for size, squares in army.squares.items():
                    if square in squares:
                        return Piece(seat, size)
        return None

    def occupant(self, square: int) -> Piece:
        """The piece on a square that is known to hold one."""
        piece = self.piece_at(square)
        assert piece is not None
        return piece

    def put(self, piece: Piece, square: int) -> None:
        army = self.armies[piece.seat]
        army.squares[piece.size].append(square)
        army.held |= only(square)
        self.occupied |= only(square)

    def lift(self, square: int) -> Piece:
        piece = self.occupant(square)
        army = self.armies[piece.seat]
        army.squares[piece.size].remove(square)
        army.held = excluding(army.held, only(square))
        self.occupied = excluding(self.occupied, only(square))
        return piece

    def slide(self, seat: int, step: Step) -> None:
        """Move a piece in play to an empty square. It is `lift` and `put` in one, for the commonest move."""
        army = self.armies[seat]
        squares = army.squares[step.size]
        squares[squares.index(step.start)] = step.end
        army.held ^= step.both_squares  # The start leaves each set, and the end joins it.
        self.occupied ^= step.both_squares


Match: TypeAlias = "tw.Match[State, Catalogue]"
