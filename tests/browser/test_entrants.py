"""A season's Players tab in a real browser."""

from playwright.sync_api import expect

from tests.browser.steps import press
from tests.league import helpers as h
from turnwright_web.common.site import admin_url
from turnwright_web.league.services import players


def test_in_a_large_league_known_players_are_searched_for_and_enrolled(page, visit, monkeypatch):
    monkeypatch.setattr("turnwright_web.league.forms.entrants._MOST_TICK_BOXES", 1)
    season = h.season("Ada")
    players.update(h.player("Robert"), by=None, aliases=["Bob"])
    h.player("Cy")
    visit(admin_url("league_season_entrants", season.pk))
    for typed, name in (("bob", "Robert"), ("ad", "Ada")):
        page.get_by_role("searchbox").press_sequentially(typed)
        expect(page.locator(".select2-results__option")).to_have_text([name])
        page.locator(".select2-results__option").click()
    press(page, "Enrol")
    expect(page.get_by_role("status")).to_have_text("Enrolled Robert.")
    assert sorted(entry.player.name for entry in season.enrolments.all()) == ["Ada", "Robert"]
