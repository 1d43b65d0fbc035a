"""Runs the application under uvicorn, from the first check to the last committed move."""

import asyncio
import gc
import logging
import os
import signal
import socket
import sys
import threading
from contextlib import AsyncExitStack, ExitStack, suppress
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any, cast

import uvicorn

from hako_server.api.gate import Gate
from hako_server.app import create_app
from hako_server.cli.banner import announce
from hako_server.cli.preflight import BACKLOG, database_problems, listen, reach_database
from hako_server.cli.share import find_cloudflared, keep_sharing, own_host, say_tunnel_is_kept
from hako_server.logs import configure_logs
from hako_server.network.browser import open_browser
from hako_server.network.proxies import TrustedProxies
from hako_server.settings import Settings
from hako_server.store.files import sole_use

logger = logging.getLogger(__name__)

OTHER_FILES = 64
"""Kept free for the database, the bots and the pages' files."""
GC_THRESHOLDS = (200_000, 0, 0)
"""The collector stops every room, so it waits for so many more objects, alive or in dead cycles. Moves and
rooms are freed without it."""


class _Server(uvicorn.Server):
    def __init__(self, app: Any, settings: Settings) -> None:
        proxies = settings.trusted_proxies
        if settings.share and proxies != "*":
            proxies = f"{proxies},{own_host(settings)}".lstrip(",")
        config = uvicorn.Config(
            TrustedProxies(app, proxies) if proxies else app,
            interface="asgi3",
            lifespan="off",  # `_serve` runs it, so that a failed start gets a message and no traceback.
            http=cast(type[Gate], partial(Gate, settings)),
            h11_max_incomplete_event_size=settings.max_header_bytes,
            proxy_headers=False,
            server_header=False,
            log_config=None,
            access_log=False,
            backlog=BACKLOG,
            timeout_keep_alive=130,  # Longer than a proxy keeps its idle connections to us.
            timeout_graceful_shutdown=max(1, int(settings.drain_seconds / 2)),
            ws="websockets-sansio",
            ws_max_size=settings.max_frame_bytes,
            ws_per_message_deflate=False,
            ws_ping_interval=settings.heartbeat_seconds,
            ws_ping_timeout=max(settings.heartbeat_seconds, 20),
        )
        super().__init__(config)
        self._settings = settings
        self._sharing: asyncio.Task[None] | None = None

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        gc.freeze()  # What exists now lives for ever.
        gc.set_threshold(*GC_THRESHOLDS)
        announce(self._settings)
        logger.info("Serving.", extra={"host": self._settings.host, "port": self._settings.port})
        if self._settings.share:
            self._sharing = asyncio.create_task(keep_sharing(self._settings))
        else:
            open_browser(self._settings)

    async def on_tick(self, counter: int) -> bool:
        return await super().on_tick(counter) or (self._sharing is not None and self._sharing.done())

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        logger.info("Stopping.", extra={"connections": len(self.server_state.connections)})
        await super().shutdown(sockets)
        if self._sharing:
            self._sharing.cancel()
            with suppress(asyncio.CancelledError):
                await self._sharing
            say_tunnel_is_kept(self._settings)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Leaving at once is always safe, because nobody has heard of a move that is not committed."""
        self.force_exit = self.should_exit and sig == signal.SIGINT
        self.should_exit = True
        deadline = threading.Timer(self._settings.drain_seconds, os._exit, [0])
        deadline.daemon = True
        deadline.start()


async def _serve(settings: Settings, listener: socket.socket) -> None:
    app = create_app(settings)
    async with AsyncExitStack() as stack:
        with database_problems(settings.database_url):
            await stack.enter_async_context(app.router.lifespan_context(app))
        await _Server(app, settings).serve([listener])


if sys.platform == "win32":
    _new_loop = asyncio.SelectorEventLoop  # psycopg cannot use the default one.

    def _allow_many_sockets() -> int:
        return 512  # All that `select` takes.

else:
    import resource

    from uvloop import new_event_loop as _new_loop

    def _allow_many_sockets() -> int:
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
        allowed, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        return sys.maxsize if allowed == resource.RLIM_INFINITY else allowed


def run_node(settings: Settings) -> None:
    configure_logs(settings)
    if settings.share:
        settings.cloudflared = find_cloudflared(settings)
    if settings.metrics_port:
        listen(settings.metrics_host, settings.metrics_port, "HAKO_METRICS_PORT=").close()
    settings.max_connections = min(settings.max_connections, max(1, _allow_many_sockets() - OTHER_FILES))
    url = settings.database_url
    file = Path(str(url.database)) if url.drivername == "sqlite" else None
    with listen(settings.host, settings.port, "--port ") as listener, ExitStack() as stack:
        settings.port = listener.getsockname()[1]
        reach_database(url, create=True)
        if file:
            with database_problems(url):
                stack.enter_context(sole_use(file))
        with asyncio.Runner(loop_factory=_new_loop) as runner:
            runner.run(_serve(settings, listener))
    print("Hako has stopped.", f"{file} is gone." if file and not file.exists() else "Every game is saved.")
