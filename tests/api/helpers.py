"""Callers of the API, through Django's test client."""

import json

from django.test import Client

from tests.league import helpers as league
from turnwright_web.league.services import access


class Caller:
    """A player with a token, or without a name a stranger."""

    def __init__(self, name=None, role=None):
        if role:
            league.login(name, role)
        self.name, self.player = name, league.player(name) if name else None
        self.token = access.issue(self.player, by=None) if name else None

    def request(self, method, path, body=None, content_type="application/json", **headers):
        data = body if isinstance(body, str | bytes) else "" if body is None else json.dumps(body)
        headers = {**({"Authorization": f"Bearer {self.token}"} if self.token else {}), **headers}
        reply = Client(enforce_csrf_checks=True).generic(method, f"/api/v1/{path}", data, content_type, headers=headers)
        if reply.status_code >= 400:
            assert_error_shape(reply.json())
        return reply

    def get(self, path):
        return self._succeeded(self.request("GET", path))

    def post(self, path, body=None, **headers):
        return self._succeeded(self.request("POST", path, body, **headers))

    def refused(self, method, path, body=None, **headers):
        """The status, with the error's code, message and fields."""
        reply = self.request(method, path, body, **headers)
        assert 400 <= reply.status_code < 500, reply.content
        return {"status": reply.status_code, **reply.json()["error"]}

    def move(self, match, text):
        return self.post(f"matches/{match}/moves/", {"move": text, "version": self.get(f"matches/{match}/")["version"]})

    def _succeeded(self, reply):
        assert reply.status_code < 300, reply.content
        return reply.json() if reply.content else None


def assert_error_shape(document):
    assert list(document) == ["error"]
    assert {key: type(value) for key, value in document["error"].items()} == {
        "code": str,
        "message": str,
        "fields": dict,
    }
    assert document["error"]["message"]


def challenge(challenger, *others, game="toy", **terms):
    """The id of a match that everyone has accepted."""
    seats = [caller.name for caller in (challenger, *others)]
    match = challenger.post("matches/", {"game": game, "seats": seats, **terms})["match"]
    for other in others:
        other.post(f"matches/{match}/accept/")
    return match


def close_public_pages():
    from turnwright_web.league.services import accounts

    accounts.update_site(by=None, name="Owls", zone="UTC", public_pages=False)
