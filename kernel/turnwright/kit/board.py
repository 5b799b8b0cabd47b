"""A board as plain data, which the host renders as terminal text or as SVG.

Positions are in character cells, which are twice as tall as they are wide. A cell's corner has whole coordinates.
"""

from collections.abc import Iterable

from turnwright.core.values import Json

MAX_WIDTH = 80
SEAT_TONES = ("red", "blue", "green", "yellow", "magenta", "cyan", "orange", "brown")
TONES = ("plain", "strong", "dim", *SEAT_TONES)

Point = tuple[float, float]


def seat_tone(seat: int) -> str:
    return SEAT_TONES[seat % len(SEAT_TONES)]


class Board:
    """Later marks cover earlier ones. Names (`who`) vary in width, so put them last on a line or in a panel."""

    def __init__(self, width: int = 0, height: int = 0) -> None:
        self.width, self.height = width, height
        self._marks: list[Json] = []
        self._panels: list[Json] = []

    def text(self, x: int, y: int, text: str, tone: str = "plain") -> None:
        """Words or symbols, shown everywhere."""
        self._marks.append({"kind": "text", "x": x, "y": y, "text": text, "tone": tone})

    def art(self, x: int, y: int, lines: str, tone: str = "dim") -> None:
        """Character art for the terminal alone. Its spaces are transparent."""
        for row, text in enumerate(lines.split("\n")):
            self._marks.append({"kind": "art", "x": x, "y": y + row, "text": text, "tone": tone})

    def area(self, points: Iterable[Point], tone: str = "dim") -> None:
        """An outlined, lightly filled polygon for SVG alone."""
        self._marks.append({"kind": "area", "points": [list(point) for point in points], "tone": tone})

    def path(self, points: Iterable[Point], tone: str = "dim") -> None:
        """A line for SVG alone."""
        self._marks.append({"kind": "path", "points": [list(point) for point in points], "tone": tone})

    def cell(self, x: int, y: int, width: int, height: int, tone: str = "dim") -> None:
        """A rectangle behind these cells, for SVG alone."""
        self.area([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], tone)

    def box(self, x: int, y: int, width: int, height: int, tone: str = "dim") -> None:
        """A frame on the outermost of these cells, shown everywhere."""
        bar, wall = "─" * (width - 2), "│" + " " * (width - 2) + "│\n"
        self.art(x, y, f"╭{bar}╮\n{wall * (height - 2)}╰{bar}╯", tone)
        left, top, right, bottom = x + 0.5, y + 0.5, x + width - 0.5, y + height - 0.5
        self.area([(left, top), (right, top), (right, bottom), (left, bottom)], tone)

    def panel(self, title: str, lines: Iterable[str], tone: str = "plain") -> None:
        """A titled block of text below the picture. Long lines wrap."""
        self._panels.append({"title": title, "lines": list(lines), "tone": tone})


def board_data(board: Board) -> Json:
    """The board as it is sent to clients. It is for hosts, so it is no method of the class that plugins use."""
    return {"width": board.width, "height": board.height, "marks": board._marks, "panels": board._panels}
