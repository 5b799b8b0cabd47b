"""From what a person types to listed moves, or to the reason why it isn't one."""

import difflib
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

from turnwright.core.chance import FastChance, KeyedChance
from turnwright.core.errors import IllegalMove
from turnwright.core.host_match import HostMatch

MAX_COMMAND_LENGTH = 500
MAX_MOVES_IN_A_COMMAND = 500
NEAREST_SHOWN = 3


def words_of(text: object) -> list[str]:
    return str(text).lower().split()


def listed_move(match: HostMatch, text: object) -> Any:
    """The legal move that this text names, or None."""
    words = words_of(text)
    return next((move for move in match.moves if words_of(move) == words), None)


def steps_of(match: HostMatch, text: str) -> Iterator[Any]:
    """The moves that the text stands for: one move, a typed command, or several of those between commas.

    Each is to be played before the next is taken. Once the turn has passed, a command comes as its bare text.
    """
    if len(text) > MAX_COMMAND_LENGTH:
        raise IllegalMove(f"A move is at most {MAX_COMMAND_LENGTH} characters long.")
    seat, commands = match.seat, [text]
    if "," in text and not _is_one_command(match, text):
        commands = [part.strip() for part in text.split(",") if part.strip()]
    for command in commands:
        yield from _steps_of_one(match, command) if match.seat == seat and not match.outcome else [command]


def _is_one_command(match: HostMatch, text: str) -> bool:
    """Whether the game gives the commas a meaning of its own. It is tried where the seat can learn nothing from it."""
    imagined = match.imagine(match.seat, FastChance(Random(0)))
    try:
        for _, step in zip(range(MAX_MOVES_IN_A_COMMAND), _steps_of_one(imagined, text), strict=False):
            if imagined.seat != match.seat or imagined.outcome:
                return "," not in str(step)
            if (move := listed_move(imagined, step)) is None:
                return False
            imagined.play(move)
    except Exception:  # A game that expects no commas may fail on them in any way.
        return False
    return True


def _steps_of_one(match: HostMatch, text: str) -> Iterable[Any]:
    if (move := listed_move(match, text)) is not None:
        return [move]
    words = words_of(text)
    steps: Iterable[Any] | None = match.current.expand(match, match.seat, words) if words else None
    if steps is None:
        raise why_not(match, text)
    return steps


def is_irreversible(match: HostMatch, seat: int, text: str) -> bool:
    """Whether a waiting seat's listed move rolls, draws, reveals or ends the match, as far as that seat can tell."""
    imagined = match.imagine(seat, chance := KeyedChance("imagined"))
    imagined.turn_to(seat)
    if (move := listed_move(imagined, text)) is None:
        return False
    chance.drawn = []
    imagined.play(move)
    return bool(chance.drawn or imagined.revealed or imagined.outcome)


def one_word_moves(match: HostMatch, seat: int) -> set[str]:
    """Those that a seat can know of: from the phases' usage, and from the moves that it can tell are legal now."""
    texts = [pattern for phase in match.rules.phases.values() for pattern, _ in getattr(phase, "usage", ())]
    texts += map(str, match.imagine(seat, FastChance(Random(0))).moves)
    return {text.lower() for text in texts if " " not in text}


def why_not(match: HostMatch, text: object) -> IllegalMove:
    words = words_of(text)
    typed, legal = " ".join(words), [str(move) for move in match.moves]
    verbs = list(dict.fromkeys(words_of(move)[0] for move in legal))
    reason = match.current.explain(match, match.seat, words) if words else "Type a move."
    if not reason and words[0] not in verbs:
        reason = f"Now a move begins with {_some(verbs, 8)}."
    elif not reason and any(words_of(move)[: len(words)] == words for move in legal):
        reason = "It is incomplete."
    nearest = difflib.get_close_matches(typed, legal, n=NEAREST_SHOWN, cutoff=0.0)
    return IllegalMove(f"Can't play {typed[:80]!r}. {reason or 'It is not legal now.'} Nearest: {'; '.join(nearest)}.")


def _some(items: Sequence[str], most: int) -> str:
    return ", ".join(items[:most]) + (", …" if len(items) > most else "")
