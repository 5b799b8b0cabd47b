"""Advice for a person, from the search bot. It knows only what that person may know."""

from turnwright.bots.search import search
from turnwright.core.values import Json
from turnwright.referee.referee import Referee

HINTS_GIVEN = 3


def hint(referee: Referee, seat: int) -> Json:
    referee.require_turn(seat)
    with referee.running_plugin():
        best = search(referee.decision(seat), wanted=HINTS_GIVEN)
    return {"hints": [{"move": str(move), "chance": round(chance, 3)} for move, chance in best]}
