"""Keeps one worker process alive for each task queue, for as long as the server runs."""

import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from typing import Self

from django.conf import settings
from filelock import BaseFileLock, FileLock

from turnwright.home import data_folder

logger = logging.getLogger(__name__)


def queues() -> list[str]:
    return list(settings.TASKS["default"]["QUEUES"])


def queue_lock(queue: str) -> BaseFileLock:
    """Held by the queue's worker, so that servers which share a data folder have one between them."""
    return FileLock(data_folder() / f"worker-{queue}.lock")


def follow_parent(parent: int) -> None:
    """Ends this process when its parent goes, even if the parent was killed with no chance to say so."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


class Supervisor:
    def __init__(self, interrupted: Callable[[], bool]) -> None:
        self._interrupted = interrupted
        self._stopping = threading.Event()
        self._watcher = threading.Thread(target=self._restart_the_dead, daemon=True)
        self._workers: dict[str, subprocess.Popen[bytes]] = {}

    def __enter__(self) -> Self:
        self._workers = {queue: _start_worker(queue) for queue in queues()}
        self._watcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._watcher.join()
        # A task that is cut short is queued again by the next sweep, so there is no need to wait for it.
        for worker in self._workers.values():
            worker.kill()
            worker.wait()

    def _restart_the_dead(self) -> None:
        while not self._stopping.wait(1):
            for queue, worker in self._workers.items():
                # A Ctrl-C may reach the worker before the server, and the pause also slows a loop of crashes.
                if worker.poll() is not None and not (self._stopping.wait(2) or self._interrupted()):
                    logger.warning("The worker for %s tasks stopped (%s). Starting another.", queue, worker.returncode)
                    self._workers[queue] = _start_worker(queue)


def _start_worker(queue: str) -> subprocess.Popen[bytes]:
    # -P keeps whatever lies in the current folder from being imported.
    command = [sys.executable, "-P", "-m", "turnwright_web.hosting", queue, str(os.getpid())]
    return subprocess.Popen(command, stdin=subprocess.DEVNULL)
