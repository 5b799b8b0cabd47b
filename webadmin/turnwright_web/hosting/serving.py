"""Runs the production web server, and the task workers beside it."""

import errno
import gc
import ipaddress
import os
import signal
import socket
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NoReturn

from django.conf import settings
from django.db import connections
from django.urls import get_resolver
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from turnwright.host import Refusal
from turnwright_web.common import address
from turnwright_web.hosting.supervisor import Supervisor, follow_parent
from turnwright_web.league.services import accounts

# With many more, the threads that read starve the one that holds SQLite's write lock.
THREADS = 4


def serve(host: str = "127.0.0.1", port: int = 8000, processes: int = 1, notes: Sequence[str] = ()) -> NoReturn:
    """Serves until it is interrupted. `notes` are printed under the addresses."""
    host, port = _free_address(host, port)
    exposed = not ipaddress.ip_address(host).is_loopback
    address.remember(host, port)
    get_resolver().check()  # Imports every view now, so that the first visitor doesn't wait for that.
    banner = "\n".join([*_banner(exposed), *notes, "", "Press Ctrl-C to stop."])
    threading.Thread(target=_announce, args=(host, port, banner), daemon=True).start()

    connections.close_all()  # A connection can't be shared with the processes that are forked from this one.
    server = Granian(
        "turnwright_web.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=processes,
        blocking_threads=THREADS,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    )
    # Granian would take a closed terminal as a request to reload, and carry on unseen. Under nohup that is wanted.
    detached = hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
    if hasattr(signal, "SIGHUP"):
        on_hangup = signal.SIG_IGN if detached else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hangup))
    any_host = not settings.PUBLIC_URL and host not in ("127.0.0.1", "::1")
    with Supervisor(interrupted=lambda: server.interrupt_signal):
        server.serve(target_loader=partial(_application, os.getpid(), any_host), wrap_loader=False)
    raise SystemExit(0)


def _application(parent: int, any_host: bool) -> Callable[..., Any]:
    from turnwright_web.wsgi import application  # Only in the forked process, whose logging it changes.

    follow_parent(parent)
    gc.freeze()  # Spares every later collection a walk through all that has been imported.
    if any_host:
        # On a club's own network, people reach the machine by whichever name or number works for them.
        settings.ALLOWED_HOSTS = ["*"]
    return application


def _free_address(host: str, port: int) -> tuple[str, int]:
    """Tries the address first, because granian would silently share a port with another granian."""
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        family, _, _, _, where = min(found, key=lambda candidate: candidate[0] != socket.AF_INET)
        with socket.create_server(where, family=family) as probe:
            return probe.getsockname()[0], probe.getsockname()[1]
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            message = f"Port {port} is in use, perhaps by another turnwright serve. Stop that, or give another --port."
        elif number == errno.EACCES:
            message = f"You may not listen on port {port}. Give a --port above 1023."
        else:
            message = f"{host!r} is not an address of this machine. Try --host 127.0.0.1, or 0.0.0.0 for all of them."
        raise Refusal(message) from error


def _announce(host: str, port: int, banner: str) -> None:
    """Waits for the server to listen, so that a link works as soon as it can be read."""
    while True:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            if probe.connect_ex(({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)) == 0:
                break
        time.sleep(0.05)
    print(banner, flush=True)


def _banner(exposed: bool) -> list[str]:
    url = address.site_url()
    lines = [
        "Turnwright is serving.",
        f"  Public pages  {url}/",
        f"  Admin         {url}/admin/",
        f"  API           {url}/api/v1/",
        "",
    ]
    if exposed and not settings.BEHIND_HTTPS:
        lines += [
            "Other machines can connect, and nothing is encrypted. That suits a network that",
            "you trust. For the internet, see docs/hosting.md on HTTPS.",
            "",
        ]
    link = accounts.first_link()
    if link is None:
        return [*lines, "Forgotten your password? Run: turnwright league organiser NAME"]
    return [*lines, "There is no organiser yet. This link makes you one, and works once:", f"  {url}{link}"]
