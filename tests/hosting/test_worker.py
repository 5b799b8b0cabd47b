"""The task worker, on rows that an earlier release queued."""

import pytest
from django_tasks_db.models import DBTaskResult

from tests.kernel.conftest import install  # noqa: F401
from tests.league.helpers import player
from tests.matches.helpers import start
from turnwright_web.hosting import sweeper, worker
from turnwright_web.matches.services import reading


@pytest.mark.parametrize("gone", ["bots.take_turns", "deadlines.expire", "mail.send_due", "tasks.no_such_task"])
def test_a_task_whose_path_has_gone_fails_once_and_the_sweep_queues_its_work_again(transactional_db, install, gone):  # noqa: F811
    match = start("bot:random Ada", by=player("Ada"), options={"target": "99"})
    DBTaskResult.objects.update(task_path=f"turnwright_web.matches.{gone}")
    sweeper.sweep()
    for _ in range(2):
        worker._run_one_task("bots", "test")
    assert list(
        DBTaskResult.objects.filter(queue_name="bots").order_by("enqueued_at").values_list("status", flat=True)
    ) == [
        "FAILED",
        "SUCCESSFUL",
    ]
    assert reading.show(match)["to_act"] == "Ada"
