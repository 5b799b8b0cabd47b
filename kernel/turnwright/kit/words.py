"""Small pieces of English for events and prompts."""

from collections.abc import Iterable


def plural(count: int, noun: str, nouns: str = "") -> str:
    """As in "1 owl", "3 owls" and, given `nouns`, "2 dice"."""
    return f"{count} {noun if count == 1 else nouns or noun + 's'}"


def listing(items: Iterable[object], joiner: str = "and") -> str:
    """As in "6, 4 and 1"."""
    *first, last = [str(item) for item in items] or ["none"]
    return f"{', '.join(first)} {joiner} {last}" if first else last
