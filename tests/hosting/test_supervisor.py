"""The real server's workers: none waits for another, and one that dies or freezes is replaced."""

import socket

import httpx
import pytest

from tests.support.plugins import EXAMPLES, add_plugin
from tests.support.processes import Server, eventually

# Bots that misbehave, and a prompt that freezes the whole interpreter for as long as a file exists.
MISCHIEF = """
import itertools, os, pathlib, signal, time
HOME = pathlib.Path(os.environ["TURNWRIGHT_HOME"])

def die_once(decision):
    if not (HOME / "died").exists():
        (HOME / "died").touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return decision.moves[0]

def ponder(decision):
    (HOME / "pondering").touch()
    time.sleep(3600)

def grow(decision):
    hoard = []
    while len(hoard) < 150:
        hoard.append(b"x" * 10**7)
        time.sleep(0.005)
    time.sleep(3600)

@tw.hook
def bots():
    return [tw.Bot(bot.__name__, "Misbehaves.", lambda setting, bot=bot: bot) for bot in (die_once, ponder, grow)]

Mark.prompt = lambda *_: sum(itertools.repeat(0)) if (HOME / "freeze").exists() else "Mark a square."
"""
LEAGUE = """
from datetime import timedelta
from tests.league import helpers as league
from turnwright_web.api.services import access
from turnwright_web.league.services import players, seasons
terms = [seasons.Terms("tic-tac-toe")]
season = league.season("Ada Bo", format="swiss", online=True, games=terms, move_deadline=timedelta(days=1))
for name in ("Ada", "Bo"):
    players.update(league.player(name), by=None, email=f"{name}@example.org")
league.pair(season)
print(access.issue(league.player("Ada"), by=None))
"""
TWO_DAYS_PASS = "from tests.matches.helpers import wait; wait(days=2)"


class Ada:
    """A player at home, whose season's table is match 1."""

    def __init__(self, cli, **env):
        add_plugin(cli, "tic-tac-toe", (EXAMPLES / "tic-tac-toe/turnwright_tic_tac_toe.py").read_text() + MISCHIEF)
        cli.env.update(env)
        self.server = Server(cli)
        self._headers = {"Authorization": f"Bearer {cli.python(LEAGUE).strip()}"}

    def ask(self, path, body=None):
        url, method = f"{self.server.url}/api/v1/{path}", "POST" if body else "GET"
        return httpx.request(method, url, json=body, headers=self._headers, timeout=90, trust_env=False).json()

    def play(self, *seats):
        return self.ask("matches/", {"game": "tic-tac-toe", "seats": seats})["match"]

    def row(self, match):
        return next(row for row in self.ask("matches/")["results"] if row["match"] == match)


def test_deadlines_and_quick_bots_wait_for_neither_a_slow_bot_nor_a_silent_mail_server(cli):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        mail_url = f"smtp://127.0.0.1:{silent.getsockname()[1]}"
        ada = Ada(cli, TURNWRIGHT_MAIL_URL=mail_url, TURNWRIGHT_PLUGIN_SECONDS="3600")
        silent.settimeout(90)
        with ada.server, silent.accept()[0]:
            slow = ada.play("bot:ponder", "Ada")
            eventually((cli.home / "pondering").exists)
            quick = ada.play("bot:greedy", "Ada")
            cli.python(TWO_DAYS_PASS)
            eventually(lambda: ada.row(quick)["to_act"] == "Ada" and ada.row("1")["result"])
            assert ada.row(slow)["version"] == 0


def test_a_worker_that_dies_is_replaced_and_one_that_grows_halts_only_its_match(cli):
    ada = Ada(cli)
    with ada.server as server:
        growing, fatal = ada.play("bot:grow", "Ada"), ada.play("bot:die_once", "Ada")
        assert "took more than 500 MB" in eventually(lambda: ada.row(growing)["problem"])
        eventually(lambda: ada.row(fatal)["to_act"] == "Ada")
        assert ada.row(fatal)["version"] == 1
        assert "stopped (-9). Starting another." in server.output


def test_a_plugin_that_freezes_the_web_process_is_killed_and_never_run_for_that_match_again(cli):
    ada = Ada(cli, TURNWRIGHT_PLUGIN_SECONDS="1")
    with ada.server:
        match = ada.play("Ada", "bot:random")
        (cli.home / "freeze").touch()
        with pytest.raises(httpx.TransportError):
            ada.ask(f"matches/{match}/")
        assert "ran for more than 1 s" in eventually(lambda: ada.row(match)["problem"])
        assert ada.ask(f"matches/{match}/")["error"]["code"] == "unplayable"
        assert ada.row("1")["problem"] is None
