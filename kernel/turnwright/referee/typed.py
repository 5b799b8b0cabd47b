"""From what a person types to listed moves, or to the reason why it isn't one."""

import difflib
from collections.abc import Iterable, Sequence
from typing import Any

from turnwright.core.errors import IllegalMove
from turnwright.core.match import Match

MAX_COMMAND_LENGTH = 500
NEAREST_SHOWN = 3


def words_of(text: object) -> list[str]:
    return str(text).lower().split()


def listed_move(match: Match, text: object) -> Any:
    """The legal move that this text names, or None."""
    words = words_of(text)
    return next((move for move in match.moves if words_of(move) == words), None)


def steps_of(match: Match, text: str) -> Iterable[Any]:
    """The move, or the moves of the typed command, that the text stands for."""
    if len(text) > MAX_COMMAND_LENGTH:
        raise IllegalMove(f"A move is at most {MAX_COMMAND_LENGTH} characters long.")
    if (move := listed_move(match, text)) is not None:
        return [move]
    words = words_of(text)
    steps: Iterable[Any] | None = match._phase.expand(match, match.seat, words) if words else None
    if steps is None:
        raise why_not(match, text)
    return steps


def why_not(match: Match, text: object) -> IllegalMove:
    words = words_of(text)
    typed, legal = " ".join(words), [str(move) for move in match.moves]
    verbs = list(dict.fromkeys(words_of(move)[0] for move in legal))
    reason = match._phase.explain(match, match.seat, words) if words else "Type a move."
    if not reason and words[0] not in verbs:
        reason = f"Now a move begins with {_some(verbs, 8)}."
    elif not reason and any(words_of(move)[: len(words)] == words for move in legal):
        reason = "It is incomplete."
    nearest = difflib.get_close_matches(typed, legal, n=NEAREST_SHOWN, cutoff=0.0)
    return IllegalMove(f"Can't play {typed[:80]!r}. {reason or 'It is not legal now.'} Nearest: {'; '.join(nearest)}.")


def _some(items: Sequence[str], most: int) -> str:
    return ", ".join(items[:most]) + (", …" if len(items) > most else "")
