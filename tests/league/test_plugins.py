"""League plugins. tests/packaging installs the example with pip."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.league import helpers as h
from tests.support.plugins import add_plugin
from turnwright import Refusal, league
from turnwright.core.hooks import LeagueHooks
from turnwright_web.competition import registry
from turnwright_web.league.services import next_season, playoffs, rounds, season_rules, seasons, standings

MANUAL = (Path(__file__).parents[2] / "docs/league-plugins.md").read_text()


class Offers:
    name, error = "example", None

    def __init__(self):
        self.by_hook = {}

    def offers(self, hook, kind):
        return self.by_hook.get(hook, [])


@pytest.fixture
def offered(db, monkeypatch):
    """What a plugin offers, by hook. Clearing it uninstalls the plugin."""
    plugin, ours = Offers(), registry._plugins()
    monkeypatch.setattr(registry, "_plugins", lambda: [*ours, plugin])
    return plugin.by_hook


def tiebreak(name, values):
    return [league.TieBreak(name, name.title(), "Made up", values)]


def by_entry(season, players):
    return {player: season.players.index(player) for player in players}


def test_the_tutorial_runs(cli):
    toml, python, shell = re.findall(r"```\w+\n(.*?)```", MANUAL, re.DOTALL)
    add_plugin(cli, "streaks", python, group=re.search(r'entry-points."(.*)"', toml)[1])
    *steps, last = (shlex.split(line)[1:] for line in shell.splitlines())
    for words in steps:
        cli(*words)
    rows = [(row["player"], row["columns"], row["decided_by"]) for row in cli.json(*last)["standings"]]
    assert rows == [("Bo", {"Points": 6, "Streak": 2}, "streak"), ("Ada", {"Points": 6, "Streak": 1}, "streak")]


def test_the_manual_names_every_hook_and_type():
    hooks = [name for name in vars(LeagueHooks) if not name.startswith("_")]
    assert [name for name in (*hooks, *league.__all__) if f"`{name}" not in MANUAL] == []


def test_the_public_names_and_our_own_plugin_load_without_django():
    script = "import sys, turnwright.league, turnwright_web.competition.builtin; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_an_app_that_cannot_load_is_named(cli):
    source = "import turnwright as tw\nTURNWRIGHT_API = 1\n@tw.hook\ndef django_apps(): return ['no_such_app']"
    add_plugin(cli, "broken", source, group="turnwright.league")
    assert "(no_such_app)" in cli.refused("league", "ratings")


def test_a_plugins_function_serves_in_formulas(offered):
    offered["formula_functions"] = [league.FormulaFunction("half", "half of", lambda number: number / 2)]
    season = h.season("A B", points_formula="half(score)")
    h.record("A=5 B=2", season)
    assert h.points(season) == {"A": 2.5, "B": 1}


def test_a_plugin_cannot_change_what_one_of_our_names_means(offered):
    offered["tiebreaks"] = tiebreak("wins", by_entry)
    assert h.ranks(h.season("A B", tiebreaks=["wins"])) == {"A": 1, "B": 1}


def test_a_season_whose_tiebreak_has_gone_opens_but_crowns_and_seeds_nobody(offered):
    offered["tiebreaks"] = tiebreak("late-entry", by_entry)
    season = h.season("A B C", tiebreaks=["late-entry"], grouping="divisions")
    h.record("A#1 B#1", season)
    seasons.close(season, by=None)
    assert h.champion(season) == ["B"]
    offered.clear()
    assert (h.points(season), h.champion(season)) == ({"A": 1, "B": 1, "C": 0}, [])
    assert "“late_entry” comes from a plugin that is missing" in standings.Standings(season).warnings[0]
    seasons.reopen(season, by=None, reason="To rename it")
    seasons.update(season, by=None, name="Renamed", tiebreaks=["late-entry"])
    for change in (rounds.pair, lambda season, by: playoffs.start(season, by=by, cut=2)):
        with pytest.raises(Refusal, match="Install the plugin"):
            change(season, by=None)
    with pytest.raises(Refusal, match="no tie-break 'late-entry'"):
        next_season.create(season, "Next", by=None)


def test_a_tiebreak_that_crashes_is_named_on_the_table(offered):
    offered["tiebreaks"] = tiebreak("faulty", lambda season, players: {})
    assert (
        "The tie-break faulty failed: KeyError" in standings.Standings(h.season("A", tiebreaks=["faulty"])).warnings[0]
    )


@pytest.mark.parametrize(
    ("pair", "message"),
    [
        (lambda request: 1 / 0, "ZeroDivisionError"),
        (lambda request: None, "AttributeError"),
        (lambda request: league.Draft((((request.present[0],),) * 2,)), "two places"),
        (lambda request: league.Draft((((request.present[0],), (-1,)),)), "isn't in the round"),
    ],
)
def test_a_formats_mistake_is_refused_and_nothing_is_stored(offered, pair, message):
    offered["pairing_systems"] = [league.PairingSystem("faulty", "Faulty", "made up", pair)]
    season = h.season("A B", format="faulty")
    with pytest.raises(Refusal, match=f"The format Faulty failed: .*{message}"):
        rounds.pair(season, by=None)
    assert not season.rounds.exists()


def test_a_presets_mistake_is_named(offered):
    offered["presets"] = [league.Preset("faulty", "Faulty", "Made up.", {"planed_rounds": 3})]
    with pytest.raises(Refusal, match=r"no setting planed_rounds\. Did you mean planned_rounds"):
        season_rules.preset("faulty")
