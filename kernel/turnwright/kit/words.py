"""Small pieces of English for events and prompts."""

import re
from collections.abc import Iterable

_LEG = re.compile(r"(.+?) ((?:\S+ → )+)(\S+)\.")


def plural(count: int, noun: str, nouns: str = "") -> str:
    """As in "1 owl", "3 owls" and, given `nouns`, "2 dice"."""
    return f"{count} {noun if count == 1 else nouns or noun + 's'}"


def listing(items: Iterable[object], joiner: str = "and") -> str:
    """As in "6, 4 and 1"."""
    *first, last = [str(item) for item in items] or ["none"]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def joined_journeys(sentences: Iterable[str]) -> list[str]:
    """So that "Ada moves a1 → a2." and "Ada moves a2 → b2." read as "Ada moves a1 → a2 → b2."."""
    joined: list[str] = []
    for sentence in sentences:
        so_far = _LEG.fullmatch(joined[-1]) if joined and " → " in joined[-1] else None
        if so_far and sentence.startswith(lead := f"{so_far[1]} {so_far[3]} → "):
            joined[-1] = f"{joined[-1].removesuffix('.')} → {sentence.removeprefix(lead)}"
        else:
            joined.append(sentence)
    return joined
