"""Each sample, as it is and as people save it again."""

import csv
import io
from datetime import date, datetime

import pytest

from tests.importers.sheets import EXPECTED, as_expected, ods, reading, sample, workbook
from turnwright_web.importers.reading.plays import Unclear

SHEETS = [name for name in EXPECTED if name.endswith(".csv")]


def text_of(name):
    return sample(name).decode("cp1252" if "europe" in name else "utf-8-sig")


def rows_of(name):
    return list(csv.reader(io.StringIO(text_of(name)), delimiter=";" if "europe" in name else ","))


def saved(rows, encoding="utf-8", **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def with_dates(rows, spell):
    def respelled(cell):
        for spelling in "%Y-%m-%d", "%m/%d/%Y", "%d.%m.%Y":
            try:
                return spell(datetime.strptime(cell, spelling).date())
            except ValueError:
                pass
        return cell

    return [list(map(respelled, row)) for row in rows]


def typed(cell):
    try:
        return float(cell.replace(",", "."))
    except (ValueError, TypeError):
        return {"TRUE": True, "FALSE": False, "": None}.get(cell, cell)


WAYS = {
    "tabs": lambda rows: saved(rows, delimiter="\t"),
    "semicolons": lambda rows: saved(rows, delimiter=";"),
    "bars": lambda rows: saved(rows, delimiter="|"),
    "separator line": lambda rows: b"sep=;\r\n" + saved(rows, delimiter=";"),
    "all quoted": lambda rows: saved(rows, quoting=csv.QUOTE_ALL),
    "old Mac": lambda rows: saved(rows, lineterminator="\r"),
    "ods": ods,
    "UTF-16": lambda rows: saved(rows, "utf-16", delimiter="\t"),
    "UTF-16 without a mark": lambda rows: saved(rows, "utf-16-be"),
    "padded cells": lambda rows: saved([[f" {cell}\xa0" for cell in row] for row in rows]),
    "title": lambda rows: saved([["Results, 2026"], ["Exported", "2026-12-01"], [], *rows]),
    "blank rows": lambda rows: saved([line for row in rows for line in (row, [""] * len(row))] + [[""] * 9] * 500),
    "margin": lambda rows: saved([["", "", *row] for row in rows]),
    "month names": lambda rows: saved(with_dates(rows, lambda day: f"{day:%A, %B} {day.day}th, {day.year}")),
    "short month names": lambda rows: saved(with_dates(rows, lambda day: f"{day:%d-%b-%y}")),
    "times": lambda rows: saved(with_dates(rows, lambda day: f"{day:%Y/%m/%d} 7:30 PM")),
    "compact dates": lambda rows: saved(with_dates(rows, lambda day: f"{day:%Y%m%d}")),
    "serial dates": lambda rows: saved(with_dates(rows, lambda day: (day - date(1899, 12, 30)).days)),
    "xlsx as text": lambda rows: workbook(Sheet1=rows),
    "xlsx": lambda rows: workbook(
        Notes=[["Bring snacks"]], Log=[list(map(typed, r)) for r in with_dates(rows, lambda d: d)]
    ),
}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_reads_as_expected(name):
    assert as_expected(reading(sample(name))) == EXPECTED[name]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_saved_another_way_reads_the_same(name, way):
    found = reading(WAYS[way](rows_of(name)))
    assert (as_expected(found), found.skipped) == (EXPECTED[name], [])


@pytest.mark.parametrize("encoding", ["mac-roman", "cp850"])
def test_another_latin_code_page_is_offered_with_its_names_and_can_be_chosen(encoding):
    contents = saved(rows_of("excel-europe.csv"), encoding)
    try:
        found = reading(contents)
    except Unclear as unclear:
        found = unclear.reading
    assert "Müller, Zoë" in found.code_pages[encoding]
    assert as_expected(reading(contents, encoding=encoding)) == EXPECTED["excel-europe.csv"]


@pytest.mark.parametrize("case", [str.upper, str.lower])
@pytest.mark.parametrize("name", SHEETS)
def test_letter_case_changes_only_the_spelling(name, case):
    assert str(as_expected(reading(case(text_of(name))))).lower() == str(EXPECTED[name]).lower()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["bgstats.json", "bgg-plays.xml"])
def test_an_export_saved_in_another_encoding_reads_the_same(name, encoding):
    contents = text_of(name).replace("Ada", "Adá").replace("\n", "\r\n").encode(encoding)
    assert str(as_expected(reading(contents))) == str(EXPECTED[name]).replace("Ada", "Adá")
