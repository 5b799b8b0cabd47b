"""A sheet as rows of text, whether it came as CSV, TSV or xlsx."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, time
from itertools import islice
from typing import IO, Any

from turnwright.host import Refusal, listing

from . import limits
from .plays import SEPARATORS, Unclear, quoted

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s(?:[^>]*\s)?r=["\']([A-Za-z]+)(\d+)["\'][^>/]*>')
_UNPLACED_CELL = re.compile(rb"<(?:\w+:)?c(?:>|\s(?![^>]*\br=)[^>]*>)")
_DAMAGED = "The workbook is damaged or isn't an xlsx file. Open it in a spreadsheet, and save it as xlsx or CSV."


@dataclass
class Grid:
    """The rows that aren't blank, all of one width, with the number that a spreadsheet shows beside each."""

    rows: list[list[str]]
    numbers: list[int]
    from_text: bool

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0


def letter_of(index: int) -> str:
    return (letter_of(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)


def rows_called(numbers: list[int]) -> str:
    if len(numbers) == 1:
        return f"row {numbers[0]}"
    if numbers[-1] - numbers[0] == len(numbers) - 1 or len(numbers) > 100:
        return f"rows {numbers[0]}–{numbers[-1]}"
    return f"rows {listing(numbers)}"


def text_grid(text: str, separator: str = "") -> tuple[Grid, str]:
    """The grid, and the name of its separator."""
    names = {mark: name for name, mark in SEPARATORS.items()}
    text = text.replace("\0", "").rstrip("\x1a")
    if hint := re.match(r'"?sep=(.)"?[,;\t ]*(?=[\r\n])', text, re.IGNORECASE):
        text, separator = text[hint.end() :], separator or hint[1]
    mark = SEPARATORS.get(separator.lower(), separator) or _likeliest_separator(text[:100_000])
    if len(mark) != 1 or mark in '"\r\n':
        flags = f"--separator {listing(SEPARATORS, 'or')}"
        raise Unclear(f"{quoted(separator)} can't separate columns.", "separator", flags)
    if text.count("\n") > limits.MOST_ROWS:
        _check_extent(len(re.findall(r"\w.*", text)), 1)
    return _grid(_records(text, mark), from_text=True), names.get(mark, mark)


def _reader(text: str, mark: str) -> Any:
    return csv.reader(io.StringIO(text, newline=""), delimiter=mark, skipinitialspace=mark != " ")


def _likeliest_separator(sample: str) -> str:
    """The one that splits the most rows, and splits them alike. Commas lose a tie, as they also occur in values."""

    def fit(mark: str) -> int:
        rows = islice((row for row in _reader(sample, mark) if any(row)), 200)
        try:
            widths = Counter(len(row) for row in rows if len(row) > 1)
        except csv.Error:
            return 0
        return widths.total() + max(widths.values(), default=0)

    best = max(SEPARATORS.values(), key=fit)
    return best if fit(best) else ","


def _records(text: str, mark: str) -> Iterator[list[str]]:
    reader, line = _reader(text, mark), 1
    try:
        for cells in reader:
            if reader.line_num > line:
                # Text in quotes may span lines, but not lines that look like whole rows.
                inner = [part for cell in cells for part in cell.splitlines()[1:]]
                if sum(part.count(mark) >= max(2, len(cells) - 1) for part in inner) * 2 > len(inner):
                    raise csv.Error
            line = reader.line_num + 1
            yield cells
    except csv.Error:
        raise Refusal(
            f'Line {line} has a quotation mark (") that is never closed, or a cell that is far too long. Correct it.'
        ) from None


def _grid(records: Iterable[Sequence[str]], *, from_text: bool) -> Grid:
    grid, width = Grid([], [], from_text), 0
    seen: dict[str, str] = {}  # Equal cells share one string, which halves the memory of a long sheet.
    for number, record in enumerate(records, 1):
        cells = [seen.setdefault(cell, cell) for cell in map(str.strip, record)]
        if not any(cells):
            continue
        while not cells[-1]:
            cells.pop()
        grid.rows.append(cells)
        grid.numbers.append(number)
        if len(cells) > width or number % 1000 == 0:
            width = max(width, len(cells))
            _check_extent(len(grid.rows), width)
    _check_extent(len(grid.rows), width)
    for cells in grid.rows:
        cells += [""] * (width - len(cells))
    return grid


def _check_extent(rows: int, columns: int) -> None:
    limits.check(rows - 1, limits.MOST_ROWS, "rows")
    limits.check(columns, limits.MOST_COLUMNS, "columns")
    limits.check(rows * columns, limits.MOST_CELLS, "cells")


class Workbook:
    def __init__(self, data: bytes) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        _check_archive(data)
        self._book = _guarded(CalamineWorkbook.from_filelike, io.BytesIO(data))
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self.names: list[str] = [sheet.name for sheet in sheets]
        self.visible: list[str] = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]

    def grid(self, name: str) -> Grid:
        sheet = _guarded(self._book.get_sheet_by_name, name)
        if sheet.start is None:
            return Grid([], [], from_text=False)
        margin = [""] * sheet.start[1]  # The library starts at row 1, but at the first column that is used.
        rows = (margin + [cell if type(cell) is str else _text(cell) for cell in row] for row in sheet.iter_rows())
        grid: Grid = _guarded(_grid, rows, from_text=False)
        return grid


def _guarded(function: Any, *args: Any, **kwargs: Any) -> Any:
    try:
        return function(*args, **kwargs)
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # The library's panics are not Exceptions.
        raise Refusal(_DAMAGED) from None


def _text(cell: object) -> str:
    if isinstance(cell, float):
        if cell.is_integer():
            return str(int(cell))
        shown = f"{cell:.15g}"
        return shown + "0" * (shown[-4:-3] == ".")  # 1.234 could be taken for thousands; 1.2340 can't
    return cell.isoformat() if isinstance(cell, date | time) else str(cell)


def _check_archive(data: bytes) -> None:
    """The library lays a sheet out in full, so one stray cell far away could take all memory."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
            if sum(part.file_size for part in parts) > limits.MOST_UNPACKED_BYTES:
                most = limits.MOST_UNPACKED_BYTES >> 20
                raise Refusal(f"The workbook unpacks to more than {most} MB. Split it, or save its sheet as CSV.")
            if not any(part.filename.lower().endswith("workbook.xml") for part in parts):
                raise Refusal("This archive isn't an xlsx workbook. Unpack it, or save the sheet as xlsx or CSV.")
            for part in parts:
                with archive.open(part) as content:
                    _check_part(content)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise Refusal(_DAMAGED) from None


def _check_part(content: IO[bytes]) -> None:
    rows, columns, tail = 0, 0, b""
    while chunk := content.read(2**20):
        if b"<!ENTITY" in tail + chunk:
            raise Refusal(
                "The workbook defines XML entities, which are not expanded. Save it again from a spreadsheet."
            )
        if cells := _FILLED_CELL.findall(tail + chunk):
            letters, numbers = map(set, zip(*cells, strict=True))
            rows = max(rows, *(int(number[:9]) for number in numbers))
            furthest = max(letters, key=lambda name: (len(name), name.upper())).upper()[:5]
            columns = max(columns, sum((code - 64) * 26**power for power, code in enumerate(furthest[::-1])))
        if _UNPLACED_CELL.search(chunk):  # The format lets a cell leave its address to its row and its turn.
            rows = max([rows, *map(int, re.findall(rb'row\s(?:[^>]*\s)?r=["\'](\d{1,9})', tail + chunk))])
            columns = max(columns, *(len(_UNPLACED_CELL.findall(row)) for row in chunk.split(b"row>")))
        _check_extent(rows, columns)
        tail = chunk[-200:]
