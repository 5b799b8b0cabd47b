import json
import os
import re

import pytest

from tests.support.plugins import add_plugin

OWLS = ("new", "warrior-owls", "--seat", "Ada", "--seat", "Bo")


@pytest.fixture
def noughts(cli):
    return add_plugin(cli, "tic-tac-toe").json("new", "tic-tac-toe", "--seat", "Ada", "--seat", "Bo")["match"]


def test_a_match_is_played_undone_finished_exported_verified_and_replayed(cli, noughts, tmp_path):
    assert cli.json("matches")["matches"][0]["to_act"] == "Ada"
    assert cli.json("show", noughts)["moves"] == []
    assert len(cli.json("show", noughts, "--as", " ADA ")["moves"]) == 9
    assert "isn't finished" in cli.refused("export", noughts, "--output", tmp_path / "early.json")
    cli("move", noughts, "c3")
    assert cli.json("undo", noughts)["to_act"] == "Ada"
    out = cli("play", noughts, input="A1\nb1\n a2 \nb2\na3\n")
    assert "Ada wins" in out
    assert "\x1b" not in out
    assert cli.json("log", noughts)["events"][-1]["text"] == "Ada: a3."

    file = tmp_path / "match.json"
    cli("export", noughts, "--output", file)
    assert cli.json("verify", file)["moves"] == 6
    assert "row 3: X . ." in cli("replay", file)
    without_plugin = cli.run("replay", file, env={"PYTHONPATH": ""})
    assert "Ada wins" in without_plugin.stdout
    assert "without boards" in without_plugin.stderr

    file.write_text(file.read_text().replace('"move": "b1"', '"move": "c1"'))
    assert "Version 4 (the move 'c1') was altered" in cli.refused("verify", file)


def test_bad_moves_name_their_cause_and_change_nothing(cli, noughts):
    before = cli.json("move", noughts, "b2")
    for words, cause in [
        (["b2"], "Nearest"),
        (["a1", "--as", "Ada"], "Bo must act"),
        (["a1", "--as", "Nobody"], "Nobody"),
        (["a1", "--expect", 0], "version"),
    ]:
        assert cause in cli.refused("move", noughts, *words)
    assert cli.json("show", noughts)["version"] == before["version"]


def test_bad_starts_name_their_cause_and_leave_no_match_or_player(cli):
    for words, cause in [
        (["new", "warrior-owl"], "Did you mean warrior-owls"),
        ([*OWLS[:4]], "2 to 8 players, not 1"),
        ([*OWLS, "--option", "speed=2"], "option 'speed'"),
        ([*OWLS, "--option", "speed"], "KEY=VALUE"),
        ([*OWLS, "--seat", "bot:clever"], "no bot 'clever'"),
        ([*OWLS, "--seat", "ada"], "Ada"),
        ([*OWLS, "--house-rule", "anything-goes"], "no house rule"),
        ([*OWLS, "--cards", "missing.toml"], "Can't read missing.toml"),
        (["show", "9" * 30], "match"),
    ]:
        assert cause.lower() in cli.refused(*words).lower()
    assert cli.json("matches") == {"matches": []}
    assert "Created the player Ada" in cli(*OWLS)


def test_an_unusable_data_folder_is_named(make_cli, tmp_path):
    (tmp_path / "file").touch()
    cli = make_cli("file/home", database=None)
    assert "TURNWRIGHT_HOME" in cli.refused(*OWLS)


def test_names_stay_text(cli):
    name = "[bold]Łukasz <seat 1>"
    assert name in cli("new", "warrior-owls", "--seat", name, "--seat", "bot:random")
    assert name in cli("matches", env={"COLUMNS": "200", "PYTHONIOENCODING": "cp1252"})


def test_resigning_through_the_prompt_asks_first(cli):
    assert "is saved" in cli("play", "warrior-owls", "--as", "Ada", input="resign\nno\n")
    assert "bot:greedy wins" in cli("play", "1", input="resign\nyes\n")


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("raise RuntimeError('no owls today')", "RuntimeError: no owls today"),
        ("raise SystemExit(3)", "SystemExit"),
        ("TURNWRIGHT_API = 99", "targets kernel API 99"),
        ("import turnwright\nTURNWRIGHT_API = 1\n@turnwright.hook\ndef games():\n    return 7", "must return a list"),
    ],
    ids=["raises", "exits", "other API", "wrong answer"],
)
def test_a_broken_plugin_is_listed_and_everything_else_works(cli, source, error):
    listed = add_plugin(cli, "cracked", source).json("games")
    assert [plugin["name"] for plugin in listed["broken"]] == ["cracked"]
    assert error in listed["broken"][0]["error"]
    assert len(listed["games"]) == 5
    assert error in cli.refused("rules", "cracked")
    assert cli.json(*OWLS)["to_act"]


def test_what_a_plugin_prints_as_it_loads_does_not_spoil_the_json(cli):
    assert (
        json.loads(add_plugin(cli, "chatty", "print('hello')\nTURNWRIGHT_API = 1")("games", "--json"))["broken"] == []
    )


def modules_imported(cli, *words):
    """Not from -X importtime, which leaves out what `import_module` loads: plugins and Django's apps."""
    done = cli.run(*words, env={"PYTHONVERBOSE": "1"})
    assert done.returncode == 0
    imported = set(re.findall(r"^import '([\w.]+)'", done.stderr, re.MULTILINE))
    assert "typer" in imported
    return imported


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [
        (["--help"], ["django", "turnwright_warrior_owls", "httpx"]),
        (["games"], ["django", "astronomy"]),
        (["rules", "homestead"], ["django", "turnwright_warcraft"]),
        (["simulate", "warrior-owls", "--games", "1"], ["django", "dask"]),
    ],
    ids=lambda value: value[0],
)
def test_light_commands_start_without_what_they_do_not_need(make_cli, words, unwanted):
    cli = make_cli("home", database=None)
    assert modules_imported(cli, *words) & set(unwanted) == set()
    assert not os.path.lexists(cli.home)


def test_show_and_move_load_only_the_models_and_their_own_game(make_cli):
    cli = make_cli("home", database="sqlite")
    shown = cli.json("new", "warrior-owls", "--seat", "Ada", "--seat", "bot:greedy", "--seed", 1)
    libraries = {"rich", "prompt_toolkit", "httpx", "rest_framework", "drf_spectacular", "openpyxl", "rustworkx"}
    ours = {"turnwright.lab", "turnwright_warcraft", "turnwright_web.urls", "turnwright_web.league.admin"}
    unwanted = libraries | ours | {"filelock", "psutil", "waitress", "django.db.migrations.executor"}
    for words in ["show", shown["match"]], ["move", shown["match"], shown["moves"][0]]:
        imported = modules_imported(cli, *words)
        assert {"django", "turnwright_warrior_owls"} <= imported
        assert imported & unwanted == set()
    assert not list(cli.home.glob("*-wal")), "The command closed the database, so its one file is whole"
