"""A bad network between two loopback ports."""

import asyncio
import threading
import time
from contextlib import suppress

from tests.support.waiting import LOOPBACK, PATIENCE, free_port


class _Link:
    def __init__(self, *writers):
        self.writers = writers
        self.silent = False
        self.active_at = time.monotonic()

    def cut(self):
        for writer in self.writers:
            writer.transport.abort()


class Proxy:
    """A TCP proxy to `target_port`. Its attributes may be changed while it runs.

    delay: seconds added in each direction, so a round trip grows by twice as much.
    rate: bytes a second, for each connection and direction.
    idle_timeout: a connection that is quiet for this long is cut.
    dropping: new connections are reset at once.
    stalled: nothing passes and nothing is lost, until it is false again.
    """

    def __init__(self, target_port, delay=0.0, idle_timeout=None, port=None, rate=float("inf")):
        self.target_port, self.delay, self.idle_timeout = target_port, delay, idle_timeout
        self.rate = rate
        self.dropping = self.stalled = False
        self.port = port or free_port()
        self.url = f"http://{LOOPBACK}:{self.port}"
        self._links = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._accept, LOOPBACK, self.port))

    def cut(self):
        """Resets every open connection."""
        self._run(self._each(_Link.cut))

    def silence(self):
        """Open connections swallow everything from now on, a close included. New ones work."""
        self._run(self._each(lambda link: setattr(link, "silent", True)))

    def go_offline(self):
        self.dropping = True
        self.cut()

    def go_online(self):
        self.dropping = False

    def close(self):
        self._run(self._shut_down())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(PATIENCE)

    async def _each(self, change):
        for link in list(self._links):
            change(link)

    async def _shut_down(self):
        self._server.close()
        await self._each(_Link.cut)
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _accept(self, near_reader, near_writer, already_read=b""):
        link = _Link(near_writer)
        self._links.add(link)
        with suppress(OSError, asyncio.CancelledError):
            if not self.dropping:
                far_reader, far_writer = await asyncio.open_connection(LOOPBACK, self.target_port)
                link.writers += (far_writer,)
                far_writer.write(already_read)
                await asyncio.gather(
                    self._carry(link, near_reader, far_writer), self._carry(link, far_reader, near_writer)
                )
        if not link.silent:
            link.cut()
            self._links.discard(link)

    async def _carry(self, link, reader, writer):
        in_flight = asyncio.Queue(256)
        await asyncio.gather(self._read(link, reader, in_flight), self._write(link, in_flight, writer))

    async def _read(self, link, reader, in_flight):
        chunk, sent_at = True, 0
        while chunk:
            try:
                async with asyncio.timeout(self.idle_timeout):
                    chunk = await reader.read(1 << 16)
            except TimeoutError:
                if time.monotonic() - link.active_at >= (self.idle_timeout or float("inf")):
                    link.cut()
                continue
            except OSError:
                chunk = b""
            link.active_at = time.monotonic()
            sent_at = max(sent_at, link.active_at) + len(chunk) / self.rate
            await in_flight.put((sent_at + self.delay, chunk))

    async def _write(self, link, in_flight, writer):
        chunk = True
        while chunk:
            due, chunk = await in_flight.get()
            while (early := due - time.monotonic()) > 0 or self.stalled:  # noqa: ASYNC110
                await asyncio.sleep(early if early > 0 else 0.01)
            if link.silent or writer.is_closing():
                continue
            with suppress(OSError):
                if chunk:
                    writer.write(chunk)
                    await writer.drain()
                else:
                    writer.close()
