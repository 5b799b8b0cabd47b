"""An upload's life: stored, corrected, and then imported at once or in the background."""

from datetime import date, timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django_tasks import task
from django_tasks.exceptions import TaskResultDoesNotExist

from turnwright.host import Refusal
from turnwright_web.league.models import Season
from turnwright_web.league.services import ratings

from ..models import Upload
from ..reading.plays import Choices
from . import saving
from .planning import Request

KEPT_FOR = timedelta(days=1)
_QUICK_BYTES = 60_000


def store(name: str, data: bytes, user: User, **corrections: Any) -> Upload:
    Upload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
    shown = "".join(filter(str.isprintable, name))[:255]
    return Upload.objects.create(name=shown, data=data, user=user, corrections=corrections)


def request_of(upload: Upload) -> Request:
    given = upload.corrections
    season = Season.objects.filter(pk=given["season"]).first() if given.get("season") else None
    if given.get("season") and season is None:
        raise Refusal("The season that you chose has been deleted. Choose another.")
    texts = ("game", "sheet", "encoding", "separator", "layout", "date_order", "decimal")
    choices = Choices(
        played=date.fromisoformat(given["played"]) if given.get("played") else None,
        lowest_wins={"lowest": True, "highest": False}.get(given.get("lowest_wins", "")),
        header_row=given.get("header_row"),
        columns=given.get("columns", {}),
        **{name: given.get(name, "") for name in texts},
    )
    return Request(choices, season, given.get("matches", {}), given.get("roster", False), drop_stray_matches=True)


def confirm(upload: Upload) -> None:
    """A second click finds the upload already claimed, and does nothing."""
    if len(upload.data) <= _QUICK_BYTES:
        _carry_out(upload)
        return
    with transaction.atomic():
        waiting = Upload.objects.filter(pk=upload.pk, task="", outcome="")
        if waiting.update(failure="", written=0, total=0):
            waiting.update(task=import_upload.enqueue(upload.pk).id)


def notice_if_stopped(upload: Upload) -> None:
    """A task whose worker was killed never reports, so ask the queue what became of it."""
    try:
        running = not import_upload.get_result(upload.task).is_finished
    except TaskResultDoesNotExist:
        running = False
    if not running:
        failure = "The import was interrupted, and none of it counts. Try again."
        Upload.objects.filter(pk=upload.pk, task=upload.task, outcome="").update(task="", failure=failure)


@task(queue_name="slow")
def import_upload(pk: int) -> None:
    if upload := Upload.objects.filter(pk=pk).first():
        _carry_out(upload)
        ratings.catch_up()


def _carry_out(upload: Upload) -> None:
    row = Upload.objects.filter(pk=upload.pk, outcome="")
    try:
        outcome = saving.run(
            upload.name,
            bytes(upload.data),
            request_of(upload),
            by=upload.user,
            progress=lambda written, total: row.update(written=written, total=total),
        )
    except Refusal as refusal:
        row.update(task="", failure=str(refusal))
    else:
        row.update(task="", data=b"", outcome=f"Imported {outcome.counts}.")
