"""Tokens and invitations."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.core import serializers
from django.urls import reverse
from django.utils import timezone

from tests.api.helpers import Caller
from tests.league import helpers as league
from turnwright_web.api.models import Invitation, Token
from turnwright_web.api.services import access
from turnwright_web.common import limits
from turnwright_web.common.models import Action
from turnwright_web.common.permissions import Role
from turnwright_web.league.services import merges, removals


def test_neither_a_token_nor_a_code_is_stored(ada):
    code = access.invite(ada.player, by=None).code
    stored = serializers.serialize("json", [*Token.objects.all(), *Invitation.objects.all(), *Action.objects.all()])
    assert not any(secret in stored for secret in (ada.token[3:], code, code.replace("-", "")))


def test_an_invitation_works_once_however_it_is_typed_and_opening_its_link_does_not_spend_it(ada, stranger, client):
    invited = Caller("Olga", Role.ORGANISER).post("invitations/", {"player": " ada "})
    assert f"turnwright login http://testserver/join/{invited['code']}" in client.get(invited["link"]).text
    typed = f" {invited['code'].lower().replace('-', ' ')}\n"
    ada.token = stranger.post("login/", {"code": typed})["token"]
    assert ada.get("me/")["player"] == "Ada"
    assert stranger.refused("POST", "login/", {"code": typed})["status"] == 401
    assert client.get(invited["link"]).status_code == 404


def test_an_old_or_replaced_invitation_is_refused(ada, stranger):
    replaced, newer = (access.invite(ada.player, by=None).code for _ in range(2))
    assert stranger.refused("POST", "login/", {"code": replaced})["code"] == "signed-out"
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert stranger.refused("POST", "login/", {"code": newer})["code"] == "signed-out"


def test_revoking_one_token_leaves_the_players_others(ada):
    laptop = Caller("Ada")
    assert ada.get("tokens/")["count"] == 2
    laptop.post("logout/")
    assert "revoked" in laptop.refused("GET", "games/")["message"]
    assert ada.get("tokens/")["count"] == 1


def test_an_organiser_can_shut_a_player_out(ada, bo, stranger):
    code = access.invite(ada.player, by=None).code
    assert access.revoke_all(ada.player, by=None) == 2
    assert ada.refused("GET", "me/")["status"] == stranger.refused("POST", "login/", {"code": code})["status"] == 401
    assert bo.get("me/")["player"] == "Bo"


def test_a_merged_or_removed_players_token_acts_for_nobody(ada, bo, cy):
    merges.merge(bo.player, ada.player, by=None)
    removals.remove_name(cy.player, by=None)
    assert "merged" in bo.refused("GET", "me/")["message"]
    assert cy.refused("GET", "me/")["status"] == 401


def test_guessing_codes_is_cut_short(ada, stranger):
    code = access.invite(ada.player, by=None).code
    for guess in range(limits.FAILURES_PER_VISITOR):
        assert stranger.refused("POST", "login/", {"code": str(guess)})["status"] == 401
    assert stranger.refused("POST", "login/", {"code": code})["status"] == 429


def test_each_caller_has_an_allowance_of_their_own_which_refills(ada, bo, stranger, settings, monkeypatch):
    settings.REQUESTS_PER_MINUTE, now = 3, [1000.0]
    monkeypatch.setattr(limits, "_refilled_at", [0.0] * limits.CALLER_SLOTS)
    monkeypatch.setattr(limits, "monotonic", lambda: now[0])
    assert [ada.request("GET", "me/").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert ada.request("GET", "me/")["Retry-After"] == "20"
    assert bo.get("me/")
    stranger.token = "wrong"
    assert [stranger.request("GET", "me/").status_code for _ in range(4)] == [401, 401, 401, 429]
    now[0] += 21
    assert [ada.request("GET", "me/").status_code for _ in range(2)] == [200, 429]


def test_an_organiser_invites_and_revokes_in_the_admin_and_nobody_else_can(ada, bo, stranger, client):
    page = reverse("admin:api_invite", args=[ada.player.pk])
    client.force_login(league.login("Sam", Role.SCOREKEEPER))
    assert client.post(page, {"invite": ""}).status_code == 403
    client.force_login(league.login("Olga", Role.ORGANISER))
    code = client.post(page, {"invite": ""}).context["invited"].code
    assert code not in client.get(page).text
    assert stranger.post("login/", {"code": code})["player"] == "Ada"
    assert client.post(page, {"token": bo.player.tokens.get().pk}).status_code == 404
    client.post(page, {"token": ada.player.tokens.last().pk})
    assert (ada.refused("GET", "me/")["status"], ada.player.tokens.count()) == (401, 1)
    client.post(page, {"everything": ""})
    assert not ada.player.tokens.exists()


@pytest.mark.parametrize(
    "granted, statuses",
    [
        ([], [403, 403, 403]),
        (["view_token"], [200, 403, 403]),
        (["view_token", "add_token"], [200, 200, 403]),
        (["view_token", "delete_token"], [200, 403, 302]),
    ],
)
def test_reading_inviting_and_revoking_each_need_their_permission(ada, client, granted, statuses):
    user, page = league.login("Vi"), reverse("admin:api_invite", args=[ada.player.pk])
    user.user_permissions.set(Permission.objects.filter(codename__in=granted))
    client.force_login(user)
    replies = [client.get(page), client.post(page, {"invite": ""}), client.post(page, {"everything": ""})]
    assert [reply.status_code for reply in replies] == statuses
    assert ('name="invite"' in replies[0].text) == ("add_token" in granted)
    assert ("Revoke" in replies[0].text) == ("delete_token" in granted)
