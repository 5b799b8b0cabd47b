"""Presets and rules files."""

import pytest

from tests.league import helpers as h
from turnwright import Refusal
from turnwright.host import Forbidden
from turnwright_web.common.permissions import Role
from turnwright_web.competition import registry
from turnwright_web.league import rules_file
from turnwright_web.league.rules_file import Rules
from turnwright_web.league.services import season_rules, seasons

pytestmark = pytest.mark.django_db


def through_a_file(season):
    return rules_file.read(rules_file.write(season_rules.of(season)).encode(), "rules.toml")


@pytest.mark.parametrize("name", registry.presets())
def test_a_presets_rules_survive_a_file_and_replace_all_others(name):
    preset = season_rules.preset(name)
    first = h.season(games=season_rules.terms(preset), **preset.settings())
    other = h.season(name="Spring", best_of=2, points_formula="beaten", tiebreaks=["wins"], minimum_games=3)
    season_rules.apply(other, through_a_file(first), by=None)
    assert season_rules.of(other) == season_rules.of(first) == preset


def test_rules_applied_half_way_rescore_the_results_and_applying_them_twice_logs_once():
    season = h.season("A B", games=[seasons.Terms("Go")])
    h.record("A=1 B=0", season)
    rules = through_a_file(h.season(name="Spring", win_points=2, games=[seasons.Terms("Go", weight=2.5)]))
    season_rules.apply(season, rules, by=None)
    logged = season.actions.count()
    season_rules.apply(season, rules, by=None)
    assert (h.points(season), season.actions.count()) == ({"A": 5, "B": 0}, logged)


@pytest.mark.parametrize(
    "rules, cause",
    [
        ({"format": "swiss"}, "must stay open play"),
        ({"lasting_teams": True, "team_size": 2, "largest_table": 4}, "can't begin, end or change size"),
        ({"games": [{"game": "warrior-owls", "options": {"colour": "red"}}]}, "colour"),
    ],
)
def test_rules_that_do_not_suit_the_season_change_nothing(rules, cause):
    season = h.season("A B")
    h.record("A=1 B=0", season)
    with pytest.raises(Refusal, match=cause):
        season_rules.apply(season, Rules(win_points=9, **rules), by=None)
    season.refresh_from_db()
    assert season_rules.of(season) == Rules()


def test_a_points_formula_values_a_bye_whatever_points_by_place_are_left_over():
    season = h.season("A B C", format="swiss", place_points=[[5, 3, 2, 1]], points_formula="beaten")
    [resting] = h.byes(h.pair(season))
    assert h.points(season)[resting] == 1


def test_only_an_organiser_applies_rules_and_only_to_an_open_season():
    season = h.season()
    with pytest.raises(Forbidden):
        season_rules.apply(season, Rules(), by=h.login("S", Role.SCOREKEEPER))
    seasons.close(season, by=None)
    with pytest.raises(Refusal, match="is closed"):
        season_rules.apply(season, Rules(), by=None)
