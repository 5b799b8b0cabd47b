"""Stored ratings always equal a replay of the results."""

from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest

from tests.competition.seasons import replay
from tests.league import helpers as h
from turnwright_web.league.services import history, ratings, results

pytestmark = pytest.mark.django_db


def replayed(game):
    played = history.contests(history.confirmed())
    return replay(result for _, _, its_game, result in played if game in ("", its_game))


def test_ratings_replay_by_time_played_then_by_order_of_entry():
    h.record("B#1 C#2", played=date(2026, 1, 2))
    assert h.elo() == {"B": 1516, "C": 1484}
    h.record("A#1 B#2", played=date(2026, 1, 1))
    assert h.elo() == {"A": 1516, "B": 1500.74, "C": 1483.26}
    h.record("X#1 Y#2", played=date(2026, 1, 1))
    h.record("Y#1 Z#2", played=date(2026, 1, 1))
    assert h.elo()["Y"] == 1500.74


def test_each_game_has_its_own_ratings_beside_the_overall_ones():
    h.record("A#1 B#2", game="Go")
    h.record("B#1 A#2", game="Chess")
    assert h.elo("Go") == {"A": 1516, "B": 1484}
    assert h.elo("Chess") == {"B": 1516, "A": 1484}
    assert [round(point.elo, 2) for point in ratings.series(h.player("A"))] == [1516, 1498.53]


def test_a_rating_from_before_1970_keeps_its_time():
    result = h.record("A#1 B#2", played=date(1965, 3, 1))
    assert [point.at for point in ratings.series(h.player("A"))] == [result.played_at]


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_changes_leaves_the_ratings_of_a_full_replay(seed):
    random, standing = Random(seed), []

    def random_entry():
        typed = " ".join(f"{name}={random.randrange(3)}" for name in random.sample("ABCDEF", random.randint(2, 4)))
        played = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(microseconds=random.randrange(8))
        return h.entry(typed, played=played, game=random.choice(["Go", "Chess"]))

    for _ in range(30):
        choice = random.random() if standing else 0
        if choice < 0.6:
            standing.append(results.record(random_entry(), by=None))
        elif choice < 0.8:
            results.correct(random.choice(standing), random_entry(), by=None, reason="Wrong")
        else:
            results.void(standing.pop(random.randrange(len(standing))), by=None, reason="Wrong")
        for game in random.sample(["", "Go", "Chess"], random.randrange(3)):
            stored = {row.player.pk: (row.mu, row.sigma, row.elo, row.played) for row in ratings.table(game)}
            assert stored == replayed(game)


def test_a_page_leaves_a_long_replay_to_the_background(monkeypatch):
    monkeypatch.setattr(ratings, "QUICK_REPLAY", 2)
    for _ in range(3):
        h.record("A#1 B#2")
    assert ratings.table(wait=False) == []
    assert not ratings.is_current()
    assert ratings.table()[0].played == 3


@pytest.mark.parametrize("reads_too", [False, True])
def test_a_result_that_arrives_during_a_replay_is_not_lost(monkeypatch, reads_too):
    h.record("B#1 C#2", played=date(2026, 1, 2))
    store = ratings._store

    def interrupted(*computed):
        monkeypatch.undo()
        h.record("A#1 B#2", played=date(2026, 1, 1))
        if reads_too:
            ratings.catch_up()
        return store(*computed)

    monkeypatch.setattr(ratings, "_store", interrupted)
    ratings.catch_up()
    assert h.elo() == {"A": 1516, "B": 1500.74, "C": 1483.26}
