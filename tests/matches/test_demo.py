"""The demonstration season."""

import itertools
import time

import pytest
from django.apps import apps

from tests.league import helpers as league
from tests.matches.helpers import start, stored
from turnwright.core import plugins
from turnwright.referee.verify import verify_record
from turnwright_web.league.models import Player, Season
from turnwright_web.league.services import enrolments
from turnwright_web.matches.models import Match
from turnwright_web.matches.services import bots, demonstration, reading


@pytest.fixture
def toy_only(ada, monkeypatch):
    monkeypatch.setattr(demonstration, "_games", lambda: [plugins.find_game("toy")])
    monkeypatch.setattr(demonstration, "ROUNDS", 2)


def rows():
    models = [*apps.get_app_config("league").get_models(), *apps.get_app_config("matches").get_models()]
    kept_anyway = ("Action", "Site", "Rating", "RatingDebt")
    return {model: list(model._base_manager.values()) for model in models if model.__name__ not in kept_anyway}


def test_removing_the_demo_leaves_the_league_as_it_was(toy_only):
    league.record("Ada=2 Bo=1", league.season("Ada Bo", name="Demo season"), game="toy")
    league.player("Demo Elm")
    start()
    ratings, before = league.elo(), rows()
    season = demonstration.build(print)
    assert (season.name, season.results.count(), len(league.elo())) == ("Demo season 2", 8, 10)
    verify_record(reading.export(season.matches.first().pk))
    demonstration.remove()
    assert (rows(), league.elo()) == (before, ratings)
    assert demonstration.remove() == ["There is no demonstration to remove."]


def test_what_real_players_did_with_the_demo_stays(toy_only, ada, bo):
    season = demonstration.build(print)
    enrolments.enrol(season, [ada, bo], by=None)
    season.format = "open"
    season.save()
    result = league.record("Ada=1 Bo=0", season)
    match = start(season=season.name)
    enrolments.enrol(league.season(), [league.player("Demo Elm")], by=None)
    assert demonstration.remove()[-1] == "Kept Demo Elm, who takes part in something else."
    result.refresh_from_db()
    assert (result.season, stored(match).season, stored(match).status) == (None, None, "running")
    assert [player.name for player in Player.objects.all()] == ["Ada", "Bo", "Demo Elm"]


def test_an_interrupted_demo_carries_on_and_a_complete_one_is_left_alone(toy_only, monkeypatch):
    def interrupt(match_id):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(bots, "play", interrupt)
        demonstration.build(print)
    for _ in range(2):
        demonstration.build(print)
        assert (Season.objects.count(), list(Match.objects.values_list("status", flat=True))) == (1, ["finished"] * 8)


def test_the_command_plays_the_shipped_games_and_says_how_to_play(cli):
    assert " play " in cli("demo", "--no-serve")
    table = cli.json("league", "standings", "Demo season")["standings"]
    assert len(table) == 8 and all(row["played"] for row in table)
    assert "Removed the demonstration" in cli("demo", "--remove")
    assert cli.json("league", "ratings") == {"ratings": []}


def test_a_slow_machine_still_plays_every_round(toy_only, monkeypatch):
    hours = itertools.count(step=3600)
    monkeypatch.setattr(time, "monotonic", lambda: next(hours))
    assert demonstration.build(print).results.count() == 8
