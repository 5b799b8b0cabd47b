"""Runs the server: listens, supervises its processes until it is told to stop, and leaves the database whole."""

import errno
import ipaddress
import signal
import socket
import threading
import time
from collections.abc import Sequence

from django.conf import settings
from django.db import connection

from turnwright.host import Refusal
from turnwright_web.common import address, network
from turnwright_web.hosting import banner
from turnwright_web.hosting.supervisor import Supervisor
from turnwright_web.hosting.watchdog import TICK_SECONDS

# Ctrl-C, a service manager, a closed terminal, and Ctrl-Break on Windows.
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


def serve(host: str | None, port: int, processes: int = 1, *, club: bool = False, notes: Sequence[str] = ()) -> None:
    """Serves until it is interrupted. `notes` are printed under the addresses."""
    with _listen(host or ("0.0.0.0" if club else "127.0.0.1"), port) as listener:
        host, port = listener.getsockname()[:2]
        if club:
            _require_reachable(host)
        address.remember(host, port)
        stopping = _stop_on_signals()
        with Supervisor(listener, processes) as supervisor:
            announced = False
            while not stopping.is_set():
                supervisor.tick()
                if supervisor.is_serving and not announced:
                    banner.show(host, port, club=club, notes=notes)
                    announced = True
                time.sleep(TICK_SECONDS)
    _checkpoint()


def _listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        family, _, _, _, where = min(found, key=lambda candidate: candidate[0] != socket.AF_INET)
        return socket.create_server(where, family=family, backlog=1024)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            message = f"Port {port} is in use, perhaps by another turnwright serve. Stop that, or give another --port."
        elif number == errno.EACCES:
            message = f"You may not listen on port {port}. Give another --port, above 1023."
        else:
            message = f"{host!r} is not an address of this machine. Leave --host out, or serve with --club."
        raise Refusal(message) from error


def _require_reachable(host: str) -> None:
    if settings.PUBLIC_URL:
        raise Refusal(f"TURNWRIGHT_PUBLIC_URL sends everyone to {settings.PUBLIC_URL}. Unset it, or leave --club out.")
    if ipaddress.ip_address(host).is_loopback:
        raise Refusal(f"Phones can't reach {host}. With --club, leave --host out.")
    if ipaddress.ip_address(host).is_unspecified and not network.own_addresses():
        raise Refusal("This machine isn't on a network. Join the club's Wi-Fi or a phone's hotspot, then try again.")


def _stop_on_signals() -> threading.Event:
    stopping = threading.Event()
    for name in STOP_SIGNALS:
        number = getattr(signal, name, None)
        is_under_nohup = name == "SIGHUP" and number and signal.getsignal(number) is signal.SIG_IGN
        if number and not is_under_nohup:
            signal.signal(number, lambda *_: stopping.set())
    return stopping


def _checkpoint() -> None:
    """Moves SQLite's latest changes from its write-ahead file into the database's own, which people copy."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    connection.close()
