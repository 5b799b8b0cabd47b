"""The draw, fixed tables, and pairing a whole schedule."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from tests.league import helpers as h
from turnwright import Refusal
from turnwright.host import Forbidden
from turnwright_web.common.permissions import Role
from turnwright_web.league.services import drafting, enrolments, rounds, schedules, seasons, seating

pytestmark = pytest.mark.django_db

EIGHT = "A B C D E F G H"


@pytest.fixture(autouse=True)
def seeded_draws(monkeypatch):
    dice = Random(1)
    monkeypatch.setattr(drafting, "SystemRandom", lambda: dice)


def drafted(season, **options):
    return h.pairs(rounds.pair(season, by=None, **options).round)


def pair_all(season, publish=True, **options):
    return schedules.pair_all(season, by=None, publish=publish, **options)


def meetings(season):
    return Counter(
        "".join(pair) for round in season.rounds.all() for table in h.pairs(round) for pair in combinations(table, 2)
    )


def everyone_once(names):
    return Counter(map("".join, combinations(names.split(), 2)))


def test_a_random_draw_stands_until_the_round_is_paired_afresh():
    season = h.season(EIGHT, format="swiss", draw="random")
    first = drafted(season)
    assert drafted(season) == first
    assert drafted(season, again=True) != first


def test_a_draw_by_rating_follows_a_correction_and_a_listed_one_ignores_ratings():
    result = h.record("A#1 B#3 C#2 D#4")
    season = h.season("A B C D", format="swiss", draw="rating")
    assert drafted(season) == ["AB", "CD"]
    h.correct(result, "A#1 B#2 C#4 D#3")
    assert drafted(season, again=True) == ["AD", "BC"]
    seasons.update(season, by=None, draw="listed")
    assert drafted(season) == ["AC", "BD"]


@pytest.mark.parametrize(
    "settings", [{"format": "round-robin"}, {"format": "heats", "planned_rounds": 3, "largest_table": 3}]
)
def test_the_previewed_schedule_is_published_with_its_edited_first_round_and_later_byes(settings):
    season = h.season("A B C D E F", draw="random", **settings)
    enrolments.request_bye(season, h.player("A"), 2, by=None)
    pair_all(season, publish=False)
    draft = season.rounds.get()
    seating.swap(draft, *(h.player(table[0]) for table in h.seated(draft)[:2]), by=None)
    edited = h.seated(draft)
    preview = pair_all(season, publish=False)
    assert seasons.rounds_published(season) == 0
    assert pair_all(season).rounds == [replace(one, is_published=True) for one in preview.rounds]
    assert h.seated(season.rounds.get(number=1)) == edited
    assert "A" not in "".join(h.pairs(season.rounds.get(number=2)))
    if settings["format"] == "round-robin":
        assert meetings(season) == everyone_once("A B C D E F")


def test_pairing_all_twice_adds_nothing():
    season = h.season("A B C D", format="round-robin")
    first, second = pair_all(season), pair_all(season)
    assert (second.rounds, second.warnings) == (first.rounds, ["Every round is already published."])


def test_a_smaller_division_finishes_first_and_earns_nothing_while_it_waits():
    divisions = {"Top": "A B", "Low": "C D E F"}
    season = h.grouped_season(divisions, grouping="divisions", format="round-robin", missed_round_points=1)
    last = pair_all(season).rounds[-1]
    assert meetings(season) == everyone_once("A B") + everyone_once("C D E F")
    assert (last.number, last.byes, {player.name for player in last.waiting}) == (3, [], {"A", "B"})
    assert set(h.points(season).values()) == {0}


def test_a_schedule_is_taken_back_from_its_end_and_paired_again_for_a_latecomer():
    season = h.season("A B C D", format="round-robin")
    pair_all(season)
    first, *later = season.rounds.all()
    h.play(first)
    with pytest.raises(Refusal, match="Only the latest round"):
        rounds.unpublish(later[0], by=None)
    for round in reversed(later):
        rounds.unpublish(round, by=None)
        rounds.discard(round, by=None)
    enrolments.enrol(season, [h.player("E")], by=None)
    pair_all(season)
    assert meetings(season) == everyone_once("A B C D E")


def test_a_swiss_that_becomes_a_round_robin_plays_only_the_games_that_are_left():
    season = h.season("A B C D", format="swiss")
    h.play(h.pair(season))
    with pytest.raises(Refusal, match="one round at a time"):
        pair_all(season)
    seasons.update(season, by=None, format="round-robin")
    pair_all(season)
    assert meetings(season) == everyone_once("A B C D")


def test_a_fixed_player_keeps_their_table_and_two_who_want_one_table_are_pointed_out():
    season = h.season("A B C D", format="round-robin")
    drafted(season)
    for name in "AB":
        enrolments.fix_table(season, h.player(name), 7, by=None)
    for round in pair_all(season).rounds:
        assert {h.player("A"), h.player("B")} & {player for side in round.tables[7] for player in side}
    assert sorted(len(rounds.misplaced(round)) for round in season.rounds.all()) == [0, 1, 1]


def test_only_an_organiser_pairs_all_or_fixes_a_table_and_only_in_an_open_season():
    season, scorekeeper = h.season("A B", format="round-robin"), h.login("S", Role.SCOREKEEPER)
    seasons.close(season, by=None)
    for by, error, cause in (scorekeeper, Forbidden, None), (None, Refusal, "is closed"):
        with pytest.raises(error, match=cause):
            schedules.pair_all(season, by=by, publish=False)
        with pytest.raises(error, match=cause):
            enrolments.fix_table(season, h.player("A"), 1, by=by)
