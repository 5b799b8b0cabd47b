"""Charts as inline SVG. They use attributes, not styles, so a page with a strict content policy can show them."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

WIDTH, LEFT, RIGHT = 520, 150, 56
COLOURS = ("#2f7ed8", "#e07b00")  # Before and after. They differ in shape too: a disc and a square.
LONGEST_NAME = 21
MOST_BARS = 30


class Rate(NamedTuple):
    value: float
    low: float
    high: float


def rate_chart(title: str, rows: Sequence[tuple[str, Sequence[Rate | None]]], labels: Sequence[str]) -> str:
    """A chart of rates: each row has a mark and an interval for each card set."""
    top, row_height = _top(labels), 12 + 14 * len(labels)
    bottom = top + row_height * len(rows)

    def x(share: float) -> float:
        return round(LEFT + share * (WIDTH - LEFT - RIGHT), 1)

    parts = []
    for percent in range(0, 101, 25):
        parts += [_rule(x(percent / 100), top, x(percent / 100), bottom)]
        parts += [_text(x(percent / 100), bottom + 16, f"{percent}%", "middle")]
    for at, (name, rates) in enumerate(rows):
        parts.append(_text(LEFT - 10, top + (at + 0.5) * row_height + 4, _short(name, LONGEST_NAME), "end"))
        for series, rate in enumerate(rates):
            if rate is not None:
                y = top + at * row_height + 13 + 14 * series
                whisker = f'<path d="M{x(rate.low)} {y}H{x(rate.high)}" stroke="{COLOURS[series]}" stroke-width="3"/>'
                parts += [whisker, _mark(x(rate.value), y, series), _text(WIDTH - 2, y + 4, f"{rate.value:.1%}", "end")]
    return _svg(title, bottom + 24, parts, labels)


def length_chart(title: str, series: Sequence[Sequence[Sequence[int]]], labels: Sequence[str]) -> str:
    """A histogram, from each card set's (rounds, matches)."""
    lengths = [rounds for counts in series for rounds, _ in counts]
    least, span = min(lengths), max(lengths) - min(lengths) + 1
    step = -(-span // MOST_BARS)
    bins, top, left = -(-span // step), _top(labels) + 6, 52
    bottom, width = top + 130, (WIDTH - left - 10) / max(bins, 6)
    binned: Counter[tuple[int, int]] = Counter()
    for which, counts in enumerate(series):
        for rounds, matches in counts:
            binned[which, (rounds - least) // step] += matches
    tallest = max(binned.values())
    parts = [_rule(left, y, WIDTH - 10, y) for y in (top, bottom)]
    parts += [_text(left - 6, top + 4, f"{tallest:,}", "end"), _text(left - 6, bottom + 4, "0", "end")]
    for (which, at), matches in sorted(binned.items()):
        bar, height = 0.8 * width / len(series), (bottom - top) * matches / tallest
        place = f'x="{left + (at + 0.1) * width + which * bar:.1f}" y="{bottom - height:.1f}"'
        parts.append(f'<rect {place} width="{bar:.1f}" height="{height:.1f}" fill="{COLOURS[which]}"/>')
    for at in range(0, bins, -(-bins // 10)):
        parts.append(_text(left + (at + 0.5) * width, bottom + 16, str(least + at * step), "middle"))
    parts.append(_text((left + WIDTH) / 2, bottom + 34, "Matches, by the round in which they ended", "middle"))
    return _svg(title, bottom + 42, parts, labels)


def _top(labels: Sequence[str]) -> int:
    return 28 if len(labels) > 1 else 4


def _svg(title: str, height: int, parts: list[str], labels: Sequence[str]) -> str:
    for series, label in enumerate(labels if len(labels) > 1 else ()):
        parts += [_mark(10 + series * WIDTH // 2, 11, series), _text(22 + series * WIDTH // 2, 15, _short(label, 32))]
    return (
        f'<svg viewBox="0 0 {WIDTH} {height}" width="100%" role="img" aria-label="{escape(title)}" '
        f'font-size="13" fill="currentColor">{"".join(parts)}</svg>'
    )


def _mark(x: float, y: float, series: int) -> str:
    corner = 0 if series else 5
    return f'<rect x="{x - 5:.1f}" y="{y - 5}" width="10" height="10" rx="{corner}" fill="{COLOURS[series]}"/>'


def _rule(x: float, y: float, to_x: float, to_y: float) -> str:
    return f'<path d="M{x} {y}L{to_x} {to_y}" stroke="currentColor" opacity="0.2"/>'


def _text(x: float, y: float, text: str, anchor: str = "start") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'


def _short(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
