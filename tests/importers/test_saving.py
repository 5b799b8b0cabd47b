from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.importers.sheets import EXPECTED, bring, sample, workbook
from tests.league import helpers as h
from turnwright import Refusal
from turnwright_web.importers.services import saving
from turnwright_web.league.models import Alias, Batch, Enrolment, Game, Player, Result
from turnwright_web.league.services import merges, players, results, seasons
from turnwright_web.league.services.seasons import Terms

pytestmark = pytest.mark.django_db
HEADER = "Date,Game,Player 1,Score 1,Player 2,Score 2\n"
ROW = "2026-02-18,Go,Ada,5,Bo,3\n"


def counts(outcome):
    return outcome.summary["imported"], outcome.summary["duplicates"]


def stored():
    return [result.summary for result in Result.objects.order_by("played_at", "id")]


def everything():
    return [model._base_manager.count() for model in (Result, Player, Alias, Enrolment, Game, Batch)]


@pytest.mark.parametrize("name", EXPECTED)
def test_importing_a_sample_again_adds_nothing(name):
    assert counts(bring(sample(name))) == (len(EXPECTED[name]), 0)
    before = everything()
    assert counts(bring(sample(name))) == (0, len(EXPECTED[name]))
    assert everything() == before


def test_identical_rows_are_two_games_and_a_longer_file_adds_only_the_new():
    assert counts(bring(HEADER + ROW * 2)) == (2, 0)
    assert counts(bring(HEADER + "2026-01-01,Go,Cy,1,Bo,2\n" + ROW * 3)) == (2, 2)
    assert counts(bring(HEADER.replace(",", ";") + "18/2/2026;GO; bo;3,0;ADA;5")) == (0, 1)


def test_a_result_that_was_corrected_voided_or_merged_since_is_not_imported_again():
    sheet = HEADER + ROW + "2026-02-19,Go,Se7en,5,Bo,3\n2026-02-20,Go,Ada,5,Bo,3\n"
    bring(sheet)
    first, _, last = Result.objects.order_by("id")
    h.correct(first, "Ada=1 Bo=3")
    results.void(last, by=None, reason="A practice game")
    merges.merge(h.player("Se7en"), h.player("Seven"), by=None)
    assert counts(bring(sheet)) == (0, 3)


def test_a_result_that_was_entered_by_hand_is_recognised_once():
    h.record("Ada=5 Bo=3", game="Go", played=date(2026, 2, 18))
    assert counts(bring(HEADER + ROW * 2)) == (1, 1)


def test_a_play_is_known_by_its_id_even_if_edited_or_twinned():
    export = sample("bgstats.json")
    bring(export)
    assert counts(bring(export.replace(b'"40"', b'"41"'))) == (0, 4)
    assert counts(bring(export.replace(b"-8000-", b"-7000-"))) == (4, 0)


def test_players_are_enrolled_and_guests_are_not():
    season = h.season("ada")
    assert bring(sample("bgg-plays.xml"), season).summary["new_players"] == ["Cy", "Bo"]
    assert h.points(season) == {"Bo": 3, "Cy": 3, "ada": 0}


def test_results_of_one_day_are_rated_in_file_order():
    bring("Date,Winner,Loser\n2026-02-18,A,B\n2026-02-18,B,C")
    assert h.elo() == {"A": 1516, "B": 1500.74, "C": 1483.26}


def test_a_season_lends_its_game_and_its_rule_and_turns_away_the_rest():
    season = h.season(games=[Terms("Hearts", lowest_wins=True)], ends_on=date(2026, 2, 28), timezone="Pacific/Auckland")
    outcome = bring(HEADER + "2026-02-28,,Ada,5,Bo,3\n2026-03-01,hearts,Cy,5,Bo,3\n" + ROW, season)
    assert stored() == ["1. Bo (3), 2. Ada (5)"]
    assert outcome.summary["skipped"] == [
        {"where": "row 3", "why": "2026-03-01 is outside the dates of Winter"},
        {"where": "row 4", "why": "Winter doesn't play Go"},
    ]
    assert outcome.summary["new_players"] == ["Bo", "Ada"]


def test_undated_results_fall_inside_their_season_and_belong_to_it():
    old, new = h.season(name="Old", ends_on=date(2020, 5, 1)), h.season(name="New")
    assert [counts(bring("Winner,Loser\nAda,Bo", season)) for season in (old, old, new)] == [(1, 0), (0, 1), (1, 0)]
    assert old.results.get().played_at.date() == date(2020, 5, 1)


def test_a_closed_season_takes_no_import_and_gives_none_back():
    season = h.season()
    record = bring(HEADER + ROW, season).record
    seasons.close(season, by=None)
    for change in lambda: bring(HEADER + ROW * 2, season), lambda: saving.undo(record, by=None):
        with pytest.raises(Refusal, match="closed"):
            change()
    assert len(stored()) == 1


def test_a_matched_name_becomes_an_alias_until_the_import_is_undone():
    h.player("Seven")
    sheet = HEADER + "2026-02-18,Go,Se7en,5,Bo,3\n2026-02-19,Go,Se7en,5,Seven,3\n2026-02-20,Go,Uncle,5,Bo,3\n"
    outcome = bring(sheet, matches={"se7en": "seven", "Uncle": "?"})
    assert stored() == ["1. Seven (5), 2. Bo (3)", "1. Uncle (5), 2. Bo (3)"]
    assert "listed twice" in outcome.summary["skipped"][0]["why"]
    assert (players.find("Se7en").name, players.find("Uncle")) == ("Seven", None)
    saving.undo(outcome.record, by=None)
    assert players.find("Se7en") is None


def test_undoing_leaves_the_league_as_it_was():
    season = h.season("Ada Zed")
    h.record("Ada=1 Zed=2", season)
    before = everything(), h.elo(), h.points(season)
    record = bring(sample("bgstats.json"), season).record
    assert h.elo() != before[1]
    saving.undo(record, by=None)
    assert (everything(), h.elo(), h.points(season)) == before
    with pytest.raises(Refusal, match="undone"):
        saving.undo(record, by=None)


def test_undoing_keeps_a_player_who_has_played_since():
    season = h.season("Zed")
    record = bring(HEADER + ROW, season).record
    h.record("Ada=1 Zed=2", season)
    saving.undo(record, by=None)
    assert (h.points(season), players.find("Bo")) == ({"Zed": 3, "Ada": 0}, None)


def test_nothing_shows_until_all_is_in_and_a_failure_leaves_nothing():
    season, seen = h.season(), []
    before = everything()

    def watch(written, total):
        seen.append((Result.everything.count(), Result.objects.count(), h.points(season), h.elo()))
        if written == total:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bring(HEADER + ROW * 600, season, progress=watch)
    assert seen == [(0, 0, {}, {}), (500, 0, {}, {}), (600, 0, {}, {})]
    assert everything() == before


def test_queries_grow_with_chunks_not_with_rows():
    with CaptureQueriesContext(connection) as queries:
        bring(HEADER + "".join(f"2026-02-18,Go,A{n},5,B{n},3\n" for n in range(400)), h.season())
    assert len(queries) < 150


@pytest.mark.parametrize(
    "contents",
    [
        "Ada Lovelace, ada@example.org\nBo",
        "Ada Lovelace ada@example.org\n\nBo\n",
        "ada@example.org\tAda Lovelace\n\tBo",
        "```\nName,E-mail\nAda Lovelace,ada@example.org\n-----\nBo\n```",
        '"Ada Lovelace" <ada@example.org>; Bo',
        "Club list\nFirst name;Surname;Phone;E-mail\nAda;Lovelace;555;ada@example.org\nBo;;;",
        workbook(Members=[["No", "Name", "Email address"], [1, "Ada Lovelace", "ada@example.org"], [2, "Bo"]]),
    ],
    ids=range(7),
)
def test_a_roster_adds_and_enrols_its_people(contents):
    season = h.season()
    assert counts(bring(contents, season, roster=True)) == (2, 0)
    enrolled = [(entry.player.name, entry.player.email) for entry in Enrolment.objects.all()]
    assert enrolled == [("Ada Lovelace", "ada@example.org"), ("Bo", "")]


def test_a_roster_is_recognised_fills_only_missing_addresses_and_can_be_undone():
    h.player("Ada")
    players.create("Bo", by=None, email="bo@example.org")
    outcome = bring("Name,Email\nada,ada@example.org\nBo,new@example.org\nCy,cy@nowhere\nADA,")
    assert [row["where"] for row in outcome.summary["skipped"]] == ["row 5", "row 4"]
    assert [player.email for player in Player.objects.all()] == ["ada@example.org", "bo@example.org"]
    saving.undo(outcome.record, by=None)
    assert [player.email for player in Player.objects.all()] == ["", "bo@example.org"]
