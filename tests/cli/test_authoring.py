import os
import subprocess
import sys

import pytest

from tests.support.plugins import EXAMPLES, add_plugin


@pytest.fixture
def cli(make_cli):
    return make_cli("home", database=None)


def test_the_scaffolds_own_tests_pass(cli, tmp_path):
    cli("new-plugin", "Dragon Hoard", cwd=tmp_path)
    add_plugin(cli, "dragon-hoard", source="")
    path = os.pathsep.join([str(tmp_path / "dragon-hoard"), cli.env["PYTHONPATH"]])
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:django", "-p", "no:schemathesis"]
    done = subprocess.run(command, cwd=tmp_path / "dragon-hoard", env={"PYTHONPATH": path}, capture_output=True)
    assert b"4 passed" in done.stdout, done.stdout


def test_new_plugin_refuses_a_bad_name_and_overwrites_nothing(cli, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/README.md").write_text("keep")
    assert "not empty" in cli.refused("new-plugin", "mine", cwd=tmp_path)
    assert "letters" in cli.refused("new-plugin", "../up", cwd=tmp_path)
    assert "already installed" in cli.refused("new-plugin", "homestead", cwd=tmp_path)
    assert [path.name for path in tmp_path.rglob("*")] == ["mine", "README.md"]
    assert (tmp_path / "mine/README.md").read_text() == "keep"


def test_check_gives_the_seed_the_moves_and_what_to_change(cli):
    source = (EXAMPLES / "tic-tac-toe/turnwright_tic_tac_toe.py").read_text()
    add_plugin(cli, "tic-tac-toe", source.replace("|= BIT[move]", "|= BIT[move.replace('c3', 'd4')]"))
    message = cli.refused("check", "tic-tac-toe")
    assert "seed 0: The listed move 'c3' raised KeyError" in message
    assert "Moves: c3 What to change" in message


def test_cards_are_shown_written_edited_and_used(cli, tmp_path):
    assert "horse" in cli("cards", "homestead")
    file = tmp_path / "cards.toml"
    cli("cards", "homestead", "--output", file)
    assert cli.json("cards", "homestead", "--cards", file) == cli.json("cards", "homestead")
    file.write_text("[units.horse]\ncost = 7")
    assert cli.json("cards", "homestead", "--cards", file)["cards"]["units"]["horse"]["cost"] == 7
    file.write_text("[units.horse]\ncost = -7")
    assert "cards.toml: units.horse.cost" in cli.refused("check", "homestead", "--cards", file)
    assert "Can't write" in cli.refused("cards", "homestead", "--output", tmp_path / "no/such/folder.toml")
