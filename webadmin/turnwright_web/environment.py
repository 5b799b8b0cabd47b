"""Turns the TURNWRIGHT_* environment variables into Django's settings, refusing values that can't work."""

import os
from functools import cache
from importlib.util import find_spec
from secrets import token_urlsafe
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

from turnwright import Refusal, shell
from turnwright.home import data_folder, private_draft, writable_data_folder

SQLITE_FILE = "league.sqlite3"
# Each commit reaches the disk itself, whatever defaults SQLite was built with. On macOS a plain fsync stops at the
# drive's cache. fullfsync covers checkpoints too, which makes checkpoint_fullfsync irrelevant. Other systems ignore it.
SQLITE_DURABILITY = "PRAGMA fullfsync=ON; PRAGMA synchronous=FULL"


def database(url: str | None) -> dict[str, Any]:
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": data_folder() / SQLITE_FILE,
            "CONN_MAX_AGE": None,
            # A deferred transaction that reads and then writes fails at once when another writer got in between.
            "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": SQLITE_DURABILITY},
        }
    import dj_database_url

    try:
        chosen = dict(dj_database_url.parse(url.strip(), conn_max_age=600, conn_health_checks=True))
    except ValueError:
        chosen = {}
    if chosen.get("ENGINE") != "django.db.backends.postgresql" or not chosen["NAME"]:
        raise Refusal(
            "TURNWRIGHT_DATABASE_URL should look like postgresql://USER:PASSWORD@HOST:5432/DATABASE, with any "
            "punctuation in the password percent-encoded. Unset it to use the SQLite file in the data folder."
        )
    if not find_spec("psycopg"):
        install = shell.pip_command("install", "psycopg[binary]")
        raise Refusal(f"PostgreSQL needs its driver. Install it with: {install}")
    options: Any = chosen.get("OPTIONS", {})
    return {**chosen, "OPTIONS": {"connect_timeout": 5, **options}}


@cache
def secret_key() -> str:
    if given := os.environ.get("TURNWRIGHT_SECRET_KEY"):
        return given
    path = data_folder() / "secret-key"
    if not path.exists() or not path.stat().st_size:
        from filelock import FileLock

        with FileLock(writable_data_folder() / "secret-key.lock"):
            if not path.exists() or not path.stat().st_size:
                with private_draft(path) as draft:
                    draft.write_text(token_urlsafe(48), encoding="utf-8")
    return path.read_text(encoding="utf-8").strip()


def public_url() -> str:
    """The address that players use, without a final slash, or nothing if the organiser has given none."""
    given = os.environ.get("TURNWRIGHT_PUBLIC_URL", "").strip()
    if not given:
        return ""
    parts = _split(given, {"http", "https"})
    if not parts or parts.path.strip("/") or parts.query or parts.username:
        raise Refusal(f"TURNWRIGHT_PUBLIC_URL should look like https://league.example.org, with no path, not {given}.")
    return f"{parts.scheme}://{parts.netloc.lower()}"


def mail() -> dict[str, Any]:
    """How to reach the mail server, or nothing if there is none."""
    given = os.environ.get("TURNWRIGHT_MAIL_URL", "").strip()
    if not given:
        return {}
    ports = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
    parts = _split(given, set(ports))
    if not parts:
        raise Refusal("TURNWRIGHT_MAIL_URL should look like smtp+tls://USER:PASSWORD@HOST:587 (or smtps://, smtp://).")
    return {
        "host": parts.hostname,
        "port": parts.port or ports[parts.scheme],
        "user": unquote(parts.username or ""),
        "password": unquote(parts.password or ""),
        "scheme": parts.scheme,
    }


def count(name: str, default: int) -> int:
    given = os.environ.get(name, "").strip()
    if given and not (given.isascii() and given.isdigit() and len(given) < 10 and int(given) > 0):
        raise Refusal(f"{name} should be a whole number above zero, such as {default}, not {given}.")
    return int(given or default)


def _split(url: str, schemes: set[str]) -> SplitResult | None:
    try:
        parts = urlsplit(url)
        return parts if parts.scheme in schemes and parts.hostname and parts.port != 0 else None
    except ValueError:
        return None
