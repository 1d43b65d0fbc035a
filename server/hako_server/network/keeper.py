"""A process that runs cloudflared and outlives the server, so that a restart keeps the link.

cloudflared points at the keeper's own port, and traffic is passed on only while a server holds a lease.
So a kept tunnel never exposes whatever else takes the server's port, nor a Hako started without `--share`.
A server is sent the news when it takes its lease, and again whenever that changes: see `tunnel.News`.
"""

import asyncio
import json
import re
import secrets
import signal
import sys
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

LOOPBACK = "127.0.0.1"
DISCARD = b"discard\n"
"""From a server: this tunnel does not work, so do not keep it."""

_BOXED_URL = re.compile(r"\|\s+(https?://[^\s|/]+)/?\s+\|")
_CONNECTED = re.compile(r"Registered tunnel connection|Connection \S+ registered")
_DISCONNECTED = re.compile("Retrying connection|Unregistered tunnel connection|Register tunnel error")
_FIRST_LEASE_SECONDS = 30


def line(message: Mapping[str, object]) -> bytes:
    return json.dumps(message).encode() + b"\n"


class Keeper:
    def __init__(self, secret: str) -> None:
        self._secret = secret
        self._loop = asyncio.get_running_loop()
        self._servers: dict[asyncio.StreamWriter, tuple[str, int]] = {}
        self._news: dict[str, object] = {}
        self._was_connected = False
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
        # Left to itself, a quick tunnel insists on QUIC, and hotels and VPNs block UDP.
        command += ["--protocol", "http2"]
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
        """cloudflared tries again for ever when its tunnel is gone, so only its log tells."""
        last = "nothing"
        async for raw in output:
            last = raw.decode(errors="replace").strip() or last
            if "url" not in self._news and (found := _BOXED_URL.search(last)):
                self._tell(url=found[1], connected=False, since=time.time())
            elif _CONNECTED.search(last):
                self._tell(connected=True, **({} if self._was_connected else {"since": time.time()}))
                self._was_connected = True
            elif _DISCONNECTED.search(last):
                self._tell(connected=False)
            if " ERR " in last and not self._news.get("connected"):
                self._tell(complaint=last.partition(" ERR ")[2])
        self._tell(error=f"cloudflared ended, saying: {last}")
        if "url" in self._news:
            self._done.set()

    def _tell(self, **news: object) -> None:
        self._news |= news
        for server in self._servers:
            server.write(line(self._news))

    async def _lease(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, ValueError, KeyError, TypeError):
            lease = json.loads(await reader.readline())
            if secrets.compare_digest(lease["secret"], self._secret):
                self._expiry.cancel()
                self._servers[writer] = (lease["host"], lease["port"])
                self._tell()
                with suppress(OSError):
                    if await reader.readline() == DISCARD:
                        self._done.set()
                del self._servers[writer]
                if not self._servers:
                    self._expiry = self._loop.call_later(lease["keep_seconds"], self._done.set)
        writer.close()

    async def _relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            if self._servers:
                *_, newest = self._servers.values()
                from_server, to_server = await asyncio.open_connection(*newest)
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
