"""Faults that organisers have reported against other league tools."""

from collections import Counter

import pytest

from tests.league import helpers as h
from turnwright import Refusal
from turnwright_web.league.models import Result, Table
from turnwright_web.league.services import enrolments, merges, playoffs, ratings, results, rounds, seasons, standings

pytestmark = pytest.mark.django_db


def test_swiss_avoids_an_avoidable_rematch():
    season = h.season("A B C D", format="swiss")
    h.play(h.arranged(season, "A B", "C D"))
    h.play(h.arranged(season, "A C", "B D"))
    assert [row.wins for row in standings.table(season)] == [2, 1, 1, 0]
    assert h.pairs(h.pair(season)) == ["AD", "BC"]


@pytest.mark.parametrize("ask", [lambda season: rounds.pair(season, by=None).round, h.pair], ids=["draft", "publish"])
def test_pairing_twice_makes_one_round(ask):
    season = h.season("A B C D E F G H", format="swiss")
    assert ask(season) == ask(season)
    assert Table.objects.count() == 4


def test_a_player_who_has_had_a_free_win_is_passed_over_for_the_bye():
    season = h.season("A B C D E F", format="swiss")
    h.arranged(season, "A B", "C D", "E F")
    for result in ("A#1 B#2", "D#1 C#2", "E F!"):
        h.record(result, season)
    enrolments.withdraw(season, h.player("F"), by=None)
    for name in "ABC":
        enrolments.adjust(season, h.player(name), 6, by=None, reason="A head start")
    assert h.points(season)["D"] == h.points(season)["E"] == 3
    assert h.byes(h.pair(season)) == ["D"]


def test_a_withdrawal_does_not_rewrite_a_finished_season():
    season = h.season("A B C D E", format="swiss", tiebreaks=["buchholz", "sonneborn-berger"], missed_round_points=1)
    for _ in range(3):
        h.play(h.pair(season))
    table = standings.table(season)
    runner_up = table[1].player
    seasons.close(season, by=None)
    with pytest.raises(Refusal, match="closed"):
        enrolments.withdraw(season, runner_up, by=None)
    seasons.reopen(season, by=None, reason="She is leaving the club")
    enrolments.withdraw(season, runner_up, by=None)
    assert standings.table(season) == table
    h.pair(season)
    assert [row.player for row in standings.table(season) if row.withdrawn] == [runner_up]


def test_thirty_players_at_tables_of_four_each_rest_once_in_fifteen_rounds():
    season = h.season(" ".join(f"P{n}" for n in range(30)), format="swiss", smallest_table=4, largest_table=4)
    rested = Counter()
    for _ in range(15):
        round = h.pair(season, again=True)
        assert [len(table) for table in h.seated(round)] == [4] * 7
        rested.update(h.byes(round))
    assert len(rested) == 30
    assert set(rested.values()) == {1}


@pytest.mark.parametrize(("count", "sizes"), [(9, [3, 3, 3]), (14, [4, 4, 3, 3])])
def test_awkward_numbers_sit_at_tables_of_three_and_four(count, sizes):
    season = h.season(" ".join(f"P{n}" for n in range(count)), format="swiss", smallest_table=3, largest_table=4)
    assert [len(table) for table in h.seated(h.pair(season))] == sizes


def test_an_unconfirmed_report_earns_nothing_and_pairing_names_it():
    season = h.season("A B C D", format="swiss")
    h.arranged(season, "A B", "C D")
    report = h.record("A=3 B=1", season, by=h.player("A"))
    h.record("C=3 D=1", season)
    assert h.points(season)["A"] == 0
    assert "A" not in h.elo()
    assert rounds.pair(season, by=None).warnings == [
        f"Result {report.pk} is unconfirmed and has earned no points yet: 1. A (3), 2. B (1)."
    ]


def test_the_final_does_not_leak_into_the_league_table():
    season = h.season("A B C D", tiebreaks=["head-to-head"])
    for result in ("A#1 B#2", "B#1 C#2"):
        h.record(result, season)
    playoffs.start(season, by=None, cut=2)
    h.pair(season)
    h.record("B#1 A#2", season)
    first, second, *_ = standings.table(season)
    assert (first.player.name, second.player.name, first.points, second.points) == ("A", "B", 3, 3)
    assert first.decided_by == "head-to-head"
    assert h.champion(season) == ["B"]


def test_correcting_an_old_result_replays_the_ratings():
    first = h.record("A#1 B#2")
    h.record("B#1 C#2")
    assert h.elo() == {"A": 1516, "B": 1500.74, "C": 1483.26}
    h.correct(first, "B#1 A#2")
    assert h.elo() == {"A": 1484, "B": 1531.26, "C": 1484.74}


def test_a_no_show_gives_points_but_no_rating():
    season = h.season("A B")
    h.record("A B!", season)
    assert h.points(season) == {"A": 3, "B": 0}
    assert ratings.table() == []


def test_tied_winners_are_rated_equally_and_above_third():
    h.record("A#1 B#1 C#3 D#4 E#5")
    rated = {row.player.name: row for row in ratings.table()}
    assert rated["A"].rating == rated["B"].rating > rated["C"].rating
    assert [row.rank for row in rated.values()] == [1, 1, 3, 4, 5]


def test_undoing_a_merge_restores_results_and_ratings():
    season = h.season("Seven Se7en A B")
    for result in ("Seven=3 A=1", "Se7en=0 B=2", "Se7en=4 A=4"):
        h.record(result, season)

    def state():
        return [r.summary for r in Result.objects.all()], h.points(season), ratings.table(), h.elo()

    before, duplicate = state(), h.player("Se7en")
    merges.merge(duplicate, h.player("Seven"), by=None)
    assert h.points(season) == {"Seven": 4, "B": 3, "A": 1}
    assert {row.player.name: row.played for row in ratings.table()} == {"Seven": 3, "A": 2, "B": 1}
    merges.undo(duplicate, by=None)
    assert state() == before


def test_players_who_shared_a_table_cannot_be_merged():
    result = h.record("Seven=3 Se7en=1")
    with pytest.raises(Refusal, match="shared a table"):
        merges.merge(h.player("Se7en"), h.player("Seven"), by=None)
    assert results.get(result.pk).summary == "1. Seven (3), 2. Se7en (1)"
