"""The knockout at the end of a season."""

import pytest

from tests.league import helpers as h
from tests.league.helpers import champion, ranked_season
from turnwright import Refusal
from turnwright_web.common.models import Action
from turnwright_web.league.services import enrolments, playoffs, results, rounds, seasons

pytestmark = pytest.mark.django_db


def test_top_seeds_get_the_byes_and_the_table_stays_as_it_was():
    season = ranked_season("A B C D E F G", missed_round_points=1)
    before = h.points(season)
    playoffs.start(season, by=None, cut=6)
    first = h.play(h.pair(season))
    assert (h.pairs(first), h.byes(first)) == (["CF", "DE"], ["A", "B"])
    assert h.pairs(h.play(h.pair(season))) == ["AD", "BC"]
    assert champion(season) == []
    assert h.pairs(h.play(h.pair(season))) == ["AB"]
    assert champion(season) == ["A"]
    assert h.points(season) == before
    with pytest.raises(Refusal, match="A has won it"):
        h.pair(season)


def test_two_advance_from_each_table_of_four_and_one_wins_the_final():
    season = ranked_season("A B C D E F G H")
    playoffs.start(season, by=None, cut=8, table_size=4, advance=2)
    assert h.pairs(h.play(h.pair(season))) == ["ADEH", "BCFG"]
    h.pair(season)
    h.record("D#1 A#2 B#3 C#4", season)
    assert champion(season) == ["D"]


def test_the_next_round_waits_for_every_table():
    season = ranked_season("A B C D")
    playoffs.start(season, by=None, cut=4)
    h.pair(season)
    h.record("A=1 D=0", season)
    h.record("B=1 C=0", season, by=h.player("B"))
    with pytest.raises(Refusal, match="table 2 has no confirmed result"):
        h.pair(season)


def test_a_tie_goes_to_the_higher_seed():
    season = ranked_season("B A")
    playoffs.start(season, by=None, cut=2)
    h.pair(season)
    h.record("A=1 B=1", season)
    assert champion(season) == ["B"]


def test_a_tie_is_replayed_where_the_play_off_says_so():
    season = ranked_season("A B")
    playoffs.start(season, by=None, cut=2, ties="replay")
    final = h.pair(season)
    for _ in range(2):
        h.record("A=1 B=1", season)
        assert champion(season) == []
        assert h.pair(season) == final
    h.record("A=0 B=1", season)
    assert (final.tables.count(), champion(season)) == (3, ["B"])


def test_a_tie_at_the_cut_needs_a_recorded_decision():
    season = h.season("A B C")
    enrolments.adjust(season, h.player("A"), 1, by=None, reason="Seeding")
    for decision in ({}, {"chosen": [h.player("C")]}, {"chosen": [h.player("A")], "reason": "A coin"}):
        with pytest.raises(playoffs.UndecidedCut, match="B and C are level at the cut"):
            playoffs.start(season, by=None, cut=2, **decision)
    playoffs.start(season, by=None, cut=2, chosen=[h.player("C")], reason="A coin")
    assert Action.objects.first().reason == "A coin"
    assert h.pairs(h.pair(season)) == ["AC"]


def test_the_withdrawn_are_not_seeded_and_a_champion_who_leaves_stays_champion():
    season = ranked_season("A B C")
    enrolments.withdraw(season, h.player("A"), by=None)
    playoffs.start(season, by=None, cut=2)
    h.play(h.pair(season))
    enrolments.withdraw(season, h.player("B"), by=None)
    assert champion(season) == ["B"]


def test_a_play_off_waits_for_the_league_and_can_be_cancelled_while_it_has_no_result():
    season = ranked_season("A B C D", format="swiss")
    round = h.pair(season)
    with pytest.raises(Refusal, match="could change the seeds"):
        playoffs.start(season, by=None, cut=2)
    h.play(round)
    playoffs.start(season, by=None, cut=2)
    h.play(h.pair(season))
    with pytest.raises(Refusal, match="has results"):
        playoffs.cancel(season, by=None)
    results.void(season.results.get(table__round__playoff=True), by=None, reason="Too soon")
    playoffs.cancel(season, by=None)
    following = rounds.pair(season, by=None).round
    assert (following.number, following.playoff) == (2, False)


def test_without_a_play_off_those_who_top_a_closed_table_share_the_title():
    season = h.season("A B C")
    h.record("A=1 B=1 C=0", season)
    assert champion(season) == []
    seasons.close(season, by=None)
    assert champion(season) == ["A", "B"]
