"""What `serve` prints once it is taking requests."""

import io
import ipaddress
import sys
from collections.abc import Sequence

import segno
from django.conf import settings
from rich.console import Console

from turnwright_web.common import address, network
from turnwright_web.league.services import accounts


def show(host: str, port: int, *, club: bool, notes: Sequence[str]) -> None:
    url = address.site_url()
    lines = ["Turnwright is serving.", f"  Public pages  {url}/", f"  Admin         {url}/admin/"]
    lines += [f"  API           {url}/api/v1/", "", *_who_can_connect(host), "", *_way_in(url), *notes, ""]
    print("\n".join(lines))
    if club:  # Last, so that a small terminal shows the whole code.
        _show_qr_code(f"{url}/")
        print(f"On the same Wi-Fi, scan this or open {url}/")
        print("No answer? Let Python through this machine's firewall, and avoid guest Wi-Fi.")
        if ipaddress.ip_address(host).is_unspecified and (others := network.own_addresses()[1:]):
            print(f"Or try {', '.join(f'http://{other}:{port}/' for other in others)}")
    print("Press Ctrl-C to stop.")
    sys.stdout.flush()


def _who_can_connect(host: str) -> list[str]:
    if settings.BEHIND_HTTPS:
        return ["It expects a proxy in front of it to provide HTTPS."]
    if ipaddress.ip_address(host).is_loopback:
        return ["Only this machine can connect. For phones, run: turnwright serve --club"]
    return [
        "Other machines can connect, and nothing is encrypted. That suits a network that",
        "you trust. For the internet, see docs/hosting.md on HTTPS.",
    ]


def _way_in(url: str) -> list[str]:
    link = accounts.first_link()
    if link is None:
        return ["Forgotten your password? Run: turnwright league organiser NAME"]
    return ["There is no organiser yet. This link makes you one, and works once:", f"  {url}{link}"]


def _show_qr_code(url: str) -> None:
    drawing = io.StringIO()
    segno.make_qr(url, error="l").terminal(drawing, border=2, compact=True)
    # Its blocks are the light squares, so the colours are set for a terminal of any theme.
    Console().print(drawing.getvalue().rstrip("\n"), style="bright_white on black", highlight=False, soft_wrap=True)
