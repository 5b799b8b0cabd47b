"""A refusal names no command or flag. The command line adds what to type, at home and from afar."""

import ast
import re
from pathlib import Path

import pytest

from tests.api.helpers import challenge
from turnwright.cli.remedies import REMEDIES, notices, with_remedy
from turnwright.core.errors import GameFault, Refusal
from turnwright.core.rules import rules_for
from turnwright.referee.position import guarded

ROOT = Path(__file__).parents[2]


def test_the_api_gives_the_remedy_in_a_header_and_no_command_in_the_message(ada, bo):
    match = challenge(ada, bo)
    reply = ada.request("POST", f"matches/{match}/moves/", {"move": "step", "version": 9})
    assert reply.json()["error"]["message"].endswith(f"match {match} is at version 0.")
    assert reply["Turnwright-Remedy"] == f"look-again {match}"


def test_the_command_line_says_what_to_type_locally_and_remotely(server, make_cli):
    advice = "There is no match '7'. `turnwright matches` lists yours."
    assert advice in server.cli.refused("show", 7)
    server.cli("league", "record", "Ada=1", "Bo=0", "--game", "Go")
    at_home = make_cli("ada", database=None)
    at_home("login", server.cli.json("league", "invite", "Ada")["link"])
    assert advice in at_home.refused("show", 7)


def test_every_remedy_that_is_raised_has_words_and_all_words_are_used():
    sources = [
        path.read_text(encoding="utf-8") for top in ("kernel", "webadmin") for path in (ROOT / top).rglob("*.py")
    ]
    assert set(re.findall(r'remedy=f?"([a-z-]+)', "".join(sources))) == set(REMEDIES)


def test_a_remedy_from_a_newer_server_is_left_out():
    assert with_remedy(Refusal("No.", remedy="teleport 7")) == "No."


def test_no_service_raises_or_yields_a_flag_or_a_command():
    kernel, web = ROOT / "kernel/turnwright", ROOT / "webadmin/turnwright_web"
    paths = [*web.glob("*/services/*.py"), *web.glob("competition/**/*.py")]
    paths += [path for part in ("bots", "core", "kit", "referee") for path in (kernel / part).glob("*.py")]
    said = [
        (path.name, text.value)
        for path in paths
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Raise | ast.Yield)
        for text in ast.walk(node)
        if isinstance(text, ast.Constant) and isinstance(text.value, str)
    ]
    assert len(said) > 500
    assert [(name, text) for name, text in said if re.search(r"`|--[a-z]|\bturnwright [a-z]", text)] == []


def test_a_notice_names_no_command_and_the_command_line_adds_one(ada, bo):
    def told(client, match):
        shown = client.request("GET", f"matches/{match}/").json()
        assert shown["messages"] and "turnwright" not in " ".join(shown["messages"])
        return notices(shown)[len(shown["messages"]) :]

    match = ada.request("POST", "matches/", {"game": "toy", "seats": ["Ada", "Bo"]}).json()["match"]
    assert told(bo, match) == [f"To accept: `turnwright move {match} accept`."]
    bo.request("POST", f"matches/{match}/accept/", {})
    ada.request("POST", f"matches/{match}/moves/", {"move": "step", "version": 0})
    ada.request("POST", f"matches/{match}/undo/", {})
    assert (told(ada, match), told(bo, match)) == ([], [f"To agree: `turnwright undo {match}`."])


def test_a_plugins_crash_names_no_command_until_the_command_line_adds_one():
    with pytest.raises(GameFault) as fault, guarded(rules_for("homestead", 2)):
        raise KeyError
    assert "turnwright" not in str(fault.value)
    assert "`turnwright check homestead`" in with_remedy(fault.value)
