"""Whatever is sent, the answer is a 4xx in the one shape (which `Caller` checks), and never a 500."""

import os

import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from drf_spectacular.validation import validate_schema
from hypothesis import HealthCheck, Phase, given
from hypothesis import settings as examples
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from tests.api.helpers import Caller, assert_error_shape, challenge
from tests.league import helpers as league
from tests.matches import helpers as matches
from turnwright_web.cards.services import sets
from turnwright_web.common.permissions import Role
from turnwright_web.league.services import groups, seasons

EXAMPLES = int(os.environ.get("TURNWRIGHT_TEST_EXAMPLES", "10"))
SIDE = {"players": ["Ada"], "score": 1}
BODIES = {
    "cut short": ("matches/", '{"game": "to', 400, "isn't JSON"),
    "not UTF-8": ("matches/", b'{"game": "\xff\xfe"}', 400, "isn't JSON"),
    "a list": ("matches/", "[]", 400, "JSON object"),
    "null": ("matches/", "null", 400, "JSON object"),
    "empty": ("matches/", "", 400, "game: This field is required"),
    "oversized": ("matches/", {"game": "x" * 3_000_000}, 413, "bytes at most"),
    "very deep": ("matches/", "[" * 200_000, 400, "nested"),
    "deep": ("matches/", '{"game": "toy", "options": ' + '{"a":' * 50 + "1" + "}" * 51, 400, "nested"),
    "endless number": ("matches/", '{"seed": ' + "9" * 5000 + "}", 400, "isn't JSON"),
    "NaN": ("results/", '{"sides": [{"score": NaN}, {"score": 1e999}]}', 400, "finite"),
    "NUL in a key": ("matches/", {"game": "toy", "options": {"a\0": 1}}, 400, "NUL"),
    "half a pair": ("matches/", {"game": "\ud800"}, 400, "surrogate"),
    "number for text": ("matches/", {"game": 7}, 400, "game: Give text"),
    "text for a list": ("matches/", {"game": "toy", "seats": "Ada"}, 400, "seats: Expected a list"),
    "null in a list": ("matches/", {"game": "toy", "seats": [None]}, 400, "seats.0:"),
    "list for an option": ("matches/", {"game": "toy", "options": {"target": [1]}}, 400, "options:"),
    "unknown field": ("matches/", {"game": "toy", "player": "Bo"}, 400, "player: There is no such field"),
    "unknown game": ("matches/", {"game": "toi"}, 404, "Did you mean toy?"),
    "unknown player": ("matches/", {"game": "toy", "seats": ["Ada", "Bob"]}, 404, "Did you mean Bo?"),
    "unknown bot": ("matches/", {"game": "toy", "seats": ["Ada", "bot:sly"]}, 404, "no bot"),
    "odd bot": ("matches/", {"game": "toy", "seats": ["Ada", "bot:search:²"]}, 403, "iterations"),
    "bad card file": ("matches/", {"game": "warrior-owls", "card_text": "[[["}, 422, "card file"),
    "no version": ("matches/{match}/moves/", {"move": "end"}, 400, "version: This field is required"),
    "flag for a version": ("matches/{match}/moves/", {"move": "end", "version": False}, 400, "whole number"),
    "huge version": ("matches/{match}/moves/", {"move": "end", "version": 10**30}, 400, "version:"),
    "illegal move": ("matches/{match}/moves/", {"move": "fly", "version": 0}, 422, "fly"),
    "text for a flag": ("matches/{match}/answers/", {"answers": {"pass": "yes"}}, 400, "true or false"),
    "resigning for another": ("matches/{match}/resign/", {"player": "Bo"}, 400, "no such field"),
    "one side": ("results/", {"sides": [SIDE]}, 400, "at least 2"),
    "same player twice": ("results/", {"sides": [SIDE, SIDE]}, 422, "twice"),
    "text for a score": ("results/", {"sides": [SIDE, {"score": "2"}]}, 400, "sides.1.score: Give a number"),
    "huge score": ("results/", {"sides": [SIDE, {"score": 10**400}]}, 400, "sides.1.score"),
    "no such day": ("results/", {"sides": [SIDE, SIDE], "date": "2026-02-30"}, 400, "date:"),
    "year one": ("results/", {"sides": [SIDE, {"players": ["Bo"], "score": 0}], "date": "0001-01-01"}, 422, "year"),
}
ADDRESSES = {
    **dict.fromkeys(["nothing/", "nothing", "../v2/", "matches/999/", "matches/abc/", "games/%0A/"], 404),
    **dict.fromkeys([f"matches/{'9' * 18}/", f"players/{'9' * 18}/", f"results/{'9' * 40}/"], 404),
    **dict.fromkeys(["players/?page=0", "players/?page=x", f"players/?page={'9' * 30}"], 404),
    **dict.fromkeys(["players/?name=%00", "games/%00/", "results/?season=x", f"results/?player={'9' * 30}"], 400),
    **dict.fromkeys(["matches/?status=lost", "ratings/?model=dice", "matches/{match}/events/?since=soon"], 400),
    "players/?" + "a=1&" * 50_000: 400,
}


def test_a_bad_body_is_refused_with_its_cause_and_changes_nothing(ada, bo):
    match = challenge(ada, bo)
    before = [ada.get(route) for route in ("matches/", "results/")]
    for name, (route, body, status, cause) in BODIES.items():
        refusal = ada.refused("POST", route.format(match=match), body)
        assert (refusal["status"], cause in refusal["message"]) == (status, True), (name, refusal)
    assert [ada.get(route) for route in ("matches/", "results/")] == before


def test_a_bad_address_is_refused(ada, bo):
    match = challenge(ada, bo)
    assert {route: ada.refused("GET", route.format(match=match))["status"] for route in ADDRESSES} == ADDRESSES


def test_wrong_methods_and_headers_are_refused(ada):
    assert ada.refused("PUT", "players/")["code"] == ada.refused("POST", "schema/")["code"] == "wrong-method"
    assert ada.refused("POST", "matches/", "game=toy", content_type="text/plain")["status"] == 415
    assert ada.refused("POST", "matches/", {"game": "toy"}, Idempotency_Key="k" * 999)["status"] == 400
    assert "Content-Length" in ada.refused("POST", "matches/", Transfer_Encoding="chunked")["message"]
    for header in ("Basic QWRh", "Bearer", "Bearer é ü"):
        assert ada.refused("GET", "me/", Authorization=header)["status"] == 401
    assert "TURNWRIGHT_PUBLIC_URL" in ada.refused("GET", "me/", Host="other.example")["message"]


def test_a_missing_final_slash_is_forgiven(ada):
    assert ada.post("matches", {"game": "toy"})["you"] == "Ada"


def test_schemathesis_finds_no_server_error_and_no_reply_outside_the_schema(transactional_db, bo):
    organiser = Caller("Ada", Role.ORGANISER)
    validate_schema(organiser.get("schema/"))
    season = league.season("Ada Bo Cy", format="swiss", grouping="squads", minimum_games=1)
    groups.place(season, [bo.player], "Reds", by=None)
    league.play(league.pair(season))
    seasons.close(season, by=None)
    matches.finish(challenge(organiser, bo))
    real_ids = {
        "matches": challenge(organiser, bo),
        "seasons": season.pk,
        "players": bo.player.pk,
        "games": "toy",
        "results": league.record("Ada=1 Bo=2", by=bo.player).pk,
        "card-sets": sets.publish(sets.draft("warrior-owls", "Spring", by=None), by=None).pk,
    }
    statuses = set()

    def fuzz(operation, mode):
        # A new token each time, since some operations revoke theirs.
        headers = {"Authorization": f"Bearer {Caller('Ada').token}"}
        real_id, seen = real_ids.get(operation.path.split("/")[3]), []

        @examples(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(operation.as_strategy(generation_mode=mode))
        def run(case):
            seen.append(case)
            if real_id and "id" in (case.path_parameters or {}) and len(seen) % 4:
                case.path_parameters["id"] = real_id  # Or else nearly every request would stop at "not found".
                case.query.pop("as", None)
            reply = case.call(headers=headers)
            case.validate_response(reply, checks=[not_a_server_error, response_schema_conformance])
            statuses.add(reply.status_code)
            if reply.status_code >= 400:
                assert_error_shape(reply.json())

        run()

    for found in schemathesis.openapi.from_wsgi("/api/v1/schema/", WSGIHandler()).get_all_operations():
        operation = found.ok()
        fuzz(operation, schemathesis.GenerationMode.POSITIVE)
        if operation.body:
            fuzz(operation, schemathesis.GenerationMode.NEGATIVE)
    assert {200, 400, 404} <= statuses
