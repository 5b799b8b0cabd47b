"""Where everyone finished."""

import pytest

from tests.league import helpers as h
from turnwright_web.league.services import classification, enrolments, playoff_review, playoffs, seasons

pytestmark = pytest.mark.django_db


def final(season):
    season.refresh_from_db()
    return [(one.rank, one.entrant.name, one.reached) for one in classification.final(season)]


@pytest.fixture
def season():
    season = h.ranked_season("A B C D E")
    playoffs.start(season, by=None, cut=4)
    h.pair(season)
    h.record("D=1 A=0", season)
    h.record("B=1 C=0", season)
    return season


def test_the_play_off_comes_before_the_table_once_it_has_a_champion(season):
    h.pair(season)
    assert final(season) == []
    h.record("D=1 B=0", season)
    assert final(season) == [
        (1, "D", "Champion"),
        (2, "B", "Final"),
        (3, "A", "Play-off round 1"),
        (4, "C", "Play-off round 1"),
        (5, "E", ""),
    ]


def test_a_corrected_semi_final_leaves_no_classification_until_the_final_is_kept(season):
    h.pair(season)
    h.record("D=1 B=0", season)
    h.correct(season.results.order_by("pk").first(), "D=0 A=1")
    assert final(season) == []
    playoff_review.keep_tables(season, by=None, reason="Too late")
    assert [name for _, name, _ in final(season)] == ["D", "B", "A", "C", "E"]


def test_a_finalist_who_withdraws_is_above_those_who_went_out(season):
    enrolments.withdraw(season, h.player("D"), by=None)
    assert [name for _, name, _ in final(season)] == ["B", "D", "A", "C", "E"]


def test_seeds_who_fall_below_a_new_minimum_can_be_kept(season):
    seasons.update(season, by=None, minimum_games=1)
    assert len(playoff_review.misplaced_seeds(season)) == 4
    playoff_review.keep_seeds(season, by=None, reason="Seeded before the rule")
    assert playoff_review.misplaced_seeds(season) == []


def test_without_a_play_off_it_is_the_table_while_the_season_is_closed():
    season = h.season("A B C D", minimum_games=1)
    h.record("A=1 B=0 C=0", season)
    seasons.close(season, by=None)
    assert final(season) == [(1, "A", ""), (2, "B", ""), (2, "C", ""), (None, "D", "")]
    seasons.reopen(season, by=None, reason="A late result")
    assert final(season) == []
