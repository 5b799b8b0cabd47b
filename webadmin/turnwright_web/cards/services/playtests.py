"""Playtests: bots play a draft and a published set on the same seeds, on a task queue of their own."""

import json
import logging
import time
from collections.abc import Mapping
from datetime import timedelta

from django.db import Error, close_old_connections
from django.utils import timezone
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from turnwright import lab
from turnwright.host import Json, Refusal, watch
from turnwright_web.common.locking import atomic_change, reload
from turnwright_web.common.permissions import Actor, require

from ..models import CardSet, Playtest

logger = logging.getLogger(__name__)

SEED = 1
MOST_MATCHES = 10_000
SECONDS_BETWEEN_REPORTS = 1
SILENT_FOR_TOO_LONG = timedelta(minutes=10)


class _Stopped(Exception):
    """The playtest was stopped or deleted while it ran."""


@atomic_change()
def start(
    card_set: CardSet,
    against: CardSet | None,
    *,
    by: Actor,
    matches: int,
    bot: str = "bot:greedy",
    seats: int | None = None,
    options: Mapping[str, object] | None = None,
) -> Playtest:
    """Each set plays `matches` matches. With nothing to play against, that is the stock cards."""
    require(by, "cards.change_cardset", "start a playtest")
    reload(card_set, f"{card_set} has been deleted.")
    if matches > MOST_MATCHES:
        raise Refusal(f"A playtest takes at most {MOST_MATCHES:,} matches.")
    label = against.name if against else "Stock cards"
    given, before, after = dict(options or {}), against.data if against else None, card_set.data
    plan = {
        "game": card_set.game,
        "matches": matches,
        "bots": [bot] * (seats or lab.smallest_table(card_set.game, given, before, after)),
        "options": given,
        "before": before,
        "after": after,
        "labels": [label, card_set.name],
    }
    _for_the_lab(plan)  # Refuses now what would only fail in the background.
    stored = json.dumps(plan)
    if running := card_set.playtests.filter(status=Playtest.Status.RUNNING).first():
        if running.plan == stored:
            return running
        raise Refusal(f"A playtest of {card_set} is still running. Let it finish, or stop it first.")
    playtest = card_set.playtests.create(against=label, digest=card_set.digest, matches=2 * matches, plan=stored)
    run.enqueue(playtest.pk)
    return playtest


def _for_the_lab(plan: Json) -> lab.Plan:
    return lab.make_plan(
        plan["game"],
        plan["matches"],
        plan["bots"],
        seed=SEED,
        options=plan["options"],
        cards=plan["before"],
        compare=plan["after"],
        labels=tuple(plan["labels"]),
    )


def stop(playtest: Playtest, *, by: Actor) -> None:
    require(by, "cards.change_cardset", "stop a playtest")
    Playtest.objects.filter(pk=playtest.pk, status=Playtest.Status.RUNNING).update(status=Playtest.Status.STOPPED)


@task(queue_name="playtests")
def run(playtest_id: int) -> None:
    running = Playtest.objects.filter(pk=playtest_id, status=Playtest.Status.RUNNING)
    playtest, reported = running.first(), 0.0
    if playtest is None:
        return

    def report(done: int, total: int) -> None:
        nonlocal reported
        watch.watcher.progress()
        if time.monotonic() - reported >= SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            if not running.update(played=done * playtest.matches // total, touched_at=timezone.now()):
                raise _Stopped

    def is_stopped() -> bool:
        """The watchdog's thread asks, because one match between search bots can take minutes."""
        try:
            return not running.exists()
        except Error:
            close_old_connections()
            return False

    try:
        with watch.watcher.plugin(f"playtest {playtest_id}", slow=True, until=is_stopped):
            findings = lab.simulate(_for_the_lab(json.loads(playtest.plan)), progress=report)
    except _Stopped:
        return
    except Error:
        raise  # It stays due, and the sweep tries again when the database is back.
    except Exception as error:
        if not isinstance(error, Refusal):
            logger.exception("Playtest %s failed.", playtest_id)
        fail(playtest_id, str(error) or type(error).__name__)
        return
    # A run that was cut short, as when the server is stopped, stays due and starts again with the same seeds.
    if not findings["stopped"]:
        running.update(status=Playtest.Status.FINISHED, played=playtest.matches, findings=json.dumps(findings))


def fail(playtest_id: int, why: str) -> None:
    running = Playtest.objects.filter(pk=playtest_id, status=Playtest.Status.RUNNING)
    running.update(status=Playtest.Status.FAILED, error=why)


def sweep() -> None:
    """Queues again each playtest whose task died with its worker."""
    tasks = DBTaskResult.objects.filter(task_path=run.module_path)
    queued, begun = ({task.args_kwargs["args"][0] for task in some} for some in (tasks.ready(), tasks.running()))
    for pk, touched_at in Playtest.objects.filter(status=Playtest.Status.RUNNING).values_list("pk", "touched_at"):
        recent = timezone.now() - touched_at < SILENT_FOR_TOO_LONG
        if pk not in queued and not (recent and pk in begun):
            run.enqueue(pk)
