"""A process that runs cloudflared and outlives the server, so that a restart keeps the link.

cloudflared points at the keeper's own port, and traffic is passed on only while a server holds a lease.
So a kept tunnel never exposes whatever else takes the server's port, nor a Hako started without `--share`.
"""

import asyncio
import json
import re
import secrets
import signal
import sys
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

LOOPBACK = "127.0.0.1"
DISCARD = b"discard\n"
"""From a server: this tunnel does not work, so do not keep it."""

_BOXED_URL = re.compile(r"\|\s+(https?://[^\s|/]+)/?\s+\|")
_CONNECTED = "Registered tunnel connection"
_CONNECT_SECONDS = 5
_FIRST_LEASE_SECONDS = 30


def line(message: Mapping[str, object]) -> bytes:
    return json.dumps(message).encode() + b"\n"


class Keeper:
    def __init__(self, secret: str) -> None:
        self._secret = secret
        self._loop = asyncio.get_running_loop()
        self._servers: list[tuple[str, int]] = []
        self._news: asyncio.Future[dict[str, str]] = self._loop.create_future()
        self._done = asyncio.Event()
        self._expiry = self._loop.call_later(_FIRST_LEASE_SECONDS, self._done.set)

    async def run(self, cloudflared: str, folder: Path) -> None:
        leases = await asyncio.start_server(self._lease, LOOPBACK, 0)
        relay = await asyncio.start_server(self._relay, LOOPBACK, 0)
        print(leases.sockets[0].getsockname()[1], flush=True)
        with suppress(NotImplementedError):
            self._loop.add_signal_handler(signal.SIGTERM, self._done.set)
        # A configuration file of the user's own would otherwise take the quick tunnel's traffic.
        config = folder / "cloudflared.yml"
        config.write_text("no-autoupdate: true\n")
        origin = f"http://{LOOPBACK}:{relay.sockets[0].getsockname()[1]}"
        command = [cloudflared, "tunnel", "--config", str(config), "--no-autoupdate", "--url", origin]
        running = asyncio.create_task(self._run_cloudflared(command))
        await self._done.wait()
        running.cancel()
        await asyncio.wait([running])

    async def _run_cloudflared(self, command: list[str]) -> None:
        try:
            process = await asyncio.create_subprocess_exec(
                *command, stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.STDOUT, limit=1 << 20
            )
        except OSError as error:
            return self._tell(error=f"cloudflared did not start ({error.strerror})")
        try:
            assert process.stdout
            await self._follow(process.stdout)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def _follow(self, output: asyncio.StreamReader) -> None:
        """The link is held back until it is connected: a name looked up too early is cached as missing."""
        url, last = None, "nothing"
        async for raw in output:
            last = raw.decode(errors="replace").strip() or last
            if url is None and (found := _BOXED_URL.search(last)):
                url = found[1]
                self._loop.call_later(_CONNECT_SECONDS, lambda link: self._tell(url=link), url)
            elif url and _CONNECTED in last:
                self._tell(url=url)
        if self._news.done():
            self._done.set()
        self._tell(error=f"cloudflared ended, saying: {last}")

    def _tell(self, **news: str) -> None:
        if not self._news.done():
            self._news.set_result(news)

    async def _lease(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, ValueError, KeyError, TypeError):
            lease = json.loads(await reader.readline())
            if secrets.compare_digest(lease["secret"], self._secret):
                self._news.add_done_callback(lambda news: writer.write(line(news.result())))
                await self._hold((lease["host"], lease["port"]), lease["keep_seconds"], reader)
        writer.close()

    async def _hold(self, server: tuple[str, int], keep_seconds: float, reader: asyncio.StreamReader) -> None:
        self._expiry.cancel()
        self._servers.append(server)
        with suppress(OSError):
            if await reader.readline() == DISCARD:
                self._done.set()
        self._servers.remove(server)
        if not self._servers:
            self._expiry = self._loop.call_later(keep_seconds, self._done.set)

    async def _relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            if self._servers:
                from_server, to_server = await asyncio.open_connection(*self._servers[-1])
                await asyncio.gather(_pipe(reader, to_server), _pipe(from_server, writer))
        writer.close()


async def _pipe(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(OSError):
        while chunk := await reader.read(1 << 16):
            writer.write(chunk)
            await writer.drain()
    writer.close()


async def _keep(secret: str, cloudflared: str) -> None:
    with tempfile.TemporaryDirectory(prefix="hako-tunnel-") as folder:
        await Keeper(secret).run(cloudflared, Path(folder))


if __name__ == "__main__":
    asyncio.run(_keep(**json.loads(sys.stdin.readline())))
