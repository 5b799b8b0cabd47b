"""The routine choices that a player may leave to the host."""

from collections.abc import Sequence
from typing import Any

import turnwright as tw
from turnwright_homestead.moves import DONE, END, KEEP, REROLL, ROLL
from turnwright_homestead.odds import icon_acts, strength
from turnwright_homestead.state import Match
from turnwright_homestead.tables import leader_of


def _only_rolls(match: Match, moves: Sequence[Any]) -> bool:
    return match.phase == "roll" and list(moves) == [ROLL, END]


def _skip_idle_roll(match: Match, seat: int, moves: Sequence[Any]) -> str | None:
    if _only_rolls(match, moves) and not any(icon_acts(match, seat, face.icon) for face in leader_of(match, seat).die):
        return END
    return None


def _roll(match: Match, seat: int, moves: Sequence[Any]) -> str | None:
    return ROLL if _only_rolls(match, moves) else None


def _reroll_a_miss(match: Match, seat: int, moves: Sequence[Any]) -> str | None:
    if match.phase != "reroll":
        return None
    return KEEP if icon_acts(match, seat, match.state.rolled(seat).icon) else REROLL


def _defend_together(match: Match, seat: int, moves: Sequence[Any]) -> Any:
    if match.phase != "aid" or seat == match.turn:
        return None
    army = match.state.armies[seat]
    return max((move for move in moves if move != DONE), key=lambda aid: strength(match.tables, army, [aid.square]))


STANDING_ANSWERS = (
    tw.StandingAnswer(
        "skip", "End your turn when there is no attack and a roll could do nothing.", _skip_idle_roll, default=True
    ),
    tw.StandingAnswer("roll", "Make the action roll whenever there is no attack to make.", _roll, routine=True),
    tw.StandingAnswer(
        "reroll", "Roll a missed action roll again if you may, and keep a hit.", _reroll_a_miss, default=True
    ),
    tw.StandingAnswer(
        "aid", "Defend in the desert with the strongest friends at hand.", _defend_together, routine=True
    ),
)
