"""Many moves in a few lines, and the words that may come next."""

from collections.abc import Iterable, Sequence

MOST_ALTERNATIVES = 12
MOST_SPELLED_OUT = 2


def summarise(moves: Sequence[str]) -> list[str]:
    """One pattern for each first word and length, such as `attack {north|south} {door|hall} {1-3}`."""
    groups: dict[tuple[str, int], list[list[str]]] = {}
    for move in moves:
        words = move.split()
        groups.setdefault((words[0] if len(words) > 1 else "", len(words)), []).append(words)
    patterns = []
    for (verb, _), group in groups.items():
        if len(group) <= MOST_SPELLED_OUT or not verb:
            patterns.append(" · ".join(" ".join(words) for words in group[: 5 * MOST_ALTERNATIVES]))
        else:
            patterns.append(" ".join(_alternatives(column) for column in zip(*group, strict=True)))
    return patterns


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
    """The words that can finish the last word of what has been typed."""
    *done, partial = f"{typed.lower()}_".split()
    candidates = (phrase.lower().split() for phrase in phrases)
    following = (words[len(done)] for words in candidates if len(words) > len(done) and words[: len(done)] == done)
    return [word for word in dict.fromkeys(following) if word.startswith(partial[:-1])]
