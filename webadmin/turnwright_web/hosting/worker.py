"""Runs one queue's tasks, and between them sweeps the database for work that is due."""

import hashlib
import logging
import socket
import time
from datetime import timedelta

from django.db import Error, close_old_connections, connection
from django.utils import timezone
from django_tasks_db.management.commands.db_worker import Worker
from django_tasks_db.models import DBTaskResult

from turnwright.home import data_folder
from turnwright_web import boot
from turnwright_web.hosting.supervisor import queue_lock
from turnwright_web.matches.tasks import sweep

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 5
IDLE_SECONDS = {"default": 0.1, "slow": 1.0}


def work(queue: str) -> None:
    # The same for each successor of this worker, and for no worker that is alive beside it.
    name = hashlib.sha256(f"{socket.gethostname()} {data_folder()} {queue}".encode()).hexdigest()[:32]
    with queue_lock(queue):
        _fail_abandoned_tasks(name)
        next_sweep = 0.0
        while True:
            try:
                if queue == "default" and time.monotonic() >= next_sweep:
                    _sweep()
                    next_sweep = time.monotonic() + SWEEP_SECONDS
                # Looking first spares SQLite's write lock, which claiming takes even when the queue is empty.
                if DBTaskResult.objects.ready().filter(queue_name=queue).exists():
                    _run_one_task(queue, name)
                else:
                    time.sleep(IDLE_SECONDS[queue])
            except Error as error:
                logger.warning("Background work is paused. %s", boot.database_refusal(error))
                connection.close()
                time.sleep(SWEEP_SECONDS)


def _run_one_task(queue: str, name: str) -> None:
    Worker(
        queue_names=[queue],
        excluded_queue_names=[],
        backend_name="default",
        worker_id=name,
        batch=True,
        max_tasks=1,
        interval=0,
        startup_delay=False,
    ).run()


def _fail_abandoned_tasks(name: str) -> None:
    for task in DBTaskResult.objects.running():
        if name in task.worker_ids:
            task.set_failed(InterruptedError("Its worker was stopped."))


def _sweep() -> None:
    close_old_connections()
    old = DBTaskResult.objects.finished().filter(finished_at__lt=timezone.now() - timedelta(hours=1))
    if old.exists():
        old.delete()
    try:
        sweep()
    except Error:
        raise
    except Exception:
        # Whatever one match has wrong with it, the tasks of the others must still run.
        logger.exception("The sweep for due work failed.")
