"""Divisions, squads and people kept apart."""

import pytest

from tests.league import helpers as h
from turnwright import Refusal
from turnwright.host import Forbidden
from turnwright_web.common.permissions import Role
from turnwright_web.league.services import (
    enrolments,
    groups,
    merges,
    removals,
    results,
    rounds,
    seasons,
    seating,
    standings,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def season():
    return h.grouped_season({"Top": "A B", "Low": "C D"}, grouping="divisions", format="swiss")


def test_a_player_can_change_division_again_once_the_result_is_void_and_the_round_taken_back(season):
    round = h.pair(season)
    result = h.record("A=1 B=0", season)
    results.void(result, by=None, reason="Wrong division")
    with pytest.raises(Refusal, match="A already has a table or a result"):
        h.place(season, "A", "Low")
    rounds.unpublish(round, by=None)
    assert h.place(season, "A", "low") == [h.player("A")]
    assert h.place(season, "A", "Low") == []
    assert h.members(season) == {"Top": "B", "Low": "A C D"}


def test_a_draft_made_before_a_change_of_division_is_paired_afresh(season):
    rounds.pair(season, by=None)
    h.place(season, "A", "Low")
    h.place(season, "C", "Top")
    assert h.pairs(h.pair(season)) == ["AD", "BC"]


def test_a_table_seated_across_divisions_is_pointed_out_and_takes_its_result(season):
    round = h.pair(season)
    seating.swap(round, h.player("B"), h.player("C"), by=None)
    assert rounds.misplaced(round)[0] == "Table 1 seats players of different divisions."
    h.record("A=1 C=0", season)
    assert h.points(season)["A"] == 3


def test_divisions_that_become_squads_half_way_are_ranked_together_and_kept_apart(season):
    h.play(h.pair(season))
    seasons.update(season, by=None, grouping="squads")
    assert h.ranks(season) == {"A": 1, "C": 1, "B": 3, "D": 3}
    assert h.pairs(h.pair(season)) == ["AC", "BD"]


def test_groups_that_are_switched_off_come_back_when_switched_on(season):
    seasons.update(season, by=None, grouping="")
    assert {row.group for row in standings.table(season)} == {None}
    seasons.update(season, by=None, grouping="divisions")
    assert h.members(season) == {"Top": "A B", "Low": "C D"}


def test_divisions_can_begin_after_results_across_them_which_can_still_be_corrected():
    season = h.season("A B")
    result = h.record("A=1 B=0", season)
    seasons.update(season, by=None, grouping="divisions")
    h.place(season, "A", "Top")
    h.place(season, "B", "Low")
    h.correct(result, "A=0 B=1")
    assert h.points(season) == {"A": 0, "B": 3}


def test_undoing_a_merge_returns_each_player_to_their_squad():
    season = h.grouped_season({"Red": "A", "Blue": "B C"}, grouping="squads")
    merges.merge(h.player("A"), h.player("B"), by=None)
    assert h.members(season) == {"Blue": "B C"}
    assert [group.name for group in season.groups.all()] == ["Blue"]
    h.place(season, "C", "Green")
    merges.undo(h.merged("A"), by=None)
    assert h.members(season) == {"Red": "A", "Blue": "B", "Green": "C"}


def test_a_division_goes_with_its_last_player_and_frees_its_tier(season):
    enrolments.unenrol(season, h.player("A"), by=None)
    removals.delete(h.player("B"), by=None)
    h.place(season, "C", "New")
    assert {group.name: group.tier for group in season.groups.all()} == {"New": 1, "Low": 2}


def test_a_squads_head_to_head_leaves_out_games_within_it():
    season = h.grouped_season({"Red": "A B", "Blue": "C D"}, grouping="squads", tiebreaks=["head-to-head"])
    h.record("A=1 B=0", season)
    h.record("C=1 A=0", season)
    assert [(row.group.name, row.rank) for row in standings.Standings(season).squads] == [("Blue", 1), ("Red", 2)]


def test_a_group_cannot_take_the_name_of_another(season):
    with pytest.raises(Refusal, match="already has a group called"):
        groups.update(season.groups.get(name="Low"), by=None, name="TOP", tier=2)


def test_only_an_organiser_changes_groups_and_only_in_an_open_season(season):
    top, scorekeeper = season.groups.get(name="Top"), h.login("S", Role.SCOREKEEPER)
    seasons.close(season, by=None)
    for by, error, cause in (scorekeeper, Forbidden, "group"), (None, Refusal, "is closed"):
        with pytest.raises(error, match=cause):
            groups.place(season, [h.player("A")], "Low", by=by)
        with pytest.raises(error, match=cause):
            groups.update(top, by=by, name="First", tier=1)
