"""This computer's address on the home network, found by listing interfaces. Nothing is sent."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network
from time import monotonic

import ifaddr

_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lx[cd]|cni|podman|bridge|u?tun|tap|wg|zt|ppp)"
    r"|virtual|vmware|hyper-v|wsl|vpn|tailscale|wireguard|zerotier|bluetooth",
    re.IGNORECASE,
)
_LIKELIEST_FIRST = [IPv4Network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "0.0.0.0/0")]
_FRESH_SECONDS = 5


def rank(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """Of (name, IPv4 address) pairs, the addresses that a phone may reach, the likeliest first."""
    candidates = []
    for name, text in interfaces:
        address = IPv4Address(text)
        if not (address.is_loopback or address.is_link_local or address.is_unspecified):
            network = next(i for i, network in enumerate(_LIKELIEST_FIRST) if address in network)
            candidates.append((bool(_VIRTUAL.search(name)), network, text))
    return [text for *_, text in sorted(candidates)]


def home_addresses() -> list[str]:
    """Looked up again every few seconds, because laptops change networks."""
    return _listed(monotonic() // _FRESH_SECONDS)


@lru_cache(maxsize=1)
def _listed(period: float) -> list[str]:
    with suppress(OSError):
        adapters = ifaddr.get_adapters()
        return rank((each.nice_name, ip.ip) for each in adapters for ip in each.ips if isinstance(ip.ip, str))
    return []
