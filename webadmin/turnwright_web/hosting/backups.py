"""Backups. Each is an SQLite file of the whole league, whichever database it came from or goes to."""

import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.core.management.sql import emit_post_migrate_signal
from django.db import DataError, IntegrityError, OperationalError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from turnwright.home import data_folder, private_draft
from turnwright.host import Refusal
from turnwright_web import boot, environment
from turnwright_web.hosting.sweeper import no_server_running

# Sign-ins and queued tasks belong to the server that was running. The sweep queues again whatever is due.
_LEFT_BEHIND = {"sessions", "django_tasks_db", "hosting"}
_SIGNS_OF_USE = ("league.Player", "league.Season", "league.Result", "cards.CardSet", "matches.Match", "auth.User")


def back_up(path: Path) -> None:
    """Writes the league as it stood at one instant, however busy the server is."""
    live = boot.sqlite_file()
    try:
        if path.is_dir():
            raise Refusal(f"{path} is a folder. Name a file, such as {path / 'league.backup'}.")
        if live and path.exists() and path.samefile(live):
            raise Refusal(f"{path} is the league's own database. Give the backup another name.")
        if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or _is_sqlite(path))):
            raise Refusal(f"{path} exists and isn't a backup, so it was left alone. Give the backup another name.")
        with private_draft(path) as draft:
            if live:
                boot.copy_sqlite(live, draft)
            else:
                _copy_postgres(draft)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise Refusal(f"Can't write {path} ({cause}). Choose a folder that exists and has room.") from error


def restore(path: Path, may_replace: Callable[[], bool]) -> Path | None:
    """Replaces the league with a backup, wholly or not at all. Returns where the league that it replaced was saved."""
    with no_server_running(), tempfile.TemporaryDirectory(dir=data_folder()) as scratch:
        copy = _checked_copy(path, Path(scratch) / "backup")
        with _opened(copy) as alias:
            _require_every_table(alias, path)
            saved = None
            if any(apps.get_model(label)._base_manager.exists() for label in _SIGNS_OF_USE):
                if not may_replace():
                    raise Refusal("Nothing was restored. To replace this league with the backup, add --yes.")
                saved = boot.safety_copy_path("before-restore.sqlite3")
                back_up(saved)
            try:
                with transaction.atomic():
                    _replace_rows(source=alias, target="default")
                    emit_post_migrate_signal(verbosity=0, interactive=False, db="default")
            except (DataError, IntegrityError) as error:
                cause = str(error).splitlines()[0]
                raise Refusal(f"{path} holds a row that this database refuses ({cause}). Nothing changed.") from error
    return saved


def _is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def _checked_copy(path: Path, copy: Path) -> Path:
    """Works on a copy, because an older backup must be migrated and the original must stay as it is."""
    not_ours = Refusal(f"{path} isn't a Turnwright backup. Give a file that turnwright league backup wrote.")
    damaged = Refusal(f"{path} is damaged or cut short. Nothing changed. Copy it again, or use an earlier backup.")
    try:
        if not _is_sqlite(path):
            raise not_ours
        shutil.copyfile(path, copy)
        if Path(f"{path}-wal").exists():  # The latest changes to a database that was copied by hand.
            shutil.copyfile(f"{path}-wal", f"{copy}-wal")
        with closing(sqlite3.connect(copy)) as database:
            if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise damaged
            if copy.stat().st_size % database.execute("PRAGMA page_size").fetchone()[0]:
                raise damaged
            if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'league_participant'").fetchone():
                raise not_ours
            boot.refuse_newer_schema(set(database.execute("SELECT app, name FROM django_migrations")), str(path))
    except OSError as error:
        raise Refusal(f"Can't read {path} ({error.strerror}). Check its name and the free disk space.") from error
    except sqlite3.Error as error:
        raise damaged from error
    return copy


@contextmanager
def _opened(path: Path) -> Iterator[str]:
    """Makes an SQLite file another of Django's databases, with today's schema, and gives its alias."""
    alias = str(path)
    wanted = {"default": {**environment.database(None), "NAME": path}}
    connections.settings[alias] = connections.configure_settings(wanted)["default"]
    try:
        executor = MigrationExecutor(connections[alias])
        executor.migrate(executor.loader.graph.leaf_nodes())
        yield alias
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def _require_every_table(alias: str, path: Path) -> None:
    try:
        for model in _models():
            model._base_manager.using(alias).order_by().first()
    except OperationalError as error:
        raise Refusal(f"{path} is damaged ({error}). Nothing changed. Use an earlier backup.") from error


def _models() -> list[type[Model]]:
    every = apps.get_models(include_auto_created=True)
    return [model for model in every if model._meta.managed and not model._meta.proxy]


def _copy_postgres(path: Path) -> None:
    with _opened(path) as alias:
        with transaction.atomic(), transaction.atomic(using=alias), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            _replace_rows(source="default", target=alias)
        with connections[alias].cursor() as cursor:
            cursor.execute("PRAGMA journal_mode=DELETE")


def _replace_rows(source: str, target: str) -> None:
    database = connections[target]
    models = _models()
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
