"""`--share`: gets a tunnel's link, tries it, announces it, and replaces it if it is lost."""

import asyncio
import logging
import shutil
import sys

from hako_server.cli.banner import announce_tunnel
from hako_server.cli.problems import ProblemError
from hako_server.network.browser import home_page, open_browser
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
    host = own_host(settings)
    try:
        tunnel = await Tunnel.kept(settings, host) or await Tunnel.new(settings, host)
    except TunnelError as error:
        raise ProblemError(
            f"The tunnel did not open: {error}\n"
            "Check your internet connection, or leave out --share to play on this Wi-Fi."
        ) from None
    try:
        _use(settings, tunnel)
        open_browser(settings)
        while True:
            await tunnel.until_lost()
            settings.public_url = None
            print("The link has stopped working. No game is lost. Hako is getting it back, or a new one...")
            lost, tunnel = tunnel, await _mended(settings, tunnel)
            if tunnel is lost:
                settings.public_url = tunnel.url
                print(f"The link works again: {tunnel.url}")
                continue
            lost.discard()
            print(
                "The tunnel has closed, and its link with it. Send friends the new link.\n"
                'There they enter the room code and tap "I am one of the players".'
            )
            _use(settings, tunnel)
    finally:
        tunnel.release()


def _use(settings: Settings, tunnel: Tunnel) -> None:
    tunnel.keep()
    settings.public_url = tunnel.url
    announce_tunnel(tunnel.url)
    if not tunnel.tried:
        print(
            "This computer cannot look up the link's name, so the link has not been tried. The tunnel is\n"
            f"connected, and should work on other networks. Here, open {home_page(settings)}"
        )


async def _mended(settings: Settings, lost: Tunnel) -> Tunnel:
    """Whichever works first. Seats are tied to the old link, and it is often only the Wi-Fi that was gone."""
    old, new = asyncio.create_task(lost.until_back()), asyncio.create_task(_replacement(settings))
    try:
        await asyncio.wait([old, new], return_when=asyncio.FIRST_COMPLETED)
        return (new if new.done() else old).result()
    finally:
        old.cancel()
        new.cancel()


async def _replacement(settings: Settings) -> Tunnel:
    pause = 1
    while True:
        await asyncio.sleep(pause)
        try:
            return await Tunnel.new(settings, own_host(settings))
        except TunnelError as error:
            logger.warning("No tunnel yet.", extra={"reason": str(error)})
        pause = min(2 * pause, 120)


def say_tunnel_is_kept(settings: Settings) -> None:
    if settings.public_url and settings.share_keep_seconds:
        minutes = settings.share_keep_seconds / 60
        print(f"The link is offline. It stays the same if you use --share again within {minutes:g} minutes.")
