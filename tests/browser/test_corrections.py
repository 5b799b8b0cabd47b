"""An organiser on a phone puts mistakes right, and sees what follows from each."""

from datetime import timedelta

from playwright.sync_api import expect

from tests.browser.steps import press
from tests.league import helpers as h
from tests.matches.helpers import start, stored
from turnwright_web.common.permissions import Role
from turnwright_web.league.entries import Guest, ResultInput, SideInput
from turnwright_web.league.services import accounts, enrolments, playoffs, results, rounds, seasons
from turnwright_web.matches.services import playing, reading, rulings


def reverse_places(page, reason):
    press(page, "Correct")
    for field, place in zip(page.get_by_label("Place", exact=True).all(), "21", strict=True):
        field.fill(place)
    page.get_by_label("Reason for the correction").fill(reason)
    press(page, "Save the correction")


def test_a_play_off_follows_corrections_to_the_league_and_to_a_semi_final(page, visit):
    season = h.ranked_season("Bo Cy Dee Eli Ada Fay", win_points=10)
    league_game = h.record("Ada#1 Fay#2", season)
    playoffs.start(season, by=None, cut=4)
    visit(f"/admin/league/result/{league_game.pk}/change/")
    reverse_places(page, "Fay won")
    expect(page.get_by_role("alert")).to_contain_text("Ada is seed 1 but ranked 6")
    press(page, "Yes, save it")
    press(page, "Winter")
    press(page, "Reseed")
    press(page, "Reseed")
    expect(page.locator(".bracket li")).to_have_text(["Fay", "Bo", "Cy", "Dee"])

    season.refresh_from_db()
    h.play(h.pair(season)), h.play(h.pair(season))
    semi = season.results.get(table__round__number=1, participants__player__name="Bo")
    visit(f"/admin/league/result/{semi.pk}/change/")
    press(page, "Void")
    expect(page.get_by_role("alert")).to_contain_text("Bo is no longer champion.")
    press(page, "Back")
    reverse_places(page, "Cy won")
    expect(page.get_by_label("Void those tables")).to_be_checked()
    press(page, "Yes, save it")
    press(page, "Winter")
    expect(page.locator(".champion")).to_have_count(0)
    press(page, "Pair round 2")
    press(page, "Pair the round")
    expect(page.get_by_label("Table 1").locator(".side")).to_have_text(["Cy", "Dee"])


def test_results_follow_when_the_lowest_score_is_made_to_win(page, visit):
    season = h.season("Ada Bo", games=[seasons.Terms("Hearts")])
    h.record("Ada=100 Bo=20", season)
    visit(f"/admin/league/season/{season.pk}/games/")
    press(page, "Change")
    page.get_by_label("The lowest score wins").check()
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("→ 1. Bo (20), 2. Ada (100)")
    press(page, "Yes, save it")
    visit("/admin/league/result/add/")
    page.get_by_label("Season").select_option("")
    page.get_by_label("Game", exact=True).fill("hearts")
    for row, (name, score) in enumerate([("Ada", "60"), ("Bo", "5")]):
        page.get_by_label("Name", exact=True).nth(row).fill(name)
        page.get_by_label("Score", exact=True).nth(row).fill(score)
    press(page, "Save the result")
    expect(page.get_by_role("status")).to_contain_text("1. Bo (5), 2. Ada (60). The lowest score wins.")
    assert h.points(season) == {"Bo": 3, "Ada": 0}


def test_a_team_match_is_clocked_rewound_adjudicated_and_corrected(page, visit):
    season = h.season("Ada Bo Cy Di", largest_table=4, games=[seasons.Terms("warcraft", {"teams": True})])
    match = start("Ada Bo Cy Di", game="warcraft", season="Winter")
    mover = h.player(reading.show(match)["to_act"])
    playing.move(match, mover, reading.show(match, mover)["moves"][0])
    rulings.rewind(match, 0, by=None, reason="A slip")
    visit(f"/admin/league/season/{season.pk}/settings/")
    page.get_by_label("Hours for each move").fill("48")
    press(page, "Save the settings")
    assert stored(match).deadline_at - stored(match).moved_at == timedelta(hours=48)

    visit(f"/admin/matches/match/{match}/change/")
    expect(page.locator("#log s").first).to_be_visible()
    press(page, "Adjudicate")
    teams = [role.team for role in rulings.roles_of(stored(match))]
    for seat, team in enumerate(teams):
        page.get_by_label("Place", exact=True).nth(seat).fill("1" if team == teams[0] else "2")
        page.get_by_label("Score").nth(seat).fill("3" if team == teams[0] else "9")
    page.get_by_label("Reason").fill("Out of time")
    press(page, "Adjudicate")
    expect(page.get_by_role("alert")).to_contain_text("The places don't follow the scores")
    press(page, "Yes, save it")
    expect(page.get_by_role("heading", name="Won by Ada /")).to_be_visible()
    press(page, "Result")
    press(page, "Void")
    page.get_by_label("Reason").fill("They will play again")
    press(page, "Void it")
    visit(f"/matches/{match}/")
    expect(page.locator("#result-note")).to_contain_text("voided")


def test_odd_tables_and_doubled_names_are_pointed_out(page, visit):
    season = h.season("", format="swiss", smallest_table=3, largest_table=4)
    visit(f"/admin/league/season/{season.pk}/players/")
    page.get_by_label("Names").fill("Ada\nSam\nBo\nSam")
    press(page, "Enrol")
    expect(page.get_by_role("status")).to_contain_text("Sam is in the list twice")
    draft = rounds.pair(season, by=None).round
    enrolments.request_bye(season, h.player("Bo"), 1, by=None)
    visit(f"/admin/league/season/round/{draft.pk}/")
    press(page, "Publish")
    expect(page.get_by_role("alert")).to_contain_text("Table 1 has 2 players")
    press(page, "Yes, save it")
    expect(page.get_by_role("status")).to_contain_text("is published")


def test_a_scorekeeper_cannot_settle_their_own_game_and_both_disputes_reach_the_organiser(page, visit):
    ada, bo = h.login("Ada", Role.SCOREKEEPER), h.login("Bo")
    address = f"/admin/league/result/{h.record('Ada=2 Bo=1', by=ada).pk}/change/"
    for user, reason in ((bo, "I won"), (ada, "I had three")):
        visit(address, user)
        press(page, "Dispute")
        page.get_by_label("Reason").fill(reason)
        press(page, "Dispute it")
        expect(page.get_by_role("button", name="Confirm")).to_have_count(0)
    visit(address)
    expect(page.locator(".note.bad")).to_have_text(["Disputed by Bo: I won", "Disputed by Ada: I had three"])


def test_a_champions_name_is_merged_and_then_removed(page, visit):
    accounts.invite("Will", [], by=None)
    results.record(
        ResultInput([SideInput([Guest("Will")], score=3), h.side("Bo=1")], note="Bo will bring sleeves"), by=None
    )
    season = h.season("William Bo")
    h.record("William=1 Bo=0", season, note="Will's first win")
    seasons.close(season, by=None)
    will = h.player("Will")
    visit(f"/admin/league/player/{h.player('William').pk}/change/")
    press(page, "Merge")
    expect(page.locator(".note")).to_contain_text("William is its champion")
    page.get_by_label("Is the same person as").fill("Will")
    press(page, "Merge")
    press(page, "Remove the name")
    page.locator("textarea", has_text="first win").fill("A first win")
    press(page, "Remove the name")
    expect(page.get_by_role("status")).to_contain_text("The name may remain in the note of result")
    visit("/")
    expect(page.locator("main")).to_contain_text(f"Former player {will.pk}")
    expect(page.locator("main")).not_to_contain_text("Will")
