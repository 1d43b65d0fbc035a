"""The server's side of a tunnel: finds or starts its keeper, and judges whether its link works."""

import asyncio
import hashlib
import re
import secrets
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import msgspec

from hako_server.network import keeper
from hako_server.network.probe import UNKNOWN_NAME, try_link
from hako_server.settings import Settings
from hako_server.store.url import data_folder

_FAILURES_IN_A_ROW = 3
_NUMERIC_LINK = re.compile(r"https?://[\d.]+(:\d+)?")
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


class News(msgspec.Struct):
    """What the keeper has read in cloudflared's log. The defaults suit an older release's keeper."""

    url: str = ""
    connected: bool = True
    since: float = 0
    """When the tunnel first connected, or until then, when it was granted."""
    complaint: str = ""
    error: str = ""
    """Why the tunnel is over for good."""


class _Card(msgspec.Struct):
    """How a later server finds the keeper."""

    port: int
    secret: str


class Tunnel:
    """A lease on a keeper. Traffic reaches this server for as long as the connection is open."""

    def __init__(
        self, settings: Settings, card: _Card, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        self._settings, self._card, self._writer = settings, card, writer
        self._news = News()
        self._listening = asyncio.create_task(self._listen(reader))
        self.tried = False
        """False while this computer cannot look up the name, and takes cloudflared's word for the link."""

    @property
    def url(self) -> str:
        return self._news.url

    @classmethod
    async def kept(cls, settings: Settings, host: str) -> Self | None:
        """The tunnel of an earlier server, if it still works."""
        try:
            card = msgspec.json.decode(await asyncio.to_thread(_card_file(settings).read_bytes), type=_Card)
            tunnel = await cls._lease(settings, host, card)
        except (OSError, msgspec.DecodeError):
            return None
        try:
            await tunnel._prove(min(_KEPT_LINK_SECONDS, settings.share_wait_seconds))
        except TunnelError:
            tunnel.discard()
            return None
        return tunnel

    @classmethod
    async def new(cls, settings: Settings, host: str) -> Self:
        try:
            tunnel = await cls._lease(settings, host, await asyncio.to_thread(_start_keeper, settings))
        except OSError as error:
            raise TunnelError(f"the process that keeps it did not start ({error})") from None
        try:
            await tunnel._prove(settings.share_wait_seconds)
        except BaseException:
            tunnel.discard()
            raise
        return tunnel

    @classmethod
    async def _lease(cls, settings: Settings, host: str, card: _Card) -> Self:
        reader, writer = await asyncio.open_connection(keeper.LOOPBACK, card.port)
        lease = {"host": host, "port": settings.port, "keep_seconds": settings.share_keep_seconds}
        writer.write(keeper.line({"secret": card.secret, **lease}))
        return cls(settings, card, reader, writer)

    def keep(self) -> None:
        """Leaves the card for a later server, and for this user's eyes only."""
        file = _card_file(self._settings)
        with suppress(OSError):  # Without it, a restart gets another link.
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            file.write_bytes(msgspec.json.encode(self._card))

    def release(self) -> None:
        self._listening.cancel()
        self._writer.close()

    def discard(self) -> None:
        if not self._writer.is_closing():
            self._writer.write(keeper.DISCARD)
        self.release()

    async def until_lost(self) -> None:
        failures = 0
        while failures < _FAILURES_IN_A_ROW and not self._listening.done():
            await asyncio.wait([self._listening], timeout=self._settings.share_probe_seconds)
            failures = failures + 1 if await self._failure() else 0

    async def until_back(self) -> Self:
        while await self._failure():  # noqa: ASYNC110
            await asyncio.sleep(self._settings.share_probe_seconds)
        return self

    async def _listen(self, reader: asyncio.StreamReader) -> None:
        with suppress(OSError, ValueError, msgspec.DecodeError):
            while not self._news.error:
                self._news = msgspec.json.decode(await reader.readline(), type=News)
        self._news.error = self._news.error or "the process that keeps it has ended"

    async def _prove(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while failure := await self._failure():
            if self._news.error or time.monotonic() > deadline:
                raise TunnelError(failure)
            await asyncio.wait([self._listening], timeout=1 if self.url else 0.1)

    async def _failure(self) -> str | None:
        """A name that is looked up before it exists may be cached as missing for half an hour, for everybody
        on this network. So the link is left alone while it is new."""
        news, name_seconds = self._news, self._settings.share_name_seconds
        if news.error or not news.url:
            return news.error or "cloudflared gave no link"
        age = time.time() - news.since
        ready = _NUMERIC_LINK.fullmatch(news.url) or (news.connected and age >= name_seconds)
        failure = await try_link(news.url) if ready or self.tried else "its name is too new to be looked up"
        if failure is None or (failure == UNKNOWN_NAME and news.connected and age >= 2 * name_seconds):
            self.tried = failure is None
            return None
        if not news.connected:
            return f"cloudflared cannot connect to Cloudflare, by TCP port 7844 ({news.complaint or failure})"
        return f"no websocket got through its link ({failure})"


def _card_file(settings: Settings) -> Path:
    """Seats belong to a database, so each database has its own tunnel."""
    name = hashlib.sha256(str(settings.database_url).encode()).hexdigest()[:16]
    return data_folder() / "tunnels" / f"{name}.json"


def _start_keeper(settings: Settings) -> _Card:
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
        orders.write(keeper.line({"secret": secret, "cloudflared": settings.cloudflared}))
    with process.stdout as answer:
        return _Card(int(answer.readline() or 0), secret)
