"""Throwaway databases on the PostgreSQL server that TURNWRIGHT_TEST_DATABASE_URL names."""

import os
from contextlib import contextmanager
from urllib.parse import urlsplit
from uuid import uuid4

SERVER_URL = os.environ.get("TURNWRIGHT_TEST_DATABASE_URL")


@contextmanager
def temporary_database(copy_of=None):
    """The URL of a new database: empty, or a copy of the one at another URL."""
    name = f"turnwright_{uuid4().hex}"
    template = f" TEMPLATE {urlsplit(copy_of).path[1:]}" if copy_of else ""
    _execute(f"CREATE DATABASE {name}{template}")
    try:
        yield urlsplit(SERVER_URL)._replace(path=f"/{name}").geturl()
    finally:
        _execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def shut_out(url):
    """Ends every connection to a database and refuses new ones, as stopping the server does."""
    name = urlsplit(url).path[1:]
    _execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    _execute(f"SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = '{name}'")
    try:
        yield
    finally:
        _execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


def _execute(statement):
    import psycopg

    with psycopg.connect(SERVER_URL, autocommit=True) as connection:
        connection.execute(statement)
