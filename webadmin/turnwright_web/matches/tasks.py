"""The sweep: it queues whatever work the database says is due, including any that a killed worker dropped."""

import logging
from datetime import timedelta
from functools import cache
from typing import Any

from django.db import Error
from django.utils import timezone
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from turnwright_web.cards.services import playtests
from turnwright_web.league.services import ratings

from .models import Match, Receipt
from .services import bots, deadlines, mail, rulings

logger = logging.getLogger(__name__)

RECEIPTS_KEPT_FOR = timedelta(days=7)


def sweep() -> None:
    """Runs no plugin, so nothing can hold it up."""
    _once_a_day(timezone.now().toordinal())
    ready = DBTaskResult.objects.ready().values_list("task_path", "args_kwargs")
    queued = [(path, call["args"]) for path, call in ready]

    def enqueue(work: Any, *args: int) -> None:
        if (work.module_path, list(args)) not in queued:
            work.enqueue(*args)

    playable = Match.objects.filter(status=Match.Status.RUNNING, problem="")
    for match in playable.filter(bot_due=True).for_listing():
        enqueue(bots.task_for(match), match.pk)
    for pk in playable.filter(deadline_at__lte=timezone.now()).values_list("pk", flat=True):
        enqueue(deadlines.expire, pk)
    if mail.due().exists():
        enqueue(mail.send_due)
    playtests.sweep()
    ratings.catch_up(quick=True)
    if not ratings.is_current():
        enqueue(replay_ratings)


@task(queue_name="slow")
def replay_ratings() -> None:
    ratings.catch_up()


@cache
def _once_a_day(day: int) -> None:
    """And so also when the server starts, which is when its plugins can have changed."""
    Receipt.objects.filter(at__lt=timezone.now() - RECEIPTS_KEPT_FOR).delete()
    if Match.objects.filter(status=Match.Status.RUNNING).exists():
        recheck_matches.enqueue()


@task(queue_name="slow")
def recheck_matches() -> None:
    for pk in list(Match.objects.filter(status=Match.Status.RUNNING).values_list("pk", flat=True)):
        try:
            rulings.recheck(pk)
        except Error:
            raise
        except Exception:  # One damaged match must not keep the others from being checked.
            logger.exception("Match %s could not be checked.", pk)
