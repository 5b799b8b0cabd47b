"""Makes the league's changes come one at a time, on any database."""

from collections.abc import Iterator
from contextlib import contextmanager
from secrets import token_hex

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import F, Model

from turnwright.host import NotFound

from .models import Site


@contextmanager
def atomic_change(*, restamp: bool = True) -> Iterator[None]:
    """A transaction that first waits for any other change to the league. Rows read before it may be out of date.

    SQLite has one writer anyway. Updating one row gives PostgreSQL the same order, with no deadlocks to reason about.
    The row's new stamp tells every process that its cached pages are out of date.
    """
    with transaction.atomic():
        stamp = token_hex(16) if restamp else F("change_stamp")
        while not Site.objects.filter(pk=1).update(change_stamp=stamp):
            Site.objects.get_or_create(pk=1)
        yield


def reload(row: Model, if_gone: str) -> None:
    """Brings a row that was read before the change began up to date, or refuses with that message."""
    try:
        row.refresh_from_db()
    except ObjectDoesNotExist:
        raise NotFound(if_gone) from None
