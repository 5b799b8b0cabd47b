"""The daily backup: when it is made, which are kept, and what a failure leaves."""

import os
import shutil
import time
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from tests.league import helpers as league
from tests.support.damage import with_zeroed_table
from turnwright_web.hosting import backup_history, checks, integrity, tasks

pytestmark = pytest.mark.django_db(transaction=True)


def sweep():
    """Queues what is due, twice as the sweep would, and runs it. Returns how many tasks there were."""
    tasks.queue_daily_backup()
    tasks.queue_daily_backup()
    queued = list(DBTaskResult.objects.ready().filter(queue_name="slow"))
    for row in queued:
        row.set_successful(row.task.call())
    return len(queued)


def daily_name(days_ago):
    return f"{timezone.now() - timedelta(days=days_ago):%Y-%m-%d-%H%M%S-%f}-daily.sqlite3"


def age(path, **duration):
    os.utime(path, (then := time.time() - timedelta(**duration).total_seconds(), then))


def test_a_league_in_use_is_backed_up_once_a_day():
    assert sweep() == 0
    league.player("Ada")
    assert (sweep(), sweep()) == (1, 0)
    [made] = backup_history.daily()
    assert b"Ada" in made.path.read_bytes()
    almost = made.path.rename(made.path.with_name(daily_name(0.99)))
    assert sweep() == 0
    almost.rename(made.path.with_name(daily_name(1)))
    assert (sweep(), len(backup_history.daily())) == (1, 2)


def test_pruning_keeps_enough_sound_backups_and_every_other_file(home, migrated_sqlite, settings, monkeypatch):
    settings.BACKUPS_KEPT = 3
    league.player("Ada")
    (folder := home / "backups").mkdir(parents=True)
    damaged, first, second, surplus, still_open, future = map(daily_name, [2, 3, 4, 5, 6, -400])
    others = ["2020-01-01-000000-000000-before-restore.sqlite3", "my-daily.sqlite3", f"{surplus}.keep", future]
    for name in (first, second, surplus, still_open, *others, ".turnwright-old.part", ".turnwright-new.part"):
        shutil.copy(migrated_sqlite, folder / name)
    (folder / damaged).write_bytes(with_zeroed_table(folder / first))
    age(folder / ".turnwright-old.part", days=2)
    unlink = Path.unlink

    def unlink_as_windows_does(path, **options):
        if path.name == still_open:
            raise PermissionError
        unlink(path, **options)

    monkeypatch.setattr(Path, "unlink", unlink_as_windows_does)
    before = {path.name for path in folder.iterdir()}
    assert sweep() == 1
    assert before - {path.name for path in folder.iterdir()} == {surplus, ".turnwright-old.part"}


def test_a_failure_is_shown_and_tried_again_only_after_an_hour(home):
    league.player("Ada")
    home.mkdir()
    (home / "backups").write_text("A file in the folder's place")
    assert (sweep(), sweep()) == (1, 0)
    [finding] = checks.findings()
    assert "The daily backup failed" in finding.text and "Can't make the folder" in finding.text
    (home / "backups").unlink()
    age(home / "backup-failure", hours=1)
    assert (sweep(), checks.findings(), len(backup_history.daily())) == (1, [], 1)


def test_a_copy_that_fails_its_check_is_not_kept_and_nothing_is_pruned(home, migrated_sqlite, settings, monkeypatch):
    settings.BACKUPS_KEPT = 1
    league.player("Ada")
    (home / "backups").mkdir(parents=True)
    earlier = {shutil.copy(migrated_sqlite, home / "backups" / daily_name(days)) for days in (2, 3)}
    verify = integrity.verify

    def verify_after_a_bad_write(path):
        if path.parent.name == "backups":
            path.write_bytes(with_zeroed_table(path))
        verify(path)

    monkeypatch.setattr(integrity, "verify", verify_after_a_bad_write)
    assert sweep() == 1
    assert set((home / "backups").iterdir()) == earlier
    assert "The copy came out damaged" in backup_history.failure().cause


def test_an_attempt_that_crashed_is_not_repeated_at_once():
    league.player("Ada")
    tasks.queue_daily_backup()
    DBTaskResult.objects.get().set_failed(MemoryError())
    assert sweep() == 0
    DBTaskResult.objects.update(enqueued_at=timezone.now() - timedelta(hours=1))
    assert sweep() == 1
