import csv
import io
import json
from contextlib import contextmanager
from datetime import UTC, datetime

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from tests.importers.sheets import bring
from tests.league import helpers as h
from turnwright_web.common import names
from turnwright_web.importers.services import saving
from turnwright_web.importers.services.exporting import export
from turnwright_web.league.entries import Bot, Guest, ResultInput, SideInput
from turnwright_web.league.models import Player, Result, Season
from turnwright_web.league.services import enrolments, playoffs, ratings, results, seasons, standings

pytestmark = pytest.mark.django_db
FORMULAS = ["=1+1", "+Ada", "-Bo", "@Cy", "'=Dee"]
AWKWARD = [*FORMULAS, "Zoë", "007", "1/2", "A & B", "N/A", "#N/A", "Guest", "?", "Total", 'a"b,c;=d', "_x0041_", "'Tis"]


@contextmanager
def another_site():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def history():
    return [
        (
            (result.played_at, result.game, result.lowest_wins),
            [(row.side, row.place, row.score, row.faction, row.forfeit, row.resigned) for row in members],
            sorted((row.side, row.name, row.bot, row.player is None) for row in members),
        )
        for result in Result.objects.order_by("played_at", "id")
        for members in [result.participants.all()]
    ]


def rated():
    return {row.player.name: pytest.approx((row.mu, row.sigma, row.elo, row.played)) for row in ratings.table()}


def names_no_guest_twice(sides):
    return sum(extra == Guest("-Uncle") for (_, extra), _ in sides) <= 1


name = st.sampled_from(AWKWARD) | st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=6)
score = st.none() | st.integers(-9, 9) | st.decimals(-2000, 2000, places=3).map(float)
ending = st.sampled_from([{}, {}, {}, {"forfeit": True}, {"resigned": True}])
side = st.tuples(st.integers(1, 2), st.sampled_from([None, None, Guest(), Guest("-Uncle"), Bot("bot:greedy")]))
details = st.tuples(st.integers(1, 3), score, st.sampled_from(["", "=Orcs"]), ending)
contest = st.tuples(
    st.lists(name, min_size=8, max_size=8, unique_by=names.key_of),
    st.lists(st.tuples(side, details), min_size=2, max_size=4).filter(names_no_guest_twice),
    st.datetimes(datetime(1990, 1, 1), datetime(2030, 1, 1), timezones=st.just(UTC)),
    st.sampled_from(["Go", "1830", "@home"]),
    st.booleans(),
)


@pytest.mark.parametrize("kind", ["csv", "xlsx", "json"])
@settings(max_examples=10)
@given(st.lists(contest, min_size=1, max_size=3))
def test_export_followed_by_import_is_the_identity(kind, contests):
    with another_site():
        for people, sides, played, game, lowest_wins in contests:
            waiting = iter(people)
            entered = [
                SideInput([*(h.player(next(waiting)) for _ in range(size)), *filter(None, [extra])], *facts, **how)
                for (size, extra), (*facts, how) in sides
            ]
            results.record(ResultInput(entered, game, played, lowest_wins=lowest_wins), by=None)
        before, ratings_before, contents = history(), rated(), export(kind)
        assert bring(contents).summary["imported"] == 0
    with another_site():
        assert bring(contents).summary["skipped"] == []
        assert history() == before
        assert {row.player.name: (row.mu, row.sigma, row.elo, row.played) for row in ratings.table()} == ratings_before


def test_formulas_stay_text_and_numbers_stay_numbers_in_a_spreadsheet():
    season = h.season(name="=Winter")
    entrants = [h.player(name) for name in [*FORMULAS, "Zoë"]]
    enrolments.enrol(season, entrants, by=None)
    results.record(ResultInput([SideInput([one], score=-n) for n, one in enumerate(entrants)], season=season), by=None)

    assert export("csv").startswith(b"\xef\xbb\xbf")
    for only_standings in False, True:
        rows = list(csv.DictReader(io.StringIO(export("csv", only_standings=only_standings).decode("utf-8-sig"))))
        assert {row["player"] for row in rows} == {"Zoë", *(f"'{name}" for name in FORMULAS)}
        assert {row["season"] for row in rows} == {"'=Winter"}
        assert "-5" in {row.get("score") or row.get("score_for") for row in rows}
    book = load_workbook(io.BytesIO(export("xlsx")))
    assert book.sheetnames == ["Results", "Standings"]
    assert {cell.data_type for sheet in book for row in sheet for cell in row if cell.value} == {"s", "n"}
    assert [row[5].value for row in book["Results"]][1:] == [*FORMULAS, "Zoë"]


def test_only_results_that_count_are_exported():
    season = h.season("A B")
    h.record("A=1 B=0", season)
    h.record("A=2 B=0", season, by=h.login("A"))
    results.void(h.record("A=3 B=0", season), by=None, reason="Twice")
    h.record("A=4 C=0")
    assert [result["sides"][0]["score"] for result in json.loads(export("json", season))["results"]] == [1]


def eventful_season():
    season = h.season("A B C D E F", format="swiss", requested_bye_points=1, tiebreaks=["buchholz", "sonneborn-berger"])
    enrolments.request_bye(season, h.player("A"), 1, by=None)
    h.play(h.pair(season))
    enrolments.withdraw(season, h.player("B"), by=None)
    enrolments.adjust(season, h.player("C"), -0.5, by=None, reason="Late")
    h.play(h.pair(season))
    playoffs.start(season, by=None, cut=2)
    if not season.rounds.filter(playoff=True).exclude(published_at=None):
        h.pair(season)
    h.play(season.rounds.last())
    seasons.close(season, by=None)
    return season


def test_json_carries_a_whole_season_and_its_import_can_be_undone():
    with another_site():
        season = eventful_season()
        table, champions = [row.as_json() for row in standings.table(season)], playoffs.champions(season)
        contents = export("json")
    outcome = bring(contents)
    season = seasons.get("Winter")
    assert [row.as_json() for row in standings.table(season)] == table
    assert [player.name for player in playoffs.champions(season)] == [player.name for player in champions] != []
    assert season.is_closed and export("json") == contents
    assert bring(contents).record is None
    saving.undo(outcome.record, by=None)
    assert not Season.everything.exists() and not Player.everything.exists()


@pytest.mark.parametrize("field", Player.PERSONAL_FIELDS)
def test_json_carries_every_personal_field(field):
    with another_site():
        Player(**{"name": "Ada", field: "ada@example.org"}).save()
        contents = export("json")
    bring(contents)
    assert getattr(Player.objects.get(), field) == "ada@example.org"
