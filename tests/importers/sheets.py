"""The sample files, and short ways to write a file and to say how it was read."""

import io
import json
import zipfile
from itertools import groupby
from pathlib import Path
from textwrap import dedent

import pytest
from openpyxl import Workbook

from turnwright_web.importers import terminal
from turnwright_web.importers.reading.files import read
from turnwright_web.importers.reading.plays import Choices, Unclear
from turnwright_web.importers.services import offers, planning, saving

SAMPLES = Path(__file__).parents[2] / "fixtures" / "sheets"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
del EXPECTED["about"]


def sample(name):
    return (SAMPLES / name).read_bytes()


def as_bytes(contents):
    return dedent(contents).lstrip("\n").encode() if isinstance(contents, str) else contents


def reading(contents, **choices):
    return read(as_bytes(contents), Choices(**choices))


def question(contents, **choices):
    """What the command line says of a file that isn't clear."""
    with pytest.raises(Unclear) as raised:
        reading(contents, **choices)
    working = offers.working_readings(as_bytes(contents), Choices(**choices), raised.value)
    return terminal.question(offers.Question(raised.value, working))


def places(play):
    return [
        [[one if isinstance(one, str) else "?" for one in side.members] for side in level]
        for _, level in groupby(play.sides, lambda side: side.place)
    ]


def as_expected(found):
    return [{"date": str(play.played)[:10], "game": play.game or None, "places": places(play)} for play in found.plays]


def finishes(contents, **choices):
    """Each play as "Ada > Bo = Cy/Dee"."""
    plays = reading(contents, **choices).plays
    return [" > ".join(" = ".join("/".join(side) for side in level) for level in places(play)) for play in plays]


def skips(contents, **choices):
    return dict(reading(contents, **choices).skipped)


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def zipped(parts):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return saved.getvalue()


def ods(rows, repeats=1):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    row = f'<table:table-row table:number-rows-repeated="{repeats}">{{}}</table:table-row>'
    unused = '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>'
    body = "".join(row.format("".join(map(cell.format, cells))) for cells in rows) + unused
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    sheet = f'<office:spreadsheet><table:table table:name="Log">{body}</table:table></office:spreadsheet>'
    content = f"<office:document-content {spaces}><office:body>{sheet}</office:body></office:document-content>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def doubtful(name):
    return sample(f"doubtful/{name}")


def bring(contents, season=None, matches=None, roster=False, progress=lambda *_: None, told=None, **choices):
    request = planning.Request(Choices(**choices), season, matches or {}, roster, **told or {})
    return saving.run("club.csv", as_bytes(contents), request, by=None, progress=progress)
