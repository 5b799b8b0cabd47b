"""An organiser brings a spreadsheet in through the browser."""

from django.urls import reverse
from playwright.sync_api import expect

from tests.league import helpers as h

# Kitty looks like one more player, and would win every game.
SHEET = """Club nights
Date,Ada,Bo,Zoe,Kitty
2026-02-18,40,31,12,99
2026-02-25,22,35,,99
2026-03-04,50,20,30,99
2026-03-11,lots,20,30,99
"""


def test_a_sheet_is_uploaded_corrected_and_confirmed_and_fills_the_standings(live_server, page, admin_client, tmp_path):
    season = h.season("Zoë")
    (sheet := tmp_path / "club.csv").write_text(SHEET)
    page.context.add_cookies(
        [
            {"name": cookie.key, "value": cookie.value, "url": live_server.url}
            for cookie in admin_client.cookies.values()
        ]
    )
    page.goto(live_server.url + reverse("admin:importers_upload"))
    page.get_by_label("File").set_input_files(sheet)
    page.get_by_label("Season").select_option(season.name)
    page.get_by_role("button", name="Preview").click()

    expect(page.locator("#results")).to_contain_text("1. Kitty (99), 2. Ada (40)")
    expect(page.locator("#skipped")).to_contain_text("Row 6: the score “lots” is not a number")
    expect(page.locator("#similar")).to_contain_text("Like Zoë")
    page.get_by_label("Kitty", exact=True).select_option("Not used")
    page.get_by_label("Zoe is the same as").fill("Zoë")
    page.get_by_role("button", name="Update the preview").click()
    page.get_by_text("1. Ada (40), 2. Bo (31), 3. Zoë (12)").wait_for()
    assert h.points(season) == {"Zoë": 0}

    page.get_by_role("button", name="Import 3 results").click()
    page.get_by_text("Imported 3 results; 0 already there, 1 skipped.").wait_for()
    expect(page.locator("#standings tbody tr")).to_contain_text(["Ada", "Bo", "Zoë"])
    assert h.points(season) == {"Ada": 6, "Bo": 3, "Zoë": 0}
