"""Logins, their roles and their password links."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.league import helpers as h
from turnwright import Refusal
from turnwright_web.common.permissions import Role
from turnwright_web.league.models import PasswordLink
from turnwright_web.league.services import accounts, removals

pytestmark = pytest.mark.django_db


def test_a_password_link_works_once_and_is_stored_hashed():
    token = accounts.organiser_link("Olive").split("/")[-2]
    assert token not in PasswordLink.objects.get().digest
    assert not accounts.has_organiser()
    assert accounts.use_link(token, "a long password").check_password("a long password")
    assert accounts.first_link() is None
    with pytest.raises(Refusal, match="used or has expired"):
        accounts.use_link(token, "another password")


def test_a_link_lapses_with_time_with_a_newer_link_or_with_the_first_organiser():
    def works(path):
        return accounts.find_link(path.split("/")[-2]) is not None

    first, old, new = accounts.first_link(), accounts.organiser_link("Olive"), accounts.organiser_link("olive")
    assert (works(first), works(old), works(new)) == (True, False, True)
    h.login("Pat", Role.ORGANISER)
    assert not works(first)
    PasswordLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert not works(new)


def test_inviting_someone_again_never_lowers_their_role():
    h.login("Sam", Role.SCOREKEEPER)
    assert accounts.roles_of(h.login("Sam", Role.CARD_EDITOR)) == ["Card editor", "Scorekeeper"]


def test_the_last_organiser_cannot_be_demoted_or_removed():
    olive = h.login("Olive", Role.ORGANISER)
    with pytest.raises(Refusal, match="only organiser"):
        accounts.set_roles(olive, [], by=olive)
    with pytest.raises(Refusal, match="only organiser"):
        removals.remove_name(h.player("Olive"), by=None)
