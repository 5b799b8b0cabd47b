"""A refusal names no command or flag. The command line adds what to type, at home and from afar."""

import re
from pathlib import Path

from tests.api.helpers import challenge
from turnwright.cli.remedies import REMEDIES, with_remedy
from turnwright.core.errors import Refusal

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
