"""The lock that says that a league is being served."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import BaseFileLock, FileLock, Timeout

from turnwright.home import data_folder
from turnwright.host import Refusal


def server_lock() -> BaseFileLock:
    """Held by the sweeper, so that servers which share a data folder have one set of workers between them."""
    return FileLock(data_folder() / "worker-default.lock")  # Servers of every release hold this name.


@contextmanager
def no_server_running() -> Iterator[None]:
    """Refuses while the league is served. A server that starts meanwhile does no background work."""
    try:
        held = server_lock().acquire(timeout=1)
    except Timeout:
        raise Refusal("This league is being served. Stop turnwright serve, restore, then start it again.") from None
    with held:
        yield
