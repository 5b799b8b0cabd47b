"""Sets Django up on a ready database, creating or migrating it first if need be. Imports Django only when called."""

import atexit
import gc
import os
import pkgutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from turnwright import Refusal
from turnwright.home import data_folder, private_draft, writable_data_folder

SETTINGS = "turnwright_web.settings"
_MIGRATION_LOCK = 0x7475726E  # Any number that every host of one PostgreSQL database agrees on.


def start(*, migrate: bool = True) -> None:
    """Call before importing a model. Does nothing where Django is already set up."""
    from django.apps import apps

    if apps.ready:
        return
    writable_data_folder()
    set_up_django()
    prepare_database(migrate=migrate)


def set_up_django() -> None:
    """Touches no file, so it suits a command that must cope with a missing or damaged league."""
    import django
    from django.apps import apps
    from django.db import connections

    if apps.ready:
        return
    os.environ["DJANGO_SETTINGS_MODULE"] = SETTINGS
    try:
        with _making_lasting_objects():
            django.setup()
    except Exception as error:
        from turnwright_web.competition import registry

        if isinstance(error, Refusal) or not (added := registry.django_apps()):
            raise
        raise Refusal(
            f"The league can't start with the apps that plugins add ({', '.join(added)}): "
            f"{type(error).__name__}: {error}. Upgrade or uninstall the plugin."
        ) from error
    # Standings, imports and boards make many objects and few cycles, so the usual 700 wastes a third of their time.
    gc.set_threshold(100_000)
    atexit.register(connections.close_all)  # SQLite moves its log into the database file as the last one closes.


def prepare_database(*, migrate: bool = True) -> None:
    from django.db import Error

    try:
        _create_private_file()
        if migrate and _pending_migrations():
            _migrate()
    except (Error, sqlite3.Error, OSError) as error:
        raise database_refusal(error) from error


@contextmanager
def _making_lasting_objects() -> Iterator[None]:
    """Modules and classes last as long as the process, so the garbage collector need never look at them."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def database_refusal(error: Exception) -> Refusal:
    """A database's failure, with the way out."""
    from turnwright_web.common import outages

    return Refusal((outages.behind(error) or outages.describe(error)).for_organisers)


def sqlite_file() -> Path | None:
    from django.db import connection

    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def safety_copy_path(name: str) -> Path:
    folder = data_folder() / "backups"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder / f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}-{name}"


def back_up_before_migrating() -> None:
    """Copies the SQLite file itself, since the models no longer describe its tables."""
    path = sqlite_file()
    if path and _applied_migrations():
        with private_draft(safety_copy_path("before-migration.sqlite3")) as draft:
            copy_sqlite(path, draft)


def copy_sqlite(source: Path, target: Path) -> None:
    """A consistent copy in a single file, even while others write."""
    with closing(sqlite3.connect(source, timeout=20)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")


def _create_private_file() -> None:
    # SQLite would let everyone read it, and running matches keep their secrets there.
    path = sqlite_file()
    if path and not path.exists():
        path.touch(mode=0o600)


def known_migrations() -> set[tuple[str, str]]:
    """Read from file names, because importing every migration would slow every command."""
    from django.apps import apps

    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path) / "migrations")])
    }


def _applied_migrations() -> set[tuple[str, str]]:
    from django.db import connection

    with connection.cursor() as cursor:
        if "django_migrations" not in connection.introspection.table_names(cursor):
            return set()
        cursor.execute("SELECT app, name FROM django_migrations")
        return set(cursor.fetchall())


def refuse_newer_schema(applied: set[tuple[str, str]], what: str) -> None:
    from django.apps import apps

    ours = {app.label for app in apps.get_app_configs() if app.name.startswith("turnwright_web.")}
    if any(app in ours for app, _ in applied - known_migrations()):
        raise Refusal(f"{what} was written by a newer Turnwright. Upgrade this one, then try again.")


def _pending_migrations() -> bool:
    applied = _applied_migrations()
    refuse_newer_schema(applied, "The league's database")
    return not known_migrations() <= applied


def _migrate() -> None:
    from django.core.management import call_command
    from django.db import connection
    from filelock import FileLock

    with FileLock(data_folder() / "migration.lock"):
        try:
            if not sqlite_file():
                with connection.cursor() as cursor:
                    cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            if _pending_migrations():
                back_up_before_migrating()
                call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        finally:
            connection.close()
