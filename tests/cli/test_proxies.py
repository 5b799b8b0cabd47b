"""A proxy that fails is named, and a club's own addresses go round it. Every connection is to loopback."""

import os

import pytest

from tests.support.mock_server import listening, reply
from tests.support.processes import free_port
from turnwright import Refusal
from turnwright.cli.proxies import Proxy, proxy_for
from turnwright.cli.remote_client import Client

LEAGUE = "league.example"


@pytest.fixture(autouse=True)
def no_proxy_at_first(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
def complaint(monkeypatch):
    def complaint(proxy, scheme):
        monkeypatch.setenv("ALL_PROXY", proxy)
        with pytest.raises(Refusal) as raised:
            Client(f"{scheme}://{LEAGUE}").get("me/")
        assert "NO_PROXY" in str(raised.value)
        return str(raised.value)

    return complaint


@pytest.mark.parametrize("kind", ["socks5", "socks4", "http"])
@pytest.mark.parametrize("scheme", ["http", "https"])
def test_an_unusable_or_dead_proxy_is_named_without_its_password(complaint, kind, scheme):
    place = f"127.0.0.1:{free_port()}"
    message = complaint(f"{kind}://ada:secret@{place}", scheme)
    assert f"the proxy {kind}://{place} {'gave no answer' if kind == 'http' else 'is not an http://'}" in message
    assert "secret" not in message


@pytest.mark.parametrize(
    ("scheme", "status", "problem"),
    [("https", 403, "didn't connect to it (403"), ("http", 407, "wants a user name"), ("http", 502, "or the server")],
)
def test_a_proxy_that_refuses_is_named(complaint, scheme, status, problem):
    with listening(lambda request: reply(request, status, b"")) as proxy:
        assert f"the proxy {proxy} {problem}" in complaint(proxy, scheme)


def test_a_working_proxy_is_used(monkeypatch):
    with listening(lambda request: reply(request, 200, b'{"asked": "%s"}' % request.path.encode())) as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.removeprefix("http://"))
        assert Client(f"http://{LEAGUE}").get("me/") == {"asked": f"http://{LEAGUE}/api/v1/me/"}


def test_this_machines_server_is_reached_whatever_the_proxy(monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{free_port()}")
    with listening(lambda request: reply(request, 200, b'{"direct": true}')) as server:
        assert Client(server).get("me/") == {"direct": True}


def test_only_a_clubs_own_addresses_and_those_in_no_proxy_go_direct(monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "http://127.0.0.1:3128")
    monkeypatch.setenv("NO_PROXY", "other.example")
    own = ["localhost", "[::1]", "192.168.1.20", "10.0.0.7", "172.16.0.2", "169.254.7.7", "[fe80::1]", "[fd00::7]"]
    own += ["laptop", "laptop.local", "Laptop.Local.", "other.example"]
    foreign = [LEAGUE, "local.example", "172.32.0.2"]
    chosen = {host: proxy_for(f"https://{host}:8000") for host in own + foreign}
    assert chosen == dict.fromkeys(own) | dict.fromkeys(foreign, Proxy("http://127.0.0.1:3128"))
