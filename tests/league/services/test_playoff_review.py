"""A correction reaches the play-off's seeds, its later tables and its champion."""

import pytest

from tests.api.helpers import Caller
from tests.league import helpers as h
from tests.league.pages import agreement, correction_data, text
from turnwright import Refusal
from turnwright_web.common.permissions import Role
from turnwright_web.common.site import admin_url
from turnwright_web.importers.services import exporting, saving
from turnwright_web.importers.services.planning import Request
from turnwright_web.league.models import Result
from turnwright_web.league.services import enrolments, merges, playoff_review, playoffs, results, rounds, seasons

pytestmark = pytest.mark.django_db


def finished_playoff(names="A B C D", **terms):
    """A beats everyone. Returns the season and A's first result."""
    season = h.ranked_season(names)
    playoffs.start(season, by=None, cut=len(names.split()), **terms)
    while not h.champion(season):
        h.play(h.pair(season))
    return season, season.results.filter(participants__player__name="A").earliest("id")


def reverse_in_the_admin(client, result):
    url = admin_url("league_result_correct", result.pk)
    data = correction_data(client, url, **{"people-0-place": 2, "people-1-place": 1})
    return url, data, client.post(url, data)


def test_correcting_a_semi_final_names_the_effect_and_voids_the_final(organiser):
    season, semi = finished_playoff()
    url, data, asked = reverse_in_the_admin(organiser, semi)
    assert "A is no longer champion." in text(asked)
    assert "Round 2, table 1: 1. A, 2. B" in text(asked)
    assert h.champion(season) == ["A"]
    organiser.post(url, data | agreement(asked))
    assert h.champion(season) == []
    assert season.results.latest("id").status == "void"
    assert h.elo()["A"] < 1500
    assert h.pairs(h.play(h.pair(season))) == ["BD"]
    assert h.champion(season) == ["B"]


def test_later_tables_can_be_kept_by_a_decision_that_everyone_sees(organiser):
    season, semi = finished_playoff()
    url, data, asked = reverse_in_the_admin(organiser, semi)
    organiser.post(url, data | agreement(asked, "keep"))
    assert h.champion(season) == ["A"]
    for page in (admin_url("league_season_change", season.pk), f"/seasons/{season.pk}/"):
        assert "Kept after a correction: Typed wrongly" in text(organiser.get(page))


def test_voiding_a_semi_final_names_the_effect_before_anything_changes(organiser):
    season, semi = finished_playoff()
    url = admin_url("league_result_void", semi.pk)
    preview = organiser.get(url)
    assert "A is no longer champion." in text(preview)
    organiser.post(url, {"reason": "Wrong game"})
    assert h.champion(season) == ["A"]
    organiser.post(url, {"reason": "Wrong game"} | agreement(preview))
    assert (h.champion(season), season.rounds.count()) == ([], 1)


def test_agreeing_to_void_an_unplayed_final_does_not_void_one_that_has_been_played_since(organiser):
    season = h.ranked_season("A B C D")
    playoffs.start(season, by=None, cut=4)
    h.play(h.pair(season))
    final = h.pair(season)
    url, data, asked = reverse_in_the_admin(organiser, season.results.earliest("id"))
    h.play(final)
    assert "A is no longer champion." in text(organiser.post(url, data | agreement(asked)))
    assert h.champion(season) == ["A"]


def test_a_change_through_the_api_leaves_no_champion_until_an_organiser_decides(organiser):
    season, semi = finished_playoff()
    reply = Caller("Kim", Role.SCOREKEEPER).post(f"results/{semi.pk}/void/", {"reason": "Wrong game"})
    assert "no champion" in reply["warnings"][0]
    assert h.champion(season) == []
    assert "Void or keep" in text(organiser.get(admin_url("index")))
    with pytest.raises(Refusal, match="Void or keep it first"):
        h.pair(season)
    url = admin_url("league_season_playoff_tables", season.pk)
    organiser.post(url, {"decision": "keep", "reason": "All agreed"} | agreement(organiser.get(url)))
    assert h.champion(season) == ["A"]


def test_recording_the_same_winner_again_restores_the_champion():
    season, semi = finished_playoff()
    results.void(semi, by=None, reason="Wrong scores")
    h.record("A=5 D=1", season)
    assert h.champion(season) == ["A"]


def test_a_correction_that_sends_the_same_player_through_changes_nothing_else():
    season, semi = finished_playoff()
    h.correct(semi, "A=9 D=8")
    assert (h.champion(season), playoff_review.warnings(season)) == (["A"], [])


def test_a_decision_to_keep_does_not_cover_a_further_change():
    season, first = finished_playoff("A B C D E F G H")
    h.correct(first, "H#1 A#2")
    playoff_review.keep_tables(season, by=None, reason="Too late")
    h.correct(season.results.get(table__round__number=1, participants__player__name="B"), "G#1 B#2")
    assert h.champion(season) == []
    playoff_review.void_tables(season, by=None, reason="Two wrongs")
    assert h.pairs(h.pair(season)) == ["CH", "DG"]


def test_a_draft_of_the_final_cannot_be_published_after_its_semi_final_is_reversed():
    season = h.ranked_season("A B C D")
    playoffs.start(season, by=None, cut=4)
    h.play(h.pair(season))
    draft = rounds.pair(season, by=None).round
    h.correct(season.results.earliest("id"), "D#1 A#2")
    with pytest.raises(Refusal, match="doesn't seat the players"):
        rounds.publish(draft, by=None)
    assert h.pairs(h.pair(season)) == ["BD"]


@pytest.mark.parametrize(("decide", "champion"), [(playoff_review.void_tables, "A"), (playoff_review.keep_tables, "B")])
def test_a_replay_is_in_question_once_its_tie_is_corrected_to_a_win(decide, champion):
    season = h.ranked_season("A B")
    playoffs.start(season, by=None, cut=2, ties="replay")
    h.pair(season)
    tie = h.record("A=1 B=1", season)
    h.pair(season)
    h.record("B=1 A=0", season)
    h.correct(tie, "A=2 B=1")
    assert h.champion(season) == []
    decide(season, by=None, reason="Decided")
    assert h.champion(season) == [champion]


def test_bringing_back_someone_who_left_the_play_off_does_not_unseat_its_champion():
    season = h.ranked_season("A B C D")
    playoffs.start(season, by=None, cut=4)
    enrolments.withdraw(season, h.player("A"), by=None)
    while not h.champion(season):
        h.play(h.pair(season))
    enrolments.enrol(season, [h.player("A")], by=None)
    assert (h.champion(season), playoff_review.warnings(season)) == (["B"], [])


def top_four():
    """A leads on one result, without which A is fifth."""
    season = h.ranked_season("B C D E A F", win_points=10)
    result = h.record("A#1 F#2", season)
    playoffs.start(season, by=None, cut=4)
    return season, result


def test_the_preview_and_the_season_say_when_the_seeds_no_longer_follow_and_offer_to_reseed(organiser):
    season, result = top_four()
    url, data, asked = reverse_in_the_admin(organiser, result)
    assert "A is seed 1 but ranked 6" in text(asked)
    organiser.post(url, data | agreement(asked))
    reseed = admin_url("league_season_playoff_reseed", season.pk)
    shown = text(organiser.get(admin_url("league_season_change", season.pk)))
    assert "F is not seeded but ranked 1" in shown and reseed in shown
    h.play(h.pair(season))
    terms = {"cut": 4, "table_size": 2, "advance": 1, "ties": "seed"}
    asked = organiser.post(reseed, terms)
    assert "Reseeding voids these results" in text(asked)
    organiser.post(reseed, terms | agreement(asked))
    assert [entrant.name for entrant in playoffs.seeds(season)] == ["F", "B", "C", "D"]
    assert Result.objects.filter(status="void").count() == 2


def test_kept_seeds_are_questioned_again_only_by_another_change():
    season, result = top_four()
    results.void(result, by=None, reason="Never played")
    playoff_review.keep_seeds(season, by=None, reason="The play-off has begun")
    enrolments.withdraw(season, h.player("E"), by=None)
    assert playoff_review.warnings(season) == []
    enrolments.adjust(season, h.player("F"), 50, by=None, reason="Found a sheet")
    assert "F is not seeded but ranked 1" in playoff_review.seeds_warning(season)


def test_a_new_tie_at_the_cut_is_not_covered_by_the_decision_on_an_old_one():
    season = h.season("A B C D")
    for name, points in (("A", 9), ("B", 5), ("C", 5), ("D", 1)):
        enrolments.adjust(season, h.player(name), points, by=None, reason="Seeding")
    playoffs.start(season, by=None, cut=2, chosen=[h.player("B")], reason="A coin")
    assert playoff_review.warnings(season) == []
    enrolments.adjust(season, h.player("D"), 4, by=None, reason="Found a sheet")
    assert "D is not seeded but ranked 2 (shared)" in playoff_review.seeds_warning(season)


def test_decisions_survive_an_export_and_an_import():
    season, semi = finished_playoff()
    h.correct(semi, "D#1 A#2")
    playoff_review.keep_tables(season, by=None, reason="Too late")
    enrolments.adjust(season, h.player("D"), 9, by=None, reason="Found a sheet")
    playoff_review.keep_seeds(season, by=None, reason="Far too late")
    exported = exporting.export("json")
    seasons.delete(season, by=None, with_results=True)
    saving.run("league.json", exported, Request(), by=None)
    restored = seasons.get("Winter")
    assert (h.champion(restored), playoff_review.warnings(restored)) == (["A"], [])


def test_the_merge_page_names_the_closed_seasons_that_it_touches(organiser):
    season = h.season("Rob Bo")
    h.record("Rob=1 Bo=0", season)
    seasons.close(season, by=None)
    rob, warning = h.player("Rob"), "Winter is closed, and this changes a name in its table: Rob is its champion."
    assert warning in text(organiser.get(admin_url("league_player_merge", rob.pk)))
    merges.merge(rob, h.player("Robert"), by=None)
    assert warning in text(organiser.post(admin_url("league_player_unmerge", rob.pk)))
    assert h.champion(season) == ["Robert"]


def test_two_seeds_are_not_merged_and_a_merge_is_not_undone_under_a_play_off():
    season = h.ranked_season("Rob Bo Cy")
    rob = h.player("Rob")
    merges.merge(rob, h.player("Robert"), by=None)
    playoffs.start(season, by=None, cut=2)
    with pytest.raises(Refusal, match="both seeds"):
        merges.merge(h.player("Bo"), h.player("Robert"), by=None)
    with pytest.raises(Refusal, match="has moved on since the merge"):
        merges.undo(rob, by=None)


def test_undoing_a_merge_gives_the_duplicate_what_was_won_from_their_seat():
    season = h.ranked_season("Rob Bo")
    playoffs.start(season, by=None, cut=2)
    h.pair(season)
    rob = h.player("Rob")
    merges.merge(rob, h.player("Robert"), by=None)
    h.record("Robert=5 Bo=1", season)
    enrolments.adjust(season, h.player("Robert"), -1, by=None, reason="Late")
    merges.undo(rob, by=None)
    assert (h.champion(season), h.points(season)["Robert"]) == (["Rob"], -1)


def test_a_draft_in_which_withdrawals_leave_nobody_to_knock_out_is_not_published():
    season = h.ranked_season("A B C D E F G H")
    playoffs.start(season, by=None, cut=8, table_size=4, advance=2)
    draft = rounds.pair(season, by=None).round
    for player in draft.tables.first().players[:2]:
        enrolments.withdraw(season, player, by=None)
    with pytest.raises(Refusal, match="nobody would be knocked out"):
        rounds.publish(draft, by=None)
