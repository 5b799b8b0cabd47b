"""The home page and a season's page are made once for a crowd, and are never stale."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest
from django.core.cache import caches
from django.db import connection, transaction
from django.test import Client

from tests.kernel.conftest import install  # noqa: F401
from tests.league import helpers as h
from tests.matches.helpers import finish, start, stored
from turnwright_web.league.entries import ResultInput, SideInput
from turnwright_web.league.services import accounts, batches, enrolments, players, ratings, results, seasons
from turnwright_web.matches.services import loading, playing
from turnwright_web.public import caching, views


@pytest.fixture
def season(db, install):  # noqa: F811
    caches["pages"].clear()
    return h.season("Ada Bo Cy Dee", format="swiss")


@pytest.fixture
def made(monkeypatch):
    """The pages that have been made, as opposed to found in the cache."""
    pages, page = [], views.page

    def counted(request, template, **context):
        pages.append(template)
        return page(request, template, **context)

    monkeypatch.setattr(views, "page", counted)
    return pages


@pytest.fixture
def changes_page(client, season):
    """Checks that a page differs from the last time, and is what it would be without a cache."""
    last = {path: client.get(path).text for path in ("/", f"/seasons/{season.pk}/")}

    def check(path=f"/seasons/{season.pk}/"):
        shown = client.get(path).text
        caches["pages"].clear()
        assert last[path] != shown == client.get(path).text
        last[path] = shown

    return check


def test_a_second_visitor_costs_a_few_queries(client, season, made, django_assert_max_num_queries):
    for path in ("/", f"/seasons/{season.pk}/"):
        first = client.get(path)
        with django_assert_max_num_queries(5):
            second = Client().get(path)
        assert (second.text, second["Content-Security-Policy"]) == (first.text, first["Content-Security-Policy"])
    assert made == ["home", "season"]


def test_new_ratings_leave_a_seasons_page_alone(client, season, made):
    h.record("Ada=2 Bo=1", game="Go")
    client.get(f"/seasons/{season.pk}/")
    assert not ratings.is_current()
    ratings.catch_up()
    client.get(f"/seasons/{season.pk}/")
    assert made == ["season"]


def test_each_change_to_the_league_is_on_the_next_page(season, changes_page):
    first, second = h.seated(h.pair(season))[0]
    changes_page()
    result = h.record(f"{first}=2 {second}=1", season, game="Go")
    changes_page()
    result = h.correct(result, f"{first}=2 {second}=3")
    changes_page()
    results.void(result, by=None, reason="Not played")
    changes_page()
    enrolments.adjust(season, h.player("Dee"), 5, by=None, reason="Late")
    changes_page()
    players.update(h.player("Ada"), by=None, name="Adele")
    changes_page()
    seasons.update(season, by=None, name="Spring")
    changes_page()


def test_an_import_and_the_ratings_that_follow_it_are_on_the_next_page(season, changes_page, monkeypatch):
    monkeypatch.setattr(ratings, "QUICK_REPLAY", 0)
    batch = batches.begin("Old games", by=None)
    sides = [SideInput([h.player("Ada")], 1), SideInput([h.player("Bo")], 2)]
    batches.add_results(batch, [ResultInput(sides, "Go")])
    batches.show(batch, by=None)
    changes_page("/")
    ratings.catch_up()
    changes_page("/")
    batches.undo(batch, by=None)
    changes_page("/")


@pytest.mark.parametrize("at_home", [True, False])
def test_online_matches_are_on_the_next_page(season, changes_page, at_home):
    seasons.update(season, by=None, format="open")
    path, ada = "/" if at_home else f"/seasons/{season.pk}/", h.player("Ada")
    older = start(season="Winter")
    changes_page(path)
    newer = start("Cy Dee", season="Winter", by=h.player("Cy"))
    playing.answer_challenge(newer, h.player("Dee"), accepts=True)
    changes_page(path)
    playing.move(older, ada, "step")
    changes_page(path)
    loading.note_problem(stored(newer), "Its plugin has gone.")
    changes_page(path)
    finish(older)
    changes_page(path)


def test_a_restored_league_that_then_changes_does_not_get_the_lost_ones_page(client, season):
    with transaction.atomic():
        enrolments.adjust(season, h.player("Dee"), 5, by=None, reason="Lost")
        assert "+5 adjusted" in client.get(f"/seasons/{season.pk}/").text
        transaction.set_rollback(True)
    enrolments.adjust(season, h.player("Dee"), 7, by=None, reason="Kept")
    assert "+7 adjusted" in client.get(f"/seasons/{season.pk}/").text


def test_a_stranger_never_gets_a_members_page(organiser, season):
    path = f"/seasons/{season.pk}/"
    assert ">Admin<" in organiser.get(path).text and ">Admin<" not in Client().get(path).text
    accounts.update_site(by=None, name="Club", zone="UTC", public_pages=False)
    assert (organiser.get(path).status_code, Client().get(path).status_code) == (200, 404)


def test_a_change_while_the_page_is_being_made_outdates_it(client, season, monkeypatch):
    page = views.page

    def overtaken(*args, **context):
        response = page(*args, **context)
        players.update(h.player("Ada"), by=None, name="Adele")
        return response

    with monkeypatch.context() as patch:
        patch.setattr(views, "page", overtaken)
        assert "Adele" not in client.get(f"/seasons/{season.pk}/").text
    assert "Adele" in client.get(f"/seasons/{season.pk}/").text


def test_visitors_who_all_find_no_page_make_it_once(transactional_db, season, made, monkeypatch):
    everyone, lock = Barrier(4, timeout=60), caching._making

    class AllMissTogether:
        def __enter__(self):
            everyone.wait()
            lock.acquire()

        def __exit__(self, *_):
            lock.release()

    def visit(_):
        with closing(connection):
            return Client().get(f"/seasons/{season.pk}/").text

    monkeypatch.setattr(caching, "_making", AllMissTogether())
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(visit, range(4)))) == 1
    assert made == ["season"]
