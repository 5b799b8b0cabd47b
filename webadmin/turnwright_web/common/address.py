"""Where people find this league's server."""

import ipaddress
import socket
from urllib.parse import urlsplit

from django.conf import settings

from turnwright.home import data_folder, private_draft

LOCAL_ONLY = (
    "Links work only on this machine so far. To let others in, serve with --host 0.0.0.0 on a network that you trust, "
    "or behind HTTPS with TURNWRIGHT_PUBLIC_URL set."
)
_LAST_SERVED = "last-address"


def site_url() -> str:
    """The start of links in mail and in the output of commands, without a final slash."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    try:
        return (data_folder() / _LAST_SERVED).read_text().strip()
    except OSError:
        return "http://127.0.0.1:8000"


def is_local_only() -> bool:
    return urlsplit(site_url()).hostname in ("127.0.0.1", "::1", "localhost")


def remember(host: str, port: int) -> None:
    """For commands in another terminal, which may not have the server's environment."""
    if ipaddress.ip_address(host).is_unspecified:
        host = socket.gethostname()
    with private_draft(data_folder() / _LAST_SERVED) as draft:
        draft.write_text(settings.PUBLIC_URL or (f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"))
