"""The home page, the log, the settings and the logins in the admin."""

import pytest
from django.contrib.auth.models import User

from tests.league import helpers as h
from tests.league.pages import text
from turnwright_web.common.site import admin_url
from turnwright_web.league.services import merges, rounds, seating

pytestmark = pytest.mark.django_db


def test_the_first_visitor_is_not_made_an_organiser(client):
    assert client.get("/admin/").url.startswith("/admin/login/")
    assert (
        client.post("/admin/welcome/guess/", {"name": "Eve", "password": "x" * 9, "again": "x" * 9}).status_code == 404
    )
    assert not User.objects.exists()


def test_the_home_page_shows_what_needs_attention(organiser):
    assert "Your first three steps" in text(organiser.get("/admin/"))
    season = h.season("A B C D", format="swiss")
    assert "Pair round 1" in text(organiser.get("/admin/"))
    h.arranged(season, "A B", "C D")
    h.record("A=1 B=0", season, by=h.player("A"))
    shown = text(organiser.get("/admin/"))
    assert "Your first three steps" not in shown
    assert all(part in shown for part in ("Results to confirm", "1. A (1), 2. B (0)", "Unplayed tables", "C · D"))


def test_searching_the_log_finds_enrolments_and_swaps_that_name_the_player(organiser):
    season = h.season("Marigold " + " ".join(f"P{number}" for number in range(23)), format="swiss")
    seating.swap(rounds.pair(season, by=None).round, h.player("Marigold"), h.player("P1"), by=None)
    merges.merge(h.player("Marigold"), h.player("Goldie"), by=None)
    for name in ("marigold", "goldie"):
        shown = text(organiser.get(admin_url("league_action_changelist"), {"q": name}))
        assert "Enrolled Marigold, P0" in shown and "Swapped Marigold and P1" in shown and "Added P1" not in shown


def test_a_login_can_hold_several_roles_and_loses_them_at_once(organiser):
    url = admin_url("league_login", h.login("Kim").pk)
    organiser.post(url, {"roles": ["Scorekeeper", "Card editor"]})
    kim = User.objects.get(username="Kim")
    assert kim.has_perms(["league.change_result", "cards.change_cardset"]) and not kim.has_perm("league.add_season")
    organiser.post(url, {})
    assert User.objects.get(username="Kim").get_all_permissions() == set()


def test_the_only_organiser_is_told_on_the_form_that_they_cannot_step_down(organiser):
    assert "is the only organiser" in text(organiser.post(admin_url("league_login", User.objects.get().pk), {}))
