"""Backups. Each is an SQLite file of the whole league, whichever database it came from or goes to."""

import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from django.apps import apps
from django.core.management.color import no_style
from django.core.management.sql import emit_post_migrate_signal
from django.db import DatabaseError, DataError, IntegrityError, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from django.utils import timezone

from turnwright.home import private_draft, writable_data_folder
from turnwright.host import Refusal
from turnwright_web import boot, environment
from turnwright_web.common import outages
from turnwright_web.hosting import integrity
from turnwright_web.hosting.server_lock import no_server_running

# Sign-ins, queued tasks and news belong to the server that was running. The sweep queues again whatever is due.
_LEFT_BEHIND = {"sessions", "django_tasks_database", "hosting", "news"}
_SIGNS_OF_USE = ("league.Player", "league.Season", "league.Result", "cards.CardSet", "matches.Match", "auth.User")


class Replaced(NamedTuple):
    """Where a restore kept what was there before, if anything was."""

    league: Path | None = None
    damaged_file: Path | None = None


def where() -> str:
    """The league's database, for messages."""
    return str(boot.sqlite_file() or f"the PostgreSQL database {connection.settings_dict['NAME']}")


def no_league() -> str:
    variable = "TURNWRIGHT_HOME" if boot.sqlite_file() else "TURNWRIGHT_DATABASE_URL"
    return f"There is no league in {where()}. If yours is elsewhere, set {variable} to its place."


def is_in_use() -> bool:
    """Whether there is anything to lose. Any command makes a blank league where it finds none, but this doesn't."""
    if (live := boot.sqlite_file()) and not live.exists():
        return False
    tables = connection.introspection.table_names()
    models = map(apps.get_model, _SIGNS_OF_USE)
    return any(model._meta.db_table in tables and model._base_manager.exists() for model in models)


def back_up(path: Path) -> None:
    """Writes the league as it stood at one instant, however busy the server is. A bad copy replaces nothing."""
    try:
        _require_league()
        _write(path)
    except integrity.Damaged as damage:
        raise Refusal(f"No backup was made. {outages.damaged(where(), str(damage)).for_organisers}") from damage
    except (DatabaseError, sqlite3.Error, OSError) as error:
        raise Refusal(f"No backup was made. {boot.database_refusal(error)}") from error


def _require_league() -> None:
    if (live := boot.sqlite_file()) and live.exists():
        with integrity.opened(live):  # Django would make a new database of an empty file.
            pass
    if not is_in_use():
        raise Refusal(f"No backup was made. {no_league()}")


def _write(path: Path) -> None:
    try:
        _require_replaceable(path)
        with private_draft(path.resolve()) as draft:
            if live := boot.sqlite_file():
                _copy_sqlite(live, draft)
            else:
                boot.prepare_database()  # Its rows are read through today's models.
                _copy_postgres(draft)
            integrity.verify(draft)
    except integrity.Damaged as damage:
        if live := boot.sqlite_file():
            integrity.verify(live)  # Only a league that is itself damaged should be restored.
        raise Refusal(
            f"No backup was made. The copy came out damaged ({damage}), so the disk under {path} may be failing."
        ) from damage
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        # Windows denies permission to replace a file that is open.
        also = ", and that no program has the file open" if isinstance(error, PermissionError) else ""
        raise Refusal(
            f"Can't write {path} ({cause}). Check that its folder exists, has room and can be written to{also}."
        ) from error


def _require_replaceable(path: Path) -> None:
    live = boot.sqlite_file()
    if path.is_dir():
        raise Refusal(f"{path} is a folder. Name a file, such as {path / 'league.backup'}.")
    if live and (path.resolve() in _files_of(live.resolve()) or (path.exists() and path.samefile(live))):
        raise Refusal(f"{path} is the league's own database. Give the backup another name.")
    if integrity.wal_of(path).exists():  # SQLite would take that file for the backup's latest changes.
        raise Refusal(f"{path} is a database in use, so it was left alone. Give the backup another name.")
    if path.exists() and not (path.is_file() and _was_a_backup(path)):
        raise Refusal(f"{path} exists and isn't a backup, so it was left alone. Give the backup another name.")


def _was_a_backup(path: Path) -> bool:
    if path.stat().st_size and not _is_sqlite(path):
        return False
    try:
        with integrity.opened(path) as database:
            return integrity.is_ours(database)
    except integrity.Damaged:
        return True


def _files_of(database: Path) -> list[Path]:
    return [Path(f"{database}{ending}") for ending in ("-wal", "-shm", "-journal", "")]


def _copy_sqlite(live: Path, copy: Path) -> None:
    try:
        boot.copy_sqlite(live, copy)
    except sqlite3.Error as error:
        if integrity.shows_damage(error):
            raise integrity.Damaged(str(error)) from error
        raise
    with integrity.opened(copy) as database:
        # A session's key would let whoever holds the backup act as its owner.
        database.executescript(f"{environment.SQLITE_DURABILITY}; PRAGMA secure_delete=ON; DELETE FROM django_session")


def restore(path: Path, may_replace: Callable[[], bool]) -> Replaced:
    """Replaces the league with a backup, wholly or not at all."""
    folder = writable_data_folder()
    with no_server_running(), tempfile.TemporaryDirectory(dir=folder) as scratch:
        copy = _checked_copy(path, Path(scratch) / "backup")
        live = boot.sqlite_file()
        if live and not _is_sound(live):
            if live.exists() and live.stat().st_size:
                _require_consent(may_replace)
            return Replaced(damaged_file=_replace_file(live, copy))
        boot.prepare_database()
        saved = None
        if is_in_use():
            _require_consent(may_replace)
            saved = _save_before_restoring()
        try:
            with _opened(copy) as alias, transaction.atomic():
                _replace_rows(source=alias, target="default")
                emit_post_migrate_signal(verbosity=0, interactive=False, db="default")
        except (DataError, IntegrityError) as error:
            cause = str(error).splitlines()[0]
            raise Refusal(f"{path} holds a row that this database refuses ({cause}). Nothing changed.") from error
    return Replaced(league=saved)


def _require_consent(may_replace: Callable[[], bool]) -> None:
    if not may_replace():
        raise Refusal("Nothing was restored. To replace this league with the backup, add --yes.")


def _save_before_restoring() -> Path:
    saved = boot.safety_copy_path("before-restore.sqlite3")
    try:
        back_up(saved)
    except Refusal as refusal:
        raise Refusal(f"Nothing was restored, since the present league must be saved first. {refusal}") from refusal
    return saved


def _is_sound(live: Path) -> bool:
    try:
        integrity.verify(live)
    except (FileNotFoundError, integrity.Damaged):
        return False
    return True


def _replace_file(live: Path, copy: Path) -> Path | None:
    """Puts a checked copy in the place of a database that is damaged or missing. Returns where what was there went."""
    with _opened(copy) as alias:
        left_behind = [model for model in integrity.stored_models() if model._meta.app_label in _LEFT_BEHIND]
        operations = connections[alias].ops
        operations.execute_sql_flush(operations.sql_flush(no_style(), [model._meta.db_table for model in left_behind]))
        emit_post_migrate_signal(verbosity=0, interactive=False, db=alias)
    copy.chmod(0o600)
    connection.close()  # Windows can't move a file that is open.
    aside = live.with_name(f"damaged-{timezone.now():%Y-%m-%d-%H%M%S-%f}.sqlite3")
    moves = [(old, new) for old, new in zip(_files_of(live), _files_of(aside), strict=True) if old.exists()]
    try:
        with ExitStack() as undo:
            for old, new in moves:
                old.rename(new)
                undo.callback(new.rename, old)
            copy.rename(live)
            undo.pop_all()
    except OSError as error:
        raise Refusal(
            f"Can't move {live} aside ({error.strerror}). Nothing changed. Close any program that has it open."
        ) from error
    return aside if aside.exists() else None


def _is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def _checked_copy(path: Path, copy: Path) -> Path:
    """A copy of the backup with today's schema. The original must stay as it is."""
    not_ours = Refusal(f"{path} isn't a Turnwright backup. Give a file that turnwright league backup wrote.")
    try:
        if not _is_sqlite(path):
            raise not_ours
    except OSError as error:
        raise Refusal(f"Can't read {path} ({error.strerror}). Check its name.") from error
    shutil.copyfile(path, copy)
    if integrity.wal_of(path).exists():  # The latest changes to a database that was copied by hand.
        shutil.copyfile(integrity.wal_of(path), integrity.wal_of(copy))
    try:
        with integrity.opened(copy) as database:
            if not integrity.is_ours(database):
                raise not_ours
            applied = integrity.migrations(database)
        boot.refuse_newer_schema(applied, str(path))
        integrity.verify(copy)
        if not applied >= boot.known_migrations():
            _migrate_copy(copy)
    except integrity.Damaged as damage:
        raise Refusal(
            f"{path} is damaged or cut short ({damage}). Nothing changed. Copy it again, or use an earlier backup."
        ) from damage
    return copy


def _migrate_copy(copy: Path) -> None:
    try:
        with _opened(copy) as alias:
            _migrate(alias)
    except DatabaseError as error:
        if integrity.shows_damage(error.__cause__ or error):
            raise integrity.Damaged(str(error)) from error
        raise
    integrity.verify(copy)


def _migrate(alias: str) -> None:
    executor = MigrationExecutor(connections[alias])
    executor.migrate(executor.loader.graph.leaf_nodes())


@contextmanager
def _opened(path: Path) -> Iterator[str]:
    """Makes an SQLite file another of Django's databases, and gives its alias."""
    alias = str(path)
    wanted = {"default": {**environment.database(None), "NAME": path}}
    # For this thread alone. An entry in the settings would be seen by those that serve other requests.
    connections[alias] = DatabaseWrapper(connections.configure_settings(wanted)["default"], alias)
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias]


def _copy_postgres(path: Path) -> None:
    with _opened(path) as alias:
        _migrate(alias)
        with transaction.atomic(), transaction.atomic(using=alias), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            _replace_rows(source="default", target=alias)
        with connections[alias].cursor() as cursor:
            cursor.execute("PRAGMA journal_mode=DELETE")


def _replace_rows(source: str, target: str) -> None:
    database = connections[target]
    models = integrity.stored_models()
    with database.cursor() as cursor:
        for statement in database.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            if model._meta.app_label not in _LEFT_BEHIND:
                _copy_table(model, source, target)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    database.check_constraints()
    apps.get_model("contenttypes.ContentType").objects.clear_cache()


def _copy_table(model: type[Model], source: str, target: str) -> None:
    """In plain SQL, because saving models would stamp them with new times and send their signals."""
    database = connections[target]
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    columns = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {database.ops.quote_name(model._meta.db_table)} ({columns}) VALUES ({blanks})"
    rows = model._base_manager.using(source).order_by("pk").values_list(*(f.attname for f in fields)).iterator(500)
    with database.cursor() as cursor:
        while chunk := list(islice(rows, 500)):
            prepared = [[f.get_db_prep_save(v, database) for f, v in zip(fields, row, strict=True)] for row in chunk]
            cursor.executemany(insert, prepared)
