"""Nobody decides their own game, and every objection is heard."""

import pytest
from django.contrib.auth.models import User

from tests.league import helpers as h
from tests.league.pages import result_data, scores, text
from turnwright.core.errors import Forbidden
from turnwright_web.common.models import Action
from turnwright_web.common.permissions import Role
from turnwright_web.common.site import admin_url
from turnwright_web.league.models import Result
from turnwright_web.league.services import accounts, playoff_review, playoffs, results, seasons, tables
from turnwright_web.matches.services import playing, reading, rulings

pytestmark = pytest.mark.django_db


def running_table():
    """Ada and Bo's online table, at which a move has been made."""
    season = h.season("Ada Bo", format="swiss", online=True, games=[seasons.Terms("tree-hunters")])
    table = h.pair(season).tables.get()
    match = table.matches.get()
    mover = h.player(reading.show(match.pk)["to_act"])
    playing.move(match.pk, mover, reading.show(match.pk, mover)["moves"][0])
    return table, match


def test_a_scorekeeper_cannot_replace_their_own_running_match_with_a_result(client):
    table, match = running_table()
    client.force_login(h.login("Ada", Role.SCOREKEEPER))
    refused = client.post(f"{admin_url('league_result_add')}?table={table.pk}", result_data(*scores(Ada=1, Bo=0)))
    assert "A scorekeeper who isn't playing in it" in text(refused)
    assert (table.matches.get(pk=match.pk).status, Result.objects.count()) == ("running", 0)


def test_in_their_own_game_a_scorekeeper_is_a_player():
    ada = h.login("Ada", Role.SCOREKEEPER)
    report = h.record("Ada=2 Bo=1", by=ada)
    assert report.status == "pending"
    with pytest.raises(Forbidden, match="Only an opponent"):
        results.confirm(report, by=ada)
    results.dispute(report, by=h.player("Bo"), reason="I won")
    with pytest.raises(Forbidden, match="who didn't play must settle it"):
        results.confirm(report, by=ada)
    results.confirm(report, by=h.login("Kim", Role.SCOREKEEPER))
    with pytest.raises(Forbidden, match="one of the players"):
        results.void(report, by=ada, reason="Mine")
    with pytest.raises(Forbidden, match="one of the players"):
        results.correct(report, h.entry("Ada=9 Bo=1"), by=ada, reason="Mine")


def test_a_scorekeeper_cannot_correct_themselves_into_a_result():
    with pytest.raises(Forbidden, match="one of the players"):
        results.correct(h.record("Cy=2 Bo=1"), h.entry("Ada=2 Bo=1"), by=h.login("Ada", Role.SCOREKEEPER), reason="Me")


def test_a_login_that_was_never_tied_to_its_player_is_no_way_round():
    accounts.invite("Vic", [Role.SCOREKEEPER], by=None)
    assert h.record("vic=2 Bo=1", by=User.objects.get()).status == "pending"


def test_an_organiser_leaves_their_own_game_to_another_organiser():
    ada, olive = h.login("Ada", Role.ORGANISER), h.login("Olive", Role.ORGANISER)
    table, match = running_table()
    disputed = h.record("Ada=2 Cy=1", by=ada)
    assert disputed.status == "confirmed"
    results.dispute(disputed, by=h.player("Cy"), reason="I won")
    for decide in (
        lambda: results.confirm(disputed, by=ada),
        lambda: rulings.adjudicate(match.pk, [1, 2], by=ada, reason="Mine"),
        lambda: rulings.rewind(match.pk, 0, by=ada, reason="Mine"),
        lambda: rulings.restart_clock(match.pk, by=ada, reason="Mine"),
        lambda: rulings.void(match.pk, by=ada, reason="Mine"),
        lambda: tables.set_online(table, False, by=ada),
    ):
        with pytest.raises(Forbidden):
            decide()
    assert rulings.void(match.pk, by=olive, reason="Asked to").status == "void"


def test_an_organiser_does_not_keep_their_own_title():
    ada, _ = h.login("A", Role.ORGANISER), h.login("Olive", Role.ORGANISER)
    season = h.ranked_season("A B C D")
    playoffs.start(season, by=None, cut=4)
    h.play(h.pair(season)), h.play(h.pair(season))
    h.correct(season.results.earliest("id"), "D#1 A#2")
    with pytest.raises(Forbidden):
        playoff_review.keep_tables(season, by=ada, reason="Mine")


def test_the_only_organiser_can_settle_their_own_game_and_the_log_says_so():
    ada = h.login("Ada", Role.ORGANISER)
    result = h.record("Ada=2 Bo=1")
    results.dispute(result, by=h.player("Bo"), reason="I won")
    results.confirm(result, by=ada)
    assert Action.objects.first().text == f"Confirmed result {result.pk}, in their own game"


def test_both_players_disputes_are_shown_until_they_are_settled(organiser, client):
    result = h.record("Ada=2 Bo=1")
    results.dispute(result, by=h.player("Ada"), reason="I had three")
    results.dispute(result, by=h.player("Bo"), reason="I had four")
    results.dispute(result, by=h.player("Bo"), reason="I had five")
    for page in (admin_url("index"), admin_url("league_result_change", result.pk)):
        shown = text(organiser.get(page))
        assert "Ada: I had three" in shown and "Bo: I had five" in shown and "Bo: I had four" not in shown
    results.confirm(result, by=None)
    assert "I had three" not in text(organiser.get(admin_url("index")))


def test_the_second_player_is_offered_the_dispute_button(client):
    result = h.record("Ada=2 Bo=1")
    results.dispute(result, by=h.player("Ada"), reason="I had three")
    client.force_login(h.login("Bo"))
    assert admin_url("league_result_dispute", result.pk) in text(
        client.get(admin_url("league_result_change", result.pk))
    )
