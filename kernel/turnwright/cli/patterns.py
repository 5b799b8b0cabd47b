"""Summarise legal moves as patterns, and complete a partly typed move."""

from collections.abc import Iterable, Sequence

MOST_ALTERNATIVES = 12
MOST_EXACT_PATTERNS = 20

_Words = tuple[str, ...]


def summarise(moves: Sequence[str]) -> list[str]:
    """Summarise moves as patterns such as `attack {north|south} hall {1-3}`.

    A pattern matches only legal moves, unless that would take too many patterns.
    """
    groups: dict[tuple[str, int], list[_Words]] = {}
    for words in (tuple(move.split()) for move in moves):
        groups.setdefault((words[0] if len(words) > 1 else "", len(words)), []).append(words)
    patterns = []
    for (verb, _), group in groups.items():
        if not verb and len(group) <= MOST_EXACT_PATTERNS:
            patterns += [word for (word,) in group]
        elif len(exact := _factored(group)) <= MOST_EXACT_PATTERNS:
            patterns += map(" ".join, exact)
        else:
            patterns.append(" ".join(_alternatives(column) for column in zip(*group, strict=True)))
    return patterns


def _factored(group: Sequence[_Words]) -> list[_Words]:
    """Merge moves into patterns, joining first words that have the same continuations."""
    if not group[0]:
        return [()]
    endings: dict[str, list[_Words]] = {}
    for words in group:
        endings.setdefault(words[0], []).append(words[1:])
    alike: dict[frozenset[_Words], list[str]] = {}
    for first, rest in endings.items():
        alike.setdefault(frozenset(rest), []).append(first)
    return [(_alternatives(firsts), *rest) for firsts in alike.values() for rest in _factored(endings[firsts[0]])]


def _alternatives(column: Iterable[str]) -> str:
    words = list(dict.fromkeys(column))
    if len(words) == 1:
        return words[0]
    if all(word.isdecimal() for word in words):
        numbers = sorted(map(int, words))
        if numbers[-1] - numbers[0] + 1 == len(numbers) > 2:
            return f"{{{numbers[0]}-{numbers[-1]}}}"
        words = list(map(str, numbers))
    more = f"|…{len(words) - MOST_ALTERNATIVES} more" if len(words) > MOST_ALTERNATIVES else ""
    return f"{{{'|'.join(words[:MOST_ALTERNATIVES])}{more}}}"


def next_words(typed: str, phrases: Iterable[str]) -> list[str]:
    """The completions of the last word that has been typed."""
    *done, partial = f"{typed.lower()}_".split()
    candidates = (phrase.lower().split() for phrase in phrases)
    following = (words[len(done)] for words in candidates if len(words) > len(done) and words[: len(done)] == done)
    return [word for word in dict.fromkeys(following) if word.startswith(partial[:-1])]
