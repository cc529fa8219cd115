"""Where friends can reach the host, and which pages may talk to it."""

import socket
from collections.abc import Collection
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import attrs
import idna
import ifaddr

from bedlam_rules.base import bad_setup, quote

DEFAULT_PORTS = {"http": 80, "https": 443}
# Home networks are nearly always the first of these. Containers and VPNs tend to take the others.
LIKELIEST_FIRST = ("192.168.", "10.", "172.")


@attrs.frozen
class Addresses:
    """``own`` works on this machine. ``shared`` work for friends, the likeliest first."""

    own: str
    shared: tuple[str, ...] = ()
    is_open_to_network: bool = False


def is_our_page(origin: str | None, host: str | None, public_url: str | None) -> bool:
    """Tell whether a page from ``origin`` is ours. Only a browser sends an origin."""
    if not origin:
        return True
    try:
        if host and urlsplit(origin).netloc.lower() == host.lower():
            return True
        return public_url is not None and _site(origin) == _site(public_url)
    except ValueError:
        return False


def is_our_host(header: str, names: Collection[str]) -> bool:
    """Tell whether a Host header has one of these names, or one that no stranger could register.

    A stranger's site can point its own name at this machine, and would then pass for our page.
    """
    try:
        name = (urlsplit(f"//{header}").hostname or "").removesuffix(".")
    except ValueError:
        return False
    with suppress(ValueError):
        ip_address(name)
        return True
    return name in names or is_loopback(name) or name.endswith(".local")


def own_names(host: str, public_url: str | None) -> set[str]:
    """This computer's names, and those that the host was started with."""
    computer = socket.gethostname()
    names = {computer, computer.partition(".")[0], host, urlsplit(public_url or "").hostname or ""}
    return {name.lower() for name in names if name}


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
    return Addresses(own, (public_url,) if public_url else tuple(shared), is_open)


def check_public_url(typed: str) -> str:
    """Give the address as a browser spells it, and as pages will be linked to."""
    with suppress(ValueError, AttributeError):  # the last, for what is not text
        parts = urlsplit(typed)
        scheme, name, _ = _site(typed)
        if scheme in DEFAULT_PORTS and name and not (parts.query or parts.fragment):
            site = parts.netloc
            if not name.isascii():
                site = idna.encode(name, uts46=True).decode()
                site += f":{parts.port}" if parts.port else ""
            return f"{scheme}://{site}{parts.path.rstrip('/')}/"
    needs = "the public URL needs a whole address, such as https://example.org/"
    raise bad_setup("public_url", f"{needs}, not {quote(typed)}")


def is_loopback(host: str) -> bool:
    """Tell whether a name or an address means, to each machine, only itself."""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _network_addresses(*, is_ipv6: bool) -> list[str]:
    """The default route's comes first. One that ends in .1 is likely to be a virtual bridge."""
    routed = _address_of_default_route(is_ipv6=is_ipv6)
    found = [
        ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv6 == is_ipv6
    ]
    return sorted(
        (str(address) for address in found if not (address.is_loopback or address.is_link_local)),
        key=lambda address: (address != routed, address.endswith(".1"), _rank(address)),
    )


def _address_of_default_route(*, is_ipv6: bool) -> str | None:
    """Connecting a datagram socket sends nothing. It only has the system choose a route."""
    family = socket.AF_INET6 if is_ipv6 else socket.AF_INET
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.connect(("2001:db8::1" if is_ipv6 else "192.0.2.1", 9))  # kept for examples
        return str(probe.getsockname()[0])
    return None


def _rank(address: str) -> int:
    ranks = (at for at, start in enumerate(LIKELIEST_FIRST) if address.startswith(start))
    return next(ranks, len(LIKELIEST_FIRST))


def _site(url: str) -> tuple[str, str | None, int | None]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or DEFAULT_PORTS.get(parts.scheme)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
