"""Clearing the screen on terminals that have no escape codes."""

import io
from unittest.mock import create_autospec

from prompt_toolkit.data_structures import Size
from prompt_toolkit.output import Output
from prompt_toolkit.output.vt100 import Vt100_Output

from turnwright.cli.keyboard import clear_screen


def test_an_old_windows_console_is_erased_through_its_own_calls(monkeypatch):
    monkeypatch.setenv("TERM", "")
    console = create_autospec(Output, instance=True)
    clear_screen(console)
    assert [name for name, _, _ in console.method_calls] == ["erase_screen", "cursor_goto", "flush"]


def test_a_dumb_terminal_is_scrolled_clear(monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    screen = io.StringIO()
    clear_screen(Vt100_Output(screen, lambda: Size(rows=24, columns=80)))
    assert screen.getvalue() == "\n" * 24
