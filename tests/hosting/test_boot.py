"""The data folder and the database, on first use and when something is wrong with them."""

import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.processes import free_port
from turnwright import Refusal
from turnwright_web import environment

MANAGE = Path(__file__).parents[2] / "manage.py"


def python(cli, *arguments, **env):
    done = subprocess.run([sys.executable, *arguments], env={**cli.env, **env}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def test_first_commands_at_once_make_one_private_database_and_one_key(make_cli):
    cli = make_cli("home", database=None)
    code = "from turnwright_web import boot; boot.start(); from django.conf import settings; print(settings.SECRET_KEY)"
    with ThreadPoolExecutor(3) as pool:
        keys = set(pool.map(lambda _: python(cli, "-c", code), range(3)))
    assert keys == {(cli.home / "secret-key").read_text() + "\n"}
    modes = [stat.S_IMODE((cli.home / name).stat().st_mode) for name in ("", "secret-key", environment.SQLITE_FILE)]
    assert modes == [0o700, 0o600, 0o600]
    assert sql(cli.home / environment.SQLITE_FILE, "PRAGMA journal_mode") == [("wal",)]
    assert not (cli.home / "backups").exists()


def test_each_commit_is_flushed_to_the_disk_itself(make_cli):
    code = """from django.db import connection
for pragma in ("fullfsync", "synchronous"):
    print(*connection.cursor().execute(f"PRAGMA {pragma}").fetchone())"""
    assert make_cli("home", "sqlite").python(code).split() == ["1", "2"]  # ON and FULL


def test_setting_django_up_touches_no_file(make_cli):
    cli = make_cli("home", database=None)
    code = "import django; django.setup(); import turnwright_web.urls"
    python(cli, "-c", code, DJANGO_SETTINGS_MODULE="turnwright_web.settings")
    assert not cli.home.exists()


def test_the_models_and_their_migrations_agree(db):
    from django.core.management import call_command

    call_command("makemigrations", check=True, dry_run=True)


def test_behind_https_the_deployment_check_is_clean(make_cli):
    cli = make_cli("home", database=None, TURNWRIGHT_PUBLIC_URL="https://league.example.org/")
    assert "no issues (0 silenced)" in python(cli, MANAGE, "check", "--deploy", "--fail-level", "WARNING")


def test_an_older_database_is_backed_up_before_it_is_migrated_and_that_backup_restores(make_cli):
    cli = make_cli("home", "sqlite")
    cli("league", "record", "Ada=2", "Bo=1", "--new-player", "Ada", "--new-player", "Bo", "--game", "Go")
    sql(cli.home / environment.SQLITE_FILE, "DROP TABLE hosting_signinattempt")
    sql(cli.home / environment.SQLITE_FILE, "DROP TABLE hosting_mailfailure")
    sql(cli.home / environment.SQLITE_FILE, "DELETE FROM django_migrations WHERE app = 'hosting'")
    ratings = cli.json("league", "ratings")
    (copy,) = (cli.home / "backups").iterdir()
    assert sql(copy, "SELECT name FROM sqlite_master WHERE name = 'hosting_signinattempt'") == []
    assert sql(cli.home / environment.SQLITE_FILE, "SELECT * FROM hosting_signinattempt") == []
    elsewhere = make_cli("elsewhere")
    elsewhere("league", "restore", copy)
    assert elsewhere.json("league", "ratings") == ratings != {"ratings": []}


def test_a_newer_or_damaged_database_is_refused_and_left_alone(make_cli):
    cli = make_cli("home", "sqlite")
    path = cli.home / environment.SQLITE_FILE
    sql(path, "INSERT INTO django_migrations (app, name, applied) VALUES ('league', '9999_later', '2030-01-01')")
    assert "newer Turnwright" in cli.refused("matches")
    path.write_bytes(b"not a database" * 500)
    assert "league restore" in cli.refused("matches")
    assert path.read_bytes() == b"not a database" * 500


def test_an_unwritable_folder_or_an_absent_database_is_named(make_cli, tmp_path):
    (tmp_path / "file").touch()
    assert "Set TURNWRIGHT_HOME" in make_cli("file/home", database=None).refused("matches")
    url = f"postgresql://ada:sesame@127.0.0.1:{free_port()}/league"
    message = make_cli("home", database=None, TURNWRIGHT_DATABASE_URL=url).refused("league", "ratings")
    assert "Can't use PostgreSQL" in message
    assert "sesame" not in message


@pytest.mark.parametrize(
    "url", ["sesame", "mysql://a:sesame@x/y", "postgresql://a:sesame@x", "postgresql://a:se#same@x/y"]
)
def test_a_bad_database_url_is_refused_without_being_shown(url):
    with pytest.raises(Refusal, match="should look like") as refusal:
        environment.database(url)
    assert "same" not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("TURNWRIGHT_PUBLIC_URL", "league.example.org", environment.public_url),
        ("TURNWRIGHT_PUBLIC_URL", "https://example.org/league", environment.public_url),
        ("TURNWRIGHT_MAIL_URL", "smtp://mail.example.org:smtp", environment.mail),
        ("TURNWRIGHT_REQUESTS_PER_MINUTE", "0", lambda: environment.count("TURNWRIGHT_REQUESTS_PER_MINUTE", 5)),
    ],
)
def test_a_bad_setting_is_refused_by_name(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(Refusal, match=name):
        read()
