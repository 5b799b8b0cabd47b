"""A step of a replay costs the same anywhere in a match. Work is counted in entries read and entries replayed."""

from collections import Counter
from pathlib import Path

import pytest
from django.conf import settings
from django.core.cache import caches
from django.urls import reverse

from tests.matches.helpers import finish, start, stored
from tests.matches.helpers import work as run_tasks
from tests.support.toy import toy_with
from turnwright.core.records import standing_entries
from turnwright.referee import naming, position
from turnwright.referee.referee import Referee
from turnwright_web.matches import views
from turnwright_web.matches.services import loading, playing, reading, replays, rulings

APART = 5


@pytest.fixture(autouse=True)
def close_checkpoints(monkeypatch):
    monkeypatch.setattr(replays, "STEPS_BETWEEN_CHECKPOINTS", APART)
    monkeypatch.setattr(replays, "VERSIONS_WORTH_PREPARING", 100)
    caches["replays"].clear()


@pytest.fixture
def work(monkeypatch):
    """Calls a function, and returns how many entries it read and how many it replayed."""
    counts, entries, apply = Counter(), loading.entries, position.Position.apply

    def counted_entries(*args, **kwargs):
        found = entries(*args, **kwargs)
        counts["read"] += len(found)
        return found

    def counted_apply(*args):
        counts["replayed"] += 1
        return apply(*args)

    def work(function, *args):
        counts.clear()
        function(*args)
        return counts.copy()

    monkeypatch.setattr(loading, "entries", counted_entries)
    monkeypatch.setattr(position.Position, "apply", counted_apply)
    return work


@pytest.fixture
def long_match(ada):
    """About two hundred versions, with an undo and a rewind over several checkpoints."""
    match = start("Ada bot:random", seed=1, options={"target": "60"})
    playing.move(match, ada, "step", local=True)
    playing.undo(match, ada, local=True)
    playing.move(match, ada, "do" + " roll" * 40, local=True)
    rulings.rewind(match, 12, by=None, reason="Again")
    finish(match)
    assert stored(match).version > 150
    return match


def from_the_log(match, version):
    found = stored(match)
    told = [entry for entry in standing_entries(loading.entries(found)) if entry["version"] <= version]
    seen = Referee.rebuild(loading.header(found), found.seed, told).show(None, found.names, with_tabletop=True)
    events = naming.visible_events(told[-1:], None, found.names, over=True)
    return {"match": match, **reading.with_leavings(found, seen), "events": events}


def test_a_step_is_what_the_log_gives_in_either_direction(long_match):
    versions = reading.versions(long_match)
    versions = [*versions[:25], *versions[25:-1:13], versions[-1]]
    expected = [from_the_log(long_match, version) for version in versions]
    assert [reading.frame(long_match, version) for version in reversed(versions)] == expected[::-1]
    caches["replays"].clear()
    assert [reading.frame(long_match, version) for version in versions] == expected


def test_part_of_the_log_says_what_a_later_rewind_undid(long_match):
    whole = reading.events(stored(long_match))
    part = reading.events(stored(long_match), since=5, until=20)
    assert part == [event for event in whole if 5 < event["version"] <= 20]
    assert {event["undone"] for event in part} == {True, False}


def test_a_match_is_replayed_once_and_after_that_a_late_step_costs_what_an_early_one_does(client, long_match, work):
    def step(number):
        assert f"Step {number} of" in client.get(f"/matches/{long_match}/", {"step": number}).text

    assert work(client.get, f"/matches/{long_match}/")["replayed"] == 0
    last = len(reading.versions(long_match)) - 1
    assert work(step, last - 1)["replayed"] <= last
    del caches["replays"]  # Another process has only the files.
    costs = {number: work(step, number) for number in (*range(last - 1, last - 11, -1), *range(40, 30, -1))}
    assert max(cost["replayed"] for cost in costs.values()) < APART
    assert max(cost["read"] for cost in costs.values()) < 25


def test_a_long_match_is_prepared_when_it_ends_so_its_first_visitor_waits_no_longer(client, long_match, work):
    run_tasks()
    cost = work(client.get, f"/matches/{long_match}/?step={stored(long_match).version - 50}")
    assert 0 < cost["read"] < 25 and cost["replayed"] < APART


def test_playing_from_the_start_never_replays_the_whole_match(long_match, work):
    costs = [work(reading.frame, long_match, version) for version in reading.versions(long_match)[:40]]
    assert max(cost["replayed"] for cost in costs) <= APART + 1


def test_other_plugin_code_replays_the_log_again_and_then_has_checkpoints_of_its_own(long_match, work, install):
    versions = reading.versions(long_match)
    reading.frame(long_match, versions[-2])
    install(toy_with(rules_version=2))
    assert work(reading.frame, long_match, versions[-2])["replayed"] == len(versions) - 1
    assert work(reading.frame, long_match, versions[-2])["replayed"] < APART
    reading.show(long_match)
    assert work(reading.show, long_match)["replayed"] <= APART


def test_an_old_page_of_the_admins_log_reads_only_its_own_versions(admin_client, long_match, work, monkeypatch):
    monkeypatch.setattr(views, "VERSIONS_ON_A_PAGE", 10)
    address = reverse("admin:matches_match_change", args=[long_match]) + "?log=14"
    assert admin_client.get(address).context["events"]
    assert work(admin_client.get, address)["read"] <= 11


def test_a_damaged_cache_or_a_full_disk_only_slows_a_replay(long_match, monkeypatch):
    def full(*args):
        raise OSError(28, "No space left on device")

    version = reading.versions(long_match)[-2]
    expected = reading.frame(long_match, version)
    files = list(Path(settings.CACHES["replays"]["LOCATION"]).iterdir())
    assert len(files) > 20
    for file in files:
        file.write_bytes(file.read_bytes()[:20])
    monkeypatch.setattr(caches["replays"], "set", full)
    assert reading.frame(long_match, version) == expected
