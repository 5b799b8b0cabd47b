"""Lines of styled text, measured in terminal cells."""

import textwrap
from collections.abc import Iterable
from typing import NamedTuple

from prompt_toolkit.utils import get_cwidth

from turnwright.cli.output import safe


class Span(NamedTuple):
    text: str
    style: str = "plain"  # A tone, and perhaps more of the style sheet's classes, between commas.
    keys: tuple[str, ...] = ()  # What a click here touches, the topmost first.


Line = list[Span]


def cells(line: Iterable[Span]) -> Line:
    """One span for each cell. A wide character is followed by an empty one, and a combining one joins the last."""
    found: Line = []
    for span in line:
        for character in safe(span.text).replace("\n", " "):
            width = get_cwidth(character)
            if width:
                found += [Span(character, span.style, span.keys), *[Span("", span.style, span.keys)] * (width - 1)]
            elif found:
                found[-1] = found[-1]._replace(text=found[-1].text + character)
    return found


def width_of(line: Iterable[Span]) -> int:
    return sum(get_cwidth(safe(span.text)) for span in line)


def clipped(line: Line, width: int) -> Line:
    """With an ellipsis in place of what doesn't fit."""
    if width_of(line) <= width:
        return line
    kept = cells(line)[:width]
    while kept and width_of(kept) >= width:
        kept.pop()
    return [*kept, Span("…", "dim")] if width > 0 else []


def wrapped(text: str, width: int, style: str = "plain", first: str = "", keys: tuple[str, ...] = ()) -> list[Line]:
    """Lines after the first are indented as far as `first` is long."""
    text = safe(text)
    columns = max(4, width * len(text) // max(get_cwidth(text), len(text), 1))
    parts = textwrap.wrap(text, columns, initial_indent=first, subsequent_indent=" " * len(first))
    return [[Span(part, style, keys)] for part in parts]


def flowed(items: Iterable[Line], width: int, gap: str = " ") -> list[Line]:
    """As many whole items to a line as fit."""
    lines: list[Line] = []
    for item in items:
        if lines and width_of([*lines[-1], Span(gap), *item]) <= width:
            lines[-1] += [Span(gap), *item]
        else:
            lines.append(list(item))
    return lines
