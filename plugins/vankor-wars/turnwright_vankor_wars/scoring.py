"""Everything that changes a score: captures, trades and exits. The totals are kept current."""

import turnwright as tw
from turnwright_vankor_wars.pieces import EXIT_FACTOR, OnExit, Piece
from turnwright_vankor_wars.state import State


def exit_points(size: int) -> int:
    return EXIT_FACTOR * size


def capture(state: State, seat: int, square: int) -> None:
    """The seat keeps the piece on the square, which scores its pips."""
    size, army = state.lift(square).size, state.armies[seat]
    army.captures = tuple(sorted((*army.captures, size)))
    state.scores[seat] += size


def give_up(state: State, seat: int, sizes: tuple[int, ...]) -> None:
    army = state.armies[seat]
    for size in sizes:
        army.captures = tw.without(army.captures, size)
    army.traded += sizes
    state.scores[seat] -= sum(sizes)


def put_on_exit(state: State, piece: Piece, exit_square: int) -> None:
    army = state.armies[piece.seat]
    army.on_exits = tuple(sorted((*army.on_exits, OnExit(exit_square, piece.size))))
    state.scores[piece.seat] += exit_points(piece.size)


def take_off_exit(state: State, piece: Piece, exit_square: int) -> None:
    army = state.armies[piece.seat]
    army.on_exits = tw.without(army.on_exits, OnExit(exit_square, piece.size))
    state.scores[piece.seat] -= exit_points(piece.size)
