"""The public pages and the API's reference in a real browser, at a phone's width."""

import pytest
from playwright.sync_api import expect

from tests.league import helpers as league
from tests.matches import helpers as matches
from turnwright.core import plugins
from turnwright_web.league.services import playoffs
from turnwright_web.matches.services import playing, reading

expect.set_options(timeout=60_000)
LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh"


@pytest.fixture
def phone(live_server, page):
    """Fails the test if a page asks another host for anything, or if anything fails to load or is blocked."""
    faults = []
    page.set_viewport_size({"width": 360, "height": 740})
    page.on("request", lambda request: request.url.startswith((live_server.url, "data:")) or faults.append(request.url))
    page.on("console", lambda message: message.type != "error" or faults.append(message.text))
    yield page
    page.goto("about:blank")
    assert not faults


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_visitor_finds_the_table_the_bracket_and_a_players_chart(live_server, phone):
    tiebreaks = ["buchholz", "sonneborn-berger", "score-difference"]
    season = league.season(f"Ada Bo Cy {LONG_NAME}", format="swiss", tiebreaks=tiebreaks)
    for _ in range(2):
        league.play(league.pair(season))
    playoffs.start(season, by=None, cut=4)
    league.play(league.pair(season))
    league.pair(season)

    phone.goto(live_server.url)
    assert fits(phone)
    phone.get_by_role("link", name="Whole table").click()
    expect(phone.locator("#standings tbody tr").first).to_contain_text("Ada")
    first_tiebreak = phone.locator("#standings th", has_text="Buchholz").bounding_box()
    assert first_tiebreak["x"] + first_tiebreak["width"] < phone.viewport_size["width"] - 20
    expect(phone.locator("#bracket .tile")).to_have_count(3)
    phone.locator("#pairings").get_by_role("link", name="1", exact=True).click()
    expect(phone.locator("#pairings h2")).to_contain_text("Round 1")
    assert fits(phone)
    phone.locator("#standings").get_by_role("link", name=LONG_NAME).click()
    expect(phone.locator(".chart circle")).to_have_count(3)
    assert fits(phone)
    phone.get_by_role("link", name="Ratings").click()
    phone.get_by_role("link", name="Elo").click()
    expect(phone.locator("tbody tr").first).to_contain_text("154")


def test_each_games_finished_match_is_drawn_and_can_be_stepped_through(live_server, phone):
    games = [game for game, plugin in plugins.games() if plugin.origin == plugins.BUNDLED]
    assert len(games) == 5
    for game in games:
        match = matches.start("bot:greedy bot:greedy", game=game.id, seed=1, options={"round-limit": "4"})
        last = len(reading.versions(match)) - 1
        phone.goto(f"{live_server.url}/matches/{match}/")
        expect(phone.locator("#outcome")).to_be_visible()
        assert phone.locator(".surface .token").count() > 1
        assert fits(phone)
        at_the_end = phone.locator("#position .card").first.inner_html().partition("</p>")[2]

        phone.get_by_label("First step").click()
        expect(phone.locator("#where")).to_contain_text(f"Step 0 of {last}")
        expect(phone.locator("#outcome")).to_have_count(0)
        assert at_the_end not in phone.locator("#position").inner_html()
        phone.keyboard.press("ArrowRight")
        expect(phone.locator("#where")).to_contain_text("Step 1 of")
        phone.get_by_role("slider").fill(str(last - 1))
        expect(phone.locator("#where")).to_contain_text(f"Step {last - 1} of")
        phone.get_by_role("button", name="Play", exact=True).click()
        expect(phone.locator("#outcome")).to_be_visible()
        assert at_the_end in phone.locator("#position").inner_html()


def test_a_spectators_page_follows_a_running_match_to_its_replay(live_server, phone):
    match = matches.start(game="warrior-owls", seed=1)
    phone.goto(f"{live_server.url}/matches/{match}/")
    mover = league.player(reading.show(match)["to_act"])
    playing.move(match, mover, reading.show(match, mover)["moves"][0])
    expect(phone.locator(".events li").first).to_have_text(reading.log(match)["events"][-1]["text"])
    playing.resign(match, mover)
    expect(phone.get_by_role("slider")).to_be_visible()


def test_the_apis_reference_opens_and_tries_a_request(live_server, phone):
    phone.set_viewport_size({"width": 1200, "height": 800})
    phone.goto(f"{live_server.url}/api/v1/")
    phone.locator("#operations-games-games_list button").first.click()
    phone.get_by_role("button", name="Try it out").click()
    phone.get_by_role("button", name="Execute").click()
    expect(phone.locator(".live-responses-table")).to_contain_text("warrior-owls")
