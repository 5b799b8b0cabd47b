"""The saved server address and token, read from the environment or from a private file."""

import ipaddress
import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from turnwright.core.errors import Refusal
from turnwright.home import data_folder, private_draft, writable_data_folder

_OUR_PAGES = re.compile(r"/(api|admin|join|seasons|matches|players|ratings)(/.*)?$")


@dataclass(frozen=True)
class Login:
    server: str
    token: str | None


def server_address(given: str) -> str:
    """The server's base URL, from any pasted address on it.

    Without a scheme it is HTTPS, unless the address is on this machine or names a port other than 443.
    """
    given = given.strip().strip("<>")
    try:
        parts = urlsplit(given if "://" in given else f"//{given}")
        usable = parts.hostname and parts.port != 0 and not parts.username and not re.search(r"[\s\\]", parts.netloc)
    except ValueError:
        usable = False
    if not usable or parts.scheme not in ("", "http", "https") or not given.isprintable():
        raise Refusal(f"{given[:100]!r} isn't a server's address. It should look like https://league.example.org")
    scheme = parts.scheme or ("http" if parts.port not in (None, 443) or is_loopback(f"//{parts.netloc}") else "https")
    return f"{scheme}://{parts.netloc.lower()}{_OUR_PAGES.sub('', parts.path).rstrip('/')}"


def is_loopback(server: str) -> bool:
    host = urlsplit(server).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def checked_token(token: str) -> str:
    if not re.fullmatch(r"[!-~]{1,200}", token := token.strip()):
        raise Refusal("That isn't a token: it is one word that begins with tw_. Copy it again.")
    return token


def current_login() -> Login | None:
    server, token = (os.environ.get(f"TURNWRIGHT_{name}", "").strip() for name in ("SERVER", "TOKEN"))
    if server and token:
        return Login(server_address(server), checked_token(token))
    saved = saved_login()
    if server:
        # A saved token is never sent to a server other than its own.
        return saved if saved and saved.server == server_address(server) else Login(server_address(server), None)
    if token and not saved:
        raise Refusal("TURNWRIGHT_TOKEN is set, but no server is. Set TURNWRIGHT_SERVER too, or unset the token.")
    return Login(saved.server, checked_token(token)) if token and saved else saved


def saved_login() -> Login | None:
    try:
        saved = json.loads(_file().read_bytes())
        return Login(server_address(saved["server"]), checked_token(saved["token"]))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError, Refusal):
        raise Refusal(f"Can't read your sign-in from {_file()}. Run `turnwright logout`, then log in again.") from None


def save(login: Login) -> None:
    writable_data_folder()
    with private_draft(_file()) as draft:
        draft.write_text(json.dumps({"server": login.server, "token": login.token}), encoding="utf-8")


def forget() -> None:
    try:
        _file().unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"Can't delete {_file()} ({error.strerror}). Delete it yourself.") from None


def _file() -> Path:
    return data_folder() / "login.json"
