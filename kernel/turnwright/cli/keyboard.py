"""Reading what a player types: with completion and history at a terminal, and line by line from a pipe."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.output import ColorDepth, Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.utils import is_dumb_terminal

from turnwright.cli.output import safe
from turnwright.cli.patterns import next_words

ERASE_SCROLLBACK = "\x1b[3J"


class _NextWord(Completer):
    def __init__(self, phrases: Iterable[str]) -> None:
        self.phrases = [safe(phrase) for phrase in phrases]

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        partial = document.get_word_before_cursor(WORD=True)
        for word in next_words(document.text_before_cursor, self.phrases):
            yield Completion(word + " ", -len(partial), display=word)


class Keyboard:
    def __init__(self) -> None:
        self.at_terminal = sys.stdin.isatty() and sys.stdout.isatty()
        # Each player has a history of their own, since a past move may be a secret.
        self._prompts: dict[str, PromptSession[str]] = {}

    def read(self, label: str, phrases: Sequence[str] = ()) -> str:
        """Read one line. Raises EOFError or KeyboardInterrupt when the player leaves."""
        if not self.at_terminal:
            line = input(safe(label))
            print(safe(line))
            return line
        if label not in self._prompts:
            depth = ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None
            self._prompts[label] = PromptSession(
                complete_while_typing=False, reserve_space_for_menu=3, color_depth=depth
            )
        return self._prompts[label].prompt(safe(label), completer=_NextWord(phrases))

    def clear(self) -> None:
        if self.at_terminal:
            clear_screen(create_output())


def clear_screen(output: Output) -> None:
    """Leave no secret on the screen, nor in the lines that have scrolled off it if the terminal can erase those."""
    if is_dumb_terminal():
        output.write("\n" * output.get_size().rows)
    else:
        output.erase_screen()
        output.cursor_goto(0, 0)
        # An old Windows console has no escape codes, and has just erased its whole buffer. A newer one wraps a VT100.
        if isinstance(getattr(output, "vt100_output", output), Vt100_Output):
            output.write_raw(ERASE_SCROLLBACK)
    output.flush()
