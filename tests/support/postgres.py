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


def _execute(statement):
    import psycopg

    with psycopg.connect(SERVER_URL, autocommit=True) as connection:
        connection.execute(statement)
