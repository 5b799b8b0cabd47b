"""Time in which no server ran doesn't count against a player."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from tests.matches.helpers import stored, work
from tests.matches.test_seasons import online_match
from turnwright_web.league.services import players
from turnwright_web.matches.services import clocks, deadlines, playing

HOUR = timedelta(hours=1)


class World:
    def __init__(self):
        self.now = datetime.now(UTC)

    def serve_for(self, duration):
        """As if every heartbeat had been written."""
        self.now += duration
        clocks.Heartbeat.objects.update(at=self.now)
        work()

    def sleep_for(self, duration):
        self.now += duration


@pytest.fixture
def world(ada, monkeypatch):
    world = World()
    monkeypatch.setattr(timezone, "now", lambda: world.now)
    return world


@pytest.fixture
def match(world):
    return online_match(move_deadline=24 * HOUR, reminder_before=2 * HOUR).pk


def time_left(world, match):
    return stored(match).deadline_at - world.now


def test_a_turn_has_the_time_that_it_had_when_the_server_stopped(world, match):
    work()
    world.serve_for(20 * HOUR)
    world.sleep_for(50 * HOUR)
    work()
    assert time_left(world, match) == 4 * HOUR
    assert stored(match).remind_at == world.now + 2 * HOUR
    world.serve_for(3 * HOUR)
    world.sleep_for(9 * HOUR)
    work()
    assert time_left(world, match) == HOUR
    world.serve_for(HOUR)
    assert stored(match).outcome["reason"] == "forfeit"


def test_a_worker_that_wakes_before_the_sweep_applies_no_deadline(world, match):
    work()
    world.sleep_for(30 * HOUR)
    deadlines.expire.call(match)
    assert time_left(world, match) == 24 * HOUR


def test_a_deadline_that_passed_before_the_outage_still_applies(world, match):
    work()
    world.now += 25 * HOUR
    clocks.Heartbeat.objects.update(at=world.now)
    world.sleep_for(5 * HOUR)
    work()
    assert stored(match).outcome["reason"] == "forfeit"


def test_a_turn_that_began_during_the_outage_gets_its_full_time_and_no_more(world, match):
    work()
    world.sleep_for(30 * HOUR)
    playing.move(match, players.get(stored(match).names[0]), "end", local=True)
    world.sleep_for(40 * HOUR)
    work()
    assert time_left(world, match) == 24 * HOUR


def test_the_next_turn_inherits_no_pause(world, match):
    work()
    world.sleep_for(30 * HOUR)
    work()
    playing.move(match, players.get(stored(match).names[0]), "end")
    world.serve_for(24 * HOUR)
    assert stored(match).outcome["reason"] == "forfeit"


def test_a_league_that_has_no_heartbeat_yet_forfeits_nobody_on_its_first_start(world, match):
    world.sleep_for(100 * HOUR)
    work()
    assert time_left(world, match) == 24 * HOUR


def test_a_clock_that_is_set_back_takes_no_time_away(world, match):
    work()
    deadline = stored(match).deadline_at
    world.sleep_for(-HOUR)
    work()
    assert stored(match).deadline_at == deadline
