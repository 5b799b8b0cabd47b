"""Standing answers: when a turn is as good as over, and which of two exits to take."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_vankor_wars.moves import END, Leave, Move, Step, Trade
from turnwright_vankor_wars.state import Match


def _end_if_spent(match: Match, seat: int, moves: Sequence[Move]) -> str | None:
    others = [move for move in moves if not (isinstance(move, Trade) or (isinstance(move, Step) and move.is_return))]
    return END if others == [END] and not match.state.last_turns else None


def _first_exit(match: Match, seat: int, moves: Sequence[Move | Leave]) -> Leave | None:
    return moves[0] if isinstance(moves[0], Leave) else None


STANDING_ANSWERS = (
    tw.StandingAnswer("end", "End my turn when all I could do is trade or return, except my last.", _end_if_spent),
    tw.StandingAnswer("any-exit", "Between two exits, take the first.", _first_exit, routine=True),
)
