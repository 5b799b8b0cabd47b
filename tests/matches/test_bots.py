"""How bots share a server, and when they stop."""

import pytest
from django_tasks_db.models import DBTaskResult

from tests.matches.helpers import start, stored, texts, work
from turnwright.referee.verify import verify_record
from turnwright_web.matches.services import bots, loading, playing, reading, saving

LONG = {"target": "99"}


def queued():
    tasks = DBTaskResult.objects.order_by("enqueued_at")
    return [(task.queue_name, str(*task.args_kwargs["args"])) for task in tasks]


def run_next():
    task = DBTaskResult.objects.earliest("enqueued_at")
    task.delete()
    task.task.call(*task.args_kwargs["args"])


def test_the_quick_queue_hands_a_search_bots_turn_over(ada):
    match = start("bot:greedy bot:search:5 Ada", by=ada, options=LONG)
    assert queued() == [("bots", match)]
    run_next()
    assert (stored(match).to_act, queued()) == (1, [("search", match)])


def test_matches_take_turns_at_the_bots_time(ada, monkeypatch):
    monkeypatch.setattr(bots, "SECONDS_BETWEEN_SAVES", 0)
    first, second = (start("bot:search:5 bot:search:5 Ada", by=ada, options=LONG) for _ in range(2))
    run_next()
    assert queued() == [("search", second), ("search", first)]


@pytest.mark.parametrize("local", [False, True])
def test_a_match_ends_when_its_last_person_leaves(ada, local):
    match = start("Ada bot:search:2000 bot:search:2000", by=ada, options=LONG)
    result = playing.resign(match, ada, local=local)["result"]
    assert (result["reason"], [seat["rank"] for seat in result["seats"]]) == ("every player left", [3, 1, 1])
    assert texts(reading.log(match))[-2:] == ["Ada resigns.", "Only bots are left, so the match ends."]
    assert queued() == []
    verify_record(reading.export(match))


def test_a_match_goes_on_while_one_person_is_left(ada, bo):
    match = start("Ada Bo bot:greedy bot:greedy", options=LONG)
    assert playing.resign(match, ada, local=True)["result"] is None
    assert [seat["rank"] for seat in playing.resign(match, bo, local=True)["result"]["seats"]] == [4, 3, 1, 1]


def test_a_match_that_a_released_server_left_to_its_bots_ends(ada):
    match = loading.get(start("Ada bot:search:2000 bot:search:2000", by=ada, options=LONG))
    referee = loading.referee(match)
    referee.resign(0)
    saving.save(match, referee)
    work()
    assert stored(match.pk).outcome["reason"] == "every player left"
