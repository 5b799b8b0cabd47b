"""Whether an SQLite file holds a sound league. It works without Django's connection, so on a damaged file too."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from django.apps import apps
from django.db.models import Model

from turnwright_web import boot
from turnwright_web.common import outages

# These say that a file can't be reached or written, and nothing about what is in it.
_NOT_THE_FILES_FAULT = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
}
_ZEROES_THAT_NOBODY_TYPED = 256


class Damaged(Exception):
    """Its message says how, in a few words."""


def stored_models() -> list[type[Model]]:
    every = apps.get_models(include_auto_created=True)
    return [model for model in every if model._meta.managed and not model._meta.proxy]


def wal_of(path: Path) -> Path:
    """Where SQLite keeps a database's latest changes, until it moves them into the file itself."""
    return Path(f"{path}-wal")


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection to an existing file. A failure that shows damage to the file is raised as Damaged."""
    size, has_wal = path.stat().st_size, wal_of(path).exists()
    if not size:
        raise Damaged("the file is empty")
    # Closing a writer would fold the WAL into a file that may be damaged. A reader would leave a new WAL behind.
    address = f"file:{quote(os.fsencode(path), safe='')}?mode={'ro' if has_wal else 'rw'}"
    try:
        with closing(sqlite3.connect(address, uri=True, timeout=20, isolation_level=None)) as database:
            tables(database)
            if not has_wal and size % database.execute("PRAGMA page_size").fetchone()[0]:
                raise Damaged("the file is cut short")
            yield database
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if shows_damage(error):
            raise Damaged(str(error)) from error
        raise


def shows_damage(error: BaseException) -> bool:
    """Of an error from one of our own statements, which work on any sound league."""
    return outages.sqlite_code(error) not in _NOT_THE_FILES_FAULT


def tables(database: sqlite3.Connection) -> set[str]:
    return {name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def is_ours(database: sqlite3.Connection) -> bool:
    return "league_participant" in tables(database)


def migrations(database: sqlite3.Connection) -> set[tuple[str, str]]:
    return set(database.execute("SELECT app, name FROM django_migrations"))


def verify(path: Path) -> None:
    """Reads the whole file, and raises Damaged unless all is well."""
    with opened(path) as database:
        database.execute("BEGIN")  # One instant of a league that others are writing to.
        if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise Damaged("it fails SQLite's integrity check")
        if orphan := database.execute("PRAGMA foreign_key_check").fetchone():
            raise Damaged(f"rows that {orphan[0]} refers to are missing")
        for table in tables(database):
            if _has_zeroed_text(database, table):
                raise Damaged(f"some text in {table} has been wiped")
        # The models describe only today's tables. An older league's are checked once it has been migrated.
        if is_ours(database) and _is_todays(migrations(database)):
            _require_every_column(database)


def _is_todays(applied: set[tuple[str, str]]) -> bool:
    """Neither older nor newer. A plugin that has been removed may have left migrations of its own."""
    known = boot.known_migrations()
    installed = {app for app, _ in known}
    return {(app, name) for app, name in applied if app in installed} == known


def _columns(database: sqlite3.Connection, table: str) -> dict[str, str]:
    """Their types, by their names."""
    return dict(database.execute("SELECT name, lower(type) FROM pragma_table_info(?)", [table]))


def _has_zeroed_text(database: sqlite3.Connection, table: str) -> bool:
    """The last page of a long text has no structure, so the integrity check passes it even when it is all zeroes."""
    texts = [name for name, kind in _columns(database, table).items() if kind == "text"]
    tests = [f"instr(CAST({_quoted(name)} AS BLOB), zeroblob({_ZEROES_THAT_NOBODY_TYPED}))" for name in texts]
    return bool(tests and database.execute(f"SELECT 1 FROM {_quoted(table)} WHERE {' OR '.join(tests)}").fetchone())


def _require_every_column(database: sqlite3.Connection) -> None:
    for model in stored_models():
        table = model._meta.db_table
        if {field.column for field in model._meta.local_concrete_fields} - _columns(database, table).keys():
            raise Damaged(f"the table {table} is missing or incomplete")


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
