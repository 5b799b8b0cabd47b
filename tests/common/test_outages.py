"""A full disk, or a database that is busy, damaged or away: in words for a command, and a 503 for a request."""

import errno
import logging
import sys
from contextlib import contextmanager
from unittest.mock import Mock
from urllib.parse import urlsplit

import httpx
import pytest
from django.db import IntegrityError, OperationalError, connection
from django.test import Client

from tests.support import postgres
from tests.support.damage import with_zeroed_table
from tests.support.processes import Server, eventually
from turnwright import cli
from turnwright_web.common.models import Site
from turnwright_web.environment import SQLITE_FILE
from turnwright_web.league.models import Season
from turnwright_web.league.services import seasons


@contextmanager
def full_disk():
    """Every write fails with the error that this database gives on a full disk."""

    def fail_writes(execute, sql, params, many, context):
        if not sql.startswith(("INSERT", "UPDATE")):
            return execute(sql, params, many, context)
        if connection.vendor == "postgresql":
            return execute("DO $$ BEGIN RAISE disk_full; END $$", None, False, context)
        execute("PRAGMA max_page_count=1", None, False, context)  # It stops at the present size.
        try:
            return execute("CREATE TABLE ballast AS SELECT zeroblob(100000000)", None, False, context)
        finally:
            connection.connection.execute("PRAGMA max_page_count=1000000")

    with connection.execute_wrapper(fail_writes):
        yield


def run(monkeypatch, capsys, *words):
    """The exit code and the errors of the real entry point."""
    monkeypatch.setattr(sys, "argv", ["turnwright", *words])
    with pytest.raises(SystemExit) as ending:
        cli.main()
    return ending.value.code, capsys.readouterr().err


@pytest.fixture(autouse=True)
def faults_stay_logged(monkeypatch):
    """The entry point silences them for its process."""
    monkeypatch.setattr(logging.getLogger("turnwright.faults"), "propagate", True)


@pytest.mark.parametrize("command", ["league new-season Winter", "new tree-hunters --seat Ada --seat Bo"])
def test_a_command_names_a_full_disk_and_works_once_there_is_room(transactional_db, monkeypatch, capsys, command):
    with full_disk():
        code, said = run(monkeypatch, capsys, *command.split())
    assert code == 1 and said.startswith("The disk that") and "is full. Free some space" in said
    assert not Season.objects.exists()
    assert run(monkeypatch, capsys, *command.split())[0] == 0


@pytest.mark.parametrize(
    ("error", "code", "words"),
    [
        (
            OSError(errno.ENOSPC, "No space", "source.csv", None, "table.csv"),
            1,
            "The disk that holds table.csv is full",
        ),
        (IntegrityError("a fault of ours"), 70, "Internal error: IntegrityError"),
    ],
)
def test_only_an_outage_is_explained(db, monkeypatch, capsys, error, code, words):
    monkeypatch.setattr(seasons, "get", Mock(side_effect=error))
    ending = run(monkeypatch, capsys, "league", "standings", "Winter")
    assert ending[0] == code and words in ending[1]


def test_a_command_that_meets_damage_half_way_says_so(make_cli):
    cli = make_cli("home", "sqlite")
    (cli.home / SQLITE_FILE).write_bytes(with_zeroed_table(cli.home / SQLITE_FILE, "league_season"))
    assert "is damaged" in cli.refused("league", "new-season", "Winter")


def test_a_full_disk_in_a_middleware_is_a_503_with_one_line_in_the_log(transactional_db, caplog):
    visitor = Client(raise_request_exception=False)
    with full_disk():
        response = visitor.post("/admin/login/", {"username": "Ada", "password": "sesame"})
    assert (response.status_code, response["Retry-After"]) == (503, "10")
    assert "disk is full" in response.text and str(connection.settings_dict["NAME"]) not in response.text
    [record] = caplog.records
    assert "Free some space" in record.getMessage() and not record.exc_info
    assert visitor.post("/admin/login/", {"username": "Ada", "password": "sesame"}).status_code == 200


@pytest.mark.parametrize(
    ("error", "answer"),
    [(OperationalError("database is locked"), (503, "unreachable")), (KeyError("ours"), (500, "server-error"))],
)
def test_the_api_asks_for_a_retry_only_in_an_outage(db, monkeypatch, error, answer):
    monkeypatch.setattr(Site, "current", Mock(side_effect=error))
    response = Client(raise_request_exception=False).get("/api/v1/seasons/")
    assert (response.status_code, response.json()["error"]["code"]) == answer


@pytest.mark.postgres
def test_while_postgres_is_away_the_server_says_so_and_then_recovers(make_cli):
    cli = make_cli("home", "postgres")
    url = cli.env["TURNWRIGHT_DATABASE_URL"]
    with Server(cli) as server, httpx.Client(base_url=server.url, trust_env=False, timeout=60) as visitor:
        pages = ["/", "/admin/login/", "/api/v1/seasons/"]
        assert [visitor.get(page).status_code for page in pages] == [200] * 3
        with postgres.shut_out(url):
            for response in map(visitor.get, pages):
                assert response.status_code == 503 and "answering" in response.text
                assert urlsplit(url).path[1:] not in response.text and str(urlsplit(url).port) not in response.text
            eventually(lambda: "Can't use PostgreSQL" in server.output)
        assert [visitor.get(page).status_code for page in pages] == [200] * 3
