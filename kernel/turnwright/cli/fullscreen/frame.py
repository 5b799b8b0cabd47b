"""The whole screen above the prompt: a heading, the board, its details, the question and the buttons."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from turnwright.cli import screen
from turnwright.cli.fullscreen.details import details
from turnwright.cli.fullscreen.drawing import JOINTS, Point, drawn_to_fit
from turnwright.cli.fullscreen.picking import Picking, about, name_of
from turnwright.cli.fullscreen.text import Line, Span, cells, clipped, flowed, width_of, wrapped
from turnwright.core.values import Json
from turnwright.kit.terminal import board_lines

NARROWEST_PANE, WIDEST_PANE, SHORTEST_PANE = 24, 40, 3
QUESTION_ROWS = 2
HELP = "Type, or pick with arrows and Enter · Esc back · ? NAME · help"


@dataclass
class Scene:
    """All that is to be shown. With `shown` as None, only the notices are."""

    shown: Json | None = None
    events: Sequence[str] = ()
    notices: Sequence[str] = ()
    page: Sequence[str] = ()  # A long reply, such as the rules, which covers the board until it is closed.
    asked_about: str | None = None
    changed: str | None = None  # The key of a space where something has just happened.
    scrolled: int = 0
    picking: Picking = field(default_factory=Picking)


class Frame:
    """`places` has where each thing that can be picked lies, so that the arrow keys can move among them."""

    def __init__(self, scene: Scene, typed: str, columns: int, rows: int) -> None:
        self._scene, self._typed, self._columns = scene, " ".join(typed.lower().split()), columns
        self.places: dict[str, Point] = {}
        self.rows_in_a_page = rows
        if scene.shown is None:
            self.lines = [line for text in scene.notices for line in ([], *wrapped(text, columns, "strong"))]
            return
        self._shown, self._table = scene.shown, scene.shown["tabletop"]
        self._options = scene.picking.options()
        heading, question = self._heading(), self._question()
        height = rows - len(heading) - QUESTION_ROWS - 1
        body = self._page(height) if scene.page else self._body(height)
        gap: list[Line] = [[]] * (rows - len(heading) - len(body) - len(question) - 1)
        lines = [*heading, *body, *gap, *question, self._buttons()]
        self.lines = [self._lit(clipped(line, columns)) for line in lines]

    def _heading(self) -> list[Line]:
        title = Span(f" {screen.title(self._shown)}".ljust(self._columns), "title")
        seats = [[Span(text, tone)] for text, tone in screen.seat_labels(self._shown)]
        return [[title], *flowed(seats, self._columns, "   ")]

    def _question(self) -> list[Line]:
        """What a chosen move would do takes the question's place."""
        notes = {move.lower(): f"{move}: {note}" for move, note in self._shown["notes"].items()}
        moves = self._options.get(self._scene.picking.cursor or "", [])
        note = notes.get(self._typed or (moves[0].lower() if len(moves) == 1 else ""))
        lines = wrapped(note or screen.question(self._shown), self._columns, "yellow" if note else "strong")
        last = [span for line in lines[QUESTION_ROWS - 1 :] for span in (*line, Span(" "))][:-1]
        return [*lines[: QUESTION_ROWS - 1], last] if last else lines

    def _buttons(self) -> Line:
        """The options that aren't on the board: as many as fit, from the row that has the cursor."""
        picking = self._scene.picking
        picked = [Span(f"{name_of(key, self._table)} › ", "dim") for key in picking.picked]
        keys = [key for key in self._options if key not in self.places]
        self.places |= {key: (number, 10_000) for number, key in enumerate(keys)}
        buttons = [[Span(f"[{name_of(key, self._table)}]", "plain", (key,))] for key in keys]
        picked = clipped(picked, self._columns // 2)
        rows = flowed(buttons, self._columns - width_of(picked) - 2)
        row = next((row for row in rows if any(picking.cursor in span.keys for span in row)), rows[0] if rows else [])
        line = [*picked, *row, Span(" …" if len(rows) > 1 else "", "dim")]
        spare = self._columns - width_of(line)
        return [*line, Span(HELP.rjust(spare), "dim")] if spare > len(HELP) else line

    def _page(self, rows: int) -> list[Line]:
        lines = [[Span(text)] for text in self._scene.page]
        return [*self._scrolled(lines, rows - 1), [Span("Esc goes back to the board.", "yellow")]]

    def _scrolled(self, lines: list[Line], rows: int) -> list[Line]:
        self.rows_in_a_page = max(1, rows - 1)
        start = self._scene.scrolled = max(0, min(self._scene.scrolled, len(lines) - rows))
        if len(lines) <= start + rows:
            return lines[start:]
        return [*lines[start : start + rows - 1], [Span("… PgDn for more", "dim")]]

    def _body(self, rows: int) -> list[Line]:
        """The details go beside the board if it fits there whole, and otherwise below it."""
        room = self._columns - min(max(NARROWEST_PANE, self._columns // 4), WIDEST_PANE) - 1
        board = self._board(room, rows)
        width = max(map(len, board), default=0)
        if board and width <= room and len(board) <= rows:
            pane = self._pane(self._columns - width - 2, rows)
            both = zip([*board, *[[]] * rows], [*pane, *[[]] * rows], range(rows), strict=False)
            return [[*left, Span(" " * (width + 2 - len(left))), *right] for left, right, _ in both]
        board = self._board(self._columns, rows - SHORTEST_PANE)
        board = self._followed(board, rows if len(board) <= rows else rows - SHORTEST_PANE)
        return [*board, *(self._pane(self._columns, rows - len(board)) if len(board) < rows else [])]

    def _board(self, columns: int, rows: int) -> list[Line]:
        """One span to a cell."""
        if self._table is None:
            picture = board_lines({**self._shown["board"], "panels": []})
            return [cells(Span(text, tone) for text, tone in line) for line in picture]
        if not self._table["spaces"]:
            return []
        drawing = drawn_to_fit(self._table, columns, rows)
        self.places = drawing.places
        return drawing.lines

    def _followed(self, board: list[Line], rows: int) -> list[Line]:
        """The part of a large board around the cursor, or else around the action."""
        scene, width = self._scene, max(map(len, board), default=0)
        typed_spaces = [f"space:{word}" for word in reversed(self._typed.split())]
        wanted = [*typed_spaces, scene.picking.cursor, *reversed(scene.picking.picked), scene.changed, *self._options]
        x, y = next((self.places[key] for key in wanted if key in self.places), (0, scene.scrolled))
        left = max(0, min(x - self._columns // 2, width - self._columns))
        top = max(0, min(y - rows // 2, len(board) - rows))
        part = [line[left : left + self._columns] for line in board[top : top + rows]]
        for row, arrow, is_cut in ((0, "▲", top > 0), (-1, "▼", top + rows < len(board))):
            if is_cut:
                part[row] = [Span(arrow, "yellow"), *part[row][1:]]
        return part

    def _pane(self, width: int, rows: int) -> list[Line]:
        scene = self._scene
        asked = about(scene.asked_about or scene.picking.cursor or "", self._table)
        first = [line for text in scene.notices for line in wrapped(text, width, "yellow")]
        first += [line for text in asked for line in wrapped(text, width, "cyan")]
        lines = details(self._shown, scene.events, first, width, rows)
        return self._scrolled(lines, rows) if rows > 1 else lines[:rows]

    def _lit(self, line: Line) -> Line:
        """With what is picked, the cursor, and what can be picked or reached marked out."""
        picking = self._scene.picking
        marks = dict.fromkeys(self._options, "option") | dict.fromkeys(picking.onward(), "target")
        if picking.picked:
            marks = dict.fromkeys(self._options, "target") | dict.fromkeys(picking.picked, "picked")
        marks[picking.cursor or ""] = "cursor"
        lit = []
        for span in line:
            styles = [span.style, *(marks[key] for key in reversed(span.keys) if key in marks)]
            if span.text.isspace() or span.text in JOINTS.values():
                styles.append("blank")
            lit.append(span._replace(style=",".join(styles)))
        return lit
