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
    return _read_grid(grid, choices, reading)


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


def _read_grid(grid: Grid, choices: Choices, reading: Reading) -> Reading:
    return exported.read_sheet(grid, choices, reading) or read_sheet(grid, choices, reading)


def _read_workbook(book: Workbook, choices: Choices, reading: Reading) -> Reading:
    """Reads the chosen sheet, or the only one that holds results."""
    reading.facts["Format"], reading.sheets = book.kind, book.names
    named = [name for name in book.names if key_of(name) == key_of(choices.sheet or "results")]
    if choices.sheet and not named:
        raise _which_sheet(f"There is no sheet called {quoted(choices.sheet)}. There are", book.names)
    tried: dict[str, Reading | Refusal] = {}
    for name in named or book.visible or book.names:
        if (grid := book.grid(name)).rows:
            own = Reading(facts={**reading.facts, "Sheet": name}, sheets=book.names)
            try:
                tried[name] = _read_grid(grid, choices, own)
            except Refusal as refusal:
                tried[name] = refusal
    if not tried:
        raise Refusal(f"The sheet {quoted(named[0])} is empty." if named else "The workbook is empty.")
    name, *rivals = _likeliest_sheets(tried)
    if rivals:
        raise _which_sheet("Several sheets hold results, and one is imported at a time:", [name, *rivals])
    reading.facts["Sheet"], found = name, tried[name]
    if isinstance(found, Refusal):
        raise found
    if others := [quoted(other) for other in book.visible if other != name]:
        found.facts["Sheets not read"] = listing(others)
    return found


def _likeliest_sheets(tried: dict[str, Reading | Refusal]) -> list[str]:
    """Those with dates and people, which a summary lacks, even if they need a choice. Else those with any results."""
    unclear = {name: found.reading for name, found in tried.items() if isinstance(found, Unclear)}
    played = {name: found for name, found in tried.items() if isinstance(found, Reading) and found.plays}
    roles = {name: {column.role for column in found.columns} for name, found in (played | unclear).items()}
    logs = [name for name in tried if "date" in roles.get(name, ()) and roles[name] & {"player", "score"}]
    return logs or list(played) or list(unclear or tried)[:1]


def _which_sheet(cause: str, names: list[str]) -> Unclear:
    return Unclear(f"{cause} {listing(map(quoted, names))}.", "sheet", [{"sheet": name} for name in names])
