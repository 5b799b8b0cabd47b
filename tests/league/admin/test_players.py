"""Players in the admin."""

import pytest
from django.contrib.admin.models import LogEntry

from tests.league import helpers as h
from tests.league.pages import agreement, form_data, text
from turnwright_web.common.site import admin_url
from turnwright_web.league.models import Player
from turnwright_web.league.services import rounds

pytestmark = pytest.mark.django_db


def test_players_see_neither_drafts_nor_addresses(client):
    draft = rounds.pair(h.season("A B", format="swiss"), by=None).round
    Player.objects.update(email="secret@example.org")
    client.force_login(h.login("A"))
    assert client.get(admin_url("league_round", draft.pk)).status_code == 404
    assert client.get(admin_url("league_result_add"), {"table": draft.tables.get().pk}).status_code == 404
    assert "secret@" not in text(client.get(admin_url("league_player_change", h.player("B").pk)))
    assert client.get(admin_url("league_player_changelist"), {"email__startswith": "s"}).status_code == 400


def test_deleting_a_player_who_has_results_is_refused_on_the_form(organiser):
    h.record("A=1 B=0")
    assert "A has 1 result, so can't be deleted" in text(
        organiser.post(admin_url("league_player_delete", h.player("A").pk))
    )


def test_ticked_players_are_enrolled_in_the_season_that_is_chosen(organiser):
    winter, spring = h.season(), h.season(name="Spring")
    url = admin_url("league_player_changelist")
    ticked = {"action": "enrol", "index": 0, "_selected_action": [h.player("A").pk, h.player("B").pk]}
    asked = organiser.post(url, ticked)
    assert "Enrol A and B in" in text(asked)
    organiser.post(url, ticked | agreement(asked, str(winter.pk)))
    assert (list(h.points(winter)), list(h.points(spring))) == (["A", "B"], [])


def test_an_edit_goes_through_the_service_which_keeps_the_old_name_and_logs_it(organiser):
    url = admin_url("league_player_edit", h.player("Rob").pk)
    organiser.post(url, form_data(organiser, url) | {"name": "Robert", "email": "rob@example.org"})
    assert (h.player("Rob").name, h.player("Rob").email) == ("Robert", "rob@example.org")
    history = organiser.get(admin_url("league_player_history", h.player("Rob").pk), follow=True)
    assert "Name: Rob → Robert" in text(history)
    assert not LogEntry.objects.exists()


def test_a_name_that_is_taken_is_refused_on_the_form_which_keeps_what_was_typed(organiser):
    h.player("Bo")
    url = admin_url("league_player_edit", h.player("Rob").pk)
    shown = text(organiser.post(url, {"name": "bo", "email": "rob@example.org"}))
    assert "There is already a player called Bo." in shown and 'value="rob@example.org"' in shown
    assert "Edit Rob" in shown
