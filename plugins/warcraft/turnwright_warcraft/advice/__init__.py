"""For bots: how good each listed move looks, and how good a position is. Doing nothing has the merit 0."""

from collections.abc import Callable, Sequence
from typing import Any

from turnwright_warcraft.advice import economy, marching, tactics
from turnwright_warcraft.advice.estimate import chance_of_winning
from turnwright_warcraft.state import Match

__all__ = ["chance_of_winning", "merits"]

_BY_PHASE: dict[str, Callable[[Match, int, Any], float]] = {
    "deploy": economy.deploying,
    "card": tactics.playing,
    "casualty": tactics.losing,
    "poison": tactics.poisoning,
    "take-sides": tactics.taking_sides,
}


def merits(match: Match, seat: int, moves: Sequence[Any]) -> Sequence[float]:
    if match.phase == "move":
        return marching.Survey(match, seat).merits(moves)
    if match.phase == "spend":
        return list(map(economy.Budget(match, seat).merit, moves))
    rate = _BY_PHASE.get(match.phase, _better_than_nothing)
    return [0.0 if isinstance(move, str) else rate(match, seat, move) for move in moves]


def _better_than_nothing(match: Match, seat: int, move: Any) -> float:
    return 1.0
