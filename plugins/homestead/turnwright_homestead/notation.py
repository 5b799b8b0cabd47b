"""Reading what people type: clauses, shortened names, and the listed moves that they could mean."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from turnwright_homestead.state import TOKEN, Match, kind_of

VERBS = (
    *("buy", "place", "move", "mount", "dismount", "roll", "attack", "clear", "end", "done"),
    *("reroll", "keep", "aid", "snipe", "bring"),
)
_FILLERS = ("and", "then", "to", "from", "on", "onto", "at", "off", "a", "an", "the")


class Clause(NamedTuple):
    verb: str
    words: list[str]


def clauses_of(words: Sequence[str]) -> list[Clause]:
    """Each verb begins a clause. There are none unless the first word is a verb."""
    clauses: list[Clause] = []
    for word in " ".join(words).replace(";", " ").split():
        if word in VERBS:
            clauses.append(Clause(word, []))
        elif not clauses:
            break
        elif word not in _FILLERS:
            clauses[-1].words.append(word)
    return clauses


def unit_called(match: Match, word: str) -> str:
    """The kind, or the token, that a word stands for: its id, tag or name, their start, or a plural. Else ""."""
    if word in match.tables.units:
        return word
    spellings = {TOKEN: [TOKEN]} | {
        kind: [_letters(kind), _letters(unit.name), match.content.tag(kind)]
        for kind, unit in match.tables.units.items()
    }
    for stem in filter(None, (_letters(word), _letters(word).removesuffix("s"))):
        whole = [kind for kind, spelt in spellings.items() if stem in spelt]
        begun = [kind for kind, spelt in spellings.items() if any(one.startswith(stem) for one in spelt)]
        if meant := whole or begun:
            return meant[0] if len(meant) == 1 else ""
    return ""


def _letters(text: str) -> str:
    return re.sub(r"[\s-]", "", text.lower())


def spelt_out(match: Match, words: Sequence[str]) -> list[str]:
    """With each unit by its id, and each mount by its id and number. A name may be several words: `war wagon`."""
    text = " ".join(words)
    for kind, unit in match.tables.units.items():
        if len(parts := unit.name.lower().replace("-", " ").split()) > 1:
            text = re.sub(rf"(?<!\S){' '.join(map(re.escape, parts))}s?(?![a-z])", kind, text)
    found = []
    for word in re.sub(" ?#", "", text).split():
        stem = kind_of(word)
        is_square = match.tables.ground.is_grid and len(stem) == 1 and stem != word
        found.append(word if is_square else (unit_called(match, stem) or stem) + word.removeprefix(stem))
    return found


def candidates(match: Match, verb: str, words: Sequence[str]) -> list[Any]:
    """The listed moves that have these words in this order. Where a move ends in a destination, so must they."""
    typed, found = spelt_out(match, words), []
    ends_in_place = verb in ("move", "bring", "attack", "clear") and typed and typed[-1] in match.tables.ground.names
    for move in match.moves:
        first, *rest = str(move).split()
        if first != verb or (ends_in_place and rest and rest[-1] != typed[-1]):
            continue
        if rest == typed:
            return [move]
        remaining = iter(rest)
        if all(any(_stands_for(word, part) for part in remaining) for word in typed):
            found.append(move)
    # `snipe horse1` means the horse, although its riders' moves name it too.
    direct = [move for move in found if typed and _stands_for(typed[0], str(move).split()[1])]
    return direct or found


def _stands_for(word: str, part: str) -> bool:
    """Whether a typed word is this word of a move. A mount's number may be left out."""
    return word in (part, kind_of(part))
