"""A sheet as rows of text, whether it came as text or in a workbook."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, time
from itertools import islice
from typing import IO, Any

from defusedxml.ElementTree import iterparse

from turnwright.host import Refusal, listing

from . import limits
from .plays import SEPARATORS, Unclear, quoted

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s(?:[^>]*\s)?r=["\']([A-Za-z]+)(\d+)["\'][^>/]*>')
_UNPLACED_CELL = re.compile(rb"<(?:\w+:)?c(?:>|\s(?![^>]*\br=)[^>]*>)")
_OTHER_ARCHIVES = {
    "word/": "a Word document",
    ".iwa": "a Numbers or Pages document",
    "workbook.bin": "an xlsb workbook",
}
_SNIFFED = 4000
_WIDEST_SPREADSHEET, _LONGEST_SPREADSHEET = 2**14, 2**20
_DAMAGED = "The workbook is damaged or has a password, or this is no workbook. Save it again as xlsx or CSV."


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
    text = text.replace("\0", "")
    if hint := re.match(r'"?sep=(.)"?[,;\t ]*(?=[\r\n])', text, re.IGNORECASE):
        text, separator = text[hint.end() :], separator or hint[1]
    mark = SEPARATORS.get(separator.lower(), separator) or _likeliest_separator(text)
    if len(mark) != 1 or mark in '"\r\n':
        raise Unclear(f"{quoted(separator)} can't separate columns. Choose {listing(SEPARATORS, 'or')}.", "separator")
    text = text.rstrip(f"{mark} \n")
    limits.check(text.count(mark), limits.MOST_CELLS, "cells")
    if text.count("\n") > _LONGEST_SPREADSHEET:
        _check_extent(text.count("\n"), 1)
    return _grid(_records(text, mark), from_text=True), names.get(mark, mark)


def _reader(text: str, mark: str) -> Any:
    def lines() -> Iterator[str]:
        for line in io.StringIO(text, newline=""):
            if len(line) > _WIDEST_SPREADSHEET and line.count(mark) > _WIDEST_SPREADSHEET:
                _check_extent(1, line.count(mark))
            yield line

    return csv.reader(lines(), delimiter=mark, skipinitialspace=mark != " ")


def _likeliest_separator(text: str) -> str:
    from clevercsv import Sniffer

    dialect = Sniffer().sniff(text[:_SNIFFED], delimiters=list(SEPARATORS.values()))
    return dialect.delimiter if dialect and dialect.delimiter else ","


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

        self.kind = _check_archive(data) if data.startswith(b"PK") else "xls"
        self._book = _guarded(CalamineWorkbook.from_filelike, io.BytesIO(data))
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self.names: list[str] = [sheet.name for sheet in sheets]
        self.visible: list[str] = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]

    def grid(self, name: str, most_rows: int | None = None) -> Grid:
        sheet = _guarded(self._book.get_sheet_by_name, name)
        if sheet.start is None:
            return Grid([], [], from_text=False)
        margin = [""] * sheet.start[1]  # The library starts at row 1, but at the first column that is used.
        rows = (margin + [cell if type(cell) is str else _text(cell) for cell in row] for row in sheet.iter_rows())
        grid: Grid = _guarded(_grid, islice(rows, most_rows), from_text=False)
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


def _check_archive(data: bytes) -> str:
    """Returns "xlsx" or "ods". The library lays a sheet out in full, so one far cell could take all memory."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
            if sum(part.file_size for part in parts) > limits.MOST_UNPACKED_BYTES:
                most = limits.MOST_UNPACKED_BYTES >> 20
                raise Refusal(f"The workbook unpacks to more than {most} MB. Split it, or save its sheet as CSV.")
            names = " ".join(archive.namelist()).lower()
            if "mimetype" in names and b"opendocument.spreadsheet" in archive.read("mimetype"):
                _check_ods(archive.open("content.xml"))
                return "ods"
            if "workbook.xml" not in names:
                kind = next((kind for part, kind in _OTHER_ARCHIVES.items() if part in names), "a zip archive")
                raise Refusal(f"This is {kind}, which can't be imported. Give the sheet itself, as xlsx or CSV.")
            for part in parts:
                with archive.open(part) as content:
                    _check_part(content)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError, KeyError, SyntaxError):
        raise Refusal(_DAMAGED) from None
    return "xlsx"


def _check_ods(content: IO[bytes]) -> None:
    """A row or a cell may say that it is repeated. Blank ones count only if something follows them."""
    row = column = width = 0
    is_filled = False
    for _, element in iterparse(content):
        tag = element.tag.rpartition("}")[2]
        facts = {name.rpartition("}")[2]: value for name, value in element.items()}
        if tag.endswith("table-cell"):
            column += abs(int(facts.get("number-columns-repeated", 1)))
            if "value-type" in facts or len(element):
                width, is_filled = max(width, column), True
        elif tag == "table-row":
            row += abs(int(facts.get("number-rows-repeated", 1)))
            _check_extent(row * is_filled, width)
            column, is_filled = 0, False
        elif tag == "table":
            row = width = 0
        element.clear()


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
