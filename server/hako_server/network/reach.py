"""The address to put in invitations, and who can open it."""

import re
from enum import StrEnum
from ipaddress import ip_address
from typing import NamedTuple

from starlette.requests import HTTPConnection

from hako_server.network import interfaces
from hako_server.settings import Settings

_ORIGIN = re.compile(r"(https?)://([a-z0-9._-]{1,253}|\[[0-9a-f:.]{2,45}\])(?::([0-9]{1,5}))?(?:/|\Z)")
_HOME_NAMES = (".local", ".lan", ".home", ".home.arpa", ".internal", ".fritz.box")
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-proto", "x-forwarded-host", "x-real-ip")
EVERY_INTERFACE = ("0.0.0.0", "::")


class Reach(StrEnum):
    ANYWHERE = "anywhere"
    NETWORK = "network"
    """This Wi-Fi only."""
    COMPUTER = "computer"
    """No phone can open it."""
    PROXY = "proxy"
    """The request came through a proxy that is not configured, so the address is a guess."""


class Address(NamedTuple):
    url: str
    reach: Reach


class _Origin(NamedTuple):
    scheme: str
    host: str
    port: str | None

    @classmethod
    def parse(cls, url: str) -> "_Origin | None":
        match = _ORIGIN.match(url.lower())
        return cls(*match.groups()) if match else None

    @property
    def address(self) -> Address:
        usual = self.port in (None, "443" if self.scheme == "https" else "80")
        return Address(f"{self.scheme}://{self.host}" + ("" if usual else f":{self.port}"), _reach(self.host))


def _reach(host: str) -> Reach:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return Reach.COMPUTER
        return Reach.NETWORK if host.endswith(_HOME_NAMES) or "." not in host else Reach.ANYWHERE
    if address.is_loopback or address.is_unspecified:
        return Reach.COMPUTER
    return Reach.ANYWHERE if address.is_global else Reach.NETWORK


def _requested(connection: HTTPConnection) -> _Origin | None:
    scheme = "https" if connection.scope["scheme"] in ("https", "wss") else "http"
    return _Origin.parse(f"{scheme}://{connection.headers.get('host', '')}")


def _is_proxied(connection: HTTPConnection) -> bool:
    """A page cannot add these headers to a websocket, nor to a request to another origin."""
    return any(name in connection.headers for name in _PROXY_HEADERS)


def _is_our_page(page: _Origin, settings: Settings, connection: HTTPConnection) -> bool:
    """Proxies hide the scheme. Some hide the port too, and then only `public_url` can tell it for certain."""
    requested = _requested(connection)
    if requested is None or page.host != requested.host:
        return False
    port_is_hidden = requested.port is None and _is_proxied(connection) and not settings.public_url
    return port_is_hidden or page.port == requested.port


def own_address(settings: Settings) -> Address:
    """The best address known without a request."""
    if settings.public_url:
        origin = _Origin.parse(settings.public_url)
        if origin is None or settings.share:
            return Address(settings.public_url, Reach.ANYWHERE)
        return origin.address
    host = settings.host
    if host in EVERY_INTERFACE:
        host = next(iter(interfaces.home_addresses() if settings.find_address else ()), "localhost")
    return _Origin("http", f"[{host}]" if ":" in host else host, str(settings.port)).address


def address_for(settings: Settings, connection: HTTPConnection) -> Address:
    """What worked for this browser works for its friends, unless it was `localhost`."""
    requested = _requested(connection)
    if settings.public_url or requested is None:
        return own_address(settings)
    headers = connection.headers
    page = _Origin.parse(headers.get("origin") or headers.get("referer") or "")
    from_our_page = page is not None and _is_our_page(page, settings, connection)
    address = (page if page and from_our_page else requested).address
    if not from_our_page and not settings.trusted_proxies and _is_proxied(connection):
        guess = own_address(settings) if address.reach is Reach.COMPUTER else address
        return Address(guess.url, Reach.PROXY)
    if address.reach is Reach.COMPUTER and (own := own_address(settings)).reach is not Reach.COMPUTER:
        return own
    return address


def origin_allowed(settings: Settings, connection: HTTPConnection) -> bool:
    """Programs send no `Origin`. Browsers must be on one of our own pages."""
    origin = connection.headers.get("origin")
    if origin is None or origin == settings.public_url:
        return True
    page = _Origin.parse(origin)
    return page is not None and _is_our_page(page, settings, connection)
