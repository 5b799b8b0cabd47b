"""Finds names that may be one person's."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from .names import squashed

_MOST_SHARING_A_FORM = 8


def lookalikes(new: Sequence[str], known: Iterable[str], tables: Iterable[Iterable[str]] = ()) -> dict[str, list[str]]:
    """For each new name, the known or earlier names that it resembles. Two who shared a table are two people."""
    index: defaultdict[str, list[str]] = defaultdict(list)
    similar: dict[str, list[str]] = {}
    for name, is_new in [*((name, False) for name in known), *((name, True) for name in new)]:
        own, sought = _forms(name)
        if is_new:
            found = dict.fromkeys(
                other for form in sought if len(index[form]) < _MOST_SHARING_A_FORM for other in index[form]
            )
            if others := [other for other in found if not _numbered_apart(name, other)]:
                similar[name] = others
        for form in own:
            index[form].append(name)
    for table in tables if similar else ():
        seated = set(table)
        for name in seated & similar.keys():
            similar[name] = [other for other in similar[name] if other not in seated]
    return {name: others[:3] for name, others in similar.items() if others}


def _forms(name: str) -> tuple[list[str], list[str]]:
    """The forms that a name is filed under, and those that it looks up."""
    words = [word for word in map(squashed, re.split(r"[\s,._-]+", name)) if word]
    whole = "".join(words) or name
    shared = [whole, " ".join(sorted(words)) or name, *_one_letter_short(whole)]
    # Ada and Ada L. are short for Ada Lovelace, but Ada Lovelace and Ada Byron are not each other.
    short = [words[0], words[0] + words[-1][0]] if len(words) > 1 else []
    return [*shared, *(f"{form}…" for form in short)], [*shared, f"{whole}…", *short]


def _one_letter_short(word: str) -> Iterator[str]:
    return (word[:cut] + word[cut + 1 :] for cut in range(len(word)) if len(word) > 3)


def _numbered_apart(one: str, other: str) -> bool:
    """Player 12 and Player 13, or Sam B and Sam C."""
    endings = [re.search(r"(\d+| \w)\W*$", name) for name in (one, other)]
    return all(endings) and len({found[1].lower() for found in endings if found}) > 1
