"""A season's table, as the public page and the admin both show it."""

import pytest

from tests.league import helpers as h
from tests.league.pages import words
from turnwright_web.league.services import playoffs, seasons

pytestmark = pytest.mark.django_db

OPEN = {"format": "open", "games_each": None, "planned_rounds": None}


@pytest.fixture(params=["/seasons/{}/", "/admin/league/season/{}/change/"])
def read(request, client):
    client.force_login(h.login("Visitor"))
    return lambda season: words(client.get(request.param.format(season.pk)))


def test_a_seasons_own_columns_come_in_order_and_are_explained(read):
    season = h.preset_season("catan", "A B C", **OPEN)
    h.record("A=10 B=9 C=5", season)
    page = read(season)
    assert "# Player Wins Victory points Table share Second places Third places P W D L" in page
    assert "1 A 1 10 31.25 0 0 1 1 0 0" in page and "Victory points 3 C 0 5" in page
    assert "4. Second places The number of second places. sum(place == 2)" in page


def test_points_by_a_formula_and_weights_are_explained(read):
    page = read(h.season(points_formula="beaten * weight", games=[seasons.Terms("Go", weight=2)]))
    assert "the number of sides beaten × the game's weight. beaten * weight Go has a weight of 2." in page


def test_each_division_has_its_own_table_and_the_home_page_shows_the_first(read, client):
    season = h.preset_season("divisions", {"Top": "Ada Bo", "Low": "Cy Dee"}, **OPEN)
    h.record("Ada=2 Bo=1", season), h.record("Dee=2 Cy=1", season)
    top, _, low = read(season).partition("Low Tier 2")
    assert "Top Tier 1" in top and "1 Ada 10" in top and "1 Dee 10" in low
    assert "Top Tier 1 # Player Points Played 1 Ada 10 1 2 Bo 6 1 Whole table" in words(client.get("/"))


def test_the_squads_come_first_and_one_wins_when_the_season_closes(read):
    season = h.preset_season("squads", {"Owls": "A D", "Bats": "B C"}, **OPEN)
    h.record("A#1 B#2", season), h.record("D#1 C#2", season)
    page = read(season)
    assert page.index("1 Owls A, D 10") < page.index("2 Bats B, C 6") < page.index("1 A Owls 5")
    assert "Winning squad" not in page
    seasons.close(season, by=None)
    assert "Winning squad Owls" in read(season).replace(":", "")


def test_a_team_has_one_row(read, client):
    season = h.preset_season("lasting-teams", "A/B C/D", **OPEN)
    h.record("A/B=1 C/D=2", season)
    assert "# Team Points" in read(season) and "1 C/D 3" in read(season) and "2 A/B 0" in words(client.get("/"))


def test_those_below_the_minimum_come_last_with_a_dash_and_the_reason(read, client):
    season = h.preset_season("club-ladder", "A B C", minimum_games=2)
    h.record("A=9 B=2 C=1", season), h.record("B=2 C=1", season)
    page = read(season)
    assert page.index("2 C 0") < page.index("– A Played 1 of the 2 needed 1") < page.index("Too few games")
    assert "# Player Opponents beaten Played 1 B 0.67 2" in words(client.get("/"))


def test_the_table_warns_of_results_that_it_leaves_out(read):
    season = h.preset_season("catan", "A B", **OPEN)
    h.record("A#1 B#2", season)
    assert "1 result is left out of “Victory points”" in read(season)


def test_the_final_classification_follows_the_play_off_and_goes_while_that_is_in_doubt(read):
    season = h.ranked_season("E D C B A")
    playoffs.start(season, by=None, cut=4)
    h.play(h.pair(season))
    assert "Final classification" not in read(season)
    h.play(h.pair(season))
    page = read(season)
    assert "Final classification 1 B Champion 2 C Final 3 E Play-off round 1 4 D Play-off round 1" in page
    assert "Everyone else, by the table 5 A" in page
    h.correct(season.results.order_by("pk").first(), "E#1 B#2")
    assert "Final classification" not in read(season)
