"""Every route, tried by every kind of caller."""

import pytest
from django.db import transaction

from tests.api.helpers import Caller, challenge, close_public_pages
from tests.league import helpers as league
from tests.matches import helpers as matches
from turnwright_web.cards.services import sets
from turnwright_web.common.models import Action
from turnwright_web.common.permissions import Role
from turnwright_web.league.services import access
from turnwright_web.matches.models import Step

OPEN = (200, 200, 200, 200, 200)
SEATED = (401, 403, 200, 403, 403)
REPORT = {"game": "Chess", "sides": [{"players": ["Ada"], "score": 1}, {"players": ["Bo"], "score": 0}]}
REASON = {"reason": "The score was the other way round"}

# Method, route, what fills its {id}, body; and the status for a stranger, another player, the player (Ada), a
# scorekeeper and an organiser.
ROUTES = [
    ("GET", "games/", None, None, OPEN),
    ("GET", "games/{id}/", "game", None, OPEN),
    ("GET", "card-sets/", None, None, OPEN),
    ("GET", "card-sets/{id}/", "cards", None, OPEN),
    ("GET", "card-sets/{id}/", "draft cards", None, (404,) * 5),
    ("GET", "players/", None, None, OPEN),
    ("GET", "players/{id}/", "player", None, OPEN),
    ("GET", "seasons/", None, None, OPEN),
    ("GET", "seasons/{id}/", "season", None, OPEN),
    ("GET", "seasons/{id}/standings/", "season", None, OPEN),
    ("GET", "seasons/{id}/squads/", "season", None, OPEN),
    ("GET", "seasons/{id}/classification/", "season", None, OPEN),
    ("GET", "seasons/{id}/pairings/", "season", None, OPEN),
    ("GET", "ratings/", None, None, OPEN),
    ("GET", "results/", None, None, OPEN),
    ("GET", "results/{id}/", "bo's report", None, OPEN),
    ("POST", "results/", None, REPORT, (401, 403, 201, 201, 201)),
    ("POST", "results/{id}/confirm/", "bo's report", None, (401, 403, 200, 200, 200)),
    ("POST", "results/{id}/confirm/", "ada's report", None, (401, 403, 403, 200, 200)),
    ("POST", "results/{id}/dispute/", "bo's report", REASON, (401, 403, 200, 200, 200)),
    ("POST", "results/{id}/void/", "ada's report", REASON, (401, 403, 200, 200, 200)),
    ("POST", "results/{id}/void/", "bo's report", REASON, (401, 403, 403, 200, 200)),
    ("GET", "matches/", None, None, OPEN),
    ("GET", "matches/mine/", None, None, (401, 200, 200, 200, 200)),
    ("POST", "matches/", None, {"game": "toy", "seats": ["Ada", "Bo"]}, (401, 403, 201, 403, 403)),
    ("POST", "matches/", None, {"game": "toy", "seed": 1}, (401, 403, 403, 403, 403)),
    ("GET", "matches/{id}/", "running", None, OPEN),
    ("GET", "matches/{id}/?as=ada", "running", None, SEATED),
    ("GET", "matches/{id}/tabletop/", "running", None, OPEN),
    ("GET", "matches/{id}/tabletop/?as=Ada", "running", None, SEATED),
    ("GET", "matches/{id}/events/", "running", None, OPEN),
    ("GET", "matches/{id}/events/?as=Ada", "running", None, SEATED),
    ("GET", "matches/{id}/record/", "running", None, (403,) * 5),
    ("GET", "matches/{id}/record/", "finished", None, OPEN),
    ("GET", "matches/{id}/hint/", "against a bot", None, SEATED),
    ("GET", "matches/{id}/hint/", "running", None, (401, 403, 403, 403, 403)),
    ("POST", "matches/{id}/moves/", "running", {"move": "end", "version": 1}, SEATED),
    ("POST", "matches/{id}/plan/", "running", {"moves": []}, SEATED),
    ("POST", "matches/{id}/answers/", "running", {"answers": {"pass": True}}, SEATED),
    ("POST", "matches/{id}/undo/", "running", None, SEATED),
    ("POST", "matches/{id}/resign/", "running", None, SEATED),
    ("POST", "matches/{id}/accept/", "challenge", None, SEATED),
    ("POST", "matches/{id}/decline/", "challenge", None, SEATED),
    ("GET", "me/", None, None, (401, 200, 200, 200, 200)),
    ("POST", "login/", None, "invitation", (201,) * 5),
    ("POST", "login/", None, {"code": "AAAA-AAAA"}, (401,) * 5),
    ("POST", "logout/", None, None, (401, 204, 204, 204, 204)),
    ("POST", "invitations/", None, {"player": "Ada"}, (401, 403, 403, 403, 201)),
    ("GET", "tokens/", None, None, (401, 200, 200, 200, 200)),
    ("DELETE", "tokens/{id}/", "token", None, (401, 404, 204, 404, 204)),
]


@pytest.fixture
def things(ada, bo):
    season = league.season("Ada Bo", format="swiss")
    league.pair(season)
    running, finished = challenge(ada, bo), challenge(ada, bo)
    ada.move(running, "step")
    matches.finish(finished)
    return {
        "game": "toy",
        "cards": sets.publish(sets.draft("warrior-owls", "Spring", by=None), by=None).pk,
        "draft cards": sets.draft("warrior-owls", "Secret", by=None).pk,
        "player": ada.player.pk,
        "season": season.pk,
        "ada's report": ada.post("results/", REPORT)["id"],
        "bo's report": bo.post("results/", REPORT)["id"],
        "running": running,
        "finished": finished,
        "against a bot": ada.post("matches/", {"game": "toy", "options": {"target": 1}})["match"],
        "challenge": bo.post("matches/", {"game": "toy", "seats": ["Bo", "Ada"]})["match"],
        "token": ada.player.tokens.get().pk,
        "invitation": {"code": access.invite(bo.player, by=None).code},
    }


def attempt(caller, things, method, route, thing, body):
    """The status. Whatever the request changed is rolled back, and a refusal must have changed nothing."""
    with transaction.atomic():
        before = Action.objects.count(), Step.objects.count()
        body = things[body] if isinstance(body, str) else body
        status = caller.request(method, route.format(id=things.get(thing)), body).status_code
        assert status < 400 or (Action.objects.count(), Step.objects.count()) == before
        transaction.set_rollback(True)
    return status


def test_each_role_gets_what_it_should_from_each_route(things, stranger, cy, ada):
    callers = [stranger, cy, ada, Caller("Sam", Role.SCOREKEEPER), Caller("Olga", Role.ORGANISER)]
    got = [(*request, tuple(attempt(caller, things, *request) for caller in callers)) for *request, _ in ROUTES]
    assert got == ROUTES


def test_with_the_public_pages_off_a_stranger_can_only_sign_in_and_a_player_loses_nothing(things, stranger, cy):
    close_public_pages()
    for *request, statuses in ROUTES:
        assert attempt(stranger, things, *request) == (statuses[0] if request[1] == "login/" else 401), request
        assert attempt(cy, things, *request) == statuses[1], request


def test_the_table_leaves_no_route_out(stranger):
    paths = stranger.get("schema/")["paths"]
    routes = {(method.upper(), path.removeprefix("/api/v1/")) for path in paths for method in paths[path]}
    assert {(method, route.partition("?")[0]) for method, route, *_ in ROUTES} == routes


def test_an_admin_session_works_but_not_from_another_site(ada):
    from django.test import Client

    browser = Client(enforce_csrf_checks=True)
    browser.force_login(league.login("Olga", Role.ORGANISER))
    assert browser.get("/api/v1/me/").json()["role"] == "organiser"
    forged = browser.post("/api/v1/invitations/", {"player": "Ada"}, content_type="application/json")
    assert (forged.status_code, forged.json()["error"]["code"]) == (403, "forbidden")
