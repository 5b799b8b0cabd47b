"""The encodings of the standard streams."""

import codecs
import io
import sys

_LEGACY_FALLBACK = "turnwright-legacy-fallback"


def configure() -> None:
    """Files and pipes are UTF-8 on every system, since Windows' own code page would lose letters such as Ł.

    A terminal keeps its encoding, and shows "?" for a character that it lacks.
    """
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if not isinstance(stream, io.TextIOWrapper):
            continue
        if stream.isatty():
            stream.reconfigure(errors="replace")
        elif stream is sys.stdin:
            _read_utf8_or_legacy(stream)
        else:
            stream.reconfigure(encoding="utf-8", errors="replace")


def _read_utf8_or_legacy(stream: io.TextIOWrapper) -> None:
    """PowerShell may begin a pipe with a byte-order mark, and older programs still write in the system's code page."""
    legacy = stream.encoding

    def read_as_legacy(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeDecodeError)
        return error.object[error.start : error.end].decode(legacy, "replace"), error.end

    codecs.register_error(_LEGACY_FALLBACK, read_as_legacy)
    stream.reconfigure(encoding="utf-8-sig", errors=_LEGACY_FALLBACK)
