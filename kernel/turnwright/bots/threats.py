"""Finding the moves that let someone else win at once."""

from collections.abc import Sequence
from typing import Any

from turnwright.core.bots import Decision
from turnwright.core.match import Match

MOST_REPLIES_TRIED = 3000
DEALS_TRIED = 8


def safe_moves(decision: Decision) -> Sequence[Any]:
    """Without those that lose to one reply however the dice and the secrets fall. If all do, none is left out."""
    losing = decision.moves
    for _ in range(DEALS_TRIED):
        losing = losing and _losing_moves(decision.imagine(), losing)
    return [move for move in decision.moves if move not in losing] or decision.moves


def _losing_moves(imagined: Match, moves: Sequence[Any]) -> list[Any]:
    """Where moves are many, the later ones are tried only against the replies that beat an earlier one."""
    losing: list[Any] = []
    threats: list[Any] = []
    tried = 0
    for move in moves:
        after = imagined.copy()
        after.play(move)
        replies = [reply for reply in threats if reply in after.moves]
        if tried < MOST_REPLIES_TRIED:
            replies += after.moves
            tried += len(after.moves)
        threat = next((reply for reply in replies if _beats(imagined.seat, after, reply)), None)
        if threat is not None:
            losing.append(move)
            threats += [] if threat in threats else [threat]
    return losing


def _beats(seat: int, match: Match, reply: Any) -> bool:
    after = match.copy()
    after.play(reply)
    return after.outcome is not None and after.evaluate(match.seat) > 0 and after.evaluate(seat) == 0
