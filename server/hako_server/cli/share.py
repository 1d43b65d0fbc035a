"""`--share`: gets a tunnel's link, tries it, announces it, and replaces it if it is lost."""

import asyncio
import logging
import shutil
import sys

from hako_server.cli.banner import announce_tunnel
from hako_server.cli.problems import ProblemError
from hako_server.network.reach import EVERY_INTERFACE
from hako_server.network.tunnel import Tunnel, TunnelError
from hako_server.settings import Settings

logger = logging.getLogger(__name__)

_DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases/latest"
_HOW_TO_INSTALL = {
    "darwin": "brew install cloudflared",
    "win32": "winget install --id Cloudflare.cloudflared    (then open a new terminal)",
    "linux": f"download the .deb or .rpm from {_DOWNLOADS}\n"
    "    then: sudo apt install ./cloudflared-*.deb    or: sudo dnf install ./cloudflared-*.rpm",
}


def find_cloudflared(settings: Settings) -> str:
    if settings.public_url:
        raise ProblemError("--share makes its own address, so it cannot be used with --public-url.")
    if path := shutil.which(settings.cloudflared):
        return path
    raise ProblemError(
        f"--share needs Cloudflare's free tunnel program, and {settings.cloudflared} is not on the PATH.\n"
        f"To install it:\n    {_HOW_TO_INSTALL.get(sys.platform, _DOWNLOADS)}\n"
        "Without --share, friends on this Wi-Fi can still play."
    )


def own_host(settings: Settings) -> str:
    """Where the tunnel finds this server, and so where its requests come from."""
    return "127.0.0.1" if settings.host in (*EVERY_INTERFACE, "localhost") else settings.host


async def keep_sharing(settings: Settings) -> None:
    """Ends only if the first tunnel fails. Once friends are playing, the server stays up and tries again."""
    shared, failures = False, 0
    while True:
        try:
            tunnel = await Tunnel.open(settings, own_host(settings))
        except TunnelError as error:
            if not shared:
                raise ProblemError(
                    f"The tunnel did not open: {error}\n"
                    "Check your internet connection, or leave out --share to play on this Wi-Fi."
                ) from None
            failures += 1
            logger.warning("No tunnel yet.", extra={"reason": str(error)})
            await asyncio.sleep(min(2**failures, 120))
            continue
        shared, failures = True, 0
        settings.public_url = tunnel.url
        announce_tunnel(tunnel.url)
        await tunnel.hold()
        settings.public_url = None
        print(
            "The tunnel has closed, and its link with it. No game is lost. Opening a new one...\n"
            'Send friends the new link. There they enter the room code and tap "I am one of the players".'
        )
        await asyncio.sleep(1)


def say_tunnel_is_kept(settings: Settings) -> None:
    if settings.public_url and settings.share_keep_seconds:
        minutes = settings.share_keep_seconds / 60
        print(f"The link is offline. It stays the same if you use --share again within {minutes:g} minutes.")
