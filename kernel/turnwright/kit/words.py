"""Small pieces of English for events and prompts."""

import re
from collections.abc import Iterable
from itertools import groupby

_LEG = re.compile(r"(.+?) ((?:\S+ → )+)(\S+)\.")
_ONE_THING = re.compile(r"(?<= )an? ((?:[\w-]+ ){0,2}?[\w-]*[^\Wsxhy])(?= (?:from|to|in|into|at|on|for) |\.$)")


def plural(count: int, noun: str, nouns: str = "") -> str:
    """As in "1 owl", "3 owls" and, given `nouns`, "2 dice"."""
    return f"{count} {noun if count == 1 else nouns or noun + 's'}"


def listing(items: Iterable[object], joiner: str = "and") -> str:
    """As in "6, 4 and 1"."""
    *first, last = [str(item) for item in items] or ["none"]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def merged_events(sentences: Iterable[str]) -> list[str]:
    """The same story in fewer sentences: a journey's legs are joined, and repeats are counted."""
    return [_repeated(sentence, len(list(run))) for sentence, run in groupby(_joined_journeys(sentences))]


def _repeated(sentence: str, times: int) -> str:
    """Twice "Ada moves a worker to f2." is "Ada moves 2 workers to f2.", where only an s need be added."""
    if times == 1:
        return sentence
    counted, things = _ONE_THING.subn(lambda found: plural(times, found[1]), sentence)
    return counted if things == 1 and not sentence.count(". ") else f"{sentence} ({times} times)"


def _joined_journeys(sentences: Iterable[str]) -> list[str]:
    """So that "Ada moves a1 → a2." and "Ada moves a2 → b2." read as "Ada moves a1 → a2 → b2."."""
    joined: list[str] = []
    for sentence in sentences:
        so_far = _LEG.fullmatch(joined[-1]) if joined and " → " in joined[-1] else None
        if so_far and sentence.startswith(lead := f"{so_far[1]} {so_far[3]} → "):
            joined[-1] = f"{joined[-1].removesuffix('.')} → {sentence.removeprefix(lead)}"
        else:
            joined.append(sentence)
    return joined
