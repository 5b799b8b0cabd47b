"""Which backups there are, and whether the daily one failed. Files say so, since the database may be past asking."""

import os
import re
import sqlite3
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from turnwright.home import data_folder, private_draft

from . import integrity

DAILY_ENDING = "daily.sqlite3"
_DAILY_NAME = re.compile(rf"(\d{{4}}-\d\d-\d\d-\d{{6}}-\d{{6}})-{re.escape(DAILY_ENDING)}")
_LAST_MANUAL = "last-backup"
_FAILURE = "backup-failure"


class Backup(NamedTuple):
    made_at: datetime
    path: Path


class Failure(NamedTuple):
    at: datetime
    cause: str


def folder() -> Path:
    return data_folder() / "backups"


def daily() -> list[Backup]:
    """The newest first. One that a wrong clock dated in the future is left out, or it would stop all others."""
    found = []
    for path in _files():
        if (name := _DAILY_NAME.fullmatch(path.name)) and path.is_file():
            with suppress(ValueError):
                found.append(Backup(datetime.strptime(name[1], "%Y-%m-%d-%H%M%S-%f").replace(tzinfo=UTC), path))
    return sorted((backup for backup in found if backup.made_at <= timezone.now()), reverse=True)


def _files() -> list[Path]:
    try:
        return list(folder().iterdir())
    except OSError:
        return []


def latest() -> Backup | None:
    """Daily or manual. A manual one may since have been moved, or be on a drive that is unplugged."""
    known = daily()
    with suppress(OSError):
        note = data_folder() / _LAST_MANUAL
        known.append(Backup(_written_at(note), Path(os.fsdecode(note.read_bytes()))))
    return max(known, default=None)


def note_manual(path: Path) -> None:
    # The backup stands even if the data folder's disk has no room for this.
    with suppress(OSError), private_draft(data_folder() / _LAST_MANUAL) as draft:
        draft.write_bytes(os.fsencode(path.resolve()))


def failure() -> Failure | None:
    """Of the last attempt at a daily backup."""
    note = data_folder() / _FAILURE
    try:
        # A full disk has room for the note's name, but not for its text.
        return Failure(_written_at(note), note.read_text("utf-8", "replace") or "The disk is probably full.")
    except OSError:
        return None


def note_failure(cause: str) -> None:
    note = data_folder() / _FAILURE
    note.touch()
    with suppress(OSError):
        note.write_text(cause, "utf-8", "replace")


def forget_failure() -> None:
    """Once a backup or a restore has worked. If the daily one still fails, its next attempt says so."""
    with suppress(OSError):
        (data_folder() / _FAILURE).unlink()


def prune() -> None:
    """Deletes the daily backups that are older than enough sound ones, and drafts that a stopped server left."""
    backups, sound = daily(), 0
    for backup in backups if len(backups) > settings.BACKUPS_KEPT else ():
        if sound >= settings.BACKUPS_KEPT:
            _delete(backup.path)
        elif is_sound(backup.path):
            sound += 1
    for draft in folder().glob(".turnwright-*.part*"):
        with suppress(OSError):
            if timezone.now() - _written_at(draft) > timedelta(days=1):
                draft.unlink()


def is_sound(path: Path) -> bool:
    try:
        integrity.verify(path)
        with integrity.opened(path) as database:
            return integrity.is_ours(database)
    except (integrity.Damaged, sqlite3.Error, OSError):
        return False


def _delete(path: Path) -> None:
    with suppress(OSError):  # Windows refuses while the file is open, so it goes next time.
        path.unlink()


def _written_at(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC)
