"""Which proxy, if any, stands between this machine and a league's server."""

import ipaddress
from dataclasses import dataclass
from urllib.parse import urlsplit


@dataclass(frozen=True)
class Proxy:
    url: str

    def __str__(self) -> str:
        """Its address without the user name and password."""
        scheme, _, rest = self.url.partition("://")
        return f"{scheme}://{rest.rpartition('@')[2].rstrip('/')}"[:100]


def proxy_for(server: str) -> Proxy | None:
    """From the environment, or else from the settings of Windows or macOS."""
    from urllib.request import getproxies, proxy_bypass  # It loads HTTP and TLS, which local commands never use.

    address = urlsplit(server)
    if _is_on_own_network(address.hostname or ""):
        return None
    proxies = getproxies()
    url = proxies.get(address.scheme) or proxies.get("all")
    if not url or proxy_bypass(address.netloc):
        return None
    return Proxy(url if "://" in url else f"http://{url}")


def _is_on_own_network(host: str) -> bool:
    """A proxy that is set for the internet can't reach this machine or a club's network."""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        name = host.rstrip(".")
        return "." not in name or name.endswith((".local", ".localhost"))
