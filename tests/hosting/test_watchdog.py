"""Plugins that loop or grow without end, with a watchdog in this process."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.urls import reverse

from tests.kernel.conftest import install  # noqa: F401
from tests.league import helpers as league
from tests.matches.helpers import start, stored, work
from tests.support import toy
from tests.support.processes import eventually
from turnwright.host import GameFault, Unplayable, watch
from turnwright_web.cards.models import Playtest
from turnwright_web.cards.services import playtests, sets
from turnwright_web.competition import tiebreaks
from turnwright_web.hosting import overruns, watchdog
from turnwright_web.matches.services import playing, reading


def loop(*_):
    while True:
        try:  # noqa: SIM105
            time.sleep(0.001)
        except Exception:
            pass


class Dog(watchdog.Watchdog):
    """It ticks only when told to, so that no test depends on the machine's speed."""

    def __init__(self, on_overrun):
        self.slots = [watchdog.Slot() for _ in range(4)]
        super().__init__(self.slots, 5, on_overrun)

    def stop(self, work, looping):
        """What `work` returns or raises, when time passes only while `looping` is set."""
        with ThreadPoolExecutor(1) as pool:
            future = pool.submit(closing_connection, work)
            while not future.done():
                if looping.wait(0.01):
                    self.tick()
            return future.result()


def closing_connection(work):
    try:
        return work()
    finally:
        connection.close()


@pytest.fixture
def dog(monkeypatch):
    monkeypatch.setattr(watch, "watcher", Dog(overruns.report))
    return watch.watcher


@pytest.fixture
def looping():
    """Set while a plugin is in `looping.forever`."""

    def forever(*_):
        event.set()
        try:
            loop()
        finally:
            event.clear()

    event = threading.Event()
    event.forever = forever
    return event


@pytest.fixture
def ada(transactional_db, install):  # noqa: F811
    return league.player("Ada")


def test_a_looping_view_halts_its_match_until_an_organiser_tries_again(ada, dog, looping, monkeypatch, client):
    match, other = start(), start()
    with monkeypatch.context() as broken:
        broken.setattr(toy.Turn, "prompt", looping.forever, raising=False)
        with pytest.raises(GameFault, match=f"match {match} ran for more than 5 s, so it was stopped"):
            dog.stop(lambda: reading.show(match, ada), looping)
        eventually(lambda: stored(match).halted)
        work()
        with pytest.raises(Unplayable, match="A plugin ran for more than 5 s"):
            reading.show(match, ada)
        client.force_login(league.login("Olive", "Organiser"))
        assert "1 match can&#x27;t go on" in client.get("/admin/").text
        assert "Try again" in client.get(f"/admin/matches/match/{match}/change/").text
    assert playing.move(other, ada, "end")["to_act"] == "Bo"
    answers = [
        client.post(f"/admin/matches/match/{match}/try-again/", {"reason": "Mended", "version": 0}) for _ in range(2)
    ]
    assert answers[0].status_code == 302 and "isn&#x27;t halted" in answers[1].text
    assert playing.move(match, ada, "end")["problem"] is None


def test_a_persons_move_is_kept_when_the_bots_reply_loops(ada, dog, looping, monkeypatch):
    match = start("Ada bot:greedy")
    monkeypatch.setattr("turnwright.bots.simple.rate_moves", looping.forever)
    assert dog.stop(lambda: playing.move(match, ada, "end"), looping)["version"] == 1
    eventually(lambda: stored(match).halted)
    work()
    assert (stored(match).version, stored(match).problem) == (1, "A plugin ran for more than 5 s, so it was stopped.")


def test_a_game_that_loops_while_dealing_starts_no_match(ada, dog, looping, monkeypatch):
    monkeypatch.setattr(toy.Turn, "moves", looping.forever)
    with pytest.raises(GameFault, match="game toy ran for more than 5 s"):
        dog.stop(start, looping)
    assert reading.matches() == {"matches": []}


def test_a_looping_tie_break_is_stopped_and_named(ada, dog, looping, monkeypatch, client):
    season = league.season("Ada Bo", tiebreaks=["buchholz"])
    monkeypatch.setattr(tiebreaks._Opposition, "__init__", looping.forever)
    page = dog.stop(lambda: client.get(reverse("public:season", args=[season.pk])), looping)
    assert "tie-break buchholz ran for more than 30 s" in page.text


@pytest.fixture
def playtest(ada, looping, monkeypatch):
    started = playtests.start(sets.draft("warrior-owls", "Spring", by=None), None, by=None, matches=1)
    monkeypatch.setattr("turnwright.lab.playing.play_out", looping.forever)
    return started


def test_a_playtest_that_loops_fails_and_is_not_queued_again(playtest, dog, looping):
    dog.stop(lambda: playtests.run.call(playtest.pk), looping)
    playtest.refresh_from_db()
    assert playtest.status == Playtest.Status.FAILED and "ran for more than 30 s" in playtest.error


def test_stopping_a_playtest_ends_it_in_the_middle_of_a_match(playtest, dog, looping):
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(closing_connection, lambda: playtests.run.call(playtest.pk))
        assert looping.wait(60)
        playtests.stop(playtest, by=None)
        dog.tick()
        running.result(timeout=60)
    assert Playtest.objects.get().status == Playtest.Status.STOPPED


def test_long_work_that_makes_progress_is_left_alone():
    dog = Dog(lambda *overrun: pytest.fail(str(overrun)))
    with dog.plugin("match 1"):
        for _ in range(100):
            dog.tick()
            dog.progress()
    assert not any(slot.step for slot in dog.slots)


def test_reloading_a_looping_match_takes_one_thread_only(dog, looping, monkeypatch):
    monkeypatch.setattr(watchdog, "BUSY_SECONDS", 0)

    def view(subject, work=lambda: "drawn"):
        with dog.plugin(subject):
            return work()

    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(view, "game a", looping.forever)
        assert looping.wait(60)
        with pytest.raises(GameFault, match="still busy"):
            view("game a")
        assert view("game b") == "drawn"
        while not first.done():
            dog.tick()
    assert view("game a") == "drawn"


def test_a_plugin_that_grows_is_stopped_before_its_time_is_up(dog, looping, monkeypatch):
    monkeypatch.setattr(watchdog, "MOST_MEGABYTES", 20)

    def grow():
        with dog.plugin("game a"):
            dog.tick()
            looping.forever(b"x" * 2**26)

    with pytest.raises(GameFault, match="took more than 20 MB"):
        dog.stop(grow, looping)
