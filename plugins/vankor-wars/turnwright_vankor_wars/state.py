"""What changes in a match. All of it is public."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import turnwright as tw
from turnwright_vankor_wars.tables import Tables


class Piece(NamedTuple):
    seat: int
    size: int


@dataclass(slots=True)
class Army:
    squares: dict[int, list[int]]  # By size: where its pieces in play stand.
    held: int  # The same squares, as a set.
    on_exits: tuple[tuple[int, int], ...] = ()  # Each piece's exit and size, sorted.
    captures: tuple[int, ...] = ()  # Sizes, sorted.
    traded: tuple[int, ...] = ()

    def in_play(self) -> Iterator[tuple[int, int]]:
        """Each piece's size and square."""
        return ((size, square) for size, squares in self.squares.items() for square in squares)


@dataclass(slots=True)
class State:
    armies: list[Army]
    scores: list[int]
    occupied: int  # The set of squares that hold a piece in play.
    first_player: int
    dice: tuple[int, ...] = ()  # This turn's.
    points: int = 0  # Left to spend.
    has_traded: bool = False
    last_turns: tuple[int, ...] | None = None  # Once the end is in sight: the seats that have yet to finish theirs.

    def piece_at(self, square: int) -> Piece | None:
        for seat, army in enumerate(self.armies):
            if army.held >> square & 1:
                for size, squares in army.squares.items():
                    if square in squares:
                        return Piece(seat, size)
        return None

    def put(self, piece: Piece, square: int) -> None:
        army = self.armies[piece.seat]
        army.squares[piece.size].append(square)
        army.held |= 1 << square
        self.occupied |= 1 << square

    def lift(self, square: int) -> Piece:
        piece = self.piece_at(square)
        assert piece is not None
        army = self.armies[piece.seat]
        army.squares[piece.size].remove(square)
        army.held ^= 1 << square
        self.occupied ^= 1 << square
        return piece


Match = tw.Match[State, Tables]
