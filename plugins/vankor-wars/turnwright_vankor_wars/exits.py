"""Exits: a piece that arrives next to one goes onto it at once, free and without choice."""

from typing import NamedTuple

from turnwright_vankor_wars import narration
from turnwright_vankor_wars.content import Plan
from turnwright_vankor_wars.scoring import put_on_exit
from turnwright_vankor_wars.state import Match


class ExitChoice(NamedTuple):
    """The detail of the `exit` phase: a piece that stands between exits."""

    square: int
    exits: tuple[int, ...]


def exits_that_take(plan: Plan, start: int, end: int) -> tuple[int, ...]:
    """The exits that take a piece after a step from start to end. One that returns ignores the exit that it leaves.

    No two neighbours of an exit touch, so its next step is sure to take it away from that exit.
    """
    return tuple(exit_square for exit_square in plan.exits_beside[end] if exit_square != start)


def reach_exits(match: Match, seat: int, square: int, exits: tuple[int, ...]) -> None:
    """Between two exits the piece's owner picks, even out of turn."""
    if len(exits) == 1:
        leave(match, square, exits[0])
    else:
        match.push("exit", seat, ExitChoice(square, exits))


def leave(match: Match, square: int, exit_square: int) -> None:
    piece = match.state.lift(square)
    put_on_exit(match.state, piece, exit_square)
    match.report(narration.left, piece, exit_square)
