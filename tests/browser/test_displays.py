"""The projector, copying for a chat, finding a name, the static site, and what axe finds on the pages."""

from datetime import timedelta

from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.steps import press
from tests.league import helpers as h
from tests.matches import helpers as matches
from tests.members.helpers import sign_up_address
from turnwright_web.common.site import admin_url
from turnwright_web.league.services import access, playoffs, timetable
from turnwright_web.public import static_site


def test_the_projector_follows_the_night_by_itself(page, visit):
    winter = h.season(" ".join(f"Player-{number:03}" for number in range(240)), format="swiss")
    page.clock.install(time=timezone.now() - timedelta(hours=3))  # Its own clock is wrong.
    page.set_viewport_size({"width": 1280, "height": 720})
    visit(admin_url("league_season_projector", winter.pk))
    timetable.start_clock(h.pair(winter), 45, by=None)
    page.clock.fast_forward(5000)
    expect(page.locator("#clock")).to_contain_text("44:")
    expect(page.locator(".qr")).to_be_in_viewport(ratio=1)
    for name in ("Player-000", "Player-239"):
        line = page.locator("li", has_text=name)
        for _ in range(5):
            if 0 < line.bounding_box()["x"] < 900:
                break
            page.clock.fast_forward(8000)
        expect(line).to_be_in_viewport(ratio=1)
    page.clock.fast_forward("45:00")
    expect(page.locator("#clock")).to_have_text("Time is up")
    page.context.set_offline(True)
    expect(page.get_by_text("The server isn’t answering")).to_be_visible()


def test_pairings_copy_as_text(page, visit):
    round = h.pair(h.season("Ada Bo", format="swiss"))
    page.context.grant_permissions(["clipboard-read"])
    visit(admin_url("league_round", round.pk))
    press(page, "Copy as text")
    page.get_by_role("button", name="Copy").click()
    assert page.evaluate("navigator.clipboard.readText()") == "Winter, round 1\nTable 1: Ada v Bo"


def test_a_name_is_found_on_a_static_site_that_is_opened_from_a_folder(page, db, tmp_path):
    h.arranged(h.season("Ada Bo Cy Zoë", format="swiss"), "Ada Bo", "Cy Zoë")
    static_site.publish(tmp_path / "our site")
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto((tmp_path / "our site" / "index.html").as_uri())
    page.get_by_label("Find your name").fill("zoe")
    expect(page.locator("#pairings .tile:visible")).to_contain_text(["Table 2"])
    expect(page.locator("#pairings .tile:visible")).to_be_in_viewport(ratio=1)
    press(page, "Find")
    expect(page.locator("li:visible")).to_have_text(["ZoëTable 2, seat 2, against Cy Winter, round 1"])
    press(page, "Zoë")
    expect(page.locator(".top")).to_have_css("display", "flex")


def test_axe_finds_nothing_serious_in_light_or_dark(page, live_server):
    page.set_viewport_size({"width": 360, "height": 640})
    faults = {}

    def examine(address=None):
        if address:
            page.goto(live_server.url + address)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            for found in Axe().run(page).response["violations"]:
                if found["impact"] in ("serious", "critical"):
                    faults[page.url, scheme, found["id"]] = [node["html"] for node in found["nodes"]]

    cup = h.season("Ada Bo Cy Dee", name="Cup", format="swiss")
    h.play(h.pair(cup))
    playoffs.start(cup, by=None, cut=2)
    h.play(h.pair(cup))
    friendly, winter = h.season("Ada Bo", name="Friendly"), h.season("Ada Bo Cy Dee Eli", format="swiss")
    table = h.arranged(winter, "Ada Bo", "Cy Dee", resting="Eli").tables.first()
    report, ada = h.record("Ada=1 Bo=2", friendly, by=h.player("Bo")), h.player("Ada")
    replay = matches.start("bot:greedy bot:greedy", game="warrior-owls", seed=1, options={"round-limit": "2"})
    running = matches.start("Ada Bo", game="tree-hunters", seed=1)

    for address in ("/", "/ratings/", "/players/", "/matches/", "/me/", "/sign-up/mistyped/", sign_up_address(winter)):
        examine(address)
    page.get_by_label("Your name").fill("Fay")
    press(page, "Join")
    examine()
    for kind, pk in (
        ("seasons", winter.pk),
        ("seasons", cup.pk),
        ("players", ada.pk),
        ("matches", replay),
        ("matches", running),
    ):
        examine(f"/{kind}/{pk}/")
    examine(reverse("join", args=[access.invite(ada, by=None).code]))
    press(page, "Sign in on this device")
    examine()
    press(page, "Your devices and e-mail")
    press(page, "Make an invitation")
    examine()
    for route, row in (("opponents", friendly), ("withdraw", winter), ("dispute", report), ("report", table)):
        examine(reverse(f"members:{route}", args=[row.pk]))
    press(page, "Send the result")
    examine()
    assert faults == {}
