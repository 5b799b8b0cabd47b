"""Real pip, fresh environments, and nothing from the checkout on the path."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.processes import Cli, Server

ROOT = Path(__file__).parents[2]
GAMES = ["homestead", "tree-hunters", "vankor-wars", "warcraft", "warrior-owls"]
pytestmark = pytest.mark.install


def run(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Environment:
    def __init__(self, folder, target):
        self.folder = folder
        run(sys.executable, "-m", "venv", "--without-pip", folder)
        self.pip("install", "--no-compile", "--constraint", ROOT / "constraints.txt", target)

    def pip(self, *words):
        run(sys.executable, "-m", "pip", "--python", self.folder / "bin/python", *words, cwd=self.folder)

    def cli(self, home):
        cli = Cli(home, command=self.folder / "bin/turnwright")
        for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
            cli.env.pop(name, None)
        return cli


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a git repository of its own, so that uncommitted changes are tested too."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("kernel", "webadmin", "plugins"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for words in (["init"], ["add", "."], [*identity, "commit", "-m", "Test"]):
        run("git", *words, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def installed(repository, tmp_path_factory):
    """From a git URL, of which pip builds a wheel."""
    return Environment(tmp_path_factory.mktemp("installed"), f"git+{repository.as_uri()}")


@pytest.fixture
def cli(installed, home, migrated_sqlite):
    home.mkdir()
    shutil.copy(migrated_sqlite, home)
    return installed.cli(home)


@pytest.fixture(autouse=True)
def outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def play_to_the_end(cli, shown, prefer):
    while shown["result"] is None:
        if not shown["moves"]:
            shown = cli.json("show", shown["match"], "--as", shown["to_act"])
        move = next((move for move in shown["moves"] if move.startswith(prefer)), shown["moves"][0])
        shown = cli.json("move", shown["match"], move, "--expect", shown["version"])
    return shown


def signed_in(server):
    """A browserless organiser, who came in by the link that `serve` printed."""
    client = httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False, timeout=60)
    link = re.search(r"/admin/\S{20,}", server.output)[0]
    form = client.get(link)
    fields = dict.fromkeys(re.findall(r'type="password" name="(\w+)"', form.text), "seven owls in a tree")
    client.post(str(form.url), data={**fields, "name": "Olive", "csrfmiddlewaretoken": client.cookies["csrftoken"]})
    assert "/login/" not in str(client.get("/admin/").url)
    return client


def origins(cli):
    listed = cli.json("games")
    assert listed["broken"] == []
    return {game["id"]: game["origin"] for game in listed["games"]}


def test_a_whole_match_is_played_and_its_result_is_in_the_admin(installed, home):
    cli = installed.cli(home)
    assert origins(cli) == dict.fromkeys(GAMES, "bundled")
    shown = cli.json("new", "tree-hunters", "--seat", "Zelda", "--seat", "bot:greedy", "--option", "round-limit=2")
    shown = play_to_the_end(cli, shown, prefer=("end", "stop", "done", "pass"))
    assert [seat["player"] for seat in shown["result"]["seats"]] == ["Zelda", "bot:greedy"]
    with Server(cli) as server:
        admin = signed_in(server)
        results = admin.get("/admin/league/result/")
        assert "Zelda" in results.text
        for sheet in re.findall(r'href="(/static/[^"]+)"', results.text):
            assert admin.get(sheet).status_code == 200


def test_the_demo_runs(cli):
    cli("demo", "--no-serve")
    assert cli.json("league", "ratings")["ratings"]
    for game in GAMES:
        assert len(cli("rules", game)) > 1000


def test_a_game_installed_alone_takes_over_until_it_is_uninstalled(installed, repository, cli):
    where = [
        installed.folder / "bin/python",
        "-c",
        "import turnwright, turnwright_warrior_owls as g; print(g.__file__)",
    ]
    installed.pip("install", "--no-deps", *(repository / "plugins" / game for game in GAMES))
    assert all(str(repository / "plugins" / game) in origin for game, origin in origins(cli).items())
    assert "bundled" not in run(*where)
    for game in GAMES:
        assert cli.json("simulate", game, "--games", 1, "--option", "round-limit=2")["games"] == 1
    installed.pip("uninstall", "--yes", *(f"turnwright-{game}" for game in GAMES))
    assert origins(cli) == dict.fromkeys(GAMES, "bundled")
    assert "bundled" in run(*where)


def test_a_new_game_is_scaffolded_installed_checked_played_and_removed(installed, cli, tmp_path):
    cli("new-plugin", "dragon-hoard", "--directory", tmp_path / "hoard")
    assert len((tmp_path / "hoard/turnwright_dragon_hoard/__init__.py").read_text().splitlines()) <= 80
    installed.pip("install", tmp_path / "hoard")
    assert "passes" in cli("check", "dragon-hoard")
    cli("league", "new-season", "Autumn", "--game", "dragon-hoard", "--option", "round-limit=2")
    cli("league", "enrol", "Autumn", "Ada", "Bo")
    shown = cli.json("new", "dragon-hoard", "--seat", "Ada", "--seat", "Bo", "--season", "Autumn")
    play_to_the_end(cli, shown, prefer="flee")
    running = cli.json("new", "dragon-hoard", "--seat", "Ada", "--seat", "bot:search:20")["match"]
    standings = cli.json("league", "standings", "Autumn")
    assert [row["played"] for row in standings["standings"]] == [1, 1]

    installed.pip("uninstall", "--yes", "turnwright-dragon-hoard")
    assert "dragon-hoard" not in origins(cli)
    assert cli.json("league", "standings", "Autumn") == standings
    assert "gold" in json.dumps(cli.json("log", shown["match"]))
    assert "dragon-hoard" in cli.refused("move", running, "flee")
    with Server(cli) as server:
        admin = signed_in(server)
        pages = ["", "league/result/", "league/season/", "matches/match/", f"matches/match/{running}/change/"]
        assert [admin.get(f"/admin/{page}").status_code for page in pages] == [200] * len(pages)


def test_a_league_plugin_runs_a_season_that_still_opens_once_it_is_uninstalled(installed, cli, tmp_path):
    cli("league", "new-season", "Before")
    installed.pip("install", shutil.copytree(ROOT / "fixtures/plugins/challenge-ladder", tmp_path / "ladder"))
    cli("league", "new-season", "Ladder", "--preset", "challenge-ladder", "--game", "Go")
    cli("league", "enrol", "Ladder", "Ada", "Bo", "Cy")
    for challenge in ["Bo", "Ada"], ["Cy", "Ada"]:
        assert cli.json("league", "pair", "Ladder", "--publish")["tables"] == [challenge]
        cli("league", "record", "--places", *challenge, "--season", "Ladder")
    rows = cli.json("league", "standings", "Ladder")["standings"]
    assert [(row["player"], row["columns"]["Height"]) for row in rows] == [("Bo", 3), ("Cy", 2), ("Ada", 1)]
    with Server(cli) as server:
        admin = signed_in(server)
        assert 'href="/admin/prizes/prize/"' in admin.get("/admin/").text
        prize = {"rung": 1, "description": "A gilded owl", "csrfmiddlewaretoken": admin.cookies["csrftoken"]}
        assert "A gilded owl" in admin.post("/admin/prizes/prize/add/", data=prize).text
        cookies = admin.cookies

    installed.pip("uninstall", "--yes", "turnwright-challenge-ladder")
    rows = cli.json("league", "standings", "Ladder")["standings"]
    assert {row["player"]: row["wins"] for row in rows} == {"Ada": 0, "Bo": 1, "Cy": 1}
    assert "plugin that is missing" in cli.refused("league", "pair", "Ladder")
    with Server(cli) as server:
        admin = httpx.Client(base_url=server.url, cookies=cookies, trust_env=False, timeout=60)
        assert "prizes" not in admin.get("/admin/").text
        for page in "/admin/league/season/2/change/", "/seasons/2/":
            assert "ladder_height" in admin.get(page).text
