"""The STUN and TURN servers through which the devices in a call find each other."""

import hmac
from base64 import b64encode

from hako_server.room.frames import IceServer
from hako_server.settings import Settings

PUBLIC_STUN = "stun:stun.cloudflare.com:3478"
"""For `--share`, whose traffic Cloudflare sees already."""


def stun_urls(settings: Settings) -> tuple[str, ...]:
    return _listed(settings.stun_urls or (PUBLIC_STUN if settings.share else ""))


def ice_servers(settings: Settings, user: str, expires: int) -> tuple[IceServer, ...]:
    """The relay's credentials are those of coturn's `use-auth-secret`, and good until `expires`."""
    servers = [IceServer(urls)] if (urls := stun_urls(settings)) else []
    if urls := _listed(settings.turn_urls):
        username = f"{expires}:{user}"
        signature = hmac.digest(settings.turn_secret.encode(), username.encode(), "sha1")
        servers.append(IceServer(urls, username, b64encode(signature).decode()))
    return tuple(servers)


def _listed(urls: str) -> tuple[str, ...]:
    return tuple(url for url in urls.split(",") if url not in ("", "off"))
