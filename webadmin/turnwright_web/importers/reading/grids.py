"""A sheet as rows of text, whether it came as text or in a workbook."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from turnwright.host import Refusal, listing

from . import limits
from .plays import SEPARATORS, Unclear, quoted

_SNIFFED = 4000
_WIDEST_SPREADSHEET = 2**14


class Grid(NamedTuple):
    """The rows that aren't blank, all of one width, with the number that a spreadsheet shows beside each."""

    rows: list[list[str]]
    numbers: list[int]
    from_text: bool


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
    limits.check(text.count("\n"), limits.MOST_LINES, "lines")
    # A long line is counted before it is split, which would take far more memory.
    if any(line[0].count(mark) > _WIDEST_SPREADSHEET for line in re.finditer(r"(?m)^.{10000,}", text)):
        limits.check_extent(1, _WIDEST_SPREADSHEET)
    return grid_of(_records(text, mark), from_text=True), names.get(mark, mark)


def _likeliest_separator(text: str) -> str:
    from clevercsv import Sniffer

    # The library would part "Lee, Ada;Ray, Bo" at its commas.
    lines = re.sub(r'"[^"]*"', "", text[:_SNIFFED]).splitlines()[:10]
    steady = [mark for mark in "\t;" if all(line.count(mark) == lines[0].count(mark) > 1 for line in lines)]
    dialect = Sniffer().sniff(text[:_SNIFFED], delimiters=steady or list(SEPARATORS.values()))
    return dialect.delimiter if dialect and dialect.delimiter else ","


def _records(text: str, mark: str) -> Iterator[list[str]]:
    reader, line = csv.reader(io.StringIO(text, newline=""), delimiter=mark, skipinitialspace=mark != " "), 1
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
        raise Refusal(f"Line {line} has a quotation mark that is never closed, or a huge cell. Correct it.") from None


def grid_of(records: Iterable[Sequence[str]], *, from_text: bool) -> Grid:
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
        width = max(width, len(cells))
        limits.check_extent(len(grid.rows), width)
    for cells in grid.rows:
        cells += [""] * (width - len(cells))
    return grid
