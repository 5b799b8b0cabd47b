"""Steps: which squares a piece may enter, and what happens when it does."""

from enum import Enum, auto

from turnwright_vankor_wars import narration
from turnwright_vankor_wars.exits import reach_exits
from turnwright_vankor_wars.moves import Move, Step
from turnwright_vankor_wars.pieces import LARGE, Piece
from turnwright_vankor_wars.scoring import take_off_exit
from turnwright_vankor_wars.smushing import smush
from turnwright_vankor_wars.state import Army, Match


class Occupant(Enum):
    NOBODY = auto()
    FRIEND = auto()
    ENEMY = auto()

    @classmethod
    def seen_by(cls, seat: int, piece: Piece | None) -> "Occupant":
        if piece is None:
            return cls.NOBODY
        return cls.FRIEND if piece.seat == seat else cls.ENEMY


def why_not_enter(size: int, occupant: Occupant, is_return: bool) -> str | None:
    """What forbids a piece of this size to step onto a square, if anything. The caller fills in the names."""
    if occupant is Occupant.FRIEND:
        return "Your own {occupant} stands at {square}."
    if occupant is Occupant.ENEMY and size != LARGE:
        return "{square} is occupied, and only a large can smush."
    if occupant is Occupant.ENEMY and is_return:
        return "{square} is occupied, and a piece returns only to an empty square."
    return None


def add_free_steps(moves: list[Move], match: Match, army: Army, already_stepped: tuple[int, ...]) -> None:
    """Each piece on a wheel has one, whatever its size. A piece that a free step has brought there has no second."""
    state, catalogue = match.state, match.tables
    if not army.held & catalogue.wheels:
        return
    for size, squares in army.squares.items():
        for square in squares:
            if square in catalogue.wheel_squares and square not in already_stepped:
                catalogue.steps[size].add_from([square], moves, state, army)


def add_returns(moves: list[Move], match: Match, army: Army) -> None:
    """A piece on an exit may pay for a step back into the city."""
    state, steps = match.state, match.tables.steps
    previous = None
    for piece in army.on_exits:
        exit_square, size = piece
        if size <= state.points and piece != previous:  # Two pieces alike on one exit have the same steps.
            moves += steps[size].to_empty_squares(exit_square, state)
        previous = piece


def take_step(match: Match, seat: int, step: Step) -> None:
    """Its cost, if any, is already paid."""
    state = match.state
    if step.is_attack:
        smush(match, seat, step.start, step.end)
        return
    if step.is_return:
        piece = Piece(seat, step.size)
        take_off_exit(state, piece, step.start)
        state.put(piece, step.end)
    else:
        state.slide(seat, step)
    match.report(narration.stepped, seat, step)
    if step.exits:
        reach_exits(match, seat, step.end, step.exits)
