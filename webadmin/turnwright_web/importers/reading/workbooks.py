"""Opens an xlsx, xls or ods workbook, once it is known to be within the limits."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time
from itertools import islice
from typing import IO

from defusedxml.ElementTree import iterparse

from turnwright.host import Refusal

from . import limits
from .grids import Grid, grid_of

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s(?:[^>]*\s)?r=["\']([A-Za-z]+)(\d+)["\'][^>/]*>')
_UNPLACED_CELL = re.compile(rb"<(?:\w+:)?c(?:>|\s(?![^>]*\br=)[^>]*>)")
_OTHER_ARCHIVES = {"word/": "a Word document", ".iwa": "a Numbers or Pages file", "workbook.bin": "an xlsb workbook"}


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


class Workbook:
    def __init__(self, data: bytes) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        with _refusing_damage():
            self.kind = _check_archive(zipfile.ZipFile(io.BytesIO(data))) if data.startswith(b"PK") else "xls"
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self.names: list[str] = [sheet.name for sheet in sheets]
        self.visible: list[str] = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]

    def grid(self, name: str, most_rows: int | None = None) -> Grid:
        with _refusing_damage():
            sheet = self._book.get_sheet_by_name(name)
            # The library starts at row 1, but at the first column that is used.
            rows = ([""] * sheet.start[1] + list(map(_text, row)) for row in sheet.iter_rows()) if sheet.start else ()
            return grid_of(islice(rows, most_rows), from_text=False)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # The library's panics are not Exceptions.
        raise Refusal("The workbook is damaged or has a password. Save it again as xlsx or CSV.") from None


def _text(cell: object) -> str:
    if isinstance(cell, float):
        if cell.is_integer():
            return str(int(cell))
        shown = f"{cell:.15g}"
        return shown + "0" * (shown[-4:-3] == ".")  # 1.234 could be taken for thousands; 1.2340 can't
    return cell.isoformat() if isinstance(cell, date | time) else str(cell)


def _check_archive(archive: zipfile.ZipFile) -> str:
    """Returns "xlsx" or "ods". The library lays a sheet out in full, so one far cell could take all memory."""
    if sum(part.file_size for part in archive.infolist()) > (most := limits.MOST_UNPACKED_BYTES):
        raise Refusal(f"The workbook unpacks to more than {most >> 20} MB. Split it, or save its sheet as CSV.")
    names = " ".join(archive.namelist()).lower()
    if "mimetype" in names and b"opendocument.spreadsheet" in archive.read("mimetype"):
        _check_ods(archive.open("content.xml"))
        return "ods"
    if "workbook.xml" not in names:
        kind = next((kind for part, kind in _OTHER_ARCHIVES.items() if part in names), "a zip archive")
        raise Refusal(f"This is {kind}, which can't be imported. Give the sheet itself, as xlsx or CSV.")
    for part in archive.infolist():
        _check_part(archive.open(part))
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
            limits.check_extent(row * is_filled, width)
            column, is_filled = 0, False
        elif tag == "table":
            row = width = 0
        element.clear()


def _check_part(content: IO[bytes]) -> None:
    rows, columns, tail = 0, 0, b""
    while chunk := content.read(2**20):
        if b"<!ENTITY" in tail + chunk:
            raise Refusal("The workbook defines XML entities, which are not expanded. Save it again.")
        if cells := _FILLED_CELL.findall(tail + chunk):
            letters, numbers = map(set, zip(*cells, strict=True))
            rows = max(rows, *(int(number[:9]) for number in numbers))
            furthest = max(letters, key=lambda name: (len(name), name.upper())).upper()[:5]
            columns = max(columns, sum((code - 64) * 26**power for power, code in enumerate(furthest[::-1])))
        if _UNPLACED_CELL.search(chunk):  # The format lets a cell leave its address to its row and its turn.
            rows = max([rows, *map(int, re.findall(rb'row\s(?:[^>]*\s)?r=["\'](\d{1,9})', tail + chunk))])
            columns = max(columns, *(len(_UNPLACED_CELL.findall(row)) for row in chunk.split(b"row>")))
        limits.check_extent(rows, columns)
        tail = chunk[-200:]
