"""No stale form undoes another's change."""

import pytest

from tests.league import helpers as h
from tests.league.pages import form_data, text
from turnwright_web.common.site import admin_url
from turnwright_web.league.services import seasons

pytestmark = pytest.mark.django_db


def settings_page():
    return admin_url("league_season_settings", h.season(tiebreaks=["wins"]).pk)


def terms_page():
    return admin_url("league_season_terms", h.season(games=[seasons.Terms("warcraft")]).games.get().pk)


@pytest.mark.parametrize(
    ("page", "theirs", "mine"),
    [
        (settings_page, {"win_points": "2", "online": "on", "ends_on": "2030-01-31"}, {"name": "Spring"}),
        (settings_page, {"draw": "rating", "place_points": "3 1", "move_deadline": "36"}, {"best_of": "4"}),
        (settings_page, {"name": "Spring", "format": "swiss"}, {"grouping": "apart"}),
        (terms_page, {"option-factions_0": "orc", "option-factions_1": "human"}, {"option-round-limit": "9"}),
        (lambda: admin_url("league_player_edit", h.player("A").pk), {"aliases": "Ace"}, {"email": "a@example.org"}),
        (lambda: admin_url("league_player_edit", h.player("A").pk), {"name": "Ada"}, {"email": "a@example.org"}),
        (lambda: admin_url("league_settings"), {"timezone": "Europe/Oslo"}, {"name": "Owls"}),
        (lambda: admin_url("league_login", h.login("Kim").pk), {"roles": ["Scorekeeper"]}, {}),
    ],
)
def test_changes_to_different_fields_on_two_devices_both_stay(organiser, page, theirs, mine):
    url = page()
    opened = form_data(organiser, url)
    assert organiser.post(url, opened | theirs).status_code == 302
    after_theirs = form_data(organiser, url)
    assert after_theirs != opened
    assert organiser.post(url, opened | mine).status_code == 302
    now = form_data(organiser, url)
    assert {name: str(value) for name, value in now.items() if name != "version"} == {
        name: str(value) for name, value in (after_theirs | mine).items() if name != "version"
    }


def test_two_changes_to_one_field_are_shown_before_the_second_replaces_the_first(organiser):
    url = settings_page()
    opened = form_data(organiser, url)
    organiser.post(url, opened | {"win_points": "2", "name": "Spring"})
    mine = opened | {"win_points": "5"}
    refused = organiser.post(url, mine)
    assert "Someone else changed this to “2”" in text(refused) and 'value="5"' in text(refused)
    assert seasons.get("Spring").win_points == 2
    organiser.post(url, mine | {"version": refused.context["form"]["version"].value()})
    assert seasons.get("Spring").win_points == 5


def test_a_form_that_is_sent_twice_is_no_conflict(organiser):
    url = settings_page()
    changed = form_data(organiser, url) | {"win_points": "2"}
    assert [organiser.post(url, changed).status_code for _ in range(2)] == [302, 302]


@pytest.mark.parametrize("version", ["", "[", "a:b"])
def test_a_damaged_version_breaks_nothing(organiser, version):
    url = settings_page()
    assert organiser.post(url, form_data(organiser, url) | {"version": version}).status_code == 302
