"""A session of `play` behind the full screen. It talks to the store in a thread, so that the screen never freezes."""

import io
import shutil
import sys
import threading
from contextlib import redirect_stdout
from queue import Empty

from prompt_toolkit.utils import is_dumb_terminal

from turnwright.cli import screen
from turnwright.cli.fullscreen.frame import Scene
from turnwright.cli.fullscreen.picking import Picking, about_word
from turnwright.cli.fullscreen.window import FEWEST_COLUMNS, FEWEST_ROWS, TooSmall, Window
from turnwright.cli.session import FIRST_POLL_SECONDS, LONGEST_POLL_SECONDS, Session
from turnwright.core.values import Json
from turnwright.referee.stores import Store

TOO_SMALL = f"The full screen needs {FEWEST_COLUMNS} columns and {FEWEST_ROWS} rows, so this is the plain prompt."
VERSIONS_RECALLED = 40
KEYS = (
    (
        "arrows, Enter",
        "Pick a piece or a button, then where it goes. A last Enter plays the move. The mouse works too.",
    ),
    ("Esc", "Go back one pick, or close a page such as this."),
    ("? NAME", "Say what a piece, a card or a space does. So does a click on it."),
    ("Tab, Ctrl-P, PgDn", "Complete a word; recall a line; scroll."),
)


def play(store: Store, shown: Json, player: str | None) -> None:
    """Full screen where the terminal allows, and otherwise at the plain prompt."""
    notice = ""
    if sys.stdin.isatty() and sys.stdout.isatty() and not is_dumb_terminal() and shown["to_act"]:
        try:
            columns, rows = shutil.get_terminal_size()
            if columns < FEWEST_COLUMNS or rows < FEWEST_ROWS:
                raise TooSmall
            FullScreenSession(store, shown, player).run_full_screen()
            return
        except TooSmall:
            notice, shown = TOO_SMALL, store.show(shown["match"], player)
    Session(store, shown, player).run(notice)


class FullScreenSession(Session):
    def __init__(self, store: Store, shown: Json, player: str | None) -> None:
        super().__init__(store, shown, player)
        self.window = Window()
        self.first_version = max(-1, shown["version"] - VERSIONS_RECALLED)
        self.events: dict[str | None, list[str]] = {}
        self.notices: list[str] = []
        self.printed = io.StringIO()
        self.is_closed = False

    def run_full_screen(self) -> None:
        worker = threading.Thread(target=self._work, daemon=True)
        try:
            # What a command prints, such as the rules, becomes a page on the screen.
            with redirect_stdout(self.printed):
                self.window.app.run(pre_run=worker.start)
        except (EOFError, KeyboardInterrupt):
            self._say_how_to_go_on()
        else:
            self._end()
        finally:
            self.is_closed = True

    def _end(self) -> None:
        """The last position stays in the terminal."""
        last_events = self.store.log(self.match, self.player, self.shown["version"] - 3)["events"]
        screen.print_match(self.shown, last_events)
        for message in self.shown["messages"]:
            screen.print_notice(message)

    def _work(self) -> None:
        try:
            self._print_messages()
            while not self.is_closed and self.shown["to_act"]:
                self._hand_over_if_due()
                self._present()
                self._await_line_or_change()
        except BaseException as error:
            self.window.close(error)
        else:
            self.window.close()

    def _await_line_or_change(self) -> None:
        """Unlike the plain prompt, it takes commands while another player is thinking."""
        pause, revision = FIRST_POLL_SECONDS, self.shown["revision"]
        while not self.is_closed and self.shown["revision"] == revision:
            try:
                line = self.window.entered.get(timeout=pause)
            except Empty:
                pause = min(1.5 * pause, LONGEST_POLL_SECONDS)
                self._refresh()
                continue
            self.notices = []
            if line.strip():
                self._handle_line(line)
            return

    def _present(self) -> None:
        self.shown = shown = self._with_retries(lambda: self.store.tabletop(self.match, self.player))
        events = self.events.setdefault(self.player, [])
        events += map(screen.event_text, self._new_events())
        self._print_messages()
        page = self.printed.getvalue().splitlines()
        self.printed.seek(0)
        self.printed.truncate()
        before = self.window.scene
        scene = Scene(shown, list(events), self.notices, page, picking=Picking(shown["picks"]))
        scene.changed = _first_change(before.shown, shown) or before.changed
        if before.picking.picks == shown["picks"]:  # Someone else's change needn't spoil a half-picked move.
            scene.picking = before.picking
        self.window.show(scene, f"{shown['you'] or ''}> ", self._completions())

    def _command(self, words: list[str]) -> bool:
        if words[0].startswith("?") and (name := " ".join(words).lstrip("? ")):
            table = self.window.scene.shown and self.window.scene.shown["tabletop"]
            self.notices = about_word(name, table) or [f"Nothing here is called {name!r}."]
            return False
        if words in (["help"], ["?"]):
            screen.print_usage(KEYS)
        return super()._command(words)

    def _notice(self, message: str) -> None:
        self.notices = self.window.scene.notices = [*self.notices, message]
        self.window.app.invalidate()

    def _ask(self, question: str) -> str:
        self.window.show(self.window.scene, question)
        return self.window.entered.get()

    def _cover_up(self, player: str, public_events: list[Json]) -> None:
        lately = [screen.event_text(event) for event in public_events[-4:]]
        self.window.show(Scene(notices=[*self.notices, *lately, self._handing_over(player)]), "")
        self.notices = []
        self._ask("Press Enter when ready. ")


def _first_change(before: Json | None, after: Json) -> str | None:
    if not (before and before["tabletop"] and after["tabletop"]):
        return None
    arrived = [piece for piece in after["tabletop"]["pieces"] if piece not in before["tabletop"]["pieces"]]
    return f"space:{arrived[0]['space']}" if arrived else None
