"""The sample files, and short ways to write a file and to say how it was read."""

import io
import json
from itertools import groupby
from pathlib import Path
from textwrap import dedent

from openpyxl import Workbook

from turnwright_web.importers.reading.files import read
from turnwright_web.importers.reading.plays import Choices
from turnwright_web.importers.services import planning, saving

SAMPLES = Path(__file__).parents[2] / "fixtures" / "sheets"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
del EXPECTED["about"]


def sample(name):
    return (SAMPLES / name).read_bytes()


def as_bytes(contents):
    return dedent(contents).lstrip("\n").encode() if isinstance(contents, str) else contents


def reading(contents, **choices):
    return read(as_bytes(contents), Choices(**choices))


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


def bring(contents, season=None, matches=None, roster=False, progress=lambda *_: None, **choices):
    request = planning.Request(Choices(**choices), season, matches or {}, roster)
    return saving.run("club.csv", as_bytes(contents), request, by=None, progress=progress)
