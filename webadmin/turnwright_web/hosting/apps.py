"""Puts every SQLite connection in write-ahead mode, so that readers and the writer don't wait for each other."""

import time
from typing import Any

from django.apps import AppConfig
from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created


class HostingConfig(AppConfig):
    name = "turnwright_web.hosting"

    def ready(self) -> None:
        connection_created.connect(_write_ahead)


def _write_ahead(connection: BaseDatabaseWrapper, **_: Any) -> None:
    if connection.vendor != "sqlite":
        return
    # Changing mode ignores the busy timeout, so two first commands at once would otherwise collide here.
    for tries_left in range(100, -1, -1):
        try:
            with connection.cursor() as cursor:
                cursor.execute("PRAGMA journal_mode=WAL")
            return
        except OperationalError as error:
            if "locked" not in str(error) or not tries_left:
                raise
            time.sleep(0.05)
