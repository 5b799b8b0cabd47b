"""Backing a league up and restoring it, within one kind of database and between the two."""

import shutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.benchmarks.serving import Client, pairs_of_tokens
from tests.support.processes import Cli, Server, eventually
from turnwright_web.environment import SQLITE_FILE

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
# Everything that people see, and then every stored row.
EVERYTHING = """
import json
from django.apps import apps
from turnwright_web.league.services import players, ratings, seasons, standings
from turnwright_web.matches.services import reading
print([row.as_json() for row in standings.table(seasons.get("Winter"))])
print([(row.player.name, row.rating) for row in ratings.table()])
print(reading.show(1, players.get("Ada")))
for model in apps.get_models():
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
    notes.write_text("Bring biscuits")
    causes = {
        notes: "left alone",
        cli.home / SQLITE_FILE: "own database",
        tmp_path: "is a folder",
        tmp_path / "no folder" / "file": "Can't write",
    }
    refusals(cli, "back_up(Path(path))", causes)
    assert notes.read_text() == "Bring biscuits"
    shutil.copy(backup[0], nightly)
    cli("league", "backup", nightly)
    assert "Zoë".encode() not in nightly.read_bytes()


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
