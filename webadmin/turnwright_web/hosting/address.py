"""Where people find this league's server."""

import ipaddress
import socket

from django.conf import settings

from turnwright.home import data_folder, private_draft

_LAST_SERVED = "last-address"


def site_url() -> str:
    """The start of links in mail and in the output of commands, without a final slash."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    try:
        return (data_folder() / _LAST_SERVED).read_text().strip()
    except OSError:
        return "http://127.0.0.1:8000"


def remember(host: str, port: int) -> None:
    if ipaddress.ip_address(host).is_unspecified:
        host = socket.gethostname()
    with private_draft(data_folder() / _LAST_SERVED) as draft:
        draft.write_text(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
