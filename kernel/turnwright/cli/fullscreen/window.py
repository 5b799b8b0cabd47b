"""The full-screen program's keys, mouse and drawing. It is given scenes, and gives the lines that are entered."""

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from queue import SimpleQueue
from typing import Any

from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout
from prompt_toolkit.layout import Window as Pane
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style

from turnwright.cli.fullscreen.frame import Frame, Scene
from turnwright.cli.output import safe
from turnwright.cli.patterns import next_words

FEWEST_COLUMNS, FEWEST_ROWS = 60, 18
STYLE = Style.from_dict(
    {
        **{"strong": "bold", "dim": "ansibrightblack", "red": "ansibrightred", "blue": "ansibrightblue"},
        **{"green": "ansigreen", "yellow": "ansiyellow", "magenta": "ansimagenta", "cyan": "ansicyan"},
        **{"orange": "#ff8700", "brown": "#af8700", "title": "reverse bold"},
        **{"option": "underline", "target": "underline bg:#1c4a2a", "picked": "bold bg:#44446a", "cursor": "reverse"},
        "blank": "nounderline",  # Or a marked space would look like ruled paper.
    }
)


class TooSmall(Exception):
    """The window has been made too small for the full screen."""


class Window:
    def __init__(self) -> None:
        self.scene, self.label = Scene(), ""
        self.phrases: Sequence[str] = ()
        self.entered: SimpleQueue[str] = SimpleQueue()
        self._histories: dict[str, list[str]] = defaultdict(list)  # One for each player, since a move may be a secret.
        self._recalled = 0
        self._frame = Frame(self.scene, "", FEWEST_COLUMNS, FEWEST_ROWS)
        self._input = Buffer(multiline=False)
        prompt = BufferControl(self._input, [BeforeInput(lambda: safe(self.label))])
        self.app: Application[None] = Application(
            Layout(HSplit([Pane(FormattedTextControl(self._drawn)), Pane(prompt, height=1)]), prompt),
            STYLE,
            key_bindings=self._keys(),
            full_screen=True,
            mouse_support=True,
            color_depth=ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None,
        )
        self.app.ttimeoutlen = 0.05  # So that Esc acts at once.

    def show(self, scene: Scene, label: str, phrases: Sequence[str] = ()) -> None:
        """Any thread may call it."""
        self.scene, self.label, self.phrases = scene, label, phrases
        self.app.invalidate()

    def close(self, error: BaseException | None = None) -> None:
        """Any thread may call it. The error is raised where the program was started."""

        def leave() -> None:
            if not self.app.is_done:
                self.app.exit(exception=error) if error else self.app.exit()

        if self.app.loop:
            self.app.loop.call_soon_threadsafe(leave)

    def _drawn(self) -> StyleAndTextTuples:
        rows, columns = self.app.output.get_size()
        if columns < FEWEST_COLUMNS or rows < FEWEST_ROWS:
            self.close(TooSmall())
            return []
        self._frame = Frame(self.scene, self._input.text, columns, rows - 1)
        drawn: StyleAndTextTuples = []
        for line in self._frame.lines[: rows - 1]:
            drawn += [(f"class:{style}", safe(text), partial(self._on_mouse, keys)) for text, style, keys in line]
            drawn.append(("", "\n"))
        return drawn[:-1]

    def _keys(self) -> KeyBindings:
        is_picking = Condition(lambda: not self._input.text or self._input.text in self.scene.picking.picks)
        actions: list[tuple[str, Callable[[], object], Any]] = [
            ("enter", self._enter, True),
            ("escape", self._back, True),
            ("c-c", partial(self.close, KeyboardInterrupt()), True),
            ("c-d", partial(self.close, EOFError()), is_picking),
            ("tab", self._complete, True),
            ("c-p", partial(self._recall, 1), True),
            ("c-n", partial(self._recall, -1), True),
            ("pageup", lambda: self._scroll(-self._frame.rows_in_a_page), True),
            ("pagedown", lambda: self._scroll(self._frame.rows_in_a_page), True),
            ("left", partial(self._step, -1), is_picking),
            ("right", partial(self._step, 1), is_picking),
            ("up", partial(self._climb, -1), is_picking),
            ("down", partial(self._climb, 1), is_picking),
        ]
        keys = KeyBindings()
        for key, action, when in actions:
            keys.add(key, filter=when, eager=True)(partial(_ignoring_event, action))
        return keys

    def _type(self, text: str) -> None:
        self._input.document = Document(text)

    def _enter(self) -> None:
        text, picking = self._input.text, self.scene.picking
        if text or not picking.cursor:
            if text:
                self._histories[self.label].append(text)
            self._input.reset()
            self._recalled, self.scene.page, picking.picked, picking.cursor = 0, (), [], None
            self.entered.put(text)
        else:
            self._pick(picking.cursor)

    def _pick(self, key: str) -> None:
        """A whole move is put at the prompt, with its note above, for Enter to send."""
        self._type(self.scene.picking.pick(key) or "")

    def _back(self) -> None:
        scene = self.scene
        if not (scene.page or self._input.text or scene.asked_about):
            scene.picking.back()
        scene.page, scene.notices, scene.asked_about, scene.scrolled = (), (), None, 0
        self._input.reset()

    def _complete(self) -> None:
        """As far as the words agree. Those that could follow are listed."""
        typed = self._input.text
        partial_word = Document(typed).get_word_before_cursor(WORD=True)
        words = next_words(typed, map(safe, self.phrases))
        if words:
            shared = f"{words[0]} " if len(words) == 1 else os.path.commonprefix(words)  # noqa: RUF071
            self._type(typed.removesuffix(partial_word) + shared)
        self.scene.notices = [" · ".join(words)] if len(words) > 1 else []

    def _recall(self, further: int) -> None:
        history = ["", *reversed(self._histories[self.label])]
        self._recalled = max(0, min(self._recalled + further, len(history) - 1))
        self._type(history[self._recalled])

    def _scroll(self, rows: int) -> None:
        self.scene.scrolled += rows

    def _options_in_reading_order(self) -> list[tuple[int, int, str]]:
        places = self._frame.places
        return sorted((places[key][1], places[key][0], key) for key in self.scene.picking.options() if key in places)

    def _move_cursor(self, key: str) -> None:
        self.scene.picking.cursor, self.scene.asked_about, self.scene.scrolled = key, None, 0
        self._input.reset()

    def _step(self, way: int) -> None:
        keys, cursor = [key for *_, key in self._options_in_reading_order()], self.scene.picking.cursor
        if keys:
            self._move_cursor(keys[(keys.index(cursor) + way) % len(keys)] if cursor in keys else keys[min(way, 0)])

    def _climb(self, way: int) -> None:
        """To the nearest option in the next row that has any."""
        if self.scene.page:
            self._scroll(way)
            return
        x, y = self._frame.places.get(self.scene.picking.cursor or "", (0, -way * 100_000))
        options = self._options_in_reading_order()
        beyond = [(abs(row - y), abs(column - x), key) for row, column, key in options if (row - y) * way > 0]
        if beyond:
            self._move_cursor(min(beyond)[-1])

    def _on_mouse(self, keys: tuple[str, ...], event: MouseEvent) -> None:
        """A click picks what it can, and otherwise asks about it. A second click on a chosen move sends it."""
        if event.event_type in (MouseEventType.SCROLL_UP, MouseEventType.SCROLL_DOWN):
            self._scroll(1 if event.event_type == MouseEventType.SCROLL_DOWN else -1)
        if event.event_type != MouseEventType.MOUSE_UP or not keys:
            return
        picking = self.scene.picking
        if not any(key in picking.options() for key in keys) and any(key in picking.options([]) for key in keys):
            picking.picked = []
        key = next((key for key in keys if key in picking.options()), None)
        self.scene.asked_about, self.scene.scrolled = None if key else keys[0], 0
        if key and key == picking.cursor and self._input.text in picking.options()[key]:
            self._enter()
        elif key:
            self._pick(key)


def _ignoring_event(action: Callable[[], object], event: object) -> None:
    action()
