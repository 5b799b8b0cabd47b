"""What goes wrong in other tools' online play, tried over HTTP."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import httpx
import pytest
from django.db import connection

from tests.api.helpers import Caller, challenge
from tests.league import helpers as league
from tests.matches import helpers as matches
from tests.support.plugins import add_plugin
from tests.support.processes import Server
from tests.support.toy import Answer, Turn, toy_with
from turnwright_web.common.permissions import Role
from turnwright_web.matches.models import Match
from turnwright_web.matches.services import rulings


def test_leak_nobody_else_can_tell_two_hands_apart_or_read_the_seed(ada, bo, cy, stranger, client):
    """Bo peeks at Ada's hand in none of them, so all that he and the onlookers read must be the same."""
    others = [bo, cy, stranger, Caller("Olga", Role.ORGANISER)]
    by_bos_hand = {}
    for seed in range(200):
        match = matches.start(seed=seed)
        hands = [caller.get(f"matches/{match}/")["view"]["hand"] for caller in (ada, bo)]
        twin, adas_hand = by_bos_hand.setdefault(tuple(hands[1]), (match, hands[0]))
        if adas_hand != hands[0]:
            break
    assert twin != match

    def everything_read(match):
        ada.move(match, "peek")
        asked = [("GET", route, None) for route in ("", "events/", "record/", "hint/", "?as=Ada")]
        asked += [("POST", "moves/", {"move": move, "version": 1}) for move in ("show 9", "nonsense")]
        replies = [who.request(how, f"matches/{match}/{route}", body) for who in others for how, route, body in asked]
        text = "".join(reply.content.decode() for reply in [*replies, client.get(f"/matches/{match}/")])
        assert "holds [" not in text
        for own in (f"atch {match}", f'"match":"{match}"', matches.stored(match).header["seed_hash"]):
            text = text.replace(own, "")
        return text

    assert everything_read(match) == everything_read(twin)
    assert "holds [" in json.dumps(ada.get(f"matches/{match}/events/"))
    keyed = challenge(ada, bo)
    for who in [ada, *others]:
        for route in ("", f"{keyed}/", f"{keyed}/events/", f"{keyed}/record/"):
            assert matches.stored(keyed).seed.encode() not in who.request("GET", f"matches/{route}").content


@pytest.mark.parametrize(("keys", "statuses"), [("ab", [200, 409]), ("aa", [200, 200])])
def test_double_move_of_two_sent_at_once_against_version_7_one_applies(transactional_db, ada, bo, keys, statuses):
    match = challenge(ada, bo)
    for mover, text in [(ada, "step")] * 3 + [(ada, "end")] + [(bo, "step")] * 3:
        assert mover.move(match, text)["version"] <= 7
    together = Barrier(2)

    def send(key):
        together.wait()
        try:
            return bo.request("POST", f"matches/{match}/moves/", {"move": "peek", "version": 7}, Idempotency_Key=key)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        replies = sorted(pool.map(send, keys), key=lambda reply: reply.status_code)
    assert [reply.status_code for reply in replies] == statuses
    assert replies[1].json().get("error", {"code": "stale"})["code"] == "stale"
    assert bo.get(f"matches/{match}/")["version"] == 8


class TurnWithoutSteps(Turn):
    def moves(self, match, seat):
        return ["end", "roll"]


@pytest.mark.parametrize("removed", [False, True])
def test_plugin_upgrade_the_match_says_so_and_everything_still_loads(ada, bo, install, client, removed):
    season = league.season("Ada Bo")
    running, finished = challenge(ada, bo, season="Winter"), challenge(ada, bo, season="Winter")
    for match in (running, finished):
        ada.move(match, "step")
    matches.finish(finished)
    install(*[] if removed else [toy_with(phases=[TurnWithoutSteps(), Answer()])])
    Match.objects.update(snapshot="")  # As other code would find it: made by a plugin that isn't the installed one.

    refusal = ada.refused("POST", f"matches/{running}/moves/", {"move": "end", "version": 1})
    assert (refusal["status"], refusal["code"]) == (409, "unplayable")
    assert "rewind, adjudicate or void" in refusal["message"]
    assert [bool(row["problem"]) for row in ada.get("matches/mine/")["matches"]] == [True, False]
    for route in (
        "games/",
        "ratings/",
        f"matches/{finished}/",
        f"matches/{finished}/record/",
        f"matches/{running}/events/",
    ):
        assert ada.get(route)
    assert ada.get(f"seasons/{season.pk}/standings/")["results"][0]["points"] == 3
    for page in ("", "matches/", f"seasons/{season.pk}/", f"players/{ada.player.pk}/", f"matches/{finished}/?step=1"):
        assert client.get(f"/{page}").status_code == 200
    assert "held up" in client.get(f"/matches/{running}/").text

    if removed:
        rulings.adjudicate(running, [2, 1], by=None, reason="The game has gone")
        assert ada.get(f"matches/{running}/")["result"]["seats"][1]["rank"] == 1
        assert client.get(f"/matches/{running}/?step=0").status_code == 200
    else:
        rulings.rewind(running, 0, by=None, reason="Steps are no longer legal")
        assert ada.move(running, "end")["to_act"] == "Bo"


def test_broken_plugin_the_server_and_the_other_games_work_and_the_failure_is_listed(cli):
    add_plugin(cli, "cracked", "raise RuntimeError('a cog fell out')")
    assert "serve" in cli("--help")
    assert cli.json("games")["broken"] == [{"name": "cracked", "error": "RuntimeError: a cog fell out"}]
    cli("new", "warrior-owls", "--seat", "Ada", "--seat", "bot:random")
    headers = {"Authorization": f"Bearer {cli.json('league', 'token', 'Ada')['token']}"}
    with Server(cli) as server, httpx.Client(base_url=server.url, headers=headers, timeout=60) as http:
        assert http.get("/admin/login/").status_code == 200
        assert http.post("/api/v1/matches/", json={"game": "warrior-owls"}).status_code == 201
        assert "a cog fell out" in http.post("/api/v1/matches/", json={"game": "cracked"}).json()["error"]["message"]


@pytest.mark.parametrize("chancy", ["roll", "peek"])
def test_fishing_undo_stops_at_a_roll_or_a_reveal(ada, chancy):
    match = ada.post("matches/", {"game": "toy"})["match"]
    ada.move(match, "step")
    assert ada.post(f"matches/{match}/undo/")["view"]["steps"] == 0
    after = ada.move(match, chancy)
    assert "Undo stops at a roll" in ada.refused("POST", f"matches/{match}/undo/")["message"]
    assert ada.get(f"matches/{match}/")["version"] == after["version"]
