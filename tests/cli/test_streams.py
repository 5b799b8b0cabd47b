"""Redirected text keeps every letter, whatever the system's code page."""

import io
import sys

import pytest

from turnwright.cli import streams


class Terminal(io.BytesIO):
    def isatty(self):
        return True


def configured(monkeypatch, name, raw):
    """A standard stream that began in Windows-1252, as a redirected one does on Windows."""
    for other in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, other, None)
    monkeypatch.setattr(sys, name, io.TextIOWrapper(raw, encoding="cp1252", write_through=True))
    streams.configure()
    return getattr(sys, name)


@pytest.mark.parametrize("name", ["stdout", "stderr"])
@pytest.mark.parametrize(("kind", "written"), [(io.BytesIO, "Łukasz Zoë".encode()), (Terminal, b"?ukasz Zo\xeb")])
def test_output_is_utf8_except_at_a_terminal(monkeypatch, name, kind, written):
    raw = kind()
    configured(monkeypatch, name, raw).write("Łukasz Zoë")
    assert raw.getvalue() == written


@pytest.mark.parametrize(("text", "encoding"), [("Łukasz", "utf-8"), ("Łukasz", "utf-8-sig"), ("Zoë’s café", "cp1252")])
def test_input_is_utf8_or_else_the_systems_code_page(monkeypatch, text, encoding):
    assert configured(monkeypatch, "stdin", io.BytesIO(f"{text}\r\n".encode(encoding))).readline() == f"{text}\n"
