"""An organiser edits a card set in a browser, playtests and publishes it, and a match plays with it."""

import re

from playwright.sync_api import expect

PATIENCE = 120_000


def sign_in(page, server):
    page.goto(re.search(r"http\S+/admin/welcome/\S+", server.output)[0])
    page.locator("input[type=text]").first.fill("Olive")
    for field in page.locator("input[type=password]").all():
        field.fill("a long enough phrase")
    page.keyboard.press("Enter")


def affords_three_wagons(cli, *flags):
    seats = ("--seat", "Ada", "--seat", "Bo", "--option", "characters=earp,james")
    match = cli.json("new", "homestead", *seats, *flags)["match"]
    return "buy wagon" in cli.json("move", match, "buy 2 wagon")["moves"]


def test_an_edited_card_is_playtested_published_and_played(page, server, cli, tmp_path):
    sign_in(page, server)
    page.get_by_role("link", name="Cards", exact=True).click()
    page.get_by_role("link", name="New card set").click()
    page.get_by_label("Name").fill("Cheap wagons")
    page.get_by_label("Start from").select_option(label="Homestead: stock cards")
    page.get_by_role("button", name="Create the draft").click()

    page.get_by_role("link", name="wagon", exact=True).click()
    page.get_by_label("Cost").fill("0")
    page.get_by_label("Bonus").select_option(label="Add attack")
    page.get_by_label("Amount").locator("visible=true").first.fill("7")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Use 1 or more.")).to_be_visible(timeout=PATIENCE)
    page.get_by_label("Cost").fill("1")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#differences ins")).to_have_text(["1", "add-attack (amount 7)"], timeout=PATIENCE)

    page.get_by_role("link", name="Playtest").click()
    page.get_by_label("Matches for each set").fill("6")
    page.get_by_role("button", name="Start the playtest").click()
    expect(page.locator(".report svg").first).to_be_visible(timeout=PATIENCE)
    page.get_by_role("link", name="Back to the set").click()

    page.get_by_role("link", name="Publish").click()
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_text("Cheap wagons is published")).to_be_visible(timeout=PATIENCE)
    page.get_by_role("link", name="wagon", exact=True).click()
    expect(page.get_by_label("Cost")).to_be_disabled()
    page.get_by_role("link", name="Cheap wagons").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    download.value.save_as(tmp_path / "wagons.toml")

    assert not affords_three_wagons(cli)
    assert affords_three_wagons(cli, "--cards", "Cheap wagons")
    assert affords_three_wagons(cli, "--cards", str(tmp_path / "wagons.toml"))
    page.get_by_role("link", name="Matches", exact=True).click()
    page.get_by_role("link", name="Match 2").click()
    expect(page.locator("dl.facts")).to_contain_text("Cheap wagons", timeout=PATIENCE)


def test_a_new_map_is_playtested_published_and_played_in_a_season(page, server, cli):
    page.set_viewport_size({"width": 390, "height": 844})
    sign_in(page, server)
    page.get_by_role("link", name="Cards", exact=True).click()
    page.get_by_role("link", name="New card set").click()
    page.get_by_label("Name").fill("Frontier")
    page.get_by_label("Start from").select_option("warcraft")
    page.get_by_role("button", name="Create the draft").click()

    page.get_by_role("link", name="duel", exact=True).click()
    page.get_by_role("link", name="Copy to a new entry").click()
    page.get_by_label("Id", exact=True).fill("open-field")
    page.get_by_label("Standard").uncheck()
    # A lone shrine takes the place of the mountain pass, so the hexes c3 and e3 are gone from the board.
    page.locator("input[value=pass]").fill("shrine")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved open-field")).to_be_visible(timeout=PATIENCE)

    page.get_by_role("link", name="Playtest").click()
    page.get_by_label("Matches for each set").fill("2")
    page.get_by_label("Map", exact=True).select_option("open-field")
    page.get_by_label("Seat 1").select_option("orc")
    page.get_by_label("Seat 2").select_option("human")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.get_by_role("button", name="Start the playtest").click()
    report = page.locator(".report")
    expect(report).to_contain_text("map is duel with Stock cards and open-field with Frontier", timeout=PATIENCE)
    expect(report).to_contain_text("factions=orc,human")
    assert report.evaluate("report => report.scrollWidth <= report.clientWidth")
    page.get_by_role("link", name="Back to the set").click()

    page.get_by_role("link", name="Publish").click()
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_text("Frontier is published")).to_be_visible(timeout=PATIENCE)

    page.get_by_role("link", name="Seasons", exact=True).click()
    page.get_by_role("link", name="New season").click()
    page.get_by_role("link", name="Start from scratch").click()
    page.get_by_label("Name").fill("Winter")
    page.get_by_label("Game", exact=True).fill("warcraft")
    page.get_by_role("button", name="Create the season").click()
    page.get_by_label("Names").fill("Ada\nBo")
    page.get_by_role("button", name="Enrol").click()
    page.get_by_label("Season", exact=True).get_by_role("link", name="Games").click()
    page.get_by_role("link", name="Change", exact=True).click()
    page.get_by_label("Cards").select_option(label="Frontier")
    page.get_by_label("Map", exact=True).select_option(label="open-field (in Frontier)")
    page.get_by_label("Round limit").fill("1")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("dl.facts")).to_contain_text("map open-field", timeout=PATIENCE)

    page.get_by_role("link", name="Overview").click()
    page.get_by_role("link", name="Pair round 1").click()
    page.get_by_role("button", name="Pair the round").click()
    page.get_by_role("button", name="Publish and play online").click()
    page.get_by_role("link", name="Match 1").click()
    expect(page.locator("dl.facts")).to_contain_text("map open-field", timeout=PATIENCE)
    expect(page.locator("pre.board")).to_contain_text("d3")
    expect(page.locator("pre.board")).not_to_contain_text("c3")

    shown = cli.json("show", "1")
    while shown["result"] is None:
        turn = cli.json("show", "1", "--as", shown["to_act"])
        shown = cli.json("move", "1", turn["moves"][-1])
    page.get_by_role("link", name="Winter").click()
    expect(page.get_by_text("1 of 1 played")).to_be_visible(timeout=PATIENCE)
