"""Lays a board's plain data out for SVG. The template writes it, and so escapes every word."""

import math
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from turnwright.host import TONES, Json

CELL_WIDTH, CELL_HEIGHT, BASELINE, MARGIN = 10, 20, 15, 8


@dataclass(frozen=True)
class Shape:
    closed: bool
    points: str
    tone: str


@dataclass(frozen=True)
class Label:
    x: int
    y: int
    width: int
    text: str
    tone: str


@dataclass(frozen=True)
class Picture:
    left: int
    top: int
    width: int
    height: int
    shapes: list[Shape]
    labels: list[Label]


def board_picture(board: Json) -> Picture | None:
    """None for a board that has only panels."""
    shapes, labels = [], list(_labels(board))
    corners: list[tuple[float, float]] = [(0, 0)] if board["marks"] else []
    for mark in board["marks"]:
        if mark["kind"] in ("area", "path"):
            points = [(float(x) * CELL_WIDTH, float(y) * CELL_HEIGHT) for x, y in mark["points"]]
            shapes.append(Shape(mark["kind"] == "area", " ".join(f"{x:g},{y:g}" for x, y in points), _tone(mark)))
            corners += points
    if not (shapes or labels):
        return None
    corners += [(label.x + label.width, label.y - BASELINE + CELL_HEIGHT) for label in labels]
    # The declared size keeps the picture still from step to step; whatever sticks out of it is shown too.
    corners.append((board["width"] * CELL_WIDTH, board["height"] * CELL_HEIGHT))
    xs, ys = zip(*corners, strict=True)
    left, top = math.floor(min(xs)) - MARGIN, math.floor(min(ys)) - MARGIN
    return Picture(left, top, math.ceil(max(xs)) + MARGIN - left, math.ceil(max(ys)) + MARGIN - top, shapes, labels)


def _tone(mark: Json) -> str:
    return str(mark["tone"]) if mark["tone"] in TONES else "plain"


def _labels(board: Json) -> Iterator[Label]:
    """Later text covers earlier text, as in a terminal, and each run is stretched to its cells whatever the font."""
    cells: dict[tuple[int, int], tuple[str, str]] = {}
    for mark in board["marks"]:
        if mark["kind"] == "text":
            x = int(mark["x"])
            for letter in mark["text"]:
                if unicodedata.combining(letter):
                    continue
                cells[int(mark["y"]), x] = (letter if letter.isprintable() else " ", _tone(mark))
                x += 1
                if unicodedata.east_asian_width(letter) in "WF":
                    cells[int(mark["y"]), x] = ("", _tone(mark))
                    x += 1
    # Neighbouring cells of one row keep the same difference between their column and their place in this order.
    places = [(y, x - order, cells[y, x][1], x) for order, (y, x) in enumerate(sorted(cells))]
    for (y, _, tone), run in groupby(places, lambda place: place[:3]):
        inked = [x for *_, x in run if cells[y, x][0] != " "]
        if inked:
            text = "".join(cells[y, x][0] for x in range(inked[0], inked[-1] + 1))
            width = (inked[-1] + 1 - inked[0]) * CELL_WIDTH
            yield Label(inked[0] * CELL_WIDTH, y * CELL_HEIGHT + BASELINE, width, text, tone)
