"""Where friends can reach the host, and which pages may talk to it."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import attrs
import ifaddr

DEFAULT_PORTS = {"http": 80, "https": 443}
# Home networks are nearly always the first of these. Containers and VPNs tend to take the others.
LIKELIEST_FIRST = ("192.168.", "10.", "172.")


@attrs.frozen
class Addresses:
    """``own`` works on this machine. ``shared`` work for friends, the likeliest first."""

    own: str
    shared: tuple[str, ...] = ()
    public_url: str | None = None
    is_open_to_network: bool = False

    def allows(self, origin: str | None, host: str | None) -> bool:
        """Tell whether a page from ``origin`` is ours. Only a browser sends an origin."""
        if not origin:
            return True
        try:
            if urlsplit(origin).netloc == host:
                return True
            return self.public_url is not None and _site(origin) == _site(self.public_url)
        except ValueError:
            return False

    def for_friends(self, page: str) -> str | None:
        """The address to send friends, given where a player's own page is. There may be none."""
        if self.public_url is None and not is_loopback(urlsplit(page).hostname or "localhost"):
            return page  # it is known to work from another device
        return self.shared[0] if self.shared else None


def find_addresses(host: str, port: int, public_url: str | None) -> Addresses:
    """Work out the addresses of a host that listens on ``host``. Nothing is sent anywhere."""
    is_on_every_address = host in {"", "0.0.0.0", "::"}
    if is_on_every_address:
        is_ipv6 = host == "::"
        own = _url("::1" if is_ipv6 else "127.0.0.1", port)
        shared = [_url(address, port) for address in _network_addresses(is_ipv6=is_ipv6)]
    else:
        own = _url(host, port)
        shared = [] if is_loopback(host) else [own]
    is_open = is_on_every_address or bool(shared)
    return Addresses(own, (public_url,) if public_url else tuple(shared), public_url, is_open)


def check_public_url(typed: str) -> str:
    """Give the address as pages will be linked to, or raise ``ValueError``."""
    parts = urlsplit(typed)
    scheme, name, _ = _site(typed)
    if scheme not in DEFAULT_PORTS or not name or parts.query or parts.fragment:
        raise ValueError(typed)
    return f"{scheme}://{parts.netloc}{parts.path.rstrip('/')}/"


def is_loopback(host: str) -> bool:
    """Tell whether a name or an address means, to each machine, only itself."""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _network_addresses(*, is_ipv6: bool) -> list[str]:
    found = [
        ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv6 == is_ipv6
    ]
    return sorted(
        (str(address) for address in found if not (address.is_loopback or address.is_link_local)),
        key=_rank,
    )


def _rank(address: str) -> int:
    ranks = (at for at, start in enumerate(LIKELIEST_FIRST) if address.startswith(start))
    return next(ranks, len(LIKELIEST_FIRST))


def _site(url: str) -> tuple[str, str | None, int | None]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or DEFAULT_PORTS.get(parts.scheme)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
