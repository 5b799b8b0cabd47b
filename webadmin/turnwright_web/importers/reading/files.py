"""Tells what kind of file it has by its contents, never by its name, and reads it."""

import json
import re
from itertools import accumulate

from turnwright.host import Refusal, decode, listing
from turnwright_web.common.names import key_of

from . import exported, limits
from .bgg import NEEDS_TOKEN, read_bgg
from .bgstats import read_bgstats
from .columns import HeadedGrid
from .grids import Grid, text_grid
from .plays import Choices, Reading, Unclear, quoted
from .readers import read_with_hook
from .sheets import read_sheet
from .text import text_of
from .workbooks import Workbook, is_workbook

_JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{\]])')
_TOP_ROWS = 80
_OTHER_KINDS = {
    b"%PDF": "a PDF",
    b"{\\rtf": "an RTF document",
    b"SQLite format 3": "a database",
    b"\x93\xff\x89\x44": "Swiss-Manager's own file, not its TRF export",
    b"(;GM[": "a game record (SGF)",
    **dict.fromkeys([b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a"], "a packed file"),
    **dict.fromkeys([b"\x89PNG", b"\xff\xd8\xff", b"GIF8"], "a picture"),
}


def read(data: bytes, choices: Choices) -> Reading:
    """The plays in a file. Raises `Unclear` if a choice is needed, and any other `Refusal` if it can't be read."""
    check_kind(data)
    choices.check()
    reading = Reading(facts={"Format": "text"})
    try:
        if is_workbook(data):
            return _read_workbook(Workbook(data), choices, reading)
        return _read_text(text_of(data, choices.encoding, reading), choices, reading)
    except Unclear as unclear:
        unclear.reading = unclear.reading if unclear.reading.facts else reading
        raise


def headed_sheets(data: bytes) -> dict[str, HeadedGrid]:
    """The top of each sheet, as it reads with no choices made. Text has one sheet, without a name."""
    if is_workbook(data):
        book = Workbook(data)
        grids = {name: book.grid(name, _TOP_ROWS) for name in book.names}
    else:
        lines = decode(data).text[:100_000].split("\n")
        grids = {"": text_grid("\n".join(lines[:_TOP_ROWS]))[0]}
    return {name: HeadedGrid(grid) for name, grid in grids.items() if grid.rows}


def check_kind(data: bytes) -> None:
    limits.check_size(len(data))
    if not data.strip():
        raise Refusal("The file is empty.")
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise Refusal(f"This is {kind}, which can't be imported. Give a sheet, or an app's export.")


def _read_text(text: str, choices: Choices, reading: Reading) -> Reading:
    if read_with_hook(text, choices, reading):
        return reading
    if _JSON_START.match(text) or re.search(r'"(games|players|plays)": ?\[', text[:2000]):
        return _read_json(text, choices, reading)
    if re.match(r"\s*(401\b|unauthori[sz]ed)", text[:100], re.IGNORECASE) and text.count("\n") < 4:
        raise Refusal(NEEDS_TOKEN)
    if re.match(r"\s*<[?!a-zA-Z]", text):
        return read_bgg(text, choices, reading)
    grid, separator = text_grid(text, choices.separator)
    reading.facts |= {"Format": "TSV" if separator == "tab" else "CSV", "Separator": separator}
    return exported.read_sheet(grid, choices, reading) or read_sheet(grid, choices, reading)


def _read_json(text: str, choices: Choices, reading: Reading) -> Reading:
    brackets = re.sub(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[^"\[\]{}]++', "", text)
    limits.check_nesting(max(accumulate(1 if bracket in "[{" else -1 for bracket in brackets), default=0))
    try:
        document = json.loads(text, strict=False)
    except ValueError as error:
        place = f" at line {error.lineno}, column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Refusal(f"The JSON is damaged or cut short{place}. Export it again.") from None
    if isinstance(document, dict) and "turnwright_league" in document:
        return exported.read_json(document, choices, reading)
    if isinstance(document, dict) and isinstance(document.get("plays"), list):
        return read_bgstats(document, choices, reading)
    raise Refusal("This JSON has no list of plays. Give an export from BG Stats or from Turnwright.")


def _read_workbook(book: Workbook, choices: Choices, reading: Reading) -> Reading:
    """Reads the chosen sheet, or the only one that is a log of games."""
    reading.facts["Format"], reading.sheets = book.kind, book.names
    named = [name for name in book.names if key_of(name) == key_of(choices.sheet or "results")]
    if choices.sheet and not named:
        raise _which_sheet(f"There is no sheet called {quoted(choices.sheet)}. There are", book.names)
    promise = {name: _promise(book.grid(name, _TOP_ROWS)) for name in named or book.visible or book.names}
    likeliest = [name for name in promise if promise[name] == max(promise.values())]
    if not likeliest:
        raise Refusal("The workbook is empty.")
    if len(likeliest) > 1 and max(promise.values()) > 1:
        raise _which_sheet("Several sheets may hold results, and one is imported at a time:", likeliest)
    reading.facts["Sheet"], grid = likeliest[0], book.grid(likeliest[0])
    if others := [quoted(name) for name in book.visible if name != likeliest[0]]:
        reading.facts["Sheets not read"] = listing(others)
    return exported.read_sheet(grid, choices, reading) or read_sheet(grid, choices, reading)


def _promise(top: Grid) -> int:
    """3 for dates and people, 2 for results without dates, 1 for what might be results, and 0 for a note."""
    try:
        reading = exported.read_sheet(top, Choices(), Reading()) or read_sheet(top, Choices(), Reading())
    except Refusal as refusal:
        reading = refusal.reading if isinstance(refusal, Unclear) else Reading()
    roles = {column.role for column in reading.columns}
    return 3 if "date" in roles and roles & {"player", "score"} else 2 if reading.plays else len(roles) > 1


def _which_sheet(cause: str, names: list[str]) -> Unclear:
    return Unclear(f"{cause} {listing(map(quoted, names))}.", "sheet", [{"sheet": name} for name in names])
