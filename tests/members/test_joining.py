"""Joining by a season's link or an invitation, and the organiser's approval."""

import html
import re

import pytest
from django.urls import reverse

from tests.api.helpers import close_public_pages
from tests.league import helpers as h
from tests.members.helpers import Phone, phone_of, sign_up_address, words
from turnwright_web.common import limits
from turnwright_web.common.permissions import Role
from turnwright_web.common.site import admin_url
from turnwright_web.league import browsers
from turnwright_web.league.models import Player, SignUp, Token
from turnwright_web.league.services import access, accounts, enrolments, removals, seasons, sign_ups


@pytest.fixture
def winter(db):
    return h.season("Ada", format="swiss")


class Desk:
    """The organiser's sign-up page. `button` finds one by its words, and gives a function that presses it."""

    def __init__(self, client, season):
        self.client, self.season = client, season

    def page(self):
        return self.client.get(admin_url("league_season_sign_ups", self.season.pk))

    def button(self, label, nth=0):
        buttons = re.findall(r'<button[^>]* name="(\w+)" value="([^"]*)"[^>]*>([^<]*)<', self.page().text)
        name, value, _ = [button for button in buttons if html.unescape(button[2]) == label][nth]
        address = admin_url("league_season_sign_ups_act", self.season.pk)
        return lambda: words(self.client.post(address, {name: value}, follow=True))


@pytest.fixture
def desk(organiser, winter):
    return Desk(organiser, winter)


def entrants(season):
    return sorted(season.enrolments.filter(withdrawn_after=None).values_list("player__name", flat=True))


def test_newcomers_and_claims_wait_for_approval_which_takes_one_tap(winter, desk):
    phones = {name: Phone() for name in ("Bo", "Cy", "ada")}
    for name, phone in phones.items():
        assert "An organiser will approve you" in phone.ask(winter, name)
    assert (entrants(winter), Token.objects.count(), Player.objects.filter(name="Bo").count()) == (["Ada"], 0, 0)
    assert "3 sign-ups to approve" in desk.client.get("/admin/").text
    approve = desk.button("Approve all 3")
    assert "Approved Bo, Cy and Ada." in approve()
    assert "answered or changed meanwhile" in approve()
    assert (entrants(winter), Token.objects.count()) == (["Ada", "Bo", "Cy"], 3)
    assert phones["ada"].get("/me/").context["me"].name == "Ada"
    assert phones["Bo"].get(sign_up_address(winter)).url == "/me/"


def test_asking_twice_asks_once_and_a_corrected_name_is_not_approved_unseen(winter, desk):
    phone = Phone()
    for _ in range(2):
        phone.ask(winter, "Bo")
    approve = desk.button("Approve")
    phone.ask(winter, "Ada")
    assert "answered or changed meanwhile" in approve()
    assert [sign_up.name for sign_up in SignUp.objects.all()] == ["Ada"]


def test_someone_approved_as_new_never_becomes_a_player_who_has_appeared_since(winter, desk):
    Phone().ask(winter, "Bo")
    approve = desk.button("Approve")
    h.player("Bo")
    assert "already a player called Bo" in approve()
    assert not Token.objects.exists()


def test_doubtful_sign_ups_are_left_out_of_approving_everyone(winter, desk):
    h.player("Zoë Müller")
    phone_of(h.player("Ada"))
    phones = [Phone() for _ in range(6)]
    for phone, name in zip(phones, ["Sam", "sam", "Ada", "Zoe Muller", "Di", "Eli"], strict=True):
        phone.ask(winter, name)
    desk.button("Approve the 2 that have no warning")()
    assert entrants(winter) == ["Ada", "Di", "Eli"]
    number = re.search(r"your number is (\d+)", phones[1].read())[1]
    assert f"number {number}" in words(desk.page())
    desk.button("Approve as Zoë Müller")()
    assert phones[3].get("/me/").context["me"].name == "Zoë Müller"


@pytest.mark.parametrize("is_a_player", [True, False])
def test_typing_the_name_of_someone_with_a_role_never_gains_it(winter, desk, is_a_player):
    h.login("Sam", Role.SCOREKEEPER) if is_a_player else accounts.organiser_link("Sam")
    Phone().ask(winter, "Sam")
    assert "Sam has a role here" in desk.button("Approve")()
    assert not Token.objects.exists()


def test_a_declined_phone_is_told_and_its_name_is_not_kept(winter, desk):
    phone = Phone()
    phone.ask(winter, "Rude word")
    desk.button("Decline")()
    assert "declined your request" in phone.read()
    assert SignUp.objects.get().name == ""
    assert "Thanks, Bo" in phone.ask(winter, "Bo")


def test_a_full_season_keeps_a_waiting_list_that_fills_free_places_until_play_begins(winter, desk):
    sign_ups.change_link(winter, is_open=True, cap=2, by=None)
    phones = {name: Phone() for name in ("Bo", "Cy", "Di", "Eli", "Ada")}
    for name, phone in phones.items():
        phone.ask(winter, name)
    assert "3 went on the waiting list" in desk.button("Approve all 5")()
    assert "2nd on the waiting list" in phones["Di"].read()
    phones["Bo"].send("withdraw", winter)
    assert entrants(winter) == ["Ada", "Cy"]
    h.pair(winter)
    phones["Cy"].send("withdraw", winter)
    assert (entrants(winter), "1st on the waiting list" in phones["Di"].read()) == (["Ada"], True)
    desk.button("Enrol")()
    phones["Eli"].send("leave_list", winter)
    assert (entrants(winter), SignUp.objects.count()) == (["Ada", "Di"], 0)


def test_a_member_joins_the_next_season_in_one_tap_but_comes_back_only_by_approval(winter, desk):
    phone = phone_of(bo := h.player("Bo"))
    assert "Join as Bo" in phone.read(sign_up_address(winter))
    phone.post(sign_up_address(winter))
    assert entrants(winter) == ["Ada", "Bo"]
    enrolments.withdraw(winter, bo, by=None)
    assert "has to approve" in words(phone.post(sign_up_address(winter), follow=True))
    desk.button("Approve")()
    assert entrants(winter) == ["Ada", "Bo"]


def test_a_season_of_lasting_teams_signs_the_phone_in_and_leaves_the_team_to_the_organiser(db):
    pairs, phone = h.season(format="swiss", team_size=2, lasting_teams=True, smallest_table=4, largest_table=4), Phone()
    phone.ask(pairs, "Ada")
    ada = sign_ups.approve(pairs, SignUp.objects.get().pk, sign_ups.NEW, by=None)
    assert "who is in your team" in phone.read()
    enrolments.enrol_teams(pairs, [[ada, h.player("Bo")]], by=None)
    assert "Check in for tonight" in phone.read() and not SignUp.objects.exists()


def test_a_replaced_mistyped_or_closed_link_says_what_to_do(winter, desk):
    old, early = sign_up_address(winter), Phone()
    early.get(old)
    replace = desk.button("Replace the link")
    replace()
    new = sign_up_address(winter)
    replace()
    assert old != new == sign_up_address(winter)
    for response in (early.post(old, {"name": "Bo"}), Phone().get(new[:-3]), Phone().get("/sign-up/%00é")):
        assert response.status_code == 404 and "Ask an organiser for the current one" in response.text
    assert Phone().get(new.lower()).status_code == 200
    sign_ups.change_link(winter, is_open=False, cap=None, by=None)
    assert "Sign-up for Winter is closed" in words(early.post(new, {"name": "Bo"}))
    sign_ups.change_link(winter, is_open=True, cap=None, by=None)
    seasons.close(winter, by=None)
    assert (early.post(new, {"name": "Bo"}).status_code, SignUp.objects.count()) == (410, 0)


def test_a_hundred_members_on_one_address_join_in_a_minute_but_a_flood_does_not(winter, settings, monkeypatch):
    settings.REQUESTS_PER_MINUTE, address = 1200, sign_up_address(winter)
    monkeypatch.setattr(limits, "_refilled_at", [0.0] * limits.CALLER_SLOTS)
    monkeypatch.setattr(limits, "monotonic", lambda: 0.0)
    phone = Phone()  # One client, since each takes a moment to set up.

    def join(number):
        phone.cookies[browsers.COOKIE] = access.new_secret()
        return phone.post(address, {"name": f"Member {number}"}).status_code

    assert [join(number) for number in range(201)] == [302] * 200 + [429]


def test_a_private_league_shows_nothing_before_approval_and_its_pages_after(winter, desk):
    close_public_pages()
    phone = Phone()
    assert "Ada" not in phone.read(sign_up_address(winter)) + phone.ask(winter, "Bo")
    assert phone.get(reverse("public:season", args=[winter.pk])).status_code == 404
    desk.button("Approve")()
    assert "Ada" in phone.read(reverse("public:season", args=[winter.pk]))


def test_a_phone_that_was_signed_out_never_gets_its_old_secret_back(winter, desk):
    phone = phone_of(ada := h.player("Ada"))
    stolen = phone.cookies[browsers.COOKIE].value
    access.revoke_all(ada, by=None)
    phone.ask(winter, "Ada")
    desk.button("Approve")()
    assert Token.objects.get().digest != access.digest_of(stolen)


def test_an_invitation_signs_one_browser_in_and_survives_a_double_tap_and_a_lost_reply(winter):
    address, phone = reverse("join", args=[access.invite(h.player("Ada"), by=None).code]), Phone()
    phone.get(address)
    # The replies set no cookie, so losing one loses nothing.
    assert [(reply.url, bool(reply.cookies)) for reply in (phone.post(address), phone.post(address))] == [
        ("/me/", False)
    ] * 2
    assert (phone.get("/me/").context["me"].name, Token.objects.get().device) == ("Ada", "iPhone")
    assert "ask an organiser for another" in Phone().get(address).text


def test_removing_a_name_takes_its_devices_and_waiting_place(winter):
    phone = phone_of(bo := h.player("Bo"))
    sign_ups.change_link(winter, is_open=True, cap=1, by=None)
    phone.post(sign_up_address(winter))
    removals.remove_name(bo, by=None)
    assert (Token.objects.count(), SignUp.objects.count()) == (0, 0)
