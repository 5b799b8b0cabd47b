"""Bots that look no further than the next move."""

from collections.abc import Sequence
from typing import Any

from turnwright import Decision, Match


def choose_at_random(decision: Decision) -> Any:
    moves = decision.moves
    return moves[int(decision.random.random() * len(moves))]


def choose_greedily(decision: Decision) -> Any:
    moves = decision.moves
    if len(moves) == 1:
        return moves[0]
    merits = rate_moves(decision.imagine())
    best = max(merits)
    return decision.random.choice([move for move, merit in zip(moves, merits, strict=True) if merit == best])


def rate_moves(imagined: Match) -> Sequence[float]:
    """The game's advice, or else its estimate of the position after each move."""
    advice = imagined.advise()
    if advice is not None:
        return advice
    merits = []
    for move in imagined.moves:
        after = imagined.copy()
        after.play(move)
        merits.append(after.evaluate(imagined.seat))
    return merits
