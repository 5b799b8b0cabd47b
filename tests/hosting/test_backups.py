"""Backing a league up and restoring it, within one kind of database and between the two."""

import errno
import shutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.benchmarks.serving import Client, pairs_of_tokens
from tests.support.damage import files_in, with_zeroed_table
from tests.support.processes import Cli, Server, eventually
from turnwright import Refusal
from turnwright_web import boot
from turnwright_web.environment import SQLITE_FILE
from turnwright_web.hosting import backups

A_LEAGUE = """
from tests.league import helpers as league
from tests.matches import helpers as matches
from turnwright_web.common.permissions import Role
from turnwright_web.cards.services import sets
from turnwright_web.league.services import ratings
season = league.season("Ada Bo Zoë Dee", format="swiss", tiebreaks=["buchholz"])
league.play(league.pair(season))
league.record("Ada=0.1 Zoë=7", game="Go")
league.login("Ada", Role.ORGANISER)
sets.publish(sets.draft("warrior-owls", "Spring", by=None), by=None)
matches.start("Ada Bo", game="warrior-owls", card_set="Spring")
ratings.catch_up()
"""
PLAY_ON = """
from tests.league.helpers import player
from tests.matches import helpers as matches
from turnwright_web.matches.services import playing, reading
mover = player(reading.show(1)["to_act"])
playing.move(1, mover, reading.show(1, mover)["moves"][0])
assert matches.start("Newcomer Bo", game="warrior-owls") == "2"
"""
# Everything that people see, and then every stored row but unsent news, which a restore leaves behind.
EVERYTHING = """
import json
from django.apps import apps
from turnwright_web.league.services import players, ratings, seasons, standings
from turnwright_web.matches.services import reading
print([row.as_json() for row in standings.table(seasons.get("Winter"))])
print([(row.player.name, row.rating) for row in ratings.table()])
print(reading.show(1, players.get("Ada")))
for model in (model for model in apps.get_models() if model._meta.app_label != "news"):
    for row in model._base_manager.order_by("pk").values():
        print(json.dumps(row, sort_keys=True, default=repr))
"""
REFUSALS = """
from pathlib import Path
from turnwright import Refusal
from turnwright_web.hosting import backups
for path in {paths}:
    try:
        backups.{call}
    except Refusal as refusal:
        print(refusal)
"""


def refusals(cli, call, causes):
    """Tries every path in one process, which is much quicker than a command for each."""
    said = cli.python(REFUSALS.format(paths=list(map(str, causes)), call=call)).splitlines()
    for message, cause in zip(said, causes.values(), strict=True):
        assert cause in message


@pytest.fixture(scope="module")
def backup(migrated_sqlite, tmp_path_factory):
    """The backup of a league on SQLite, and everything that was in that league."""
    cli = Cli(tmp_path_factory.mktemp("original"))
    shutil.copy(migrated_sqlite, cli.home)
    everything = cli.python(A_LEAGUE + EVERYTHING)
    cli("league", "backup", cli.home / "league.backup")
    return cli.home / "league.backup", everything


@pytest.mark.parametrize("database", ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def test_a_restored_league_is_the_same_and_plays_on_and_replacing_it_asks_first(make_cli, backup, database):
    (path, everything), cli = backup, make_cli("new", database)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    cli("league", "restore", path)
    assert cli.python(EVERYTHING) == everything
    played_on = cli.python(PLAY_ON + EVERYTHING)
    assert played_on != everything

    assert "add --yes" in cli.refused("league", "restore", path, input="")
    cli("league", "restore", path, input="yes\n")
    assert cli.python(EVERYTHING) == everything
    # What was replaced has been kept, and from PostgreSQL too it goes into SQLite.
    elsewhere = make_cli("elsewhere", "sqlite")
    elsewhere("league", "restore", *(cli.home / "backups").iterdir())
    assert elsewhere.python(EVERYTHING) == played_on


def test_a_file_that_is_not_a_sound_backup_changes_nothing(make_cli, backup, tmp_path):
    (path, everything), cli = backup, make_cli("home", "sqlite")
    shutil.copy(path, cli.home / SQLITE_FILE)
    good = path.read_bytes()

    def file(name, content=good, statement=None):
        (tmp_path / name).write_bytes(content)
        if statement:
            with closing(sqlite3.connect(tmp_path / name)) as database, database:
                database.execute(statement)
        return tmp_path / name

    causes = {
        tmp_path / "missing": "Can't read",
        file("sheet", b"player,score\n"): "isn't a Turnwright backup",
        file("another program's", b"", "CREATE TABLE recipes (name)"): "isn't a Turnwright backup",
        file("half", good[: len(good) // 2]): "damaged or cut short",
        file("nearly all", good[:-1]): "damaged or cut short",
        file("later", good, "UPDATE django_migrations SET name = '9999_later' WHERE app = 'league'"): "newer",
        file("no log", good, "DROP TABLE matches_step"): "damaged",
        file("no players", good, "DELETE FROM league_player"): "Nothing changed",
    }
    refusals(cli, "restore(Path(path), lambda: True)", causes)
    assert cli.python(EVERYTHING) == everything


def test_a_backup_overwrites_only_an_earlier_backup(make_cli, backup, tmp_path):
    cli, notes, nightly = make_cli("home", "sqlite"), tmp_path / "notes.txt", tmp_path / "nightly"
    cli.python("from tests.league.helpers import player; player('Newcomer')")
    notes.write_text("Bring biscuits")
    with closing(sqlite3.connect(tmp_path / "recipes")) as database:
        database.execute("CREATE TABLE recipes (name)")
    (tmp_path / "open-wal").touch()
    causes = {
        notes: "left alone",
        tmp_path / "recipes": "left alone",
        tmp_path / "open": "a database in use",
        cli.home / f"{SQLITE_FILE}-journal": "own database",
        cli.home / SQLITE_FILE: "own database",
        tmp_path: "is a folder",
        tmp_path / "no folder" / "file": "Can't write",
    }
    refusals(cli, "back_up(Path(path))", causes)
    assert notes.read_text() == "Bring biscuits"
    shutil.copy(backup[0], nightly)
    cli("league", "backup", nightly)
    assert "Zoë".encode() not in nightly.read_bytes() and b"Newcomer" in nightly.read_bytes()


@pytest.mark.parametrize(
    ("league", "cause"),
    [
        ("missing", "There is no league"),
        ("blank", "There is no league"),
        ("zero bytes", "is damaged (the file is empty)"),
        ("zeroed page", "is damaged"),
    ],
)
def test_a_missing_blank_or_damaged_league_never_replaces_a_backup(make_cli, backup, tmp_path, league, cause):
    cli, good = make_cli("home", "sqlite" if league == "blank" else None), backup[0].read_bytes()
    if league.startswith("zero"):
        cli.home.mkdir()
        (cli.home / SQLITE_FILE).write_bytes(b"" if league == "zero bytes" else with_zeroed_table(backup[0]))
    (tmp_path / "nightly").write_bytes(good)
    before = files_in(tmp_path)
    message = cli.refused("league", "backup", tmp_path / "nightly")
    assert message.startswith("No backup was made.") and cause in message
    assert files_in(tmp_path).keys() == before.keys() and (tmp_path / "nightly").read_bytes() == good


@pytest.mark.postgres
def test_an_empty_postgres_database_is_refused_and_gets_no_tables(make_cli, postgres_url, tmp_path):
    cli = make_cli("home", None, TURNWRIGHT_DATABASE_URL=postgres_url)
    assert "set TURNWRIGHT_DATABASE_URL" in cli.refused("league", "backup", tmp_path / "nightly")
    assert "There is no league" in cli.run("league", "check").stdout
    assert files_in(tmp_path) == {}


def test_restoring_sets_a_damaged_database_aside_with_its_wal(make_cli, backup):
    (path, everything), cli = backup, make_cli("home", None)
    cli.home.mkdir()
    damaged = {SQLITE_FILE: with_zeroed_table(path), f"{SQLITE_FILE}-wal": b"The last moves" * 100}
    for name, content in damaged.items():
        (cli.home / name).write_bytes(content)
    assert "add --yes" in cli.refused("league", "restore", path)
    aside = Path(cli("league", "restore", path, "--yes").split("set aside as ")[1].strip())
    assert [aside.read_bytes(), Path(f"{aside}-wal").read_bytes()] == list(damaged.values())
    assert stat.S_IMODE((cli.home / SQLITE_FILE).stat().st_mode) == 0o600
    assert cli.python(EVERYTHING) == everything


@pytest.mark.parametrize("database", ["sqlite", None])
def test_the_task_that_made_a_daily_backup_is_not_restored_with_it(make_cli, backup, database):
    cli, original = make_cli("home", database), make_cli("original", None)
    original.home.mkdir()
    shutil.copy(backup[0], original.home / SQLITE_FILE)
    original.python(
        "from turnwright_web.hosting import tasks; tasks.queue_daily_backup(); tasks.make_daily_backup.call()"
    )
    [daily] = (original.home / "backups").iterdir()
    cli("league", "restore", daily)
    for path, expected in (daily, 1), (cli.home / SQLITE_FILE, 0):
        with closing(sqlite3.connect(path)) as file:
            assert file.execute("SELECT COUNT(*) FROM django_tasks_database_dbtaskresult").fetchone() == (expected,)


def test_a_damaged_database_that_cannot_be_moved_stays_whole(backup, home, monkeypatch, django_db_blocker):
    home.mkdir()
    (home / SQLITE_FILE).write_bytes(b"Not a database" * 500)
    (home / f"{SQLITE_FILE}-wal").write_bytes(b"The last moves")
    rename = Path.rename

    def rename_as_windows_does_an_open_file(old, new):
        if old.name == SQLITE_FILE:
            raise PermissionError(errno.EACCES, "The file is being used by another process")
        return rename(old, new)

    monkeypatch.setattr(boot, "sqlite_file", lambda: home / SQLITE_FILE)
    monkeypatch.setattr(Path, "rename", rename_as_windows_does_an_open_file)
    with django_db_blocker.unblock(), pytest.raises(Refusal, match="Close any program"):
        backups.restore(backup[0], lambda: True)
    assert (home / f"{SQLITE_FILE}-wal").read_bytes() == b"The last moves"
    assert not list(home.glob("damaged*"))


def test_a_refused_restore_makes_no_league_and_a_good_one_needs_none(make_cli, backup):
    (path, everything), cli = backup, make_cli("home", None)
    assert "Can't read" in cli.refused("league", "restore", "no such file")
    assert not (cli.home / SQLITE_FILE).exists()
    assert cli("league", "restore", path) == f"Restored the league from {path}.\n"
    assert cli.python(EVERYTHING) == everything


@pytest.mark.parametrize("database", ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def test_a_backup_taken_in_mid_play_holds_whole_moves_and_restoring_waits_for_the_server(make_cli, tmp_path, database):
    cli, path = make_cli("home", database), tmp_path / "league.backup"
    with ThreadPoolExecutor(2) as pool, Server(cli) as server:
        clients = [Client(server.port, tokens, "warrior-owls") for tokens in pairs_of_tokens(cli, 2)]
        runs = [pool.submit(client.play_until_cut_off) for client in clients]
        eventually(lambda: all(client.seconds for client in clients))
        cli("league", "backup", path)
        assert not any(run.done() for run in runs)
        assert "Stop turnwright serve" in cli.refused("league", "restore", path, "--yes")
    with closing(sqlite3.connect(path)) as backup:
        query = "SELECT m.version, MAX(s.version) FROM matches_match m JOIN matches_step s ON s.match_id = m.id"
        versions = backup.execute(f"{query} WHERE m.version >= 0 GROUP BY m.id").fetchall()
    assert versions
    assert all(of_match == of_log for of_match, of_log in versions)
