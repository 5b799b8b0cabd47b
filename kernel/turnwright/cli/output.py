"""Terminal and file output for commands. Users' text is never read as markup or as control codes."""

import json
import os
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from turnwright.core.errors import Refusal
from turnwright.home import FileInUse, private_draft

if TYPE_CHECKING:
    from rich.console import Console

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON document, and never prompt.")]

STYLES = {
    "plain": "",
    "strong": "bold",
    "dim": "bright_black",
    "blue": "bright_blue",
    "red": "bright_red",
    "orange": "dark_orange",
    "brown": "orange4",
}
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def safe(text: object) -> str:
    return _CONTROLS.sub(lambda found: " " if found[0] == "\t" else "\ufffd", str(text))


def _is_coloured(stderr: bool = False) -> bool:
    return (sys.stderr if stderr else sys.stdout).isatty() and not os.environ.get("NO_COLOR")


def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    coloured = _is_coloured(stderr)
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, color_system="auto" if coloured else None)


def emit(document: object) -> None:
    print(json.dumps(document))


def say(text: object = "", tone: str = "plain") -> None:
    """Print a line without wrapping it, so that a link or a command in it can be copied."""
    if tone == "plain":
        print(safe(text), flush=True)
    else:
        say_lines([[(str(text), tone)]])


def say_lines(lines: Iterable[Sequence[tuple[str, str]]]) -> None:
    """Print lines, each a sequence of (text, tone) pairs."""
    if not _is_coloured():
        for line in lines:
            say("".join(text for text, _ in line))
        return
    from rich.text import Text

    pieces = [Text.assemble(*[(safe(text), STYLES.get(tone, tone)) for text, tone in line]) for line in lines]
    if pieces:
        console().print(Text("\n").join(pieces), soft_wrap=True)


def warn(text: object) -> None:
    print(safe(text), file=sys.stderr, flush=True)


def table(headers: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    from rich import box
    from rich.table import Table
    from rich.text import Text

    cells = [["" if cell is None else safe(cell) for cell in row] for row in rows]
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, header in enumerate(headers):
        numeric = all(re.fullmatch(r"[-+\d.,%½]*", row[column]) for row in cells)
        drawn.add_column(Text(safe(header)), justify="right" if numeric else "left", overflow="fold")
    for row in cells:
        drawn.add_row(*map(Text, row))
    if title:
        say(title, "strong")
    console().print(drawn)


def write_file(path: Path, data: str | bytes) -> None:
    """Write a file atomically: an earlier file of that name stays until the new one is complete."""
    raw = data.encode() if isinstance(data, str) else data
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(raw)  # A device or a pipe must not be replaced.
            return
        with private_draft(path.resolve()) as draft:
            draft.write_bytes(raw)
            os.umask(mask := os.umask(0))
            draft.chmod(0o666 & ~mask)
    except FileInUse as error:
        raise Refusal(f"Can't replace {path}: {error.strerror}. Close it there, or choose another name.") from None
    except OSError as error:
        raise Refusal(
            f"Can't write {path}: {error.strerror}. Choose a file in a folder that you can write to."
        ) from None
