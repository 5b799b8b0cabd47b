"""Failures of the database or the disk, in words. They are no fault of a request or a command, and can be mended."""

import errno
import shutil
import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from django import db

from turnwright.home import data_folder

_POSTGRES_DISK_FULL = "53100"
_NEXT_TO_NO_ROOM = 2**20


class Outage(NamedTuple):
    for_visitors: str
    """The cause alone, with no path and nothing of the connection."""
    for_organisers: str
    """The cause in detail, and the way out."""


def behind(error: BaseException) -> Outage | None:
    """The outage that led to an exception, or None if the exception is a fault in the code."""
    # The earliest, because a failed write is often followed by a failed rollback, which says less.
    for link in reversed(list(_chain(error))):
        if isinstance(link, OSError) and link.errno in (errno.ENOSPC, errno.EDQUOT):
            written = link.filename2 or link.filename  # A copy names its source first.
            return _disk_full(f"that holds {written}" if written else "that was being written to")
        if _is_database_failure(link):
            return describe(link)
    return None


def describe(error: BaseException) -> Outage:
    """What an error from the database, or from opening it, means."""
    cause = " ".join(str(error).strip().splitlines()[:1])
    original = error.__cause__ or error  # Django wraps the driver's own.
    path = db.connection.settings_dict["NAME"]
    if db.connection.vendor != "sqlite":
        if sqlite_code(original) == sqlite3.SQLITE_FULL:  # A backup is an SQLite file.
            return _disk_full("that was being written to")
        if getattr(original, "sqlstate", None) == _POSTGRES_DISK_FULL:
            return _disk_full("that PostgreSQL uses")
        return Outage(
            "The league's database isn't answering. Try again shortly, and tell the organiser if it lasts.",
            f"Can't use PostgreSQL ({cause}). Check that it is running and TURNWRIGHT_DATABASE_URL is right.",
        )
    code = sqlite_code(original)
    # Where there is no room for its helper files, SQLite reports only that it couldn't open or write them.
    if code == sqlite3.SQLITE_FULL or (code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN) and _has_no_room()):
        return _disk_full(f"that holds {path}")
    if "locked" in cause:
        return Outage(
            "The league's database is busy. Try again shortly.",
            f"Another program is holding the database {path}. Let it finish, then try again.",
        )
    if _is_damage(original):
        return damaged(path, cause)
    return Outage(
        "The server can't use the league's database. Tell the organiser.",
        f"Can't use the database {path} ({cause}). Check its permissions, and run: turnwright league check",
    )


def damaged(path: object, how: str) -> Outage:
    return Outage(
        "The league's database is damaged. Tell the organiser, who can restore a backup.",
        f"The league in {path} is damaged ({how}). Stop the server and run: turnwright league restore FILE",
    )


def _is_damage(error: BaseException) -> bool:
    return sqlite_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _disk_full(which: str) -> Outage:
    return Outage(
        "The server's disk is full. Tell the organiser, and try again once they have made room.",
        f"The disk {which} is full. Free some space on it, then try again.",
    )


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _is_database_failure(error: BaseException) -> bool:
    """The other kinds of database error, such as a broken constraint, come of what was asked."""
    unusable = db.OperationalError | db.InterfaceError | sqlite3.OperationalError
    return isinstance(error, unusable) or _is_damage(error)


def sqlite_code(error: BaseException) -> int:
    """The primary result code, which is the low byte of the extended one."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _has_no_room() -> bool:
    return data_folder().is_dir() and shutil.disk_usage(data_folder()).free < _NEXT_TO_NO_ROOM
