"""A round's tables and their real online matches."""

import pytest

from tests.league import helpers as h
from turnwright import Refusal
from turnwright_web.league.services import enrolments, results, rounds, seasons, seating, tables
from turnwright_web.matches.models import Match
from turnwright_web.matches.services import playing, reading

pytestmark = pytest.mark.django_db


@pytest.fixture
def round():
    terms = seasons.Terms("warrior-owls", {"round-limit": "7"})
    return h.pair(h.season("A B", format="swiss", online=True, largest_table=3, games=[terms]))


def statuses():
    return list(Match.objects.order_by("pk").values_list("status", flat=True))


def test_publishing_starts_each_match_once_and_its_end_settles_the_table(round):
    rounds.publish(round, by=None)
    match = Match.objects.get()
    assert any("7" in text for _, text in reading.terms(match))
    playing.resign(match.pk, h.player("A"))
    assert h.points(round.season) == {"B": 3, "A": 0}
    assert not tables.unplayed()


def test_a_table_switches_between_online_and_in_person_until_it_has_a_result(round):
    table = round.tables.get()
    tables.set_online(table, False, by=None)
    tables.set_online(table, True, by=None)
    tables.set_online(table, True, by=None)
    assert statuses() == ["void", "running"]
    with pytest.raises(results.MatchRunning):
        h.record("A=1 B=0", round.season)
    results.record(h.entry("A=1 B=0", round.season), by=None, void_match=True)
    assert statuses() == ["void", "void"]
    with pytest.raises(Refusal, match="already has a result"):
        tables.set_online(table, True, by=None)


def test_reseating_deals_again_but_not_after_a_move(round):
    enrolments.enrol(round.season, [h.player("C")], by=None)
    seating.move(round, [h.player("C")], 1, by=None)
    assert statuses() == ["void", "running"]
    match = Match.objects.get(status="running")
    mover = h.player(reading.show(match.pk)["to_act"])
    playing.move(match.pk, mover, reading.show(match.pk, mover)["moves"][0])
    with pytest.raises(Refusal, match="has a result or a move"):
        seating.move(round, [h.player("C")], seating.ABSENT, by=None)


def test_a_game_without_a_plugin_cannot_be_published_online():
    season = h.season("A B", format="swiss", games=[seasons.Terms("Go")])
    draft = rounds.pair(season, by=None).round
    with pytest.raises(Refusal, match="Go has no working plugin"):
        rounds.publish(draft, by=None, online=True)
    assert seasons.rounds_published(season) == 0
