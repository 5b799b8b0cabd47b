"""Dates, numbers and encodings."""

from datetime import date

import pytest

from turnwright.host import decode
from turnwright_web.common.lookalikes import lookalikes
from turnwright_web.importers.reading.dates import DateColumn
from turnwright_web.importers.reading.plays import Unclear, Unusable
from turnwright_web.importers.reading.values import decimal_mark, number


@pytest.mark.parametrize(
    "text",
    [
        "2026-02-18",
        "2026.2.18",
        "18/2/26",
        "2/18/2026",
        "18.02.2026.",
        "Feb 18, 2026",
        "Wed 18th February 2026",
        "18-feb-26",
        "18 février 2026",
        "mar. 18 de febrero de 2026",
        "2026年2月18日",
        "20260218",
        "46071",
        "46071.0",
        "2026-02-18 00:00:00",
        "１８/２/２０２６",
    ],
)
def test_every_spelling_of_a_day_is_that_day(text):
    assert DateColumn([text]).read(text) == date(2026, 2, 18)


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("2/18/2026 12:05 AM", "2026-02-18 00:05:00"),
        ("18.02.2026, 19:30", "2026-02-18 19:30:00"),
        ("2026-02-18T19:30:00.25-05:30", "2026-02-18 19:30:00.250000-05:30"),
        ("2026-02-18T00:00:00Z", "2026-02-18 00:00:00+00:00"),
        ("1771443000", "2026-02-18 19:30:00+00:00"),
        ("46071.8125", "2026-02-18 19:30:00"),
    ],
)
def test_a_time_is_kept_with_its_zone(text, moment):
    assert str(DateColumn([text]).read(text)) == moment


def test_one_date_settles_the_order_of_the_whole_column():
    assert DateColumn(["3/4/2026", "13/4/2026"]).read("3/4/2026") == date(2026, 4, 3)
    assert DateColumn(["3/4/2026", "4/13/2026"]).read("3/4/2026") == date(2026, 3, 4)
    assert DateColumn(["4/4/2026"]).read("4/4/2026") == date(2026, 4, 4)


@pytest.mark.parametrize("column", [["13/4/2026", "4/13/2026"], ["26-02-18", "26-02-19"], ["3.4.26", "2026-04-13"]])
def test_a_column_that_leaves_the_order_open_is_a_question(column):
    with pytest.raises(
        Unclear,
    ) as unclear:
        DateColumn(column)
    assert unclear.value.choice == "date_order"


def test_one_slip_among_many_dates_is_a_bad_date():
    column = DateColumn([*(f"{day}/4/2026" for day in range(13, 29)), "4/30/2026"])
    with pytest.raises(Unusable):
        column.read("4/30/2026")


@pytest.mark.parametrize(
    ("text", "value"),
    {
        **{"20+16-3": 33, "0.1+0.2": 0.3, "2*(3+4)": 14, "3x5+1": 16, "10,5": 10.5, "−8": -8, "(8)": -8, "8-": -8},
        **{
            "2½": 2.5,
            "1 250": 1250,
            "1,250": 1250,
            "1.250,5": 1250.5,
            "12 pts": 12,
            "$-5": -5,
            "１２": 12,
            "1E+3": 1000,
        },
        **dict.fromkeys(
            ["Overrun", "__import__('os')", "9**9**9", "1/0", "inf", "NaN", "1e999", "1.2.3", "(" * 150, "²x"]
        ),
    }.items(),
)
def test_a_score_is_parsed_and_never_evaluated(text, value):
    assert number(text) == value


def test_other_scores_settle_whether_a_mark_is_for_thousands():
    assert number("1.250", decimal_mark(["1.250", "7,5"])) == 1250
    assert number("1.250", decimal_mark(["1.250", "7.5"])) == 1.25


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Müller,Zoë,José,Søren,D’Arcy", "cp1252"),
        ("Иван,Мария,Пётр", "cp1251"),
    ],
)
def test_names_keep_their_accents_in_old_encodings(names, encoding):
    assert decode(f"Date,{names}\n".encode(encoding))[0] == f"Date,{names}\n"


def test_an_accent_far_down_a_file_decides_its_encoding():
    assert decode(b"Ada,Bo\n" * 40_000 + "Müller".encode("cp1252")).text.endswith("Müller")


def test_likely_duplicates_are_near_spellings_that_never_shared_a_table():
    new = ["Se7en", "Zoe", "Ada L.", "Byron, Anne", "Jon", "John", "Player 12", "Player 13", "Anne Boleyn", "Tim"]
    known = ["Seven", "Zoë", "Ada Lovelace", "Anne Byron", "Tom"]
    assert lookalikes(new, known, [["Jon", "John"]]) == {
        "Se7en": ["Seven"],
        "Zoe": ["Zoë"],
        "Ada L.": ["Ada Lovelace"],
        "Byron, Anne": ["Anne Byron"],
    }
