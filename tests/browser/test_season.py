"""A whole season in a real browser, as an organiser who never opens a terminal would run it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PHONE, press
from tests.league.command_line import league

PLAYERS = ["Ada", "Bo", "Cy", "Dee", "Eli"]


@pytest.fixture
def organiser(page, server):
    """The first organiser, signed in through the link that `serve` printed."""
    expect.set_options(timeout=60_000)
    page.goto(re.search(r"http\S+/admin/welcome/\S+", server.output)[0])
    page.get_by_label("Your name").fill("Olive")
    page.get_by_label("Password", exact=True).fill("seven silver meeples")
    page.get_by_label("Password again").fill("seven silver meeples")
    press(page, "Save and sign in")
    return page


def new_season(page, names, rounds=""):
    press(page, "New season")
    press(page, "Start from scratch")
    page.get_by_label("First round's draw").select_option("listed")
    page.get_by_label("Name", exact=True).fill("Winter")
    page.get_by_label("Game", exact=True).fill("Crokinole")
    page.get_by_label("Number of rounds", exact=True).fill(rounds)
    press(page, "Create the season")
    page.get_by_label("Names").fill("\n".join(names))
    press(page, "Enrol")


def play_round(page, number):
    """Publishes the round and enters its results, in which the earlier name in the alphabet wins 10 to 5."""
    press(page, f"Pair round {number}")
    press(page, "Pair the round")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Draft")
    press(page, "Publish")
    met = []
    while page.get_by_role("link", name="Enter result").count():
        press(page, "Enter result")
        names = [field.input_value() for field in page.get_by_label("Name", exact=True).all()]
        for name, score in zip(names, page.get_by_label("Score", exact=True).all(), strict=True):
            score.fill("10" if name == min(names) else "5")
        press(page, "Save the result")
        met.append(tuple(sorted(names)))
    press(page, "See the standings")
    return met


def standings(page):
    rows = [row.locator("td").all_inner_texts() for row in page.locator("#standings tbody tr").all()]
    return {row[1].split()[0]: int(row[2]) for row in rows}


def test_a_swiss_season_runs_from_an_empty_site_to_a_champion(organiser):
    page = organiser
    expect(page.locator("ol.steps h3")).to_have_text(["Create a season", "Enrol the players", "Pair a round and play"])
    new_season(page, PLAYERS, rounds="3")
    met = play_round(page, 1)
    assert met == [("Ada", "Cy"), ("Bo", "Dee")]
    assert standings(page) == {"Ada": 3, "Bo": 3, "Eli": 3, "Cy": 0, "Dee": 0}

    press(page, "Round 1")
    press(page, "Open result", page.get_by_label("Table 2"))
    press(page, "Correct")
    page.get_by_label("Score", exact=True).nth(1).fill("15")
    page.get_by_label("Reason for the correction").fill("Dee's bonus was left out")
    press(page, "Save the correction")
    expect(page.get_by_role("alert")).to_contain_text(re.compile(r"Not saved yet.*Dee: rank 4 → 2", re.DOTALL))
    press(page, "Yes, save it")
    expect(page.get_by_text("1. Bo (10), 2. Dee (5) → 1. Dee (15), 2. Bo (10)")).to_be_visible()
    press(page, "Winter")
    assert standings(page) == {"Ada": 3, "Dee": 3, "Eli": 3, "Bo": 0, "Cy": 0}

    page.set_viewport_size(PHONE)
    met += play_round(page, 2)
    press(page, "Players", page.get_by_label("Season"))
    press(page, "Withdraw", page.get_by_role("listitem").filter(has_text="Eli"))
    press(page, "Withdraw")
    press(page, "Overview")
    last_round = play_round(page, 3)
    assert sorted(name for table in last_round for name in table) == ["Ada", "Bo", "Cy", "Dee"]
    assert len(set(met + last_round)) == 6

    press(page, "Finish")
    press(page, "Close the season")
    expect(page.locator(".champion")).to_have_text("Champion Ada")
    assert standings(page)["Ada"] == 9
    expect(page.get_by_role("row", name="Eli")).to_contain_text("Withdrawn")


def test_a_team_result_with_a_guest_is_entered_on_a_phone(page, visit):
    visit("/admin/")
    new_season(page, PLAYERS)
    press(page, "Results")
    press(page, "Record a result")
    page.get_by_label("Season").select_option("")
    page.get_by_label("Game", exact=True).fill("Hearts")
    page.get_by_role("button", name="Add a player").click()
    people = [
        ("Ada", "12", "red"),
        ("Bo", "", "red"),
        ("Cy", "seven", "blue"),
        ("Uncle Jo", "", "blue"),
        ("Dee", "3", ""),
    ]
    rows = page.locator(".person").all()
    for row, (name, score, team) in zip(rows, people, strict=True):
        row.get_by_label("Name", exact=True).fill(name)
        row.get_by_label("Score", exact=True).fill(score)
        row.locator("summary").click()
        row.get_by_label("Team").fill(team)
    rows[3].locator("[name$=kind]").select_option("guest")
    rows[4].get_by_role("button", name="Make the score negative").click()
    press(page, "Save the result")
    expect(rows[2]).to_contain_text("A score must be a number")
    rows[2].get_by_label("Score", exact=True).fill("7,5")
    press(page, "Save the result")
    expect(page.get_by_role("status")).to_have_text("Saved: 1. Ada / Bo (12), 2. Cy / Uncle Jo (7.5), 3. Dee (-3).")


@pytest.mark.parametrize("count", [48, 400])
def test_pairings_print_on_one_page(page, visit, count):
    league("new-season", "Open", "--format", "swiss")
    league("enrol", "Open", *(f"Player Number {n}" for n in range(count)))
    league("pair", "Open")
    visit("/admin/")
    press(page, "Review the draft")
    press(page, "Print")
    assert page.locator(".line").count() == count // 2
    for part in ("By name", "Score slips"):
        page.get_by_label(part).uncheck()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
