"""Which score wins: remembered for a game, and followed by its results when an organiser agrees."""

import pytest

from tests.api.helpers import Caller
from tests.league import helpers as h
from tests.league.pages import agreement, correction_data, result_data, scores, text
from turnwright_web.common.permissions import Role
from turnwright_web.common.site import admin_url
from turnwright_web.importers.services import saving
from turnwright_web.importers.services.planning import Request
from turnwright_web.league.models import Game, Result
from turnwright_web.league.services import results, seasons

pytestmark = pytest.mark.django_db


def hearts_season():
    season = h.season("Ada Bo Cy", games=[seasons.Terms("Hearts")])
    return season, h.record("Ada=100 Bo=20", season), admin_url("league_season_terms", season.games.get().pk)


def summary(result):
    return results.get(result.pk).summary


def test_results_are_listed_and_follow_the_seasons_terms_if_the_organiser_agrees(organiser):
    season, result, url = hearts_season()
    asked = organiser.post(url, {"lowest_wins": "on"})
    assert "1. Ada (100), 2. Bo (20) → 1. Bo (20), 2. Ada (100)" in text(asked)
    assert (h.points(season)["Ada"], season.games.get().lowest_wins) == (3, False)
    organiser.post(url, {"lowest_wins": "on"} | agreement(asked))
    assert (h.points(season)["Bo"], h.elo()["Bo"]) == (3, 1516)
    organiser.post(url, agreement(organiser.post(url, {})))
    assert summary(result) == "1. Ada (100), 2. Bo (20)"


def test_editing_a_note_does_not_turn_round_a_result_that_was_left_as_it_was(organiser):
    season, result, url = hearts_season()
    organiser.post(url, {"lowest_wins": "on"} | agreement(organiser.post(url, {"lowest_wins": "on"}), "leave"))
    assert season.games.get().lowest_wins
    url = admin_url("league_result_correct", result.pk)
    data = correction_data(organiser, url, note="Close")
    organiser.post(url, data | agreement(organiser.post(url, data)))
    assert (summary(result), results.get(result.pk).note) == ("1. Ada (100), 2. Bo (20)", "Close")


def test_editing_a_note_settles_no_report_or_dispute(organiser):
    report = h.record("Ada=2 Bo=1", by=h.player("Ada"))
    results.dispute(report, by=h.player("Bo"), reason="No")
    url = admin_url("league_result_correct", report.pk)
    organiser.post(url, correction_data(organiser, url, note="Ask them on Friday"))
    saved = results.get(report.pk)
    assert (saved.note, saved.status, saved.disputed) == ("Ask them on Friday", "pending", True)


@pytest.mark.parametrize(
    ("typed", "reversed_"),
    [
        ("A#1=9 B#2=9 C#3=1", "1. C (1), 2. A (9), 3. B (9)"),
        ("A=9 B=1 C!", "1. B (1), 2. A (9), 3. C (forfeit)"),
        ("A#1=1 B#2=9", "1. A (1), 2. B (9)"),
    ],
)
def test_ranking_again_keeps_what_the_scores_did_not_decide(typed, reversed_):
    assert results.reverse_score_order(h.record(typed, game="Hearts"), by=None).summary == reversed_


@pytest.mark.parametrize("in_season", [False, True])
def test_which_score_wins_is_remembered_for_the_game(organiser, in_season):
    season = h.season("Ada Bo")
    facts = {"season": season.pk if in_season else "", "game": "hearts"}
    organiser.post(admin_url("league_result_add"), result_data(*scores(Ada=100, Bo=20), **facts, lowest_wins="True"))
    saved = organiser.post(admin_url("league_result_add"), result_data(*scores(Ada=5, Bo=60), **facts), follow=True)
    assert "Saved: 1. Ada (5), 2. Bo (60). The lowest score wins." in text(saved)
    assert summary(h.record("Ada=5 Bo=60", game="Chess")) == "1. Bo (60), 2. Ada (5)"


def test_reports_and_imports_follow_what_is_remembered():
    h.record("Ada=1 Bo=2", game="Hearts", lowest_wins=True)
    sides = [{"players": ["Ada"], "score": 50}, {"players": ["Bo"], "score": 7}]
    assert Caller("Ada").post("results/", {"sides": sides, "game": "Hearts"})["sides"][0]["players"] == ["Bo"]
    saving.run("sheet.csv", b"Date,Game,Ada,Bo\n2026-01-05,Hearts,80,30\n2026-01-06,Go,80,30\n", Request(), by=None)
    imported = {result.game: result.summary for result in Result.objects.exclude(batch=None)}
    assert imported == {"Hearts": "1. Bo (30), 2. Ada (80)", "Go": "1. Ada (80), 2. Bo (30)"}


def test_one_players_report_does_not_change_it_for_everyone():
    h.record("Ada=2 Bo=1", game="Chess")
    h.record("Ada=1 Bo=2", game="Chess", lowest_wins=True, by=h.player("Ada"))
    assert summary(h.record("Ada=2 Bo=1", game="Chess")) == "1. Ada (2), 2. Bo (1)"


def test_results_that_name_no_game_remember_nothing():
    h.record("Ada=1 Bo=2", lowest_wins=True)
    assert summary(h.record("Ada=1 Bo=2")) == "1. Bo (2), 2. Ada (1)"


def test_the_form_asks_when_a_result_goes_the_other_way_from_the_last(organiser):
    h.record("Ada=100 Bo=20", game="Hearts")
    data = result_data(*scores(Ada=1, Bo=2), game="Hearts", lowest_wins="True")
    assert "the highest won the last result of Hearts" in text(organiser.post(admin_url("league_result_add"), data))


def test_a_games_own_page_ranks_friendlies_again_and_leaves_closed_seasons(organiser):
    friendly, closed = h.record("Ada=100 Bo=20", game="Hearts"), h.season("Ada Bo")
    frozen = h.record("Ada=100 Bo=20", closed, game="Hearts")
    seasons.close(closed, by=None)
    url = admin_url("league_game_scores", Game.objects.get().pk)
    organiser.post(url, {"lowest_wins": "on"} | agreement(organiser.post(url, {"lowest_wins": "on"})))
    assert (summary(friendly), summary(frozen)) == ("1. Bo (20), 2. Ada (100)", "1. Ada (100), 2. Bo (20)")


def test_the_api_and_an_import_warn_of_places_that_contradict_scores():
    h.season("Ada Bo")
    sides = [{"players": ["Ada"], "score": 1, "place": 1}, {"players": ["Bo"], "score": 7, "place": 2}]
    [warning] = Caller("Kim", Role.SCOREKEEPER).post("results/", {"sides": sides, "game": "Go"})["warnings"]
    assert warning.startswith("The places don't follow the scores")
    sheet = b"Game ID,Player,Score,Place\n1,Ada,1,1\n1,Bo,7,2\n"
    notes = saving.run("sheet.csv", sheet, Request(), by=None).summary["notes"]
    assert any("In 1 result the places don't follow the scores" in note for note in notes)
