"""The server's thread that keeps the clocks going, queues the work that is due, and says which queues have any."""

import logging
import threading
import time
from contextlib import suppress
from datetime import timedelta

from django.db import Error, close_old_connections, connection
from django.utils import timezone
from django_tasks_db.models import DBTaskResult
from filelock import Timeout

from turnwright_web import boot
from turnwright_web.hosting.server_lock import server_lock
from turnwright_web.hosting.tasks import queue_daily_backup
from turnwright_web.matches import tasks
from turnwright_web.matches.services import clocks
from turnwright_web.news import tasks as news

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.25
RETRY_SECONDS = 2
TASKS_KEPT_FOR = timedelta(hours=1)


class Sweeper(threading.Thread):
    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.queues_with_work: set[str] = set()
        self.stopping = threading.Event()
        self._next_sweep = 0.0
        self._last_warning = ""

    def run(self) -> None:
        lock = server_lock()
        while not (lock.is_locked or self.stopping.is_set()):
            with suppress(Timeout, OSError):
                lock.acquire(timeout=POLL_SECONDS)
        while not self.stopping.wait(POLL_SECONDS):
            try:
                self._poll()
            except Error as error:
                self._pause(f"Clocks and background work are paused. {boot.database_refusal(error)}")
            except Exception:
                # Whatever one match has wrong with it, the tasks of the others must still run.
                logger.exception("The sweep for due work failed.")
        connection.close()

    def _poll(self) -> None:
        if time.monotonic() >= self._next_sweep:
            self._next_sweep = time.monotonic() + clocks.SECONDS_BETWEEN_BEATS
            close_old_connections()
            sweep()
            self._last_warning = ""
        # A running task counts, since its worker may have died, and the next one marks it as failed.
        unfinished = DBTaskResult.objects.ready() | DBTaskResult.objects.running()
        self.queues_with_work = set(unfinished.order_by().values_list("queue_name", flat=True).distinct())

    def _pause(self, warning: str) -> None:
        if warning != self._last_warning:
            logger.warning(warning)
        self._last_warning, self.queues_with_work = warning, set()
        connection.close()
        self.stopping.wait(RETRY_SECONDS)


def sweep() -> None:
    clocks.beat()
    old = DBTaskResult.objects.finished().filter(finished_at__lt=timezone.now() - TASKS_KEPT_FOR)
    if old.exists():
        old.delete()
    tasks.sweep()
    news.sweep()
    queue_daily_backup()
