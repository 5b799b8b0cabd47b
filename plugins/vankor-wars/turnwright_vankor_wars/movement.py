"""Where pieces can go, and what happens when they get there."""

import turnwright as tw
from turnwright_vankor_wars.moves import Move, Step
from turnwright_vankor_wars.pieces import EXIT_FACTOR, LARGE, SIZE_NAMES
from turnwright_vankor_wars.scoring import put_on_exit, take_off_exit
from turnwright_vankor_wars.state import Army, Match, Piece


def add_steps(moves: list[Move], match: Match, army: Army, size: int, squares: list[int]) -> None:
    """List the steps of the army's pieces of one size that stand on these squares."""
    tables, occupied = match.tables, match.state.occupied
    steps, around = tables.steps[size], tables.around
    for square in squares:
        moves += steps[square][occupied & around[square]]
    if size == LARGE:
        enemies = occupied ^ army.held
        for square in squares:
            if beside := enemies & around[square]:
                moves += tables.attacks[square][beside]


def add_returns(moves: list[Move], match: Match, army: Army) -> None:
    state, tables, previous = match.state, match.tables, None
    for waiting in army.on_exits:
        square, size = waiting
        if size <= state.points and waiting != previous:
            moves += tables.steps[size][square][state.occupied & tables.around[square]]
        previous = waiting


def take_step(match: Match, seat: int, step: Step) -> None:
    """A step to an empty square. Its cost, if any, is already paid."""
    state = match.state
    if match.telling:
        size, start, end = SIZE_NAMES[step.size], match.tables.names[step.start], match.tables.names[step.end]
        how = f"brings a {size} back from its exit," if step.is_return else f"moves a {size}"
        match.tell(f"{tw.who(seat)} {how} {start} → {end}.")
    if step.is_return:
        piece = Piece(seat, step.size)
        take_off_exit(state, piece, step.start)
        state.put(piece, step.end)
    else:
        army = state.armies[seat]
        squares = army.squares[step.size]
        squares[squares.index(step.start)] = step.end
        army.held ^= step.both_squares
        state.occupied ^= step.both_squares
    if step.exits:
        _reach_exits(match, seat, step.end, step.exits)


def advance(match: Match, start: int, end: int) -> None:
    """The winner of a fight takes the loser's square."""
    piece = match.state.lift(start)
    match.state.put(piece, end)
    if exits := match.tables.plan.exits_beside[end]:
        _reach_exits(match, piece.seat, end, exits)


def _reach_exits(match: Match, seat: int, square: int, exits: tuple[int, ...]) -> None:
    if len(exits) == 1:
        leave(match, square, exits[0])
    else:
        match.push("exit", seat, (square, exits))


def leave(match: Match, square: int, exit_square: int) -> None:
    piece = match.state.lift(square)
    put_on_exit(match.state, piece, exit_square)
    if match.telling:
        match.tell(
            f"{tw.who(piece.seat)}'s {SIZE_NAMES[piece.size]} takes the exit at {match.tables.names[exit_square]}, "
            f"for {EXIT_FACTOR * piece.size} points."
        )
