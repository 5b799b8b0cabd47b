"""The daily backup."""

import logging
from datetime import datetime, timedelta

from django.db import DatabaseError
from django.db.models import Q
from django.utils import timezone
from django_tasks import TaskResultStatus, task
from django_tasks_db.models import DBTaskResult

from turnwright.host import Refusal
from turnwright_web import boot

from . import backup_history, backups

logger = logging.getLogger(__name__)

BACK_UP_EVERY = timedelta(days=1)
TRY_AGAIN_AFTER = timedelta(hours=1)


def queue_daily_backup() -> None:
    """Queues a backup if one is due. Until then it only lists a folder, so it can be called often."""
    if not _is_due():
        return
    # The queue also remembers an attempt that crashed, and so left no note of its failure.
    attempts = DBTaskResult.objects.filter(task_path=make_daily_backup.module_path)
    lately = Q(enqueued_at__gt=timezone.now() - TRY_AGAIN_AFTER) & ~Q(status=TaskResultStatus.SUCCESSFUL)
    if not attempts.filter(lately | Q(status=TaskResultStatus.READY)).exists():
        make_daily_backup.enqueue()


@task(queue_name="slow")
def make_daily_backup() -> None:
    if not _is_due():
        return
    try:
        backups.back_up(boot.safety_copy_path(backup_history.DAILY_ENDING))
    except Refusal as refusal:
        _fail(str(refusal))
    except OSError as error:
        _fail(f"Can't make the folder {backup_history.folder()} ({error.strerror}).")
    else:
        backup_history.forget_failure()
        backup_history.prune()


def _fail(cause: str) -> None:
    logger.warning("The daily backup failed. %s", cause)
    backup_history.note_failure(cause)


def _is_due() -> bool:
    made, failure = backup_history.daily(), backup_history.failure()
    if made and _is_within(BACK_UP_EVERY, made[0].made_at):
        return False
    if failure and _is_within(TRY_AGAIN_AFTER, failure.at):
        return False
    try:
        return backups.is_in_use()
    except DatabaseError:
        return True  # The attempt will tell the organiser what is wrong.


def _is_within(period: timedelta, moment: datetime) -> bool:
    return abs(timezone.now() - moment) < period
