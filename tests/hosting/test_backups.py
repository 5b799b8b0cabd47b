"""Backing a league up and restoring it, within one kind of database and between the two."""

import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.benchmarks.serving import Client, pairs_of_tokens
from tests.support.processes import Server, eventually
from turnwright_web.environment import SQLITE_FILE

A_LEAGUE = """
from turnwright_web import boot
boot.start()
from tests.league import helpers as league
from tests.matches import helpers as matches
from turnwright_web.cards import sets
from turnwright_web.league.roles import Role
from turnwright_web.league.services import ratings
season = league.season("Ada Bo Zoë Dee", format="swiss", tiebreaks=["buchholz"])
league.play(league.pair(season))
league.record("Ada=0.1 Zoë=7", game="Go")
league.login("Ada", Role.ORGANISER)
sets.publish(sets.draft("warrior-owls", "Spring", by=None), by=None)
matches.start("Ada Bo", game="warrior-owls", card_set="Spring")
ratings.catch_up()
"""
# Everything that people see, and then every stored row.
EVERYTHING = """
from turnwright_web import boot
boot.start()
import json
from django.apps import apps
from turnwright_web.league.services import players, ratings, seasons, standings
from turnwright_web.matches import reading
print([row.as_json() for row in standings.table(seasons.get("Winter"))])
print([(row.player.name, row.rating) for row in ratings.table()])
print(reading.show(1, players.get("Ada")))
for model in apps.get_models():
    for row in model._base_manager.order_by("pk").values():
        print(json.dumps(row, sort_keys=True, default=repr))
"""


def backed_up(cli, path):
    cli.python(A_LEAGUE)
    cli("league", "backup", path)
    return cli.python(EVERYTHING)


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("sqlite", "sqlite"),
        pytest.param("sqlite", "postgres", marks=pytest.mark.postgres),
        pytest.param("postgres", "sqlite", marks=pytest.mark.postgres),
    ],
)
def test_a_restored_league_is_the_same_and_plays_on(make_cli, tmp_path, source, target):
    path, new = tmp_path / "league.backup", make_cli("new", target)
    everything = backed_up(make_cli("old", source), path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    new("league", "restore", path)
    assert new.python(EVERYTHING) == everything
    shown = new.json("show", 1, "--as", new.json("show", 1)["to_act"])
    assert new.json("move", 1, shown["moves"][0])["version"] > shown["version"]
    assert new.json("new", "warrior-owls", "--seat", "Newcomer", "--seat", "Bo")["match"] == "2"


def test_restoring_over_a_league_asks_first_and_keeps_what_it_replaces(cli, tmp_path):
    path = tmp_path / "league.backup"
    before = backed_up(cli, path)
    cli("league", "record", "Ada=1", "Bo=9", "--game", "Go")
    after = cli.python(EVERYTHING)
    assert "add --yes" in cli.refused("league", "restore", path, input="")
    assert cli.python(EVERYTHING) == after != before
    cli("league", "restore", path, input="yes\n")
    assert cli.python(EVERYTHING) == before
    cli("league", "restore", *(cli.home / "backups").iterdir(), "--yes")
    assert cli.python(EVERYTHING) == after


def test_a_file_that_is_not_a_sound_backup_changes_nothing(make_cli, tmp_path):
    cli, path = make_cli("home", "sqlite"), tmp_path / "league.backup"
    everything, good = backed_up(cli, path), path.read_bytes()

    def edited(statement):
        path.write_bytes(good)
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(statement)
        return path.read_bytes()

    for content, cause in [
        (b"player,score\n", "isn't a Turnwright backup"),
        (good[: len(good) // 2], "damaged or cut short"),
        (good[:-1], "damaged or cut short"),
        (edited("INSERT INTO django_migrations (app, name, applied) VALUES ('league', '9999_x', '')"), "newer"),
        (edited("DROP TABLE matches_step"), "damaged"),
        (edited("DELETE FROM league_player"), "Nothing changed"),
    ]:
        path.write_bytes(content)
        assert cause in cli.refused("league", "restore", path, "--yes")
    assert "Can't read" in cli.refused("league", "restore", tmp_path / "missing")
    assert cli.python(EVERYTHING) == everything


def test_a_backup_overwrites_only_an_earlier_backup(make_cli, tmp_path):
    cli, notes = make_cli("home", "sqlite"), tmp_path / "notes.txt"
    notes.write_text("Bring biscuits")
    assert "left alone" in cli.refused("league", "backup", notes)
    assert "own database" in cli.refused("league", "backup", cli.home / SQLITE_FILE)
    assert "Can't write" in cli.refused("league", "backup", tmp_path / "no folder" / "file")
    assert notes.read_text() == "Bring biscuits"
    for _ in range(2):
        cli("league", "backup", tmp_path / "nightly")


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
