"""Teams that stay together for a season."""

import pytest

from tests.league import helpers as h
from turnwright import Refusal
from turnwright.host import Forbidden
from turnwright_web.common.permissions import Role
from turnwright_web.league.services import enrolments, merges, removals, rounds, seasons, standings, tables
from turnwright_web.matches.models import Match
from turnwright_web.matches.services import playing

pytestmark = pytest.mark.django_db


def enrol(season, lineups, by=None):
    return enrolments.enrol_teams(season, [list(map(h.player, one.split("/"))) for one in lineups.split()], by=by)


def team_season(**settings):
    season = h.season(smallest_table=4, largest_table=4, team_size=2, **settings)
    enrol(season, "A/B C/D")
    return season


def points(season):
    return {row.entrant.name: row.points for row in standings.table(season)}


def test_a_team_enters_once_and_a_player_is_in_one_team():
    season = team_season()
    assert enrol(season, "B/A") == []
    with pytest.raises(Refusal, match="A is already in the team A/B"):
        enrol(season, "E/F A/G")
    with pytest.raises(Refusal, match="Enrol E with their team"):
        enrolments.enrol(season, [h.player("E")], by=None)
    assert list(points(season)) == ["A/B", "C/D"]


def test_teams_cannot_begin_or_end_while_there_are_entrants():
    with pytest.raises(Refusal, match="can't begin, end or change size"):
        seasons.update(team_season(), by=None, lasting_teams=False)
    with pytest.raises(Refusal, match="players who entered alone"):
        enrol(h.season("E", name="Spring", largest_table=4, team_size=2), "A/B")


def test_each_side_is_a_whole_team_in_which_a_guest_can_stand_in():
    season = team_season()
    result = h.record("?/B=1 C/D=0", season)
    assert points(season) == {"A/B": 3, "C/D": 0}
    for sides in "A/C=1 B/D=0", "A=1 C/D=0", "A/?=1 B/?=0":
        with pytest.raises(Refusal, match="each side must be one of them"):
            h.correct(result, sides)


@pytest.mark.parametrize("member, renamed", [("A", "E/B"), ("B", "A/E")])
def test_a_team_keeps_what_it_did_during_a_merge_when_that_is_undone(member, renamed):
    season = team_season(format="swiss")
    merges.merge(h.player(member), h.player("E"), by=None)
    h.pair(season)
    h.record(f"{renamed}=1 C/D=0", season)
    enrolments.adjust(season, h.player("E"), 1, by=None, reason="Hosting")
    enrolments.request_bye(season, h.player("E"), 2, by=None)
    assert points(season) == {renamed: 4, "C/D": 0}
    merges.undo(h.merged(member), by=None)
    assert points(season) == {"A/B": 4, "C/D": 0}
    assert {bye.player.name for bye in season.byes.all()} == {"A", "B"}
    assert set(h.elo()) == {"A", "B", "C", "D"}


def test_removing_a_members_name_withdraws_the_team_which_keeps_its_row():
    season = team_season()
    h.record("A/B=1 C/D=0", season)
    removals.remove_name(h.player("B"), by=None)
    assert [(row.withdrawn, row.points) for row in standings.table(season)] == [(True, 3), (False, 0)]
    with pytest.raises(Refusal, match="has left the league"):
        enrolments.enrol(season, [h.player("A")], by=None)


def test_a_member_can_be_deleted_only_once_the_whole_teams_entry_is_removed():
    season = team_season()
    with pytest.raises(Refusal, match="is in a team of Winter"):
        removals.delete(h.player("B"), by=None)
    enrolments.unenrol(season, h.player("A"), by=None)
    removals.delete(h.player("B"), by=None)
    enrol(season, "A/E")
    assert list(points(season)) == ["A/E", "C/D"]


def test_a_team_that_withdrew_leaves_a_round_that_is_taken_back():
    season = team_season(format="swiss")
    round = h.pair(season)
    enrolments.withdraw(season, h.player("D"), by=None)
    rounds.unpublish(round, by=None)
    assert h.pairs(round) == ["AB"]


def test_an_online_table_of_teams_gives_each_team_its_result():
    season = team_season(format="swiss", online=True, games=[seasons.Terms("warrior-owls")])
    h.pair(season)
    for name in "AB":
        playing.resign(Match.objects.get().pk, h.player(name))
    assert points(season) == {"C/D": 3, "A/B": 0}
    assert not tables.unplayed(season)


def test_only_an_organiser_enrols_teams_and_only_in_an_open_season():
    season = team_season()
    with pytest.raises(Forbidden):
        enrol(season, "E/F", by=h.login("S", Role.SCOREKEEPER))
    seasons.close(season, by=None)
    with pytest.raises(Refusal, match="is closed"):
        enrol(season, "E/F")
