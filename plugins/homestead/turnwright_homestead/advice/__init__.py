"""How good each move looks to a bot. It reads the cards' figures, so it follows a changed set."""

from collections.abc import Callable, Sequence
from typing import Any

from turnwright_homestead.advice import desert, rolls, street, supply
from turnwright_homestead.advice.survey import Survey
from turnwright_homestead.state import Match


def merits(match: Match, seat: int, moves: Sequence[Any]) -> list[float]:
    if match.phase in ("choose", "roll-off"):  # Any character and any colour will do, but starting is best.
        return [float(move.endswith(" first")) for move in moves]
    return _BY_PHASE[match.phase](Survey(match, seat, moves))


def _moving(survey: Survey) -> list[float]:
    return desert.moving(survey) if survey.ground.is_grid else street.moving(survey)


_BY_PHASE: dict[str, Callable[[Survey], list[float]]] = {
    "place": supply.placing,
    "buy": supply.buying,
    "move": _moving,
    "roll": rolls.rolling,
    "reroll": rolls.rerolling,
    "aid": rolls.aiding,
    "snipe": rolls.sniping,
    "bail": rolls.bailing,
    "bring": rolls.bringing,
}
