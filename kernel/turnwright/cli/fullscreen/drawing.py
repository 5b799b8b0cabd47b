"""A tabletop's spaces, links and pieces as terminal cells."""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import NamedTuple

from turnwright.cli.fullscreen.text import Line, Span, cells, clipped, flowed, width_of
from turnwright.core.values import Json

COLUMNS_TO_A_ROW = 4  # At most, for one unit each way.
MOST_ROWS_TO_A_UNIT = 5
NARROWEST_SQUARE, NARROWEST_FRAMED, NARROWEST_STRIP = 3, 7, 16
# By the directions in which lines leave a cell.
JOINTS = {
    **{"E": "─", "W": "─", "EW": "─", "N": "│", "S": "│", "NS": "│", "ENSW": "┼"},
    **{"ES": "╭", "SW": "╮", "EN": "╰", "NW": "╯", "ENS": "├", "NSW": "┤", "ESW": "┬", "ENW": "┴"},
}

Point = tuple[int, int]


class Scale(NamedTuple):
    """The columns and rows that one unit takes."""

    across: int
    down: int


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def middle(self) -> Point:
        return self.x + self.width // 2, self.y + (self.height - 1) // 2


def scale_to_fit(table: Json, columns: int, rows: int) -> Scale:
    """The largest that fits, or else the smallest at which the spaces can be read."""
    left, top = _margins(table)
    least = _least_scale(table)
    down = max(least.down, min(int((rows - top - 1) / table["height"]), MOST_ROWS_TO_A_UNIT))
    across = max(least.across, min(int((columns - left - 1) / table["width"]), COLUMNS_TO_A_ROW * down))
    return Scale(across, max(least.down, min(down, across * 3 // 5)))


def _least_scale(table: Json) -> Scale:
    """A labelled space needs a row for its label and one for its pieces, unless it is a long strip."""
    across = down = 1
    for space in table["spaces"]:
        is_strip = space["width"] * COLUMNS_TO_A_ROW >= NARROWEST_STRIP * space["height"]
        if not (space["label"] or space["note"]):
            columns, rows = NARROWEST_SQUARE, 1
        else:
            columns, rows = (NARROWEST_STRIP, 1) if is_strip else (max(NARROWEST_FRAMED, len(space["label"]) + 2), 2)
        across, down = max(across, _times(columns, space["width"])), max(down, _times(rows, space["height"]))
    return Scale(across, down)


def _times(cells_needed: int, units: float) -> int:
    return math.ceil(round(cells_needed / units, 6))


def _margins(table: Json) -> Point:
    return max((len(name) + 1 for name in table["rows"]), default=0), bool(table["columns"])


def _with_note(lines: list[Line], note: str, width: int, rows: int) -> list[Line]:
    """A space's note goes under its pieces, or else after them if it fits there."""
    if not note:
        return lines
    if len(lines) < rows:
        return [*lines, [Span(note, "yellow")]]
    last = [*lines[-1], Span(f" {note}", "yellow")]
    return [*lines[:-1], last] if width_of(last) <= width else lines


def drawn_to_fit(table: Json, columns: int, rows: int) -> "Drawing":
    """With the pieces' names if they fit everywhere, and otherwise with their symbols."""
    scale = scale_to_fit(table, columns, rows)
    drawing = Drawing(table, scale, by_name=True)
    return Drawing(table, scale, by_name=False) if drawing.is_crowded else drawing


class Drawing:
    """`lines` has one span to a cell, and `places` has the cell of each space and of each piece that could be shown."""

    def __init__(self, table: Json, scale: Scale, *, by_name: bool) -> None:
        self._table, self._scale, self._margins, self._by_name = table, scale, _margins(table), by_name
        self.is_crowded = False
        self._cells: dict[Point, Span] = {}
        self._strokes: dict[Point, set[str]] = defaultdict(set)
        self._boxes = {space["id"]: self._box(space) for space in table["spaces"]}
        self.places: dict[str, Point] = {}
        # Spaces that touch share their frames. Those joined by lines each have their own.
        self._is_tiled = all(link["is_barrier"] for link in table["links"])
        self._draw_edges()
        for link in table["links"]:
            if not link["is_barrier"]:
                self._stroke(self._route(link), self._tone(link["kind"], "dim"))
        for space in table["spaces"]:
            self._draw_frame(space)
        for link in table["links"]:
            if link["is_barrier"]:
                self._draw_barrier(link)
        for space in table["spaces"]:
            self._draw_contents(space, [piece for piece in table["pieces"] if piece["space"] == space["id"]])
        width, height = (1 + max(along) for along in zip(*self._cells, strict=True))
        self.lines = [[self._cells.get((x, y), Span(" ")) for x in range(width)] for y in range(height)]

    def _point(self, x: float, y: float) -> Point:
        left, top = self._margins
        return left + int(round(x * self._scale.across, 6)), top + int(round(y * self._scale.down, 6))

    def _box(self, space: Json) -> Box:
        x, y = self._point(space["x"], space["y"])
        right, bottom = self._point(space["x"] + space["width"], space["y"] + space["height"])
        return Box(x, y, right - x, bottom - y)

    def _tone(self, kind: str, otherwise: str) -> str:
        tone = self._table["kinds"][kind]["tone"] if kind else "plain"
        return otherwise if tone == "plain" else tone

    def _write(self, x: int, y: int, line: Line, under: tuple[str, ...] = ()) -> None:
        for column, cell in enumerate(cells(line), x):
            self._cells[column, y] = cell._replace(keys=(*cell.keys, *under))
            if cell.keys:
                self.places.setdefault(cell.keys[0], (column, y))

    def _draw_edges(self) -> None:
        for number, name in enumerate(self._table["columns"]):
            self._write(self._point(number + 0.5, 0)[0] - len(name) // 2, 0, [Span(name, "dim")])
        for number, name in enumerate(self._table["rows"]):
            row = self._point(0, number + 0.5)[1]
            self._write(0, row, [Span(name.rjust(self._margins[0] - 1), "dim")])

    def _route(self, link: Json) -> list[Point]:
        """Straight where the two spaces face each other, and otherwise round corners."""
        one, other = self._boxes[link["one"]], self._boxes[link["other"]]
        left, right = max(one.x, other.x), min(one.x + one.width, other.x + other.width)
        if left < right and not link["via"]:
            return [((left + right) // 2, one.middle[1]), ((left + right) // 2, other.middle[1])]
        corners = [self._point(*corner) for corner in link["via"]]
        # Rounding may leave a corner one column off the middle of its space.
        in_line = [
            (next((box.middle[0] for box in (one, other) if abs(box.middle[0] - x) <= 1), x), y) for x, y in corners
        ]
        return [one.middle, *in_line, other.middle]

    def _stroke(self, corners: Iterable[Point], tone: str) -> None:
        for (x, y), (to_x, to_y) in pairwise(corners):
            for column in range(min(x, to_x), max(x, to_x)):
                self._join((column, y), "E", (column + 1, y), "W", tone)
            for row in range(min(y, to_y), max(y, to_y)):
                self._join((to_x, row), "S", (to_x, row + 1), "N", tone)

    def _join(self, one: Point, way: str, other: Point, way_back: str, tone: str) -> None:
        for point, direction in ((one, way), (other, way_back)):
            self._strokes[point].add(direction)
            self._cells[point] = Span(JOINTS["".join(sorted(self._strokes[point]))], tone)

    def _draw_frame(self, space: Json) -> None:
        x, y, width, height = self._boxes[space["id"]]
        if height == 1:
            return
        if not self._is_tiled:  # It hides the links that run under it.
            for point in [(column, row) for column in range(x, x + width) for row in range(y, y + height)]:
                self._strokes.pop(point, None)
                self._cells.pop(point, None)
        right, bottom = x + width - (not self._is_tiled), y + height - (not self._is_tiled)
        self._stroke([(x, y), (right, y), (right, bottom), (x, bottom), (x, y)], "dim")

    def _draw_barrier(self, link: Json) -> None:
        one, other = self._boxes[link["one"]], self._boxes[link["other"]]
        tone, x, y = self._tone(link["kind"], "strong"), max(one.x, other.x), max(one.y, other.y)
        if one.y == other.y:
            for row in range(y + (one.height > 1), y + one.height):
                self._write(x, row, [Span("║", tone)])
        else:
            self._write(x, y, [Span("═" * max(1, min(one.x + one.width, other.x + other.width) - x), tone)])

    def _draw_contents(self, space: Json, pieces: list[Json]) -> None:
        x, y, width, height = box = self._boxes[space["id"]]
        under = (space["key"],)
        self.places[space["key"]] = box.middle
        for point in [(column, row) for column in range(x, x + width) for row in range(y, y + height)]:
            self._cells[point] = self._cells.get(point, Span(" "))._replace(keys=under)
        if height == 1:
            self._write(x, y, self._one_line(space, pieces, width), under)
            return
        inside, rows = width - (1 if self._is_tiled else 2), height - (1 if self._is_tiled or height == 2 else 2)
        if space["label"]:
            self._write(x + 1, y, self._heading(space, inside), under)
        if space["label"] or space["note"]:
            lines = _with_note(self._pieces(pieces, inside, rows), space["note"], inside, rows)
        else:
            lines = self._square(space, pieces, inside, rows)
        for row, line in enumerate(lines[:rows], y + 1):
            self._write(x + 1, row, clipped(line, inside), under)

    def _one_line(self, space: Json, pieces: list[Json], width: int) -> Line:
        if width < NARROWEST_STRIP:
            return self._square(space, pieces, width, 1)[0]
        heading = self._heading(space, width // 2)
        widest = max(width_of(self._heading(other, width // 2)) for other in self._table["spaces"])
        heading += [Span(" " * (widest - width_of(heading))), Span(" │ ", "dim")]
        room = width - width_of(heading)
        (line,) = _with_note(self._pieces(pieces, room, 1), space["note"], room, 1) or [[]]
        return clipped([*heading, *line], width)

    def _square(self, space: Json, pieces: list[Json], width: int, rows: int) -> list[Line]:
        """A square of a grid, which has no heading."""
        terrain = self._table["kinds"].get(space["terrain"])
        symbol, tone = terrain["symbol"] if terrain else "", self._tone(space["terrain"], "dim")
        if pieces:  # Terrain of one character still shows beside them.
            beside = Span(symbol if len(symbol) == 1 else " ", tone)
            return [[beside, *line] for line in self._pieces(pieces, width - 1, rows)]
        if len(set(symbol)) == 1 < len(symbol):  # Such as a wall's, which fills its square.
            return [[Span(symbol[0] * width, tone)]] * rows
        return [[Span((symbol or "·").center(width), tone)]]

    def _heading(self, space: Json, width: int) -> Line:
        label, terrain = [Span(space["label"], "strong")], self._table["kinds"].get(space["terrain"])
        for name in (terrain["name"], terrain["symbol"]) if terrain else ():
            both = [*label, Span(" " * bool(space["label"]) + name, self._tone(space["terrain"], "dim"))]
            if width_of(both) <= width:
                return both
        return clipped(label, width)

    def _pieces(self, pieces: list[Json], width: int, rows: int) -> list[Line]:
        """The owner's mark goes before their pieces, since colour may not show. A square has room for little else."""
        items: list[Line] = []
        for owner, own in groupby(pieces, lambda piece: piece["owner"]):
            first, *others = ([self._piece(piece, owner)] for piece in own)
            if owner is not None:
                mark = self._table["owners"][owner]["mark"] + ":" * (width >= NARROWEST_FRAMED - 2)
                first.insert(0, Span(mark, f"{first[0].style},strong", first[0].keys))
            items += [first, *others]
        lines = flowed(items, width)
        if len(lines) > rows or any(width_of(line) > width for line in lines):
            self.is_crowded = True
            lines = flowed(items, width, gap="")
        rest = [span for line in lines[rows - 1 :] for span in line]
        return [clipped(line, width) for line in (*lines[: rows - 1], rest) if line]

    def _piece(self, piece: Json, owner: int | None) -> Span:
        kind, count = self._table["kinds"][piece["kind"]], piece["count"]
        text = kind["name"] if self._by_name else kind["symbol"]
        if count > 1:
            text = f"{text}×{count}" if self._by_name else f"{count}{text}"
        return Span(text, (kind if owner is None else self._table["owners"][owner])["tone"], (piece["key"],))
