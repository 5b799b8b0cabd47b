"""Slow and idle clients, against the web server with an application that only echoes."""

import socket
import threading
import time
from contextlib import ExitStack

import httpx
import pytest

from tests.support.processes import eventually
from turnwright_web.hosting import webserver

HALF_AN_UPLOAD = b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 10\r\n\r\nhalf "
REQUEST = b"GET / HTTP/1.1\r\nHost: x\r\n\r\n"


def echo(environ, start_response):
    if environ["PATH_INFO"] == "/large":
        start_response("200 OK", [])
        return [bytes(2**20)] * 24
    body = environ["wsgi.input"].read() or environ.get("HTTP_X_FORWARDED_FOR", "hello").encode()
    start_response("200 OK", [("Content-Length", str(len(body)))])
    return [body]


class Site:
    def __init__(self, listener, sockets):
        self.address, self._sockets = listener.getsockname(), sockets
        self.server = webserver.WebServer(echo, listener)

    def send(self, data):
        client = self._sockets.enter_context(socket.create_connection(self.address, timeout=30))
        client.sendall(data)
        return client

    def get(self, headers=()):
        return httpx.get("http://{}:{}/".format(*self.address), headers=headers, timeout=30, trust_env=False).text


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(webserver, "MOST_CONNECTIONS", 40)
    monkeypatch.setattr(webserver, "QUIET_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        with ExitStack() as sockets:
            site = Site(listener, sockets)
            loop = threading.Thread(target=site.server.run, daemon=True)
            loop.start()
            yield site
        site.server.finish_requests()
        site.server.trigger.pull_trigger(lambda: site.server.asyncore.close_all(site.server._map))
        loop.join()


def test_stalled_uploads_hold_nobody_up_and_can_still_finish(site):
    stalled = [site.send(HALF_AN_UPLOAD) for _ in range(30)]
    assert site.get() == "hello"
    stalled[0].sendall(b"a pie")
    assert stalled[0].makefile("rb").readline() == b"HTTP/1.1 200 OK\r\n"


def test_clients_that_never_read_a_large_answer_hold_nobody_up(site):
    for _ in range(webserver.THREADS):
        site.send(b"GET /large HTTP/1.1\r\nHost: x\r\n\r\n").recv(1)
    assert site.get() == "hello"


def test_more_stalled_uploads_than_it_has_room_for_hold_nobody_up(site):
    for _ in range(3 * webserver.MOST_CONNECTIONS):
        site.send(HALF_AN_UPLOAD)
    assert site.get() == "hello"
    assert len(site.server.active_channels) <= webserver.MOST_CONNECTIONS + 1


def test_a_full_server_drops_idle_connections_before_an_older_upload(site):
    upload = site.send(HALF_AN_UPLOAD)
    eventually(lambda: any(channel.request for channel in list(site.server.active_channels.values())))
    for number in range(webserver.MOST_CONNECTIONS + 5):
        if number == 10:
            time.sleep(2 * webserver.QUIET_SECONDS)
        assert site.send(REQUEST).recv(100).startswith(b"HTTP/1.1 200")
    upload.sendall(b"a pie")
    assert upload.recv(100).startswith(b"HTTP/1.1 200")


def test_a_header_with_underscores_cannot_pass_for_the_proxys(site):
    assert site.get([("X-Forwarded-For", "192.0.2.7"), ("X_Forwarded_For", "192.0.2.99")]) == "192.0.2.7"


def test_a_body_past_the_limit_is_refused_before_it_is_sent(site):
    length = webserver.MOST_BODY_MEGABYTES * 2**20 + 1
    assert b" 413 " in site.send(f"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: {length}\r\n\r\n".encode()).recv(100)
