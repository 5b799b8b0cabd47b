"""What is wrong with a league's installation, and what to do: for `league check` and for the admin's home page.

They aren't Django's system checks, which also run before migrations and have no way to link to a page.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.db import Error, connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Q
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from turnwright.home import data_folder
from turnwright.host import Refusal, listing, plugins, plural
from turnwright_web import boot
from turnwright_web.common import outages, smtp
from turnwright_web.common.models import Action, MailFailure
from turnwright_web.league.services import mailing
from turnwright_web.matches.models import Match
from turnwright_web.matches.services import clocks, installation
from turnwright_web.news import chat
from turnwright_web.news.tasks import chat_failure

from . import backup_history, backups, integrity, location

LEAST_FREE_MEGABYTES = 100
LONGEST_WITHOUT_BACKUP = timedelta(days=7)
FAILED_TASKS_SHOWN_FOR = timedelta(hours=1)
LONGEST_WAIT_FOR_A_WORKER = timedelta(minutes=2)
MOST_NAMED = 5


class Finding(NamedTuple):
    """A problem with its way out, and perhaps the admin's page for it."""

    text: str
    page: str = ""
    """The name of its address, which is resolved only in the admin."""
    args: tuple[int, ...] = ()
    query: str = ""
    action: str = "Open"


@dataclass
class Report:
    problems: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Facts that need nothing done."""


def findings() -> list[Finding]:
    """Those that are quick enough for a page: they read no file through, and connect to nothing."""
    return [*_beside_the_database(), *_in_the_database()]


def examine() -> Report:
    """The quick findings and the slow ones. It changes nothing, and copes with a missing or damaged league."""
    report = Report()
    try:
        _examine_database(report)
    except integrity.Damaged as damage:
        report.problems.append(Finding(outages.damaged(backups.where(), str(damage)).for_organisers))
    except (Error, sqlite3.Error, OSError) as error:
        report.problems.append(Finding(str(boot.database_refusal(error))))
    except Refusal as refusal:
        report.problems.append(Finding(str(refusal)))
    report.problems += _beside_the_database()
    _examine_last_backup(report)
    _examine_mail_server(report)
    try:
        chat.check_addresses()
    except chat.NotPosted as failure:
        report.problems.append(_unusable_chat(str(failure)))
    if boot.sqlite_file() and has_wal_reset_bug(sqlite3.sqlite_version_info):
        report.notes.append(
            f"This Python's SQLite, {sqlite3.sqlite_version}, has a very rare fault that 3.51.3 mends. "
            "Every backup checks for damage, so nothing need be done."
        )
    report.problems = list(dict.fromkeys(report.problems))
    return report


def has_wal_reset_bug(version: tuple[int, int, int]) -> bool:
    """See https://sqlite.org/wal.html#walresetbug. The fix was also made in two older series."""
    return not (version >= (3, 51, 3) or (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45))


def _examine_database(report: Report) -> None:
    if live := boot.sqlite_file():
        if not live.exists():
            raise Refusal(backups.no_league())
        integrity.verify(live)
    applied = set(MigrationRecorder(connection).applied_migrations())
    if not applied:
        raise Refusal(backups.no_league())
    boot.refuse_newer_schema(applied, "The league's database")
    report.notes.append(f"The league is in {backups.where()}.")
    if not backups.is_in_use() and backup_history.latest():
        text = "The league is blank, but it has been backed up before. If it was lost: turnwright league restore FILE"
        report.problems.append(Finding(text))
    if applied >= boot.known_migrations():
        report.notes.append("It is being served." if _is_served() else "It isn't being served.")
        report.problems += _in_the_database()
    else:
        report.notes.append("Any other command will bring it up to date. Its matches, tasks and mail weren't checked.")


def _examine_last_backup(report: Report) -> None:
    latest = backup_history.latest()
    if latest is None:
        report.notes.append("There is no backup yet.")
        return
    is_there = os.access(latest.path, os.R_OK)
    report.notes.append(
        f"The last backup was made {_ago(latest.made_at)}: {latest.path}{'' if is_there else ' (out of reach now)'}"
    )
    if is_there and not backup_history.is_sound(latest.path):
        text = f"The last backup, {latest.path}, is damaged. Make another: turnwright league backup FILE"
        report.problems.append(Finding(text))


def _examine_mail_server(report: Report) -> None:
    if not settings.MAIL_CONFIGURED:
        report.notes.append("TURNWRIGHT_MAIL_URL isn't set here, so no mail server was tried.")
        return
    try:
        smtp.probe()
    except smtp.ServerUnusable as failure:
        report.problems.append(_unusable_mail_server(str(failure)))
    else:
        report.notes.append("The mail server answers.")


def _beside_the_database() -> Iterator[Finding]:
    if warning := location.warning():
        yield Finding(warning)
    with suppress(OSError):  # A folder that is missing or closed to us is the database's finding.
        if (free := shutil.disk_usage(data_folder()).free // 2**20) < LEAST_FREE_MEGABYTES:
            yield Finding(f"The disk that holds {data_folder()} has only {free} MB free. Free some space on it.")
    if broken := plugins.broken():
        named = listing(f"{plugin.name} ({plugin.error})" for plugin in broken)
        yield Finding(f"{plural(len(broken), 'plugin')} failed to load: {named}. Upgrade or uninstall each.", "games")
    if failure := backup_history.failure():
        yield Finding(f"The daily backup failed {_ago(failure.at)}. {failure.cause}", "backups")


def _in_the_database() -> Iterator[Finding]:
    yield from _stuck_matches()
    if _is_served():
        yield from _changed_plugins()
        yield from _stalled_queues()
    else:
        yield from _waiting_for_a_server()
    yield from _failed_tasks()
    yield from _mail_failures()
    if cause := chat_failure():
        yield _unusable_chat(cause)
    yield from _overdue_backup()


def _stuck_matches() -> Iterator[Finding]:
    stuck = Match.objects.unfinished().exclude(problem="")
    if first := stuck.order_by("pk").values("pk", "problem").first():
        yield Finding(
            f"{plural(stuck.count(), 'match', 'matches')} can't go on without you. Match {first['pk']}: "
            f"{first['problem']} Settle each on its page in the admin.",
            "matches_match_changelist",
            query="?state=stuck",
            action="Settle",
        )


def _is_served() -> bool:
    beat = clocks.last_heartbeat()
    return beat is not None and timezone.now() - beat <= clocks.LONGEST_SILENCE


def _changed_plugins() -> Iterator[Finding]:
    if changes := installation.changes_since_served():
        yield Finding(f"Since the server started, {listing(changes)}. Restart turnwright serve.", "games")


def _stalled_queues() -> Iterator[Finding]:
    waiting = DBTaskResult.objects.ready().filter(enqueued_at__lt=timezone.now() - LONGEST_WAIT_FOR_A_WORKER)
    # A worker with a long backlog is between two tasks now and then, and that isn't a stall.
    lately = DBTaskResult.objects.filter(finished_at__gt=timezone.now() - LONGEST_WAIT_FOR_A_WORKER)
    working = (DBTaskResult.objects.running() | lately).values("queue_name")
    stalled = waiting.exclude(queue_name__in=working).order_by("queue_name").values_list("queue_name", flat=True)
    if queues := list(stalled.distinct()):
        yield Finding(
            f"Background work is waiting, and no worker has taken it (queue: {listing(queues)}). "
            "The server's output may say why. Restart turnwright serve."
        )


def _waiting_for_a_server() -> Iterator[Finding]:
    needs_one = Q(deadline_at__isnull=False)
    if clocks.last_heartbeat():  # In a league that is never served, the playing commands move the bots.
        needs_one |= Q(bot_due=True)
    if count := Match.objects.filter(needs_one, status=Match.Status.RUNNING, problem="").count():
        yield Finding(
            f"Clocks or bots are waiting in {plural(count, 'match', 'matches')}, since no server is keeping time. "
            "Nobody loses time meanwhile. To carry on, run: turnwright serve"
        )


def _failed_tasks() -> Iterator[Finding]:
    failed = DBTaskResult.objects.failed().filter(finished_at__gt=timezone.now() - FAILED_TASKS_SHOWN_FOR)
    # One that was cut short by stopping the server is queued again, and nothing is wrong with it.
    failed = failed.exclude(exception_class_path__endswith=".InterruptedError")
    for path, error in failed.order_by("task_path").values_list("task_path", "exception_class_path").distinct():
        name = ".".join(path.split(".")[-2:])
        yield Finding(
            f"The background task {name} failed in the last hour, with {error.rpartition('.')[2]}. "
            "The server's output says why. If it goes on, restart the server.",
            "django_tasks_database_dbtaskresult_changelist",
            query="?status__exact=FAILED",
        )


def _mail_failures() -> Iterator[Finding]:
    if cause := mailing.server_failure():
        yield _unusable_mail_server(cause)
    given_up = mailing.given_up()
    yield from map(_message_given_up, given_up[:MOST_NAMED])
    if more := len(given_up[MOST_NAMED:]):
        text = f"Mail to {plural(more, 'more player')} was given up too. The log has each message."
        yield Finding(text, "league_action_changelist", query="?q=Gave+up+a+message")


def _unusable_mail_server(cause: str) -> Finding:
    return Finding(f"The mail server {cause}. Check that it is running and that TURNWRIGHT_MAIL_URL is right.")


def _unusable_chat(cause: str) -> Finding:
    return Finding(f"News isn't reaching the chat. {cause}. Check TURNWRIGHT_CHAT_URL.")


def _message_given_up(failure: MailFailure) -> Finding:
    assert failure.player is not None
    tries = f" after {failure.tries} tries" if failure.tries > 1 else ""
    return Finding(
        f"Mail to {failure.player} was given up{tries}, {_ago(failure.at)} ({failure.cause}). Tell them another way, "
        "and check their address. If everyone's mail is refused, check TURNWRIGHT_MAIL_FROM.",
        "league_player_change",
        (failure.player.pk,),
    )


def _overdue_backup() -> Iterator[Finding]:
    latest, long_ago = backup_history.latest(), timezone.now() - LONGEST_WITHOUT_BACKUP
    if latest and latest.made_at > long_ago:
        return
    unsaved = Action.objects.filter(at__gt=latest.made_at) if latest else Action.objects.all()
    if unsaved.filter(at__lt=long_ago).exists():
        last = f"The last was made {_ago(latest.made_at)}" if latest else "None has been made"
        text = f"Changes from over a week ago are in no backup. {last}. Run: turnwright league backup FILE"
        yield Finding(text, "backups")


def _ago(moment: datetime) -> str:
    said = str(naturaltime(moment)).replace("\xa0", " ")
    return "just now" if said == "now" else said
