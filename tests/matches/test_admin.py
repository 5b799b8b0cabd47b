"""Matches and games in the admin."""

import html
import re
import sys
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.league import helpers as league
from tests.league.pages import agreement
from tests.matches.helpers import finish, start, stored, wait
from turnwright.core import plugins
from turnwright.referee.verify import verify_record
from turnwright_web.common.models import Action
from turnwright_web.common.permissions import Role
from turnwright_web.league.services import seasons
from turnwright_web.matches import views
from turnwright_web.matches.services import playing, rulings

LIST = "/admin/matches/match/"


def page_of(match):
    return reverse("admin:matches_match_change", args=[match])


def ruling(match, name):
    return reverse(f"admin:matches_{name}", args=[match])


def text(response):
    assert response.status_code == 200
    return html.unescape(response.text)


def listed(client, **query):
    return re.findall(r">Match (\d+)<", client.get(LIST, query).text)


def test_a_running_matchs_secrets_and_seed_are_on_no_page(admin_client, ada):
    match = start(seed=987654321)
    playing.move(match, ada, "do step peek")
    pages = [text(admin_client.get(url)) for url in (LIST, page_of(match), ruling(match, "rewind"))]
    assert "Ada: step." in pages[1]
    assert not [page for page in pages if "987654321" in page or "holds" in page]
    assert admin_client.get(reverse("admin:matches_record", args=[match])).status_code == 403
    finish(match)
    assert "Bo holds" in text(admin_client.get(page_of(match)))
    verify_record(admin_client.get(reverse("admin:matches_record", args=[match])).json())


@pytest.mark.parametrize("lookup", ["seed__startswith", "snapshot__contains", "steps__entry__contains", "seed"])
def test_the_list_cannot_be_filtered_by_a_secret(admin_client, ada, lookup):
    start(seed=987654321)
    assert [admin_client.get(LIST, {lookup: guess}).status_code for guess in ("9", "x")] == [400, 400]


def test_matches_are_found_by_player_season_number_and_status(admin_client, ada):
    winter = league.season("Ada Bo")
    first, second = start(season="Winter"), start("Émile bot:random")
    finish(first)
    assert listed(admin_client) == [second, first]
    assert listed(admin_client, q="ÉMI toy") == listed(admin_client, q=second) == [second]
    assert listed(admin_client, q="winter") == listed(admin_client, season=winter.pk) == [first]
    assert listed(admin_client, state="finished", game="toy") == [first]
    assert listed(admin_client, q="nobody") == []


def test_the_list_makes_no_more_queries_for_more_matches(admin_client, ada):
    league.season("Ada Bo")
    counts = []
    for _ in range(2):
        finish(start(season="Winter")), start(), start(by=ada)
        with CaptureQueriesContext(connection) as queries:
            admin_client.get(LIST)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_name_stays_text(admin_client, ada):
    match = start("<script>x Ada")
    playing.resign(match, ada)
    for url in (LIST, page_of(match)):
        page = admin_client.get(url).text
        assert "<script>x" not in page and "&lt;script&gt;x" in page


def test_a_long_log_comes_in_pages(admin_client, ada, monkeypatch):
    monkeypatch.setattr(views, "VERSIONS_ON_A_PAGE", 2)
    match = start()
    playing.move(match, ada, "do step step roll")
    latest, earlier = (text(admin_client.get(page_of(match), {"log": number})) for number in (1, 2))
    assert (latest.count("Ada: step."), "Ada rolls" in latest) == (1, True)
    assert (earlier.count("Ada: step."), "Ada rolls" in earlier) == (1, False)


def test_without_its_plugin_every_page_loads_and_the_match_can_be_adjudicated(admin_client, ada, install):
    winter = league.season("Ada Bo", games=[seasons.Terms("toy")])
    finished, match, challenge = start(season="Winter"), start(season="Winter"), start(by=ada)
    finish(finished)
    install()
    assert "This match can't go on" in text(admin_client.get(page_of(match)))
    assert "1 match can't go on" in text(admin_client.get("/admin/"))
    assert listed(admin_client, state="stuck") == [match]
    others = (page_of(finished), page_of(challenge), reverse("admin:league_season_change", args=[winter.pk]))
    assert all(text(admin_client.get(url)) for url in others)
    sent = {"place_0": 2, "place_1": 1, "reason": "Bo led", "version": 0}
    assert "Won by Bo" in text(admin_client.post(ruling(match, "adjudicate"), sent, follow=True))
    assert league.points(winter) == {"Ada": 3, "Bo": 3}


def test_a_ruling_on_a_match_that_has_moved_on_is_asked_again(admin_client, ada):
    match = start()
    playing.move(match, ada, "do step step")
    page = text(admin_client.post(ruling(match, "rewind"), {"to": 0, "reason": "A slip", "version": 1}))
    assert "has moved on to version 2" in page and 'value="A slip"' in page and 'name="version" value="2"' in page
    admin_client.post(ruling(match, "rewind"), {"to": 0, "reason": "A slip", "version": 2})
    assert stored(match).version == 3


def test_a_season_whose_matches_were_voided_can_be_deleted(ada):
    winter = league.season("Ada Bo")
    match = start(season="Winter")
    rulings.void(match, by=None, reason="A trial")
    seasons.delete(winter, by=None)
    assert stored(match).season is None


def test_only_organisers_open_these_pages(client, ada):
    match = start()
    client.force_login(league.login("Cy", Role.SCOREKEEPER))
    for url in (LIST, page_of(match), ruling(match, "void"), reverse("admin:games")):
        assert client.post(url, {"reason": "Mine", "version": 0}).status_code == 403


def test_the_games_page_lists_a_broken_plugin_and_this_installations_pip(admin_client, ada):
    plugins.installed().append(plugins.Plugin("wreck", "no_such_module"))
    page = text(admin_client.get(reverse("admin:games")))
    assert "No module named 'no_such_module'" in page and "Origin: bundled" in page and sys.executable in page
    assert "A restart is needed" not in page
    assert "1 plugin failed to load: wreck" in text(admin_client.get("/admin/"))


def test_the_games_page_asks_for_a_restart_once_a_plugin_is_installed(admin_client, tmp_path, monkeypatch):
    described = tmp_path / "turnwright_newcomer-1.0.dist-info"
    described.mkdir()
    (described / "METADATA").write_text("Name: turnwright-newcomer\nVersion: 1.0\n")
    (described / "entry_points.txt").write_text("[turnwright.plugins]\nnewcomer = turnwright_newcomer\n")
    admin_client.get(reverse("admin:games"))
    monkeypatch.syspath_prepend(tmp_path)
    assert "Since the server started, newcomer was installed" in text(admin_client.get(reverse("admin:games")))


READING = ["change", "record"]
RULING = ["rewind", "adjudicate", "void", "clock", "result"]


def sign_in_with(client, *codenames):
    user = league.login("Vi")
    user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    client.force_login(user)


@pytest.mark.parametrize("method", ["get", "post"])
def test_without_a_permission_a_match_that_does_not_exist_is_forbidden_too(client, ada, method):
    sign_in_with(client)
    assert {getattr(client, method)(f"{LIST}99/{page}/").status_code for page in READING + RULING} == {403}


def test_whoever_may_only_view_reads_a_match_and_is_offered_no_ruling(client, ada):
    match = start()
    sign_in_with(client, "view_match")
    assert listed(client) == [match]
    assert client.get(reverse("admin:games")).status_code == 200
    page = text(client.get(page_of(match)))
    for name in RULING:
        assert ruling(match, name) not in page
        assert client.get(ruling(match, name)).status_code == 403
        assert client.post(ruling(match, name), {"reason": "Mine", "version": 0}).status_code == 403


@pytest.mark.parametrize("method", ["get", "post"])
def test_djangos_own_forms_neither_add_nor_edit_nor_delete_a_match(admin_client, ada, method):
    match, send = start(), getattr(admin_client, method)
    assert [send(LIST + page, {"post": "yes"}).status_code for page in ("add/", f"{match}/delete/")] == [404, 404]
    assert send(f"{LIST}+{match}/change/").status_code == 404
    assert stored(match).status == "running"


def test_a_number_too_large_for_the_database_is_no_match(admin_client, ada):
    assert {admin_client.get(f"{LIST}{10**30}/{page}/").status_code for page in READING + RULING} == {404}


def act_on(client, action, matches, **more):
    return client.post(LIST, {"action": action, "_selected_action": matches, **more}, follow=True, HTTP_REFERER=LIST)


def test_chosen_matches_are_voided_after_a_question_and_a_finished_one_is_left(admin_client, ada):
    chosen, spared = [start(), start(), start()], start()
    finish(chosen[2])
    assert "Give a reason" in text(act_on(admin_client, "void", chosen))
    asked = act_on(admin_client, "void", chosen, reason="Wrong cards")
    assert f"Match {chosen[0]}: Ada, Bo" in text(asked) and stored(chosen[0]).status == "running"
    page = text(act_on(admin_client, "void", chosen, reason="Wrong cards", **agreement(asked)))
    assert "Voided 2 matches." in page and f"Match {chosen[2]} was left as it is." in page
    assert [stored(match).status for match in (*chosen, spared)] == ["void", "void", "finished", "running"]
    assert Action.objects.filter(verb="void-match", reason="Wrong cards").count() == 2


def test_the_clocks_of_chosen_matches_are_restarted(admin_client, ada):
    league.season("Ada Bo", move_deadline=timedelta(hours=2))
    timed, spared, untimed = start(season="Winter"), start(season="Winter"), start()
    wait(hours=1)
    page = text(act_on(admin_client, "restart_clocks", [timed, untimed], reason="Power cut"))
    assert "Restarted 1 clock. 1 match had no clock running." in page
    assert stored(timed).deadline_at - stored(spared).deadline_at > timedelta(minutes=59)


def test_whoever_may_only_view_has_no_bulk_action(client, ada):
    match = start()
    sign_in_with(client, "view_match")
    page = text(act_on(client, "void", [match], reason="Mine"))
    assert "Void these" not in page and "_selected_action" not in page
