"""What a member sees and does on My page."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse

from tests.kernel.conftest import install  # noqa: F401
from tests.league import helpers as h
from tests.members.helpers import Phone, phone_of, sign_up_address
from turnwright_web.common.models import Action
from turnwright_web.common.site import admin_url
from turnwright_web.league.models import Result
from turnwright_web.league.services import attendance, rounds, seasons, seating
from turnwright_web.members import urls

pytestmark = pytest.mark.django_db


@pytest.fixture
def winter():
    return h.season("Ada Bo Cy Di", format="swiss", games=[seasons.Terms("Go")])


def phone(name):
    return phone_of(h.player(name))


@pytest.fixture
def table(winter):
    table = h.pair(winter).tables.first()
    assert [player.name for player in table.players] == ["Ada", "Cy"]
    return table


def report_address(table):
    return reverse("members:report", args=[table.pk])


def test_a_draft_shows_nothing_and_a_published_table_comes_first(winter):
    cy, draft = phone("Cy"), rounds.pair(winter, by=None).round
    assert "Table" not in cy.read()
    assert cy.get(report_address(draft.tables.first())).status_code == 404
    rounds.publish(draft, by=None)
    assert "Cy Table 1 seat 2 Against Ada Winter, round 1: Go." in cy.read()


def test_a_report_sent_twice_is_saved_once_and_counts_when_an_opponent_confirms(winter, table):
    ada, cy = phone("Ada"), phone("Cy")
    send = ada.open_report(report_address(table))
    for _ in range(2):
        assert "once an opponent confirms" in send(score0="7", score1="3,5")
    result = Result.objects.get()
    assert "Only an opponent" in ada.send("confirm", result, version=result.version)
    assert "Is this right? 1. Ada (7), 2. Cy (3.5)" in cy.read() and h.points(winter)["Ada"] == 0
    for _ in range(2):
        assert "Confirmed: 1. Ada (7)" in cy.send("confirm", result, version=result.version)
    assert "1st of 4, points 3" in ada.read()
    assert Action.objects.filter(verb="confirm").count() == 1


def test_the_second_of_two_reports_is_not_saved_and_offers_the_first(table):
    first, second = (phone(name).open_report(report_address(table)) for name in ("Ada", "Cy"))
    first(place0="1", place1="2")
    page = second(place0="2", place1="1")
    assert "Yours wasn’t saved" in page and "Is this right?" in page
    assert Result.objects.get().reported_by.name == "Ada"


def test_a_report_can_be_taken_back_and_the_old_one_is_then_not_confirmed(table):
    ada, cy = phone("Ada"), phone("Cy")
    ada.open_report(report_address(table))(score0="1", score1="9")
    old = Result.objects.get()
    assert "no longer your report" in cy.send("take_back", old)
    ada.send("take_back", old)
    ada.open_report(report_address(table))(score0="9", score1="1")
    assert "It is now void." in cy.send("confirm", old, version=old.version)
    assert sorted(Result.objects.values_list("status", flat=True)) == ["pending", "void"]


def test_a_dispute_goes_to_the_organisers_once(table, organiser):
    result, cy = h.record("Ada=1 Cy=0", table.round.season, by=h.player("Ada")), phone("Cy")
    for _ in range(2):
        assert "An organiser will settle this" in cy.send("dispute", result, version=result.version, reason="I won")
    assert "I won" in organiser.get("/admin/").text


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ({"score0": "lots", "score1": "3"}, "lots"),
        ({"score0": "3"}, "Give"),
        ({"score0": "1", "score1": "9", "place0": "1", "place1": "2"}, "don't follow the scores"),
    ],
)
def test_a_report_that_is_wrong_or_doubtful_stays_on_the_form(table, typed, told):
    page = phone("Ada").open_report(report_address(table))(**typed)
    assert told in page and "Send the result" in page and not Result.objects.exists()


def test_scores_typed_for_a_table_that_was_reseated_meanwhile_are_not_given_to_someone_else(table):
    send = phone("Ada").open_report(report_address(table))
    seating.swap(table.round, h.player("Cy"), h.player("Bo"), by=None)
    assert "has been reseated" in send(score0="1", score1="0")
    assert not Result.objects.exists()


def test_in_open_play_a_member_picks_the_opponents():
    ladder, ada = h.season("Ada Bo Cy"), phone("Ada")
    assert "Bo Cy" in ada.read(reverse("members:opponents", args=[ladder.pk]))
    address = reverse("members:report_open_play", args=[ladder.pk])
    assert "Tick from 1 to 11 opponents" in ada.read(f"{address}?with={h.player('Stranger').pk}")
    for _ in range(2):
        ada.open_report(f"{address}?with={h.player('Cy').pk}")(game="Go", place0="1", place1="no-show")
    assert [(result.game, result.sides[1].forfeit) for result in Result.objects.all()] == [("Go", True)] * 2


def test_an_online_table_leads_to_its_match(install, client):  # noqa: F811
    h.pair(h.season("Ada Bo", format="swiss", online=True, games=[seasons.Terms("toy")]))
    page = phone("Ada").get("/me/")
    match = page.context["agenda"].turns[0].pk
    assert "Your turn in Toy" in page.text and "Report the result" not in page.text
    client.force_login(h.login("Bo"))
    for home, start in ((page, "/me"), (client.get("/me/"), "/me"), (client.get("/admin/"), "")):
        assert f'href="{start}/matches/{match}/"' in home.text and "Enter result" not in home.text


def ticked(organiser, season):
    form = organiser.get(admin_url("league_season_pair", season.pk)).context["form"]
    return [name for pk, name in form.entrants.items() if pk not in form.absent]


def test_check_ins_tick_who_is_here_for_one_night(winter, organiser):
    ada, bo = phone("Ada"), phone("Bo")
    assert ticked(organiser, winter) == ["Ada", "Bo", "Cy", "Di"]
    for member in (ada, ada, bo):
        assert "You are checked in" in member.send("check_in", winter)
    assert ticked(organiser, winter) == ["Ada", "Bo"]
    h.play(h.pair(winter))  # The organiser ticked Cy and Di, who have no phones.
    bo.send("check_in", winter, leave="")
    assert ticked(organiser, winter) == ["Ada", "Cy", "Di"]
    a_day = attendance.A_NIGHT + timedelta(hours=1)
    winter.enrolments.update(checked_in_at=F("checked_in_at") - a_day, checked_out_at=F("checked_out_at") - a_day)
    assert ticked(organiser, winter) == ["Ada", "Bo", "Cy", "Di"]


def test_a_latecomers_check_in_is_ticked_beside_a_drafts_own_ticks(winter, organiser):
    rounds.pair(winter, by=None, absent=[h.player("Cy"), h.player("Di")])
    phone("Di").send("check_in", winter)
    assert ticked(organiser, winter) == ["Ada", "Bo", "Di"]


def test_a_member_asks_for_a_bye_in_the_next_round_only_and_can_change_their_mind(winter):
    ada = phone("Ada")
    assert "isn't the next to be paired" in ada.send("bye", winter, round=2)
    ada.send("bye", winter, round=1)
    ada.send("bye", winter, round=1, cancel="")
    assert not winter.byes.exists()
    ada.send("bye", winter, round=1)
    h.pair(winter)
    assert "You have no table in round 1: requested bye" in ada.read()
    assert "isn't the next to be paired" in ada.send("bye", winter, round=1, cancel="")


def test_withdrawing_warns_of_an_unplayed_table_and_is_logged_as_the_members_own_doing(winter, table):
    ada = phone("Ada")
    assert "Round 1, table 1 still needs a result" in ada.read(reverse("members:withdraw", args=[winter.pk]))
    for _ in range(2):
        assert "You have withdrawn" in ada.send("withdraw", winter)
    assert Action.objects.get(verb="withdraw").actor.name == "Ada"
    assert "isn't playing" in ada.send("check_in", winter)


def test_a_member_gives_their_own_address(db):
    ada = phone("Ada")
    assert "Give an address" in ada.send("account", wants_mail="on")
    ada.send("account", email="ada@example.org", wants_mail="on")
    assert (h.player("Ada").email, h.player("Ada").wants_mail) == ("ada@example.org", True)


# A route, the row in its address, and the status of a GET for each of CALLERS.
CALLERS = ("stranger", "not approved", "another member", "organiser", "the member")
ANYONE, MEMBERS, OWNER = (200,) * 5, (302, 302, 200, 200, 200), (302, 302, 404, 404, 200)
BUTTON = (302, 302, 405, 405, 405)
ROUTES = {
    "sign_up": ("link", (200, 200, 200, 200, 302)),
    "home": ("", ANYONE),
    "now": ("", ANYONE),
    "account": ("", MEMBERS),
    "devices": ("", BUTTON),
    "check_in": ("season", BUTTON),
    "bye": ("season", BUTTON),
    "withdraw": ("season", OWNER),
    "leave_list": ("season", BUTTON),
    "opponents": ("season", OWNER),
    "report_open_play": ("season", (302, 302, 404, 404, 302)),
    "new_match": ("", MEMBERS),
    "play": ("result", (302,) * 5),  # No match has that number. test_playing.py has the rest.
    "report": ("table", OWNER),
    "confirm": ("result", BUTTON),
    "dispute": ("result", OWNER),
    "take_back": ("result", BUTTON),
}


@pytest.mark.parametrize("caller", CALLERS)
def test_each_caller_gets_one_status_from_each_route_and_acts_for_nobody_else(winter, table, organiser, caller):
    assert {pattern.name for pattern in urls.urlpatterns} == set(ROUTES)
    result = h.record("Ada=1 Cy=0", winter, by=h.player("Cy"))
    h.record("Bo=1 Di=0", winter)
    rows = {"season": winter, "result": result, "table": h.pair(winter).tables.get(seats__player__name="Ada")}
    addresses = {
        route: reverse(f"members:{route}", args=[rows[row].pk] if row else [])
        for route, (row, _) in ROUTES.items()
        if row != "link"
    }
    addresses["sign_up"] = sign_up_address(winter)
    (waiting := Phone()).ask(winter, "Ada")
    client = dict(zip(CALLERS, (Phone(), waiting, phone("Eli"), organiser, phone("Ada")), strict=True))[caller]
    statuses = {route: client.get(address).status_code for route, address in addresses.items()}
    assert statuses == {route: expected[CALLERS.index(caller)] for route, (_, expected) in ROUTES.items()}

    logged, fields = Action.objects.count(), {"version": result.version, "reason": "Because", "round": 3}
    for route, (row, _) in ROUTES.items():
        if row in rows:
            sent = dict.fromkeys([*fields, "seating", "token"], "\0²-1") if caller == "the member" else fields
            assert client.post(addresses[route], sent).status_code < 500, route
    if caller != "the member":
        assert Action.objects.count() == logged
        assert not winter.enrolments.exclude(checked_in_at=None).exists()
