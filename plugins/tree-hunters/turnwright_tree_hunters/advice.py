"""What bots make of a move or a position. They go by the printed ratings, whatever house rules do to combat."""

import math
from collections.abc import Sequence

from turnwright_tree_hunters.arrangements import Ratings
from turnwright_tree_hunters.moves import Rearrange
from turnwright_tree_hunters.state import Match

OWN_GAIN = 0.5  # Everyone else moves before a seat scores again, so what it lines up may well be parried.
OFFENSE, DEFENSE, FREEDOM = 0.03, 0.02, 0.001  # Between moves that score alike.
SURE_LEAD = 0.35  # The share of the target that makes a lead worth odds of e to 1.


def rate_moves(match: Match, seat: int, moves: Sequence[Rearrange]) -> list[float]:
    tables = match.tables
    table = [tables.ratings[number] for number in match.state.arrangements]
    merits: dict[Ratings, float] = {}
    for ratings in {tables.ratings[move.result] for move in moves}:
        table[seat] = ratings
        gains = _gains(table)
        own = gains.pop(seat)
        merits[ratings] = (
            OWN_GAIN * own - sum(gains) / len(gains) + OFFENSE * ratings.offense + DEFENSE * ratings.defense
        )
    return [merits[tables.ratings[move.result]] + FREEDOM * len(tables.moves[move.result]) for move in moves]


def winning_chance(match: Match, seat: int) -> float:
    tables = match.tables
    gains = _gains([tables.ratings[number] for number in match.state.arrangements])
    prospects = [score + 0.25 * gain for score, gain in zip(match.scores, gains, strict=True)]
    best, scale = max(prospects), SURE_LEAD * min(tables.target, 16)
    weights = [math.exp((prospect - best) / scale) for prospect in prospects]
    return weights[seat] / sum(weights)


def _gains(table: Sequence[Ratings]) -> list[int]:
    """What each seat would score if nobody moved."""
    seats = len(table)
    return [
        0 if table[seat - 1].offense > defense else max(0, offense - table[seat + 1 - seats].defense)
        for seat, (offense, defense) in enumerate(table)
    ]
