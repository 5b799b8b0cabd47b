"""Finding the moves that let someone else win at once."""

from typing import Any

from turnwright.core.match import Match

MOST_REPLIES_TRIED = 3000


def safe_moves(imagined: Match) -> list[Any]:
    """The moves that no single reply beats, or all of them if none is safe.

    Where moves are many, the later ones are tried only against the replies that beat an earlier one.
    """
    seat, tried = imagined.seat, 0
    safe: list[Any] = []
    threats: list[Any] = []
    for move in imagined.moves:
        after = imagined.copy()
        after.play(move)
        replies = [reply for reply in threats if reply in after.moves]
        if tried < MOST_REPLIES_TRIED:
            replies += after.moves
            tried += len(after.moves)
        threat = next((reply for reply in replies if _beats(seat, after, reply)), None)
        if threat is None:
            safe.append(move)
        elif threat not in threats:
            threats.append(threat)
    return safe or list(imagined.moves)


def _beats(seat: int, match: Match, reply: Any) -> bool:
    after = match.copy()
    after.play(reply)
    return after.outcome is not None and after.evaluate(match.seat) > 0 and after.evaluate(seat) == 0
