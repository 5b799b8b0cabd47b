"""A games night in a real browser: an organiser and eight members, each on a phone of their own."""

from contextlib import ExitStack, suppress

import pytest
from playwright.sync_api import Error, expect

from tests.browser.steps import press
from tests.league import helpers as h
from turnwright_web.league.services import seasons

SMALL_PHONE = {"width": 360, "height": 640}
NAMES = ["Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal"]


@pytest.fixture
def phones(browser):
    with ExitStack() as contexts:
        yield {name: contexts.enter_context(browser.new_context(viewport=SMALL_PHONE)).new_page() for name in NAMES}


def pair_and_publish(organiser, number):
    press(organiser, "Overview")
    press(organiser, f"Pair round {number}")
    here = [box.inner_text().strip() for box in organiser.locator(".ticks label:has(:checked)").all()]
    press(organiser, "Pair the round")
    press(organiser, "Publish")
    return here


def wake(phone, news):
    """Switches its screen on again, and waits for the page to catch up by itself."""
    with suppress(Error):  # Its own timer may be reloading it just now.
        phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.locator("body")).to_contain_text(news)
    phone.wait_for_load_state()


def test_members_run_their_own_night_and_the_organiser_types_nothing(page, visit, phones):
    winter = h.season(format="swiss", games=[seasons.Terms("Crokinole")])
    visit("/admin/")
    press(page, "Show a sign-up code")
    press(page, "Make the sign-up link")
    link = page.locator("#sign-up-link").inner_text()
    for name, phone in phones.items():
        phone.goto(link)  # The first tap.
        phone.get_by_label("Your name").click()
        phone.keyboard.type(name)
        press(phone, "Join")
    wake(page, "8 to approve")
    press(page, "Approve all 8")

    for phone in phones.values():
        wake(phone, "Check in for tonight")
        press(phone, "Check in for tonight")
    assert pair_and_publish(page, 1) == NAMES

    for table in winter.rounds.get().tables.all():
        winner, loser = sorted(player.name for player in table.players)
        for name, other in ((winner, loser), (loser, winner)):
            wake(phones[name], f"Against {other}")
            card = phones[name].locator(".now")
            expect(card).to_contain_text(f"Table {table.number}")
            expect(card).to_be_in_viewport(ratio=1)
        press(phones[winner], "Report the result")
        for name, score in ((winner, "10"), (loser, "5")):
            phones[winner].get_by_role("group", name=name).get_by_label("Score").fill(score)
        press(phones[winner], "Send the result")
        wake(phones[loser], "Is this right?")
        press(phones[loser], "Confirm")
    assert h.points(winter) == dict(zip(NAMES, [3, 3, 3, 3, 0, 0, 0, 0], strict=True))

    for _ in range(2):
        press(phones["Hal"], "Withdraw")
    press(page, "Winter")
    assert pair_and_publish(page, 2) == NAMES[:-1]
    phones["Ada"].reload()
    expect(phones["Ada"].locator("main")).to_contain_text("1st of 8")
