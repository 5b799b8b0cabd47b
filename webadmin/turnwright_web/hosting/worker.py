"""Runs one queue's tasks, until it has had none for a while."""

import hashlib
import logging
import socket
import time

from django.db import Error, connection
from django_tasks_db.management.commands.db_worker import Worker
from django_tasks_db.models import DBTaskResult

from turnwright.home import data_folder
from turnwright_web import boot

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.1
IDLE_SECONDS = 600
RETRY_SECONDS = 5


def work(queue: str) -> None:
    # The same for each successor of this worker, and for no worker that is alive beside it.
    name = hashlib.sha256(f"{socket.gethostname()} {data_folder()} {queue}".encode()).hexdigest()[:32]
    last_busy, may_have_abandoned = time.monotonic(), True
    while time.monotonic() - last_busy < IDLE_SECONDS:
        try:
            if may_have_abandoned:
                _fail_abandoned_tasks(name)
                may_have_abandoned = False
            # Looking first spares SQLite's write lock, which claiming takes even when the queue is empty.
            if DBTaskResult.objects.ready().filter(queue_name=queue).exists():
                _run_one_task(queue, name)
                last_busy = time.monotonic()
            else:
                time.sleep(POLL_SECONDS)
        except Error as error:
            logger.warning("The worker for %s tasks is paused. %s", queue, boot.database_refusal(error))
            connection.close()
            may_have_abandoned = True
            time.sleep(RETRY_SECONDS)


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
