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
from .grids import Grid, Workbook, text_grid
from .plays import Choices, Reading, Unclear, quoted
from .readers import read_with_hook
from .sheets import read_sheet
from .text import text_of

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


def read(data: bytes, choices: Choices | None = None) -> Reading:
    """The plays in a file. Raises `Unclear` if a choice is needed, and any other `Refusal` if it can't be read."""
    choices, reading = choices or Choices(), Reading()
    check_kind(data)
    try:
        if is_workbook(data):
            return _read_workbook(Workbook(data), choices)
        reading.facts["Format"] = "text"
        text = text_of(data, choices.encoding, reading)
        if read_with_hook(text, choices, reading):
            return reading
        if _JSON_START.match(text) or re.search(r'"(games|players|plays)": ?\[', text[:2000]):
            _read_json(text, choices, reading)
        elif re.match(r"\s*(401\b|unauthori[sz]ed)", text[:100], re.IGNORECASE) and text.count("\n") < 4:
            raise Refusal(NEEDS_TOKEN)
        elif re.match(r"\s*<[?!a-zA-Z]", text):
            read_bgg(text, choices, reading)
        else:
            grid, reading.facts["Separator"] = text_grid(text, choices.separator)
            reading.facts["Format"] = "TSV" if reading.facts["Separator"] == "tab" else "CSV"
            del text
            read_sheet(grid, choices, reading)
    except Unclear as unclear:
        if not unclear.reading.facts:
            unclear.reading = reading
        raise
    return reading


def headed_sheets(data: bytes) -> dict[str, HeadedGrid]:
    """The top of each sheet, as it reads with no choices made. Text has one sheet, without a name."""
    if is_workbook(data):
        book = Workbook(data)
        grids = {name: book.grid(name, _TOP_ROWS) for name in book.names}
    else:
        lines = decode(data).text[:100_000].split("\n")
        grids = {"": text_grid("\n".join(lines[:_TOP_ROWS]))[0]}
    return {name: HeadedGrid(grid) for name, grid in grids.items() if grid.rows}


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def check_kind(data: bytes) -> None:
    limits.check_size(len(data))
    if not data.strip():
        raise Refusal("The file is empty.")
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise Refusal(f"This is {kind}, which can't be imported. Give a sheet, or an app's export.")


def _read_json(text: str, choices: Choices, reading: Reading) -> None:
    brackets = re.sub(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[^"\[\]{}]++', "", text)
    limits.check_nesting(max(accumulate(1 if bracket in "[{" else -1 for bracket in brackets), default=0))
    try:
        document = json.loads(text, strict=False)
    except ValueError as error:
        place = f" at line {error.lineno}, column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Refusal(f"The JSON is damaged or cut short{place}. Export it again.") from None
    if isinstance(document, dict) and "turnwright_league" in document:
        exported.read_json(document, choices, reading)
    elif isinstance(document, dict) and isinstance(document.get("plays"), list):
        read_bgstats(document, choices, reading)
    else:
        raise Refusal("This JSON has no list of plays. Give an export from BG Stats or from Turnwright.")


def _read_workbook(book: Workbook, choices: Choices) -> Reading:
    """Reads the chosen sheet, or the only one that holds results."""
    wanted = [name for name in book.names if key_of(name) == key_of(choices.sheet or "results")]
    if choices.sheet and not wanted:
        raise _which_sheet(f"There is no sheet called {quoted(choices.sheet)}. There are", book.names, book)
    readings: dict[str, Reading] = {}
    refusals: dict[str, Refusal] = {}
    for name in wanted or book.visible or book.names:
        grid = book.grid(name)
        try:
            if grid.rows:
                readings[name] = _read_worksheet(grid, name, book, choices)
        except Refusal as refusal:
            refusals[name] = refusal
    # A sheet that only lacks a choice holds results too; a summary has no dates.
    unclear = {name: why.reading for name, why in refusals.items() if isinstance(why, Unclear)}
    holding = {name: found for name, found in readings.items() if found.plays} | unclear
    dated = [name for name, found in holding.items() if _has_dates_and_people(found)]
    candidates = (
        dated or [name for name in holding if name in readings] or list(holding)[:1] or [*readings, *refusals][:1]
    )
    if not candidates:
        raise Refusal("The workbook is empty.")
    if len(candidates) > 1:
        raise _which_sheet("Several sheets hold results, and one is imported at a time:", candidates, book)
    if candidates[0] in refusals:
        raise refusals[candidates[0]]
    reading = readings[candidates[0]]
    if others := [quoted(name) for name in book.visible if name != candidates[0]]:
        reading.facts["Sheets not read"] = listing(others)
    return reading


def _has_dates_and_people(reading: Reading) -> bool:
    roles = {column.role for column in reading.columns}
    return "date" in roles and not roles.isdisjoint({"player", "score"})


def _read_worksheet(grid: Grid, name: str, book: Workbook, choices: Choices) -> Reading:
    reading = Reading(facts={"Format": book.kind, "Sheet": name}, sheets=book.names)
    try:
        read_sheet(grid, choices, reading)
    except Unclear as unclear:
        unclear.reading = reading
        raise
    return reading


def _which_sheet(cause: str, names: list[str], book: Workbook) -> Unclear:
    unclear = Unclear(f"{cause} {listing(map(quoted, names))}.", "sheet", [{"sheet": name} for name in names])
    unclear.reading = Reading(facts={"Format": book.kind}, sheets=book.names)
    return unclear
