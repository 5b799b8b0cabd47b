"""What differs between two card sets, in words. It needs no plugin."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

from turnwright.host import Json, digest

SHORT_LIST = 40  # Characters.
_ABSENT: Any = object()


@dataclass(frozen=True)
class FieldChange:
    label: str
    before: str
    after: str


@dataclass(frozen=True)
class Change:
    section: str
    entry: str
    kind: str  # added, removed or changed
    fields: list[FieldChange]
    version: str  # The digest of the entry as it is afterwards.


def label_of(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").capitalize()


def in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        named = [f"{key.replace('_', ' ')} {_nested(item)}" for key, item in value.items() if key != "effect"]
        return f"{value['effect']} ({', '.join(named)})".removesuffix(" ()") if "effect" in value else in_words(named)
    if isinstance(value, list):
        separator = "; " if any(isinstance(item, dict | list) for item in value) else ", "
        return separator.join(map(in_words, value)) or "none"
    return "none" if value is None or value == "" else str(value)


def _nested(value: Any) -> str:
    return f"({in_words(value)})" if isinstance(value, dict | list) and len(value) > 1 else in_words(value)


def between(before: Json, after: Json) -> list[Change]:
    changes = []
    for section in {**before, **after}:
        old, new = before.get(section, {}), after.get(section, {})
        for name in sorted({*old, *new}):
            fields = list(_field_changes(old.get(name, {}), new.get(name, {})))
            kind = "added" if name not in old else "removed" if name not in new else "changed"
            if fields or kind != "changed":
                changes.append(Change(section, name, kind, fields, digest(new.get(name))))
    return changes


def _field_changes(old: Json, new: Json, within: str = "") -> Iterator[FieldChange]:
    for key in {**old, **new}:
        label = f"{within}: {key.replace('_', ' ')}" if within else label_of(key)
        if within or key != "origin":
            yield from _value_changes(label, old.get(key, _ABSENT), new.get(key, _ABSENT))


def _value_changes(label: str, was: Any, now: Any) -> Iterator[FieldChange]:
    if was == now:
        return
    if isinstance(was, dict) and isinstance(now, dict) and was.get("effect") == now.get("effect"):
        yield from _field_changes(was, now, label)
    elif isinstance(was, list) and isinstance(now, list) and len(in_words(was)) > SHORT_LIST:
        # Only the rows that differ, or one changed face of a die would be lost among the six.
        rows = SequenceMatcher(None, list(map(repr, was)), list(map(repr, now)), autojunk=False)
        for kind, start, stop, new_start, new_stop in rows.get_opcodes():
            pairs = zip_longest(was[start:stop], now[new_start:new_stop], fillvalue=_ABSENT) if kind != "equal" else ()
            for step, (one, other) in enumerate(pairs):
                number = (start if other is _ABSENT else new_start) + step + 1
                yield from _value_changes(f"{label} {number}", one, other)
    else:
        yield FieldChange(label, *("" if value is _ABSENT else in_words(value) for value in (was, now)))


def options_in_words(options: Json) -> str:
    """A game's options, leaving out those that aren't set."""
    given = {name: re.sub(r",\s*", ", ", in_words(value)) for name, value in options.items() if value != ""}
    return "; ".join(f"{label_of(name).lower()} {value}" for name, value in given.items())
