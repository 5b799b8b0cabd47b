"""Failures that other league tools have had in online play, each with its right answer."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django_tasks_db.models import DBTaskResult

from tests.league import helpers as league
from tests.matches.helpers import finish, start, stored, texts, wait, work
from tests.support.toy import Answer, Turn, toy_with
from turnwright.core import plugins
from turnwright.core.errors import Forbidden, Refusal, StaleMove, Unplayable
from turnwright.referee.verify import verify_record
from turnwright_web.common.models import Action
from turnwright_web.common.permissions import Role
from turnwright_web.league.services import seasons
from turnwright_web.matches import tasks
from turnwright_web.matches.models import Match
from turnwright_web.matches.services import bots, playing, reading, rulings


def everything_readable(match, viewer):
    found = [reading.show(match, viewer), reading.log(match, viewer), reading.matches(viewer)["matches"][0]]
    attempts = [lambda: reading.export(match), lambda: reading.versions(match), lambda: reading.frame(match, 0)]
    if viewer:
        attempts += [lambda: playing.move(match, viewer, "show 9"), lambda: playing.undo(match, viewer)]
    for attempt in attempts:
        with pytest.raises(Refusal) as refusal:
            attempt()
        found.append(str(refusal.value))
    return json.dumps(found).replace(stored(match).header["seed_hash"], "")


def test_leak_two_matches_that_differ_in_anothers_hand_read_alike(ada, bo):
    seen = {}
    for seed in range(9_000_000, 9_000_400):
        match = start(seed=seed)
        playing.move(match, ada, "peek")
        hands = [tuple(reading.show(match, player)["view"]["hand"]) for player in (ada, bo)]
        Match.objects.update(revision=0)
        read = [everything_readable(match, viewer) for viewer in (bo, None)]
        assert str(seed) not in "".join(read) and "holds" not in json.dumps(reading.log(match, bo))
        read = [text.replace(f'"{match}"', "").replace(f"atch {match}", "") for text in read]
        if hands[1] in seen and seen[hands[1]][0] != hands[0]:
            assert read == seen[hands[1]][1]
            assert f"Bo holds {list(hands[1])}." in texts(reading.log(match, ada))
            return
        seen[hands[1]] = hands[0], read
    pytest.fail("No two deals gave Bo the same hand.")


def test_secrets_come_out_when_a_match_finishes_but_not_when_it_is_voided(ada, bo):
    finished, voided = start(), start()
    for match in (finished, voided):
        playing.move(match, ada, "peek")
    finish(finished)
    rulings.void(voided, by=None, reason="Started by mistake")
    assert "holds" in texts(reading.log(finished))[0]
    assert texts(reading.log(voided)) == []


@pytest.mark.parametrize("keys", [(None, None), ("same", "same")])
def test_double_move_only_one_of_two_against_version_7_applies(transactional_db, ada, monkeypatch, keys):
    match = start(options={"target": "99"})
    playing.move(match, ada, "do" + " roll" * 7)
    both_have_read, waits = Barrier(2), iter([True, True])
    monkeypatch.setattr(bots, "reply_quickly", lambda referee: next(waits, False) and both_have_read.wait(30))

    def send(key):
        try:
            return playing.move(match, ada, "step", expect=7, key=key)["version"]
        except StaleMove:
            return "stale"
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(send, keys)) == ({8} if keys[0] else {8, "stale"})
    assert (stored(match).steps.count(), reading.show(match)["view"]["steps"]) == (9, 1)


class WithoutPeeking(Turn):
    def moves(self, match, seat):
        return [move for move in super().moves(match, seat) if move != "peek"]


@pytest.fixture
def upgraded(ada, install):
    """A season's match in which version 2 was a peek, which the installed plugin no longer allows."""
    league.season("Ada Bo", games=[seasons.Terms("toy")], move_deadline=timedelta(days=1))
    match = start(season="Winter")
    playing.move(match, ada, "do step peek step")
    install(toy_with(phases=[WithoutPeeking(), Answer()], rules_version=2))
    return match


def test_plugin_upgrade_the_match_says_so_and_can_be_rewound(upgraded, ada):
    with pytest.raises(Unplayable, match=r"Version 2 does not replay.*as far as version 1.*rewind, adjudicate or void"):
        playing.move(upgraded, ada, "roll")
    assert "Version 2" in reading.matches(ada)["matches"][0]["problem"]
    assert "Version 2" in reading.show(upgraded, tolerant=True)["problem"]
    with pytest.raises(Unplayable):
        rulings.rewind(upgraded, 2, by=None, reason="Peeking has gone")
    rulings.rewind(upgraded, 1, by=None, reason="Peeking has gone")
    state = reading.show(upgraded, ada)
    assert (state["version"], state["view"]["steps"], state["problem"]) == (4, 1, None)
    assert Action.objects.get(verb="rewind").reason == "Peeking has gone"
    finish(upgraded)
    verify_record(reading.export(upgraded))


def test_nobody_runs_out_of_time_in_a_match_that_cannot_be_played(upgraded, install):
    wait(days=2)
    work()
    assert stored(upgraded).status == "running" and stored(upgraded).problem
    install(toy_with())
    tasks._once_a_day.cache_clear()  # The server is restarted.
    work()
    assert (stored(upgraded).status, stored(upgraded).problem) == ("running", "")


def test_an_upgrade_that_keeps_every_move_legal_goes_unnoticed(ada, install):
    match = start()
    playing.move(match, ada, "do step roll")
    install(toy_with(phases=[WithoutPeeking(), Answer()], rules_version=2))
    assert playing.move(match, ada, "step")["view"]["steps"] == 2


def test_plugin_removed_a_match_can_be_adjudicated_or_voided_and_old_ones_still_open(ada, install):
    winter = league.season("Ada Bo")
    finished, decided, voided = (start(season="Winter") for _ in range(3))
    finish(finished)
    install()
    tasks._once_a_day.cache_clear()
    work()
    assert "no game 'toy'" in stored(decided).problem
    rulings.adjudicate(decided, [2, 1], scores=[1, 4], by=None, reason="Bo was well ahead")
    rulings.void(voided, by=None, reason="Hardly begun")
    assert league.points(winter) == {"Ada": 3, "Bo": 3}
    assert [reading.show(match)["status"] for match in (finished, decided, voided)] == ["finished", "finished", "void"]
    assert reading.show(finished)["result"]["reason"] == "target"
    assert texts(reading.log(decided)) == ["An organiser decides the result."]
    install(toy_with())
    verify_record(reading.export(decided))


@pytest.mark.parametrize(
    ("ruling", "message"),
    [
        ({"places": [1]}, "each of the 2 seats"),
        ({"places": [1, 3]}, "from 1 to 2"),
        ({"reason": " "}, "Give a reason"),
        ({"version": 5}, "Look at it again"),
    ],
)
def test_a_ruling_that_makes_no_sense_is_refused(ada, ruling, message):
    with pytest.raises(Refusal, match=message):
        rulings.adjudicate(start(), **{"places": [1, 2], "by": None, "reason": "Agreed", **ruling})


def test_only_an_organiser_rules_on_a_match(ada):
    match, scorekeeper = start(), league.login("Cy", Role.SCOREKEEPER)
    for rule in (rulings.void, rulings.restart_clock, lambda match, **why: rulings.rewind(match, 0, **why)):
        with pytest.raises(Forbidden):
            rule(match, by=scorekeeper, reason="I can")


def test_rewinding_past_a_resignation_gives_the_seat_back(ada, bo, cy):
    match = start("Ada Bo Cy")
    playing.resign(match, cy)
    rulings.rewind(match, 0, by=None, reason="A slip of the finger")
    assert len(stored(match).people) == 3


def test_broken_plugin_the_other_games_play_and_the_failure_is_named(ada, monkeypatch, tmp_path):
    (tmp_path / "raises_on_import.py").write_text("raise RuntimeError('no such table')")
    monkeypatch.syspath_prepend(tmp_path)
    plugins.installed().append(plugins.Plugin("wreck", "raises_on_import"))
    assert finish(start())["status"] == "finished"
    with pytest.raises(Refusal, match="wreck failed to load: RuntimeError: no such table"):
        start(game="wreck")


class BreaksForSeatOne(Turn):
    def play(self, match, seat, move):
        if seat == 1:
            raise KeyError(match.state.hands)
        super().play(match, seat, move)


def test_a_bot_that_crashes_loses_nobodys_move_and_is_not_retried_for_ever(ada, install):
    install(toy_with(phases=[BreaksForSeatOne(), Answer()]))
    match = start("Ada bot:random", by=ada)
    assert playing.move(match, ada, "end")["version"] == 1
    work()
    assert "A bot could not move. The plugin for Toy failed with KeyError" in reading.show(match, ada)["problem"]
    tasks.sweep()
    assert not DBTaskResult.objects.exists()


@pytest.mark.parametrize("last", ["roll", "peek"])
def test_fishing_undo_stops_at_a_roll_or_a_reveal(ada, last):
    match = start("Ada bot:random", by=ada)
    playing.move(match, ada, f"do step {last}")
    playing.move(match, ada, "step")
    assert playing.undo(match, ada)["view"]["steps"] == 1
    with pytest.raises(Refusal, match="stops at a roll, a draw or a reveal"):
        playing.undo(match, ada)


def test_the_sweep_queues_a_lost_turn_again_and_only_once(ada):
    match = start("bot:random Ada", by=ada, options={"target": "99"})
    DBTaskResult.objects.all().delete()
    tasks.sweep(), tasks.sweep()
    assert DBTaskResult.objects.count() == 1
    work()
    assert reading.show(match)["to_act"] == "Ada"
