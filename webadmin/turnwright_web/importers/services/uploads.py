"""Stores and corrects an upload, then imports it at once or in the background."""

from contextlib import suppress
from datetime import date, timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django_tasks import task
from django_tasks.exceptions import TaskResultDoesNotExist

from turnwright.host import Refusal
from turnwright_web.common.forms import EditConflict
from turnwright_web.common.locking import atomic_change, reload
from turnwright_web.league.models import Season
from turnwright_web.league.services import ratings

from ..models import Upload
from ..reading.plays import Choices
from . import planning, saving
from .planning import Request

KEPT_FOR = timedelta(days=1)
_QUICK_BYTES = 60_000


def store(name: str, data: bytes, user: User, season: Season | None, **given: Any) -> Upload:
    Upload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
    shown = "".join(filter(str.isprintable, name))[:255]
    corrections = without_blanks({"season": season and season.pk, **given})
    return Upload.objects.create(name=shown, data=data, user=user, corrections=corrections)


def without_blanks(corrections: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in corrections.items() if value not in (None, "", {}) and value is not False}


@atomic_change()
def correct(upload: Upload, corrections: dict[str, Any], version: str) -> bool:
    """Stores the corrections. Returns whether they are those that the preview of that `version` showed."""
    reload(upload, "That import has been cancelled.")
    is_stale, is_changed = version not in ("", upload.version), corrections != upload.corrections
    if is_stale and is_changed:
        message = "Someone else corrected this import meanwhile. The preview follows their corrections, not yours."
        raise EditConflict(message, upload.version)
    Upload.objects.filter(pk=upload.pk).update(corrections=corrections, failure="")
    return not (is_stale or is_changed)


def plan(upload: Upload) -> planning.Plan:
    return planning.plan(bytes(upload.data), _request(upload))


def _request(upload: Upload) -> Request:
    given = upload.corrections
    season = Season.objects.filter(pk=given["season"]).first() if given.get("season") else None
    if given.get("season") and season is None:
        raise Refusal("The season that you chose has been deleted. Choose another.")
    texts = ("game", "sheet", "encoding", "separator", "layout", "date_order", "decimal", "slash")
    choices = Choices(
        played=date.fromisoformat(given["played"]) if given.get("played") else None,
        lowest_wins={"lowest": True, "highest": False}.get(given.get("lowest_wins", "")),
        header_row=given.get("header_row"),
        columns=given.get("columns", {}),
        **{name: given.get(name, "") for name in texts},
    )
    switches = {name: given.get(name, False) for name in ("roster", "accept_changes", "move", "afresh")}
    matches, decisions = given.get("matches", {}), given.get("decisions", {})
    return Request(choices, season, matches, drop_stray_matches=True, decisions=decisions, **switches)


def confirm(upload: Upload) -> None:
    """Imports the upload, or queues a long one. A second call finds it already claimed, and does nothing."""
    if len(upload.data) <= _QUICK_BYTES:
        _run(upload)
        return
    with transaction.atomic():
        waiting = Upload.objects.filter(pk=upload.pk, task="", outcome="")
        if waiting.update(failure="", written=0, total=0):
            waiting.update(task=import_upload.enqueue(upload.pk).id)


def fail_if_interrupted(upload: Upload) -> None:
    """Marks the upload as failed if its task has ended without reporting, as when its worker is killed."""
    with suppress(TaskResultDoesNotExist, ImportError):  # An earlier release queued it under another module's name.
        if not upload.task or not import_upload.get_result(upload.task).is_finished:
            return
    failure = "The import was interrupted, and none of it counts. Try again."
    Upload.objects.filter(pk=upload.pk, task=upload.task, outcome="").update(task="", failure=failure)
    upload.refresh_from_db(fields=["task", "outcome"])


@task(queue_name="imports")
def import_upload(pk: int) -> None:
    if upload := Upload.objects.filter(pk=pk).first():
        _run(upload)
        ratings.catch_up()


def _run(upload: Upload) -> None:
    row = Upload.objects.filter(pk=upload.pk, outcome="")
    try:
        saved = saving.run(
            upload.name,
            bytes(upload.data),
            _request(upload),
            by=upload.user,
            progress=lambda written, total: row.update(written=written, total=total),
        )
    except Refusal as refusal:
        row.update(task="", failure=str(refusal))
    else:
        row.update(
            task="", data=b"", corrections=_without_names(upload.corrections), outcome=f"Imported {saved.counts}."
        )


def _without_names(corrections: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in corrections.items() if name != "matches"}
