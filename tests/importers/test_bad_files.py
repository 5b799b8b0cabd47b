"""Whatever the file, a reader answers with plays or a refusal."""

import io
import json
import re
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.importers.sheets import EXPECTED, ods, reading, sample, workbook, zipped
from turnwright import Refusal
from turnwright_web.importers.reading import limits
from turnwright_web.importers.reading.plays import LAYOUTS, ROLES
from turnwright_web.importers.reading.roster import read_roster

BOOK = workbook(Log=[["Date", "Ada", "Bo"], ["2026-02-18", 10, 20]])
SHEET = "xl/worksheets/sheet1.xml"


def repacked(change):
    with zipfile.ZipFile(io.BytesIO(BOOK)) as source, zipfile.ZipFile(out := io.BytesIO(), "w", 8) as target:
        for name in source.namelist():
            target.writestr(name, change(source.read(name)) if name == SHEET else source.read(name))
    return out.getvalue()


REFUSED = {
    "empty": (b" \n", "empty"),
    "only a header": ("Date,Winner,Loser", "no results"),
    "prose": ("Dear all, thanks\nfor coming, see you soon", "names can't be found"),
    "a picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "This is a picture"),
    "binary": (bytes(range(256)), "isn't text"),
    "a PDF": (b"%PDF-1.7", "This is a PDF"),
    "a Word document": (zipped({"word/document.xml": ""}), "This is a Word document"),
    "a refused download": ("Unauthorized. See https://boardgamegeek.com/using_the_xml_api", "registered token"),
    "millions of blank lines": (b"Date,Ada,Bo" + b"\n" * 2**21 + b"x", "more than 1,048,576 lines"),
    "a row of commas": (b"Date,Ada,Bo\n" + b"," * 2**17 + b"x", "more than 2,000 columns"),
    "a repeated row": (ods([["Ada", "Bo"]], repeats=10**9), "more than 500,000 rows"),
    "an old workbook": (b"\xd0\xcf\x11\xe0" + bytes(99), "Save it again as xlsx"),
    "a cut workbook": (BOOK[:900], "damaged"),
    "a far cell": (repacked(lambda xml: xml.replace(b'r="C2"', b'r="XFD1048576"')), "more than 500,000 rows"),
    "a far row": (
        repacked(lambda xml: re.sub(rb'<c r="\w+"', b"<c", xml).replace(b'r="2"', b'r="1048576"')),
        "more than 500,000 rows",
    ),
    "an open quote": (
        'Date,Winner,Loser\n2026-02-18,"Ada,Bo\n2026-02-19,Ada,Bo\n2026-02-20,Bo,Ada',
        "Line 2 has a quotation",
    ),
    "cut JSON": (sample("bgstats.json")[:900], "cut short at line"),
    "other JSON": ('{"games": []}', "no list of plays"),
    "deep JSON": ("[" * 100_000, "50 levels"),
    "a newer export": ('{"turnwright_league": 2}', "newer Turnwright"),
    "a damaged export": ('{"turnwright_league": 1, "results": [{"game": "Go"}]}', "results.0.played_at"),
    "cut XML": (sample("bgg-plays.xml")[:900], "cut short"),
    "deep XML": ("<plays>" * 100_000, "50 levels"),
    "entities": ('<!DOCTYPE plays [<!ENTITY a "aaaa">]><plays>&a;</plays>', "entities"),
    "entities in a workbook": (repacked(lambda xml: b'<!DOCTYPE x [<!ENTITY a "b">]>' + xml), "entities"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(kind):
    contents, cause = REFUSED[kind]
    with pytest.raises(Refusal, match=cause):
        reading(contents)


@pytest.mark.parametrize(
    ("limit", "contents", "cause"),
    [
        ("MOST_BYTES", sample("row-per-game.csv"), "larger than"),
        ("MOST_ROWS", sample("row-per-game.csv"), "more than 2 rows"),
        ("MOST_ROWS", sample("bgstats.json"), "more than 2 plays"),
        ("MOST_ROWS", sample("bgg-plays.xml"), "more than 2 plays"),
        ("MOST_COLUMNS", BOOK, "more than 2 columns"),
        ("MOST_UNPACKED_BYTES", BOOK, "unpacks to more"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_past_a_limit_is_refused(monkeypatch, limit, contents, cause):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(Refusal, match=cause):
        reading(contents)


def check(contents, **choices):
    with suppress(Refusal):
        read_roster(contents)
    with suppress(Refusal):
        for play in reading(contents, **choices).plays:
            named = [one.casefold() for side in play.sides for one in side.members if isinstance(one, str)]
            assert len(play.sides) > 1 and all(side.members for side in play.sides)
            assert play.sides[0].place == 1 and len(set(named)) == len(named)


HEADINGS = (
    "Date,Time,Game,game_id,Round,Player,Players,Player 1,Player 2,Score,Score 1,Score 2,Place,Place 1,Won,Winner"
)
HEADINGS += ",Loser,Opponent,Partner,Team,Result,1st,2nd,Ada,Bo,"
CELLS = (
    'Ada|Bo|Cy|Ada/Bo|Ada=Bo|/|=|?|-|||1|2|1.5|0|-3|1,234|3-1|W|L|x|2026-02-18|3/4/26|19:30|Total|bot:|"|n/a|Ada; Bo'
)
cell = st.sampled_from(CELLS.split("|")) | st.text(max_size=4)
roles = st.dictionaries(st.sampled_from(list(ROLES)), st.lists(st.sampled_from("ABCDE"), max_size=2), max_size=2)


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from(HEADINGS.split(",")), max_size=6),
    st.lists(st.lists(cell, min_size=2, max_size=6), max_size=6),
    st.fixed_dictionaries({}, optional={"layout": st.sampled_from(list(LAYOUTS)), "columns": roles}),
)
def test_any_sheet_with_any_choices_gives_sound_plays_or_a_refusal(header, rows, choices):
    check("\n".join("\t".join(row) for row in [header, *rows]).encode(), **choices)


@settings(max_examples=150)
@given(st.sampled_from([*map(sample, EXPECTED), BOOK]), st.floats(0, 1), st.integers(0, 30), st.binary(max_size=8))
def test_any_damage_to_a_sample_gives_sound_plays_or_a_refusal(contents, where, lost, noise):
    at = int(where * len(contents))
    check(contents[:at] + noise + contents[at + lost :])


anything = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=5), st.lists, max_leaves=3
)


@settings(max_examples=150)
@given(st.data(), anything)
def test_any_value_anywhere_in_json_gives_sound_plays_or_a_refusal(data, value):
    parent = document = json.loads(sample("bgstats.json"))
    while True:
        key = data.draw(st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent))))
        if not isinstance(parent[key], dict | list) or data.draw(st.integers(0, 5)) == 5:
            break
        parent = parent[key]
    parent[key] = value
    check(json.dumps(document).encode())
