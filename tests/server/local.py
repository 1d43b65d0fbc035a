"""A node inside the test's own process, on a real socket, whose time moves only when the test says so."""

import asyncio
import heapq
import socket
import threading
from dataclasses import dataclass, field
from itertools import count
from random import Random

import uvicorn
from websockets import ConnectionClosed

from hako_server.app import create_app
from hako_server.runtime import Clock, Runtime
from hako_server.settings import Settings
from tests.server.rooms import token
from tests.support.client import Client
from tests.support.waiting import LOOPBACK, PATIENCE, wait_until


@dataclass(order=True)
class _Timer:
    due: float
    order: int
    callback: object = field(compare=False)

    def cancel(self):
        self.callback = None


class ManualClock(Clock):
    def __init__(self, epoch=1_800_000_000):
        self.epoch, self.time = epoch, 0.0
        self._timers, self._order = [], count()

    def now(self):
        return self.epoch + self.time

    def monotonic(self):
        return self.time

    def call_later(self, seconds, callback):
        timer = _Timer(self.time + seconds, next(self._order), callback)
        heapq.heappush(self._timers, timer)
        return timer

    @property
    def pending(self):
        """How long each timer that is set has yet to run."""
        return sorted(timer.due - self.time for timer in self._timers if timer.callback)

    def advance(self, seconds):
        end = self.time + seconds
        while self._timers and self._timers[0].due <= end:
            timer = heapq.heappop(self._timers)
            self.time = timer.due
            if timer.callback:
                timer.callback()
        self.time = end


class LocalNode:
    """Keyword arguments are `Settings` fields. Rate limits are off, and bots think in this process."""

    def __init__(self, database_url, runtime=None, **settings):
        self.runtime = runtime or Runtime(clock=ManualClock(), rng=Random(0))
        self.clock = self.runtime.clock
        self._socket = socket.create_server((LOOPBACK, 0))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or answers wait for 40 ms.
        self.port = self._socket.getsockname()[1]
        self.url = f"http://{LOOPBACK}:{self.port}"
        defaults = {"host": LOOPBACK, "port": self.port, "no_rate_limits": True, "bot_workers": 0}
        self.settings = Settings(database=database_url, **{**defaults, **settings})
        self.app = app = create_app(self.settings, self.runtime)
        self.node = app.state.node
        config = uvicorn.Config(
            app,
            log_config=None,
            ws_max_size=self.settings.max_frame_bytes,
            timeout_graceful_shutdown=1,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)
        self._clients = []

    async def _serve(self):
        self._loop = asyncio.get_running_loop()
        await self._server.serve([self._socket])

    def __enter__(self):
        self._thread.start()
        wait_until(lambda: self._server.started)
        return self

    def __exit__(self, *error):
        self.stop()

    def halt(self):
        self._server.should_exit = True
        self._thread.join(PATIENCE)

    def stop(self):
        self.halt()
        for client in self._clients:
            client.close()

    def until(self, condition):
        return wait_until(lambda: self.call(condition))

    def call(self, function, *arguments):
        """Runs a function, or a coroutine function, on the node's event loop."""

        async def run():
            result = function(*arguments)
            return await result if asyncio.iscoroutine(result) else result

        return asyncio.run_coroutine_threadsafe(run(), self._loop).result(PATIENCE)

    def rows(self, code):
        return self.call(self.node.log.rows, code)

    def settle(self):
        """Waits until no room has anything left to commit."""

        def idle():
            return not (self.node.opening or any(live.moves.busy for live in self.node.rooms.values()))

        wait_until(lambda: all(self.call(idle) for _ in range(3)))

    def advance(self, seconds):
        self.settle()
        self.call(self.clock.advance, seconds)
        self.settle()

    def client(self, code, token=None, **socket_options):
        """Not yet connected."""
        self._clients.append(Client(self.url, code, token, **socket_options))
        return self._clients[-1]

    def seats(self, table):
        """A connected client for each person of a stored `PureRoom`."""
        people = [player for player in table.room.players if player.person]
        return [self.client(table.room.code, token(player.id)).hello() for player in people]

    def hang_up(self, client):
        """Closes a socket, and waits until the node has noticed."""
        before = len(self.node.peers)
        client.close()
        self.until(lambda: len(self.node.peers) < before)


def closing(client):
    """Reads to the end: the code of the last error, if any, and the close code."""
    try:
        while True:
            client.receive()
    except ConnectionClosed as closed:
        errors = [frame["code"] for frame in client.frames if frame["type"] == "error"]
        return errors[-1] if errors else None, closed.rcvd and closed.rcvd.code


def received(client, type):
    return [frame for frame in client.sync().frames if frame["type"] == type]


def refusal(response):
    error = response.json()["error"]
    assert error["message"]
    return response.status_code, error["code"]
