"""Two published formats, run from their presets on a phone."""

from playwright.sync_api import expect

from tests.browser.steps import PHONE, press
from tests.league import helpers as h
from turnwright_web.league.services import seasons

LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff"
NAMES = ["Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou", "Max", LONG_NAME]


def start(page, preset, name):
    press(page, "New season")
    press(page, preset)
    page.get_by_label("Name", exact=True).fill(name)
    press(page, "Create the season")


def enrol(page, names, **group):
    page.get_by_label("Names").fill("\n".join(names))
    for label, name in group.items():
        page.get_by_label(label, exact=True).fill(name)
    press(page, "Enrol")


def enter_result(page):
    """The names finish in alphabetical order, as in `play_with_scores`."""
    press(page, "Enter result")
    names = [field.input_value() for field in page.get_by_label("Name", exact=True).all()]
    for name, score in zip(names, page.get_by_label("Score", exact=True).all(), strict=True):
        score.fill(str(10 - 2 * sorted(names).index(name)))
    press(page, "Save the result")


def play_the_rest(page, name):
    for round in seasons.get(name).rounds.all():
        h.play_with_scores(round)
    press(page, name)


def test_a_catan_championship_runs_from_its_preset_to_a_final_classification(page, visit):
    visit("/admin/")
    start(page, "Catan championship", "Open")
    enrol(page, NAMES[:2], Group="Family")
    enrol(page, NAMES[2:])
    press(page, "Fix table", page.get_by_role("listitem").filter(has_text="Ada"))
    page.get_by_label("Always at table").fill("2")
    press(page, "Save")

    press(page, "Table")
    page.get_by_text("Add ready-made columns").click()
    page.get_by_label("Buchholz cut 1").check()
    press(page, "Preview")
    expect(page.locator("#preview thead")).to_contain_text("Buchholz cut 1")
    press(page, "Save the table")

    press(page, "Overview")
    for number in (1, 2, 3):
        press(page, f"Pair round {number}")
        press(page, "Pair the round")
        expect(page.get_by_label("Table 2")).to_contain_text("Ada")
        expect(page.get_by_label("Table 2")).not_to_contain_text("Bo")
        press(page, "Publish")
        if number == 1:
            enter_result(page)
        play_the_rest(page, "Open")

    press(page, "Start the play-off")
    expect(page.get_by_label("Players in the play-off")).to_have_value("4")
    press(page, "Seed the play-off")
    if page.get_by_text("Who goes through").count():  # The draw is random, so there may be a tie at the cut.
        places = int(page.get_by_role("alert").inner_text().partition(", and ")[2].split()[0])
        for box in page.get_by_role("checkbox").all()[:places]:
            box.check()
        page.get_by_label("How that was decided").fill("A die")
        press(page, "Seed the play-off")
    press(page, "Pair round 4")
    press(page, "Pair the round")
    press(page, "Publish")
    enter_result(page)

    season = seasons.get("Open")
    finalists = sorted(h.seated(season.rounds.last())[0])
    visit(f"/seasons/{season.pk}/")
    expect(page.locator("#classification > table .name")).to_have_text(finalists)
    expect(page.locator("#classification tr").first).to_contain_text("Champion")
    first_column = page.locator("#standings").get_by_role("columnheader", name="Wins").bounding_box()
    assert first_column["x"] + first_column["width"] < PHONE["width"] - 20
    page.get_by_role("columnheader", name="Decided by").scroll_into_view_if_needed()
    expect(page.get_by_role("columnheader", name="Decided by")).to_be_in_viewport(ratio=0.9)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_divisions_run_from_their_preset_to_the_next_season(page, visit):
    visit("/admin/")
    start(page, "Divisions of seven", "Winter")
    enrol(page, NAMES[:8], Division="Premier")
    enrol(page, NAMES[8:], Division="B")
    page.get_by_role("checkbox", name="Hal").check()
    page.get_by_label("Put those who are ticked in").fill("B")
    press(page, "Move them")
    press(page, "Change", page.get_by_role("listitem").filter(has_text="Tier 2"))
    page.get_by_label("Name").fill("Second")
    press(page, "Save")

    press(page, "Pair every round")
    press(page, "Show the schedule")
    expect(page.locator(".lineup small")).to_have_text(["Table 1, Premier", "Table 2, Second"] * 7)
    press(page, "Publish every round")
    press(page, "Enter results")
    expect(page.get_by_label("Waiting").locator(".side")).to_have_count(6)
    enter_result(page)
    play_the_rest(page, "Winter")
    expect(page.get_by_role("region", name="Second").locator("tbody tr").first).to_contain_text("Hal")

    press(page, "Finish")
    press(page, "Close the season")
    press(page, "Next season")
    page.get_by_label("Name").fill("Spring")
    press(page, "Create the next season")
    expect(page.get_by_role("alert")).to_contain_text("Hal goes up from Second to Premier")
    press(page, "Yes, save it")
    expect(page.get_by_role("listitem").filter(has_text="Hal")).to_contain_text("Premier")
