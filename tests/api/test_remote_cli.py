"""Real command lines, each with a home of its own, against a real server."""

import json
import stat
import subprocess
from contextlib import contextmanager
from random import Random

import httpx
import pytest

from tests.support.mock_server import listening, reply
from tests.support.plugins import add_plugin
from tests.support.processes import Server, eventually, free_port
from turnwright import Refusal
from turnwright.cli import remote_login
from turnwright.cli.remote import RemoteStore
from turnwright.cli.remote_client import Client
from turnwright.referee.stores import NewMatch

GAMES = ["warrior-owls", "tree-hunters", "vankor-wars", "homestead", "warcraft"]
# A low round limit keeps the five games short. Tic-tac-toe ends by its own rules.
A_CLUB = f"""
from tests.league import helpers as league
from turnwright_web.league.services import access
from turnwright_web.league.services.seasons import Terms
games = [Terms(game, {{"round-limit": 2}}) for game in {GAMES}] + [Terms("tic-tac-toe"), Terms("Chess")]
league.season("Ada Bo", games=games)
print(*(access.invite(league.player(name), by=None).code for name in ("Ada", "Bo")))
"""


class Player:
    """Signed in by invitation. `store` lets the test look over their shoulder."""

    def __init__(self, name, code, server, make_cli):
        self.name, self.cli = name, make_cli(name.lower(), database=None)
        assert f"You are {name}" in self.cli("login", f"{server.url}/join/{code}")
        self.token = json.loads((self.cli.home / "login.json").read_text())["token"]
        self.store = RemoteStore(Client(server.url, self.token))

    @contextmanager
    def sitting(self, match):
        """`turnwright play`, which reads what `type` sends it."""
        self.screen = self.cli.home / "screen.txt"
        with self.screen.open("w") as screen:
            command = [self.cli.command, "play", "--plain", match]
            self.process = subprocess.Popen(
                command, env=self.cli.env, stdin=-1, stdout=screen, stderr=screen, text=True
            )
        try:
            yield
        finally:
            self.process.kill()
            self.process.communicate()

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)

    def sees(self, words):
        return eventually(lambda: words in " ".join(self.screen.read_text().split()))


@pytest.fixture
def club(cli, make_cli):
    """A server that alone has tic-tac-toe, and two players of its open season."""
    add_plugin(cli, "tic-tac-toe")
    ada, bo = cli.python(A_CLUB).split()
    with Server(cli) as server:
        yield server, Player("Ada", ada, server, make_cli), Player("Bo", bo, server, make_cli)


def play_out(match, ada, bo):
    random, players = Random(1), {"Ada": ada, "Bo": bo}
    with ada.sitting(match), bo.sitting(match):
        while (mover := players.get(ada.store.show(match)["to_act"])) is not None:
            shown = mover.store.show(match)
            mover.type(random.choice(shown["moves"]))
            eventually(lambda: ada.store.show(match)["version"] > shown["version"], pause=0.02)  # noqa: B023
        for player in (ada, bo):
            assert player.process.wait(60) == 0
            assert "The match is over" in player.screen.read_text()
    return ada.store.show(match)["result"]


def test_two_command_lines_play_each_game_to_its_end_and_the_standings_change(club):
    _, ada, bo = club
    assert "tic-tac-toe" not in ada.cli("games")
    points = {"Ada": 0, "Bo": 0}
    for game in [*GAMES, "tic-tac-toe"]:
        match = ada.store.new(NewMatch(game=game, seats=["Ada", "Bo"], season="Winter"))["match"]
        winners = [seat["player"] for seat in play_out(match, ada, bo)["seats"] if seat["rank"] == 1]
        for winner in winners:
            points[winner] += 3 if len(winners) == 1 else 1
        assert {
            row["player"]: row["points"] for row in bo.store.client.get("seasons/1/standings/")["results"]
        } == points
    assert not list(ada.cli.home.glob("*.sqlite3"))


def test_play_rides_out_a_restart_of_the_server(club):
    server, ada, bo = club
    match = ada.cli.json("challenge", "tic-tac-toe", "Bo")["match"]
    bo.cli("accept", match)
    with ada.sitting(match), bo.sitting(match):
        ada.sees("Ada: Your move")
        bo.sees("Waiting for Ada")
        server.kill()
        ada.type("b2")
        assert ada.sees("Trying again") and bo.sees("Trying again")
        assert "before you repeat it" not in ada.screen.read_text()
        refusal = ada.cli.run("matches")
        assert (refusal.returncode, refusal.stderr.count("\n")) == (1, 1)
        assert f"Can't reach {server.url}" in refusal.stderr
        server.start()
        bo.sees("Bo: Your move")
        bo.type("rules")
        bo.sees("Three in a row wins")
    assert bo.store.show(match)["version"] == 1


def test_each_playing_command_works_remotely_and_looks_as_it_does_locally(club, tmp_path):
    server, ada, bo = club
    match = ada.cli.json("new", "tic-tac-toe", "--seat", "Ada", "--seat", "Bo", "--season", "Winter")["match"]
    assert bo.cli.json("matches")["matches"][0]["to_act"] == "Bo"
    assert bo.cli.json("move", match, "accept")["status"] == "running"
    assert ada.cli.json("move", match, "B2", "--expect", 0)["to_act"] == "Bo"
    assert "stale" in ada.cli.refused("move", match, "a1", "--expect", 0)
    assert "signed in as Ada" in ada.cli.refused("move", match, "a1", "--as", "Bo")
    assert "Hints are off" in bo.cli.refused("hint", match)
    assert "seed" in ada.cli.refused("new", "tic-tac-toe", "--seed", 1)
    for command in ("show", "log"):
        assert bo.cli(command, match) == server.cli(command, match, "--as", "Bo")

    assert ada.cli.json("undo", match)["undo_request"] == {"by": "Ada", "waiting_for": ["Bo"]}
    assert bo.cli.json("decline", match)["undo_request"] is None
    ada.store.undo(match)
    assert bo.store.undo(match)["to_act"] == "Ada"
    assert ada.cli.json("resign", match)["result"]["seats"][1]["rank"] == 1
    bo.cli("export", match, "--output", tmp_path / "record.json")
    server.cli("verify", tmp_path / "record.json")

    # The search bot thinks on the server's task queue, and the command waits for it.
    against_a_bot = ada.cli.json("new", "tic-tac-toe", "--seat", "bot:search:20", "--seat", "Ada")
    assert (against_a_bot["to_act"], len(against_a_bot["moves"])) == ("Ada", 8)

    imports = ada.cli.run("show", match, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "httpx" in imports
    assert not any(heavy in imports for heavy in ("django", "turnwright_warrior_owls"))

    assert "turnwright login http" in server.cli("league", "invite", "Bo")
    reported = ada.cli.json("report", "Ada=5", "Bo=2,5", "--season", "Winter", "--game", "Chess")["result"]
    assert "1. Ada (5), 2. Bo (2.5)" in bo.cli("confirm")
    assert "It counts." in bo.cli("confirm", reported)
    assert "disputed" in bo.cli("dispute", reported, "On", "second", "thoughts")
    assert server.cli.json("league", "revoke", "Bo") == {"revoked": 2}
    assert "revoked" in bo.cli.refused("matches")


def test_a_move_whose_reply_is_lost_is_sent_again_and_played_once(live_server, ada):
    passed_on = []

    def lose_the_first_reply(request):
        body = request.rfile.read(int(request.headers.get("Content-Length", 0)))
        got = httpx.request(
            request.command, live_server.url + request.path, content=body, headers=dict(request.headers)
        )
        passed_on.append(got.status_code)
        if len(passed_on) > 1:
            reply(request, got.status_code, got.content)

    match = RemoteStore(Client(live_server.url, ada.token)).new(NewMatch(game="toy"))["match"]
    with listening(lose_the_first_reply) as url:
        shown = RemoteStore(Client(url, ada.token)).move(match, "step", expect=0)
    assert (passed_on, shown["version"], shown["view"]["steps"]) == ([200, 200], 1, 1)


@pytest.mark.parametrize(
    ("status", "body", "headers", "message"),
    [
        (200, b"<html>Welcome</html>", {}, "doesn't answer as a Turnwright server"),
        (404, b'{"error": "no"}', {}, "doesn't answer as a Turnwright server"),
        (502, b"Bad gateway", {}, "is down"),
        (301, b"", {"Location": "https://league.example/api/v1/me/"}, "on to https://league.example. "),
    ],
)
def test_something_that_is_not_a_league_is_named_as_such(status, body, headers, message):
    with (
        listening(lambda request: reply(request, status, body, **headers)) as url,
        pytest.raises(Refusal, match=message),
    ):
        Client(url).get("me/")


def test_a_servers_words_reach_the_terminal_as_plain_text(make_cli):
    error = json.dumps({"error": {"code": "forbidden", "message": "\x1b[2J[bold]No"}}).encode()
    with listening(lambda request: reply(request, 403, error)) as url:
        assert make_cli("ada", None, TURNWRIGHT_SERVER=url, TURNWRIGHT_TOKEN="x").refused("matches") == "�[2J[bold]No"


def test_the_token_rests_in_a_private_file_until_logout_revokes_it(live_server, ada, make_cli):
    cli = make_cli("ada", database=None)
    assert "--code" in cli.refused("login", live_server.url)
    assert "wrong or has been revoked" in cli.refused("login", live_server.url, "--token", "tw_guess")
    assert "Can't reach" in cli.refused("login", f"127.0.0.1:{free_port()}", "--token", ada.token)
    assert not (cli.home / "login.json").exists()
    cli("login", f"{live_server.url}/admin/", input=f" {ada.token}\r\n")
    assert stat.S_IMODE((cli.home / "login.json").stat().st_mode) == 0o600
    assert cli.json("whoami")["player"] == "Ada"
    cli("logout")
    assert "Sign in first" in cli.refused("whoami")
    assert ada.refused("GET", "me/")["status"] == 401


def test_the_environment_outranks_the_file_but_never_sends_its_token_elsewhere(monkeypatch):
    saved = remote_login.Login("https://one.example", "tw_one")
    remote_login.save(saved)
    monkeypatch.setenv("TURNWRIGHT_SERVER", "https://ONE.example/")
    assert remote_login.current_login() == saved
    monkeypatch.setenv("TURNWRIGHT_SERVER", "two.example")
    assert remote_login.current_login() == remote_login.Login("https://two.example", None)
    monkeypatch.setenv("TURNWRIGHT_TOKEN", "tw_two\n")
    assert remote_login.current_login() == remote_login.Login("https://two.example", "tw_two")


@pytest.mark.parametrize("damage", ["", "[]", '{"server": 1, "token": 2}', '{"server": "x y", "token": "z"}'])
def test_a_damaged_login_file_names_the_way_out(home, damage):
    home.mkdir()
    (home / "login.json").write_text(damage)
    with pytest.raises(Refusal, match="turnwright logout"):
        remote_login.current_login()


@pytest.mark.parametrize(
    ("typed", "server"),
    [
        ("league.example.org", "https://league.example.org"),
        (" <HTTPS://League.example.org/join/ABCD-EFGH> ", "https://league.example.org"),
        ("https://league.example.org/api/v1/?x#y", "https://league.example.org"),
        ("clubhouse:8000", "http://clubhouse:8000"),
        ("[::1]:8000/seasons/3/", "http://[::1]:8000"),
        ("localhost", "http://localhost"),
    ],
)
def test_an_address_is_understood_as_people_paste_it(typed, server):
    assert remote_login.server_address(typed) == server


@pytest.mark.parametrize("typed", ["", "ftp://x", "http://", "http://x:port", "http://a b", "http://[", "http://u:p@x"])
def test_what_is_not_an_address_is_refused(typed):
    with pytest.raises(Refusal, match="isn't a server's address"):
        remote_login.server_address(typed)
