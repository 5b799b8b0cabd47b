"""This machine's numeric addresses on its local networks."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address

# Reserved for documentation. Connecting a UDP socket sends nothing, and only picks the address that would be used.
_ANY_REMOTE_ADDRESS = ("192.0.2.1", 9)


def own_addresses() -> list[str]:
    """The one that a phone on the same Wi-Fi most likely reaches comes first."""
    import psutil  # Every move imports this module, and few commands need an address.

    states, routed, ranked = psutil.net_if_stats(), _routed_address(), []
    for interface, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if entry.family == socket.AF_INET and interface in states and states[interface].isup:
                found = IPv4Address(entry.address)
                is_vpn = bool(entry.ptp) or entry.netmask == "255.255.255.255"
                if not (found.is_loopback or found.is_link_local):
                    ranked.append((is_vpn, entry.address != routed, _home_likeness(found), entry.address))
    return [address for *_, address in sorted(ranked)]


def _routed_address() -> str | None:
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_ANY_REMOTE_ADDRESS)
        return str(probe.getsockname()[0])
    return None


def _home_likeness(address: IPv4Address) -> int:
    """Lowest first. Routers use 192.168 or 10, and virtual machines mostly 172."""
    return {192: 0, 10: 1}.get(address.packed[0], 2)
