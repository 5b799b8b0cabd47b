"""The real server: what it serves, its workers, and how it stops."""

import os
import re
import signal
import socket
import socketserver
import sqlite3
import subprocess
import threading
from contextlib import closing
from urllib.parse import urlsplit

import httpx
import pytest
import segno

from tests.benchmarks.serving import load_and_kill
from tests.support.plugins import EXAMPLES, add_plugin
from tests.support.processes import Server, eventually


def get(server, path, **headers):
    return httpx.get(server.url + path, headers=headers, timeout=60, trust_env=False)


def processes_of(server):
    listing = subprocess.check_output(["ps", "-A", "-o", "pgid=,stat="], text=True)
    return [
        line
        for line in map(str.split, listing.splitlines())
        if int(line[0]) == server.process.pid and "Z" not in line[1]
    ]


def test_it_serves_on_loopback_with_static_files_and_no_debug_pages_and_stops_cleanly(server):
    link = re.search(r"/admin/welcome/\S+", server.output)[0]
    assert "password" in get(server, link).text
    for path in ("admin/css/base.css", "public/site.css", "drf_spectacular_sidecar/swagger-ui-dist/swagger-ui.css"):
        assert get(server, f"/static/{path}").headers["Content-Type"].startswith("text/css")
    assert "Nothing here" in get(server, "/missing/").text
    assert get(server, "/", Host="rebound.example").status_code == 400
    too_much = httpx.post(f"{server.url}/api/v1/login/", json={"code": "x" * 30_000_000}, timeout=60, trust_env=False)
    assert too_much.json()["error"]["code"] == "too-large"
    assert f"Port {server.port} is in use" in server.cli.refused("serve", "--port", server.port)
    os.killpg(server.process.pid, signal.SIGINT)
    assert server.process.wait(60) == 0
    eventually(lambda: not processes_of(server))
    assert server.output.endswith("Press Ctrl-C to stop.\n")


def test_nothing_outlives_a_server_that_is_killed(server):
    assert len(processes_of(server)) >= 2
    server.process.kill()
    eventually(lambda: not processes_of(server))
    with socket.socket() as probe:
        assert probe.connect_ex(("127.0.0.1", server.port)) != 0


class Mailbox(socketserver.StreamRequestHandler):
    """Just enough SMTP to take a message."""

    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                self.server.letters.append(b"".join(iter(self.rfile.readline, b".\r\n")).decode())
            self.wfile.write(b"250 ok\r\n")


SLOW_SEASON = """
from datetime import timedelta
from tests.league import helpers as league
from turnwright_web.league.services import players, seasons
terms = [seasons.Terms("warrior-owls")]
season = league.season("Ada Bo", format="swiss", online=True, games=terms, move_deadline=timedelta(days=1))
for name in ("Ada", "Bo"):
    players.update(league.player(name), by=None, email=f"{name}@example.org")
league.pair(season)
"""
TWO_DAYS_PASS = "from tests.matches.helpers import wait; wait(days=2)"


def test_the_server_mails_whose_turn_it_is_and_applies_a_missed_deadline(cli):
    with socketserver.TCPServer(("127.0.0.1", 0), Mailbox) as post:
        post.letters = []
        threading.Thread(target=post.serve_forever, daemon=True).start()
        cli.env["TURNWRIGHT_MAIL_URL"] = f"smtp://127.0.0.1:{post.server_address[1]}"
        cli.python(SLOW_SEASON)
        with Server(cli) as server:
            late = get(server, "/api/v1/matches/1/").json()["to_act"]
            assert f"To: {late}@example.org" in eventually(lambda: post.letters)[0]
            cli.python(TWO_DAYS_PASS)
            result = eventually(lambda: get(server, "/api/v1/matches/1/").json()["result"])
        post.shutdown()
    assert {seat["player"]: seat["rank"] for seat in result["seats"]}[late] == 2


def test_after_a_clean_stop_the_database_file_alone_has_the_latest_work(make_cli, tmp_path):
    cli = make_cli("home", "sqlite")
    # Another program has the league open, so SQLite wouldn't tidy up by itself.
    with Server(cli) as server, closing(sqlite3.connect(cli.home / "league.sqlite3")) as onlooker:
        onlooker.execute("SELECT count(*) FROM league_player").fetchall()
        cli.python("from tests.league.helpers import player; player('Ada')")
        server.process.terminate()
        assert server.process.wait(60) == 0
        subprocess.run(["cp", cli.home / "league.sqlite3", tmp_path / "copy"], check=True)
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        assert copy.execute("SELECT name FROM league_player").fetchall() == [("Ada",)]


def test_a_club_night_shows_a_numeric_address_that_answers_and_its_qr_code(cli):
    assert "Phones can't reach 127.0.0.1" in cli.refused("serve", "--club", "--host", "localhost", "--port", 0)
    with Server(cli, "--club") as server:
        url = re.search(r"scan this or open (http://[0-9.]+:[0-9]+/)", server.output)[1]
        assert "127.0.0.1" not in server.output
        assert get(server, "/", Host=urlsplit(url).netloc).status_code == 200
    halves = {"█": (0, 0), "▀": (0, 1), "▄": (1, 0), " ": (1, 1)}
    drawn = [line for line in server.output.splitlines() if line.startswith("██")]
    rows = [[halves[block][half] for block in line[2:-2]] for line in drawn[1:] for half in (0, 1)]
    expected = [list(row) for row in segno.make_qr(url, error="l").matrix]
    assert rows[: len(expected)] == expected


@pytest.mark.parametrize(
    ("database", "processes"),
    [("sqlite", "1"), ("sqlite", "2"), pytest.param("postgres", "2", marks=pytest.mark.postgres)],
)
def test_a_server_killed_under_load_has_every_acknowledged_move_once(make_cli, database, processes):
    with Server(make_cli("home", database), "--processes", processes) as server:
        load = load_and_kill(server, clients=8, seconds=0, game="warrior-owls", least_moves=10)
    assert load.moves >= 80
    assert load.matches_verified >= 8


def test_a_plugins_exception_is_in_the_servers_log_and_not_on_a_players_terminal(cli):
    source = (EXAMPLES / "tic-tac-toe/turnwright_tic_tac_toe.py").read_text()
    add_plugin(cli, "tic-tac-toe", source + "\ntw.Phase.prompt = lambda *_: 1 / 0\n")
    started = cli.run("new", "tic-tac-toe", "--seat", "Ada", "--seat", "Bo")
    assert "That was saved" in started.stdout and "Traceback" not in started.stderr
    token = cli.json("league", "token", "Ada")["token"]
    with Server(cli) as server:
        assert get(server, "/api/v1/matches/1/", Authorization=f"Bearer {token}").status_code == 409
        eventually(lambda: "ZeroDivisionError: division by zero" in server.output)
