"""Where the server's processes begin. Each is a new interpreter, as on Windows, so Django is imported late."""

import gc
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, MutableSequence, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection

import psutil

from turnwright.host import Refusal
from turnwright_web import boot
from turnwright_web.hosting.watchdog import Slot, Watchdog


def serve_pages(
    parent: Connection, slots: Sequence[Slot], listener: socket.socket, allowances: MutableSequence[float]
) -> None:
    _start(slots)
    from django.conf import settings
    from django.urls import get_resolver

    from turnwright_web.common import limits
    from turnwright_web.hosting.webserver import WebServer
    from turnwright_web.wsgi import application

    limits.share_allowances(allowances)
    if not settings.PUBLIC_URL and listener.getsockname()[0] not in ("127.0.0.1", "::1"):
        # On a club's own network, people reach the machine by whichever name or number works for them.
        settings.ALLOWED_HOSTS = ["*"]
    get_resolver().check()  # Imports every view now, so that the first visitor doesn't wait for that.
    gc.freeze()  # Spares every later collection a walk through all that has been imported.
    server = WebServer(application, listener)
    with suppress(OSError):
        parent.send("ready")
    _exit_with(parent, first=server.finish_requests)
    server.run()


def run_tasks(parent: Connection, slots: Sequence[Slot], queue: str) -> None:
    _exit_with(parent)  # A task that is cut short is queued again by the next sweep.
    _start(slots)
    from django.conf import settings

    from turnwright_web.hosting.worker import work

    if queue in settings.BACKGROUND_QUEUES:
        with suppress(psutil.AccessDenied):  # The server's own priority is lower still.
            psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))  # Windows has classes.
    work(queue)


def _start(slots: Sequence[Slot]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process, but the supervisor acts on it.
    try:
        boot.start(migrate=False)
    except Refusal as refusal:
        sys.exit(str(refusal))
    from django.conf import settings

    from turnwright_web.hosting import overruns

    Watchdog(slots, settings.PLUGIN_SECONDS, overruns.report).start()


def _exit_with(parent: Connection, first: Callable[[], None] = lambda: None) -> None:
    """The pipe closes when the supervisor stops or is killed, on every system."""

    def wait() -> None:
        with suppress(EOFError, OSError):
            parent.recv()
        first()
        os._exit(0)

    threading.Thread(target=wait, daemon=True).start()
