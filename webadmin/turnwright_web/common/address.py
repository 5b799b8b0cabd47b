"""Where people find this league's server, and who can open a link to it."""

import ipaddress
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from turnwright.home import data_folder, private_draft

from . import network

LOCAL_ONLY = "Links work only on the league's own machine so far. For phones, serve it with --club or behind HTTPS."
NETWORK_ONLY = "Links work only on the same network as the league's machine, such as the club's Wi-Fi."
_LAST_SERVED = "last-address"


def site_url(request: HttpRequest | None = None) -> str:
    """The start of a link for someone else to open, without a final slash."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    # An organiser at the server's own keyboard may well be using an address that no phone can.
    in_use = request.build_absolute_uri("/").rstrip("/") if request else None
    candidates = [url for url in (in_use, _last_served(), "http://127.0.0.1:8000") if url]
    return next((url for url in candidates if caution(url) != LOCAL_ONLY), candidates[0])


def caution(url: str) -> str:
    """What to say beside a link that not every phone can open."""
    host = urlsplit(url).hostname or ""
    try:
        number = ipaddress.ip_address(host)
        is_local, is_public = number.is_loopback or number.is_unspecified, number.is_global
    except ValueError:
        is_local, is_public = host.rpartition(".")[2] == "localhost", "." in host and not host.endswith(".local")
    return LOCAL_ONLY if is_local else "" if is_public else NETWORK_ONLY


def remember(host: str, port: int) -> None:
    """For commands in another terminal, which may not have the server's environment."""
    with private_draft(data_folder() / _LAST_SERVED) as draft:
        draft.write_text(settings.PUBLIC_URL or _url_of(host, port), encoding="utf-8")


def _last_served() -> str | None:
    try:
        url = (data_folder() / _LAST_SERVED).read_text(encoding="utf-8").strip()
    except OSError:
        return None
    parts = urlsplit(url)
    # Looked up each time, because a laptop moves from one network to another.
    if parts.hostname == "0.0.0.0":
        return _url_of([*network.own_addresses(), "127.0.0.1"][0], parts.port)
    return _url_of("::1", parts.port) if parts.hostname == "::" else url


def _url_of(host: str, port: int | None) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
