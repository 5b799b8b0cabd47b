"""One person, and their ways of signing in."""

import re

import pytest
from django.contrib.auth.models import User

from tests.api.helpers import Caller, challenge
from tests.kernel.conftest import install  # noqa: F401
from tests.league import helpers as h
from tests.members.helpers import Phone, phone_of, words
from turnwright_web.common import log
from turnwright_web.common.models import Action
from turnwright_web.common.permissions import Role
from turnwright_web.common.site import admin_url
from turnwright_web.league.models import Player
from turnwright_web.league.services import access, accounts

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("roles", [[], [Role.SCOREKEEPER], [Role.ORGANISER]])
def test_a_login_that_is_given_first_belongs_to_the_player_who_is_enrolled_later(roles):
    accounts.invite("Vic", roles, by=None)
    assert Player.objects.exists() == (Role.ORGANISER not in roles)
    h.season("vic")
    assert Player.objects.get().user == User.objects.get()


def test_a_name_that_is_nearly_a_players_is_asked_about(organiser):
    zoe, address = h.player("Zoë Müller"), admin_url("league_login_add")
    asked = organiser.post(address, {"name": "Zoe Muller"})
    assert "This is Zoë Müller" in asked.text and not User.objects.filter(username__startswith="Z").exists()
    organiser.post(address, {"name": "Zoe Muller", "agreed": asked.context["question"].digest, "answer": zoe.name})
    assert User.objects.get(username__startswith="Z").player == zoe


@pytest.mark.parametrize("how", ["remove the login", "the organiser signs him out", "he signs out"])
def test_one_step_signs_a_player_out_everywhere(organiser, how):
    login, terminal, phone, laptop = h.login("Bo"), Caller("Bo"), phone_of(h.player("Bo")), Phone()
    laptop.force_login(login)
    code = access.invite(terminal.player, by=None).code
    if how == "remove the login":
        organiser.post(admin_url("league_login", login.pk), {"remove": ""})
    elif how == "he signs out":
        phone.send("devices", everything="")
    else:
        organiser.post(admin_url("league_player_devices", terminal.player.pk), {"everything": ""})
    assert terminal.refused("GET", "me/")["status"] == 401
    assert [browser.get("/me/").context["me"] for browser in (phone, laptop)] == [None, None]
    assert not access.find_invitation(code) and not accounts.has_password(terminal.player)


def test_the_only_organiser_is_not_locked_out_and_the_message_says_so(organiser):
    address = admin_url("league_player_devices", h.player("Olive").pk)
    assert "password still works" in organiser.post(address, {"everything": ""}, follow=True).text
    assert accounts.has_organiser()


def by_invitation(olive, cy):
    spy = Caller()
    spy.token = spy.post("login/", {"code": access.invite(cy, by=olive).code})["token"]
    spy.post("logout/")


def by_password(olive, cy):
    accounts.use_link(accounts.invite(cy, [], by=olive).split("/")[-2], "a long enough phrase")


def by_token(olive, cy):
    access.issue(cy, by=olive)


@pytest.mark.parametrize("sign_in", [by_invitation, by_password, by_token])
def test_a_player_is_told_in_the_match_of_each_new_device_and_who_let_it_in(install, sign_in):  # noqa: F811
    olive, cy, phone = Caller("Olive", Role.ORGANISER), Caller("Cy"), phone_of(h.player("Cy"))
    match = challenge(olive, cy)
    assert cy.get(f"matches/{match}/")["messages"] == []
    sign_in(User.objects.get(username="Olive"), cy.player)
    for _ in range(2):
        (told,) = cy.get(f"matches/{match}/")["messages"]
        assert re.match("A new .* signed in as Cy, let in by Olive, on ", told)
    assert told in phone.read()
    assert olive.get(f"matches/{match}/")["messages"] == []
    assert log.read(Action.objects.filter(verb="device"))[0].text.endswith("let in by Olive")


@pytest.mark.parametrize("kind", ["password link", "invitation"])
def test_reloading_the_page_that_shows_a_link_changes_nothing(organiser, kind):
    bo = h.login("Bo")
    if kind == "invitation":
        shown = organiser.post(admin_url("league_player_devices", bo.player.pk), {"invite": ""}).url
    else:
        shown = organiser.post(admin_url("league_login", bo.pk), {"link": ""}).url
    (link,) = {re.search(r'class="copy"[^>]*>http://[^/]+([^<]+)', organiser.get(shown).text)[1] for _ in range(2)}
    assert Phone().get(link).status_code == 200


def test_a_member_adds_a_second_device_sees_both_and_signs_one_out():
    first, second, stranger = phone_of(ada := h.player("Ada")), Phone(), phone_of(h.player("Bo"))
    shown = first.post("/me/account/devices/", {"invite": ""}).url
    assert not stranger.get(shown).context["invited"]
    link = first.get(shown).context["invited"]["link"]
    second.get(link)
    second.post(link)
    assert "let in by Ada" in words(first.get("/me/account/"))
    stranger.send("devices", token=ada.tokens.first().pk)
    assert ada.tokens.count() == 2
    first.send("devices", token=ada.tokens.first().pk)
    assert [browser.get("/me/").context["me"] for browser in (first, second)] == [ada, None]
