"""Recording, correcting, finding and confirming results in the admin."""

import pytest

from tests.league import helpers as h
from tests.league.pages import agreement, correction_data, result_data, scores, text
from turnwright_web.common.models import Action
from turnwright_web.common.permissions import Role
from turnwright_web.common.site import admin_url
from turnwright_web.league.models import Player, Result
from turnwright_web.league.services import merges, results, seasons

pytestmark = pytest.mark.django_db


def test_a_player_signs_in_reports_and_an_opponent_confirms(client):
    season, user = h.season("Ada Bo"), h.login("Ada")
    user.set_password("seven silver meeples")
    user.save()
    assert client.post("/admin/login/", {"username": "ada", "password": "seven silver meeples"}).status_code == 302
    client.post(admin_url("league_result_add"), result_data(*scores(Ada=2, Bo=1), season=season.pk))
    assert ">Confirm<" not in text(client.get("/admin/"))
    client.force_login(h.login("Bo"))
    assert ">Confirm<" in text(client.get("/admin/"))
    assert h.points(season)["Ada"] == 0
    client.post(admin_url("league_result_confirm", Result.objects.get().pk))
    assert h.points(season)["Ada"] == 3


@pytest.mark.parametrize(
    ("people", "facts", "reason"),
    [
        (scores(Ada=17, ADA=2), {}, "Ada is at the table twice"),
        (scores(Ada=17, Bo="lots"), {}, "A score must be a number"),
        (scores(Ada=17, Bo=2), {"day": "1999-12-31"}, "1999-12-31 is outside Winter"),
        (scores(Ada=17, Bob=2), {}, "Did you mean Bo?"),
        (scores(Cy=17, Dee=2), {}, "already has a result"),
        ([*scores(Ada=17), {"score": 2}], {}, "Give a name"),
        ([*scores(Ada=17, Bo=1), {"name": "Eli", "score": 2, "kind": "new"}], {}, "has no table of"),
        (
            [{"name": "Ada", "score": 17, "team": "a"}, {"name": "Bo", "score": 1, "team": "A"}],
            {},
            "more than one score",
        ),
        (
            [{"name": "Ada", "score": 17, "team": "a"}, {"name": "Bo", "finish": "forfeit", "team": "a"}],
            {},
            "only if all its members are",
        ),
    ],
)
def test_a_bad_result_is_refused_on_the_form_which_keeps_what_was_typed(organiser, people, facts, reason):
    season = h.season("Ada Bo Cy Dee", format="swiss")
    seasons.update(season, by=None, starts_on=season.created_at.date().replace(year=2000, day=1))
    h.arranged(season, "Ada Bo", "Cy Dee")
    h.record("Cy=1 Dee=0", season)
    shown = text(
        organiser.post(admin_url("league_result_add"), result_data(*people, season=season.pk, note="Hi", **facts))
    )
    assert reason in shown
    assert 'value="17"' in shown
    assert 'value="Hi"' in shown
    assert (Result.objects.count(), Player.objects.count()) == (1, 5)


def test_the_form_asks_before_saving_places_that_contradict_scores(organiser):
    h.season("A B")
    data = result_data({"name": "A", "score": 1, "place": 1}, {"name": "B", "score": 9, "place": 2})
    asked = organiser.post(admin_url("league_result_add"), data)
    assert "The places don't follow the scores" in text(asked)
    data |= agreement(asked)
    organiser.post(admin_url("league_result_add"), data | {"people-1-score": 99})
    assert not Result.objects.exists()
    organiser.post(admin_url("league_result_add"), data)
    assert Result.objects.get().summary == "1. A (1), 2. B (9)"


def test_a_form_sent_twice_makes_one_result_and_two_forms_make_two(organiser):
    h.season("A B")
    for nonce in ("first", "first", "second"):
        organiser.post(admin_url("league_result_add"), result_data(*scores(A=1, B=0), nonce=nonce))
    assert Result.objects.count() == 2


def test_two_organisers_do_not_overwrite_each_other_silently(organiser):
    result = h.record("A=2 B=1")
    results.correct(result, h.entry("A=3 B=1"), by=h.login("Pat", Role.ORGANISER), reason="Theirs")
    url, data = admin_url("league_result_correct", result.pk), result_data(*scores(A=17, B=1), reason="Mine", version=1)
    refused = organiser.post(url, data)
    assert "Pat changed this result while you had it open. It now reads: 1. A (3), 2. B (1)." in text(refused)
    assert 'value="17"' in text(refused)
    assert results.get(result.pk).summary == "1. A (3), 2. B (1)"
    organiser.post(url, data | {"version": refused.context["form"]["version"].value()})
    assert results.get(result.pk).summary == "1. A (17), 2. B (1)"


@pytest.mark.parametrize("typed", ["A/?=2.5 B=1 C!", "A#2=9 B#1=1", "A#1 B#1 C#3"])
def test_a_correction_form_sent_back_untouched_changes_nothing(organiser, typed):
    result = h.record(typed, game="Go", note="Close")
    url = admin_url("league_result_correct", result.pk)
    data = correction_data(organiser, url)
    if (asked := organiser.post(url, data)).context:
        organiser.post(url, data | agreement(asked))
    saved = results.get(result.pk)
    assert (saved.version, saved.played_at, saved.game, saved.note) == (2, result.played_at, "Go", "Close")
    assert Action.objects.first().before == Action.objects.first().after


def test_recording_an_online_table_offers_to_void_its_match(organiser):
    table = h.pair(h.season("A B", format="swiss", online=True, games=[seasons.Terms("warrior-owls")])).tables.get()
    url, data = f"{admin_url('league_result_add')}?table={table.pk}", result_data(*scores(A=1, B=0))
    asked = organiser.post(url, data)
    assert "Saving this result voids that match" in text(asked)
    assert table.matches.get().status == "running"
    organiser.post(url, data | agreement(asked))
    assert (table.matches.get().status, table.results.count()) == ("void", 1)


def test_results_are_found_by_player_alias_game_and_state(organiser):
    first, second = h.record("Ada=1 Bo=0", game="Go"), h.record("Zoë=1 Bo=0", game="Chess", by=h.player("Bo"))
    merges.merge(h.player("Countess"), h.player("Ada"), by=None)

    def found(**query):
        return list(organiser.get(admin_url("league_result_changelist"), query).context["cl"].result_list)

    assert found(q="bo") == [second, first]
    assert found(q="countess") == found(q="bo go") == found(game="Go") == [first]
    assert found(q="ZOË") == found(state="unsettled") == [second]


def test_reports_are_confirmed_together_except_disputed_ones_and_ones_own(client):
    client.force_login(h.login("Kim", Role.SCOREKEEPER))
    plain, disputed, own = (h.record(f"{name}=2 B=1", by=h.player(name)) for name in ("A", "C", "Kim"))
    results.dispute(disputed, by=h.player("B"), reason="No")
    ticked = {"action": "confirm", "_selected_action": [plain.pk, disputed.pk, own.pk]}
    shown = text(client.post(admin_url("league_result_changelist"), ticked, follow=True))
    assert "Confirmed 1 report." in shown and shown.count("was left as it is") == 2
    assert list(Result.objects.filter(status="confirmed")) == [plain]


def test_a_player_has_no_bulk_action(client):
    client.force_login(h.login("B"))
    report = h.record("A=2 C=1", by=h.player("A"))
    assert 'name="action"' not in text(client.get(admin_url("league_result_changelist")))
    client.post(admin_url("league_result_changelist"), {"action": "confirm", "_selected_action": [report.pk]})
    assert results.get(report.pk).status == "pending"
