"""Removing a name removes it, and harms nothing else."""

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core import serializers

from tests.league import helpers as h
from tests.league.pages import form_data, text
from turnwright import Refusal
from turnwright_web.common.permissions import Role
from turnwright_web.common.site import admin_url
from turnwright_web.league.entries import Guest, ResultInput, SideInput
from turnwright_web.league.services import accounts, enrolments, players, removals, results, seasons, traces

pytestmark = pytest.mark.django_db


def stored_text():
    rows = [row for model in apps.get_models() for row in model._base_manager.all()]
    return serializers.serialize("json", rows)


def with_guest(name, *others):
    return results.record(
        ResultInput([SideInput([Guest(name), *others], score=3, faction="Red"), h.side("Bo=1")]), by=None
    )


def test_other_peoples_notes_are_listed_and_stay_unless_the_organiser_edits_them(organiser):
    sleeves, cake = h.record("Bo=1 Cy=0", note="Bo will bring sleeves"), h.record("Will=1 Bo=0", note="Will's cake")
    url = admin_url("league_player_remove_name", h.player("Will").pk)
    data = form_data(organiser, url)
    assert sorted(data.values()) == ["Bo will bring sleeves", "Will's cake"]
    edited = {name: "Cake" if note == "Will's cake" else note for name, note in data.items()}
    shown = text(organiser.post(url, edited, follow=True))
    assert [results.get(result.pk).note for result in (sleeves, cake)] == ["Bo will bring sleeves", "Cake"]
    assert f"The name may remain in the note of result {sleeves.pk}." in shown
    assert "The name is gone" not in shown


def test_deleting_a_stray_player_leaves_a_longer_name_and_its_guests_alone(organiser):
    result, guest = h.record("Bo=1 Cy=0", note="Jon Smith kept score"), with_guest("Jon")
    url = admin_url("league_player_delete", h.player("Jon").pk)
    organiser.post(url, form_data(organiser, url))
    assert players.find("Jon") is None
    assert (results.get(result.pk).note, results.get(guest.pk).sides[0].names) == ("Jon Smith kept score", "Jon")


def test_a_note_that_was_written_while_the_page_was_open_is_not_cleared(organiser):
    url = admin_url("league_player_remove_name", h.player("Will").pk)
    data = form_data(organiser, url)
    late = h.record("Bo=1 Cy=0", note="Cy will host")
    organiser.post(url, data)
    assert results.get(late.pk).note == "Cy will host"


def test_the_name_goes_from_an_unlinked_login_and_from_games_played_as_a_guest(organiser):
    accounts.invite("Marigold", [Role.SCOREKEEPER], by=None)
    h.record("Bo=1 Cy=0", by=User.objects.get(username="Marigold"))
    with_guest("marigold", h.player("Cy"))
    h.correct(with_guest("Marigold"), "Marigold=3 Bo=1")
    namesake = with_guest("Marigold Jones")
    url = admin_url("league_player_remove_name", h.player("Marigold").pk)
    shown = text(organiser.post(url, form_data(organiser, url), follow=True))
    assert f"The name may remain in the name of a guest in result {namesake.pk}." in shown
    assert "marigold" not in stored_text().casefold().replace("marigold jones", "")
    assert "1. Guest / Cy (3, Red)" in text(organiser.get(admin_url("league_action_changelist")))


def test_the_message_says_that_the_name_is_gone_only_when_it_is(organiser):
    h.record("Marigold=1 Bo=0", by=h.login("Marigold", Role.SCOREKEEPER))
    url = admin_url("league_player_remove_name", h.player("Marigold").pk)
    assert "The name is gone" in text(organiser.post(url, form_data(organiser, url), follow=True))
    assert "Marigold" not in stored_text()


def test_the_page_lists_what_it_cannot_change(organiser):
    h.season(name="Marigold Cup")
    url = admin_url("league_player_remove_name", h.player("Marigold").pk)
    assert "the name of the season “Marigold Cup”" in text(organiser.get(url))


@pytest.mark.parametrize(
    ("name", "note", "is_listed"),
    [
        ("Zoë Müller", "ZOE muller was late", True),
        ("Jon Smith", "Jon was late", True),
        ("Ann", "Planned for Anna", False),
        ("Piet van Dam", "A van came", False),
        ("李明", "今天李明迟到", True),
        ("C++", "c++ was late", True),
    ],
)
def test_a_note_may_name_someone_in_any_case_without_accents_or_by_part_of_their_name(name, note, is_listed):
    assert traces.Traces(h.player(name)).may_name(note) is is_listed


def test_someone_whose_name_is_removed_is_paired_no_more():
    winter, spring = h.season("A B C", format="swiss"), h.season("A B C", name="Spring", format="swiss")
    seasons.close(spring, by=None)
    gone = removals.remove_name(a := h.player("A"), by=None)
    assert gone == []
    seasons.reopen(spring, by=None, reason="One more round")
    assert [(h.pairs(round), h.byes(round)) for round in map(h.pair, (winter, spring))] == [(["BC"], [])] * 2
    with pytest.raises(Refusal, match="has left the league"):
        enrolments.enrol(winter, [a], by=None)
