"""The server's side of a tunnel: finds or starts its keeper, and proves the link with a websocket."""

import asyncio
import hashlib
import json
import secrets
import ssl
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import certifi
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from hako_server.network import keeper
from hako_server.settings import Settings
from hako_server.store.url import data_folder

_KEPT_LINK_SECONDS = 20
"""A link that has worked before needs no time to spread."""

if sys.platform == "win32":
    _DETACHED: dict[str, Any] = {
        "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    }
else:
    _DETACHED: dict[str, Any] = {"start_new_session": True}


class TunnelError(Exception):
    pass


class Tunnel:
    """A lease on a keeper. Traffic reaches this server for as long as the connection is open."""

    url: str

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @classmethod
    async def open(cls, settings: Settings, host: str) -> "Tunnel":
        """Seats belong to a database, so each database has its own tunnel."""
        name = hashlib.sha256(str(settings.database_url).encode()).hexdigest()[:16]
        card = data_folder() / "tunnels" / f"{name}.json"
        lease = {"host": host, "port": settings.port, "keep_seconds": settings.share_keep_seconds}
        with suppress(TunnelError):
            return await cls._lease(card, lease, min(_KEPT_LINK_SECONDS, settings.share_wait_seconds))
        try:
            await asyncio.to_thread(_start_keeper, card, settings.cloudflared)
        except OSError as error:
            raise TunnelError(error) from None
        return await cls._lease(card, lease, settings.share_wait_seconds)

    @classmethod
    async def _lease(cls, card: Path, lease: dict[str, object], seconds: float) -> "Tunnel":
        try:
            found = json.loads(await asyncio.to_thread(card.read_text))
            tunnel = cls(*await asyncio.open_connection(keeper.LOOPBACK, found["port"]))
        except (OSError, ValueError):
            raise TunnelError("the process that keeps it has ended") from None
        try:
            tunnel._writer.write(keeper.line({"secret": found["secret"], **lease}))
            await tunnel._prove(seconds)
        except TunnelError:
            tunnel._writer.write(keeper.DISCARD)
            tunnel._writer.close()
            raise
        return tunnel

    async def _prove(self, seconds: float) -> None:
        problem = "cloudflared gave no link"
        try:
            async with asyncio.timeout(seconds):
                news = json.loads(await self._reader.readline())
                if "error" in news:
                    raise TunnelError(news["error"])
                self.url, problem = news["url"], "its link did not answer"
                while failure := await _try_websocket(self.url):
                    problem = f"no websocket got through it ({failure})"
                    await asyncio.sleep(1)
        except (OSError, ValueError):
            raise TunnelError(problem) from None

    async def hold(self) -> None:
        """Returns when the tunnel has closed."""
        try:
            with suppress(OSError):
                await self._reader.read()
        finally:
            self._writer.close()


def _start_keeper(card: Path, cloudflared: str) -> None:
    """Leaves a card, for this user's eyes only, by which a later server finds the keeper."""
    card.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    secret = secrets.token_hex(16)
    process = subprocess.Popen(
        [sys.executable, "-m", keeper.__name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        **_DETACHED,
    )
    assert process.stdin and process.stdout
    with process.stdin as orders:
        orders.write(keeper.line({"secret": secret, "cloudflared": cloudflared}))
    with process.stdout as answer:
        card.write_text(json.dumps({"port": int(answer.readline() or 0), "secret": secret}))


async def _try_websocket(url: str) -> str | None:
    """Asks for a room that cannot exist. Returns what went wrong, unless Hako's refusal came back."""
    context = None
    if url.startswith("https:"):
        context = ssl.create_default_context()
        context.load_verify_locations(certifi.where())  # Some builds of Python come with no certificates.
    try:
        async with asyncio.timeout(10), connect(f"ws{url.removeprefix('http')}/ws/0", ssl=context) as socket:
            with suppress(WebSocketException):
                await socket.send('{"type": "hello"}')
            frame = json.loads(await socket.recv())
    except (OSError, ValueError, ImportError, WebSocketException) as error:
        return str(error) or type(error).__name__
    return None if isinstance(frame, dict) and frame.get("type") == "error" else "something else answered"
