"""Keeps the web processes alive, starts a worker for each queue that has work, and kills a process that is stuck."""

import ctypes
import logging
import multiprocessing
import os
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

import psutil
from django.conf import settings

from turnwright.host import Refusal
from turnwright.interrupts import ctrl_c_blocked
from turnwright_web.common import limits
from turnwright_web.hosting import children, overruns
from turnwright_web.hosting.sweeper import Sweeper
from turnwright_web.hosting.watchdog import Meter, Slot
from turnwright_web.hosting.webserver import THREADS

logger = logging.getLogger(__name__)

# Forking is unsafe beside threads or an open database, and Windows can't.
SPAWN = multiprocessing.get_context("spawn")
SECONDS_BETWEEN_STARTS = 2
SECONDS_TO_STOP = 5


class Child:
    """One of the server's processes. `target` is given a pipe from the supervisor, its slots, and then `args`."""

    def __init__(self, title: str, target: Callable[..., None], *args: Any) -> None:
        self._title, self._started_at = title, time.monotonic()
        slots: Any = SPAWN.RawArray(Slot, THREADS)
        self._pipe, theirs = SPAWN.Pipe()
        self._process = SPAWN.Process(target=target, args=(theirs, slots, *args))
        with ctrl_c_blocked():
            self._process.start()
        theirs.close()
        self._meter = Meter(slots, settings.PLUGIN_SECONDS, self._process.pid, leeway=2)

    def is_ready(self) -> bool:
        """Whether a web process has said, since this was last asked, that it is taking requests."""
        try:
            return self._pipe.poll() and self._pipe.recv() == "ready"
        except (EOFError, OSError):
            raise Refusal("The web server could not start. The lines above say why.") from None

    def kill_if_stuck(self) -> None:
        with suppress(psutil.NoSuchProcess):
            if self._process.is_alive() and (stuck := self._meter.tick()):
                self._process.kill()
                # One plugin can freeze every thread. With several suspects, the guilty one shows itself next time.
                if len({overrun.subject for overrun in stuck}) == 1:
                    overruns.report(stuck[0].subject, stuck[0].how)

    def is_gone(self) -> bool:
        """Not until a while after it started, which slows a loop of crashes."""
        if self._process.is_alive() or time.monotonic() - self._started_at < SECONDS_BETWEEN_STARTS:
            return False
        if self._process.exitcode:
            logger.warning("The %s stopped (%s). Starting another.", self._title, self._process.exitcode)
        self._pipe.close()
        return True

    def ask_to_stop(self) -> None:
        self._pipe.close()

    def wait_or_kill(self, until: float) -> None:
        self._process.join(max(0, until - time.monotonic()))
        self._process.kill()
        self._process.join()


class Supervisor:
    def __init__(self, listener: socket.socket, processes: int) -> None:
        self._listener, self._processes = listener, processes
        self._allowances = SPAWN.RawArray(ctypes.c_double, limits.CALLER_SLOTS)
        self._sweeper = Sweeper()
        self._web: list[Child] = []
        self._workers: dict[str, Child] = {}

    def __enter__(self) -> Self:
        os.environ["PYTHONSAFEPATH"] = "1"  # Keeps the children from importing whatever lies in the current folder.
        return self

    def __exit__(self, *_: object) -> None:
        self._sweeper.stopping.set()
        everyone, until = [*self._web, *self._workers.values()], time.monotonic() + SECONDS_TO_STOP
        for child in everyone:
            child.ask_to_stop()
        for child in everyone:
            child.wait_or_kill(until)
        if self._sweeper.is_alive():
            self._sweeper.join(SECONDS_TO_STOP)

    @property
    def is_serving(self) -> bool:
        return self._sweeper.is_alive()

    def tick(self) -> None:
        """Call it every `watchdog.TICK_SECONDS`."""
        for child in [*self._web, *self._workers.values()]:
            child.kill_if_stuck()
        # The clocks start only once players can move.
        if self._sweeper.ident is None and any(child.is_ready() for child in self._web):
            self._sweeper.start()
        self._web = [child for child in self._web if not child.is_gone()]
        self._workers = {queue: child for queue, child in self._workers.items() if not child.is_gone()}
        while len(self._web) < self._processes:
            self._web.append(Child("web process", children.serve_pages, self._listener, self._allowances))
        for queue in self._sweeper.queues_with_work - self._workers.keys():
            self._workers[queue] = Child(f"worker for {queue} tasks", children.run_tasks, queue)
