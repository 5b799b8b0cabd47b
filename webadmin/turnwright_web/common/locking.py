"""Makes the league's changes come one at a time, on any database."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import Model

from turnwright.host import NotFound

from .models import Site


@contextmanager
def atomic_change() -> Iterator[None]:
    """A transaction that first waits for any other change to the league. Rows read before it may be out of date.

    SQLite has one writer anyway. Locking one row gives PostgreSQL the same order, with no deadlocks to reason about.
    """
    with transaction.atomic():
        Site.objects.select_for_update().only("pk").get_or_create(pk=1)
        yield


def reload(row: Model, if_gone: str) -> None:
    """Brings a row that was read before the change began up to date, or refuses with that message."""
    try:
        row.refresh_from_db()
    except ObjectDoesNotExist:
        raise NotFound(if_gone) from None
