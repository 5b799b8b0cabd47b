"""Every link is one that a phone can open, or says that it isn't."""

import socket
from types import SimpleNamespace

import psutil
import pytest
from django.urls import reverse

from turnwright_web.common import address, network


@pytest.fixture
def join(home, monkeypatch):
    """Gives this machine these interfaces, and a default route from one address."""
    home.mkdir()

    def join(*addresses, routed=None, vpn=None, down=None):
        entries = {
            each: [SimpleNamespace(family=socket.AF_INET, address=each, netmask="255.255.255.0", ptp=each == vpn)]
            for each in ("127.0.0.1", *addresses)
        }
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(
            psutil, "net_if_stats", lambda: {each: SimpleNamespace(isup=each != down) for each in entries}
        )
        monkeypatch.setattr(network, "_routed_address", lambda: routed)

    return join


@pytest.mark.parametrize(
    ("addresses", "facts", "best"),
    [
        (["192.168.56.1", "10.0.0.7"], {"routed": "10.0.0.7"}, "10.0.0.7"),
        (["172.17.0.1", "192.168.1.20"], {}, "192.168.1.20"),
        (["10.8.0.2", "172.20.10.3"], {"routed": "10.8.0.2", "vpn": "10.8.0.2"}, "172.20.10.3"),
        (["169.254.3.4", "192.168.1.20", "10.0.0.7"], {"down": "192.168.1.20"}, "10.0.0.7"),
        ([], {}, "127.0.0.1"),
    ],
)
def test_a_club_link_has_the_number_that_phones_reach(join, addresses, facts, best):
    join(*addresses, **facts)
    address.remember("0.0.0.0", 8000)
    assert address.site_url() == f"http://{best}:8000"


def test_links_follow_a_laptop_to_another_network(join):
    join("192.168.1.20")
    address.remember("0.0.0.0", 8000)
    join("10.0.0.7")
    assert address.site_url() == "http://10.0.0.7:8000"


@pytest.mark.parametrize(
    ("url", "caution"),
    [
        ("http://127.0.0.1:8000/x", address.LOCAL_ONLY),
        ("http://localhost:8000", address.LOCAL_ONLY),
        ("http://[::1]:8000", address.LOCAL_ONLY),
        ("http://192.168.1.20:8000", address.NETWORK_ONLY),
        ("http://olives-laptop:8000", address.NETWORK_ONLY),
        ("http://olives-laptop.local", address.NETWORK_ONLY),
        ("https://league.example.org", ""),
    ],
)
def test_a_link_says_who_cannot_open_it(url, caution):
    assert address.caution(url) == caution


@pytest.mark.parametrize(
    ("served_on", "link", "caution"),
    [
        ("0.0.0.0", "http://192.168.1.20:8000/admin/welcome/", "only on the same network"),
        ("127.0.0.1", "http://127.0.0.1:8000/admin/welcome/", "only on the league&#x27;s own machine"),
    ],
)
def test_a_password_link_made_at_the_servers_keyboard_suits_a_phone_or_says_not(
    join, organiser, served_on, link, caution
):
    join("192.168.1.20")
    address.remember(served_on, 8000)
    at_the_keyboard = {"Host": "127.0.0.1:8000"}
    page = organiser.post(reverse("admin:league_login_add"), {"name": "Vic"}, headers=at_the_keyboard, follow=True).text
    assert link in page and caution in page
