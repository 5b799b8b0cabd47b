"""Lays a player's ratings out as a line, one step to the right for each result."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

LEFT, RIGHT, TOP, BOTTOM = 44, 470, 12, 190
MOST_POINTS = 240
MOST_DOTS = 40


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    at: datetime
    rating: float


@dataclass(frozen=True)
class Chart:
    line: str
    dots: list[Dot]
    rules: list[tuple[float, str]]
    first: Dot
    last: Dot
    results: int


def rating_chart(series: Sequence[tuple[datetime, float]]) -> Chart | None:
    if not series:
        return None
    values = [rating for _, rating in series]
    step = _round_step(max(max(values) - min(values), 1) / 4)
    low = math.floor(min(values) / step)
    high = max(math.ceil(max(values) / step), low + 1)

    def height(rating: float) -> float:
        return round(BOTTOM - (rating / step - low) / (high - low) * (BOTTOM - TOP), 1)

    last = len(series) - 1
    kept = {*range(0, last, math.ceil(len(series) / MOST_POINTS)), last, *map(values.index, (min(values), max(values)))}
    dots = [
        Dot(round(LEFT + 8 + (at / last if last else 0.5) * (RIGHT - LEFT - 16), 1), height(values[at]), *series[at])
        for at in sorted(kept)
    ]
    rules = [(height(mark * step), f"{mark * step:g}") for mark in range(low, high + 1)]
    line = " ".join(f"{dot.x},{dot.y}" for dot in dots)
    return Chart(line, dots if len(dots) <= MOST_DOTS else dots[-1:], rules, dots[0], dots[-1], len(series))


def _round_step(least: float) -> float:
    """The smallest of 1, 2 and 5, times a power of ten, that is at least this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)
