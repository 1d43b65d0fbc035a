"""One server process: the rooms that it holds, and the chores that keep them right."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import aclosing, asynccontextmanager, suppress
from functools import partial
from math import inf

from hako_server.errors import RefusalError, no_room, too_many, unavailable
from hako_server.limits import Limits
from hako_server.live.cluster import Cluster
from hako_server.live.moves import report_failure
from hako_server.live.pacing import Pacer
from hako_server.live.peer import Peer
from hako_server.live.room import LiveRoom
from hako_server.live.services import Services
from hako_server.live.thinking import Thinkers
from hako_server.metrics import Metrics
from hako_server.room import Row, frames
from hako_server.room.rows import reopening
from hako_server.runtime import Runtime, read_code
from hako_server.settings import DAY, Settings
from hako_server.store.database import Database
from hako_server.store.log import SWEEP_BATCH, MoveLog

logger = logging.getLogger(__name__)

CODE_ATTEMPTS = 20
STATUS_SECONDS = 1
OPENING_AT_ONCE = 64
"""Each holds all its rows until they are replayed."""
GRACE_SECONDS = 7 * DAY
JUMP_SECONDS = 600


class Node:
    def __init__(self, settings: Settings, runtime: Runtime) -> None:
        self.settings, self.runtime = settings, runtime
        self.database = Database(settings.database_url, settings.database_wait_seconds)
        self.log = MoveLog(self.database, runtime.clock.now)
        self.limits = Limits(settings, runtime.clock.monotonic)
        self.metrics = Metrics()
        self.rooms: dict[str, LiveRoom] = {}
        self.peers: set[Peer] = set()
        self.opening: dict[str, asyncio.Task[LiveRoom]] = {}
        self.pacer = Pacer()
        self._may_open = asyncio.Semaphore(OPENING_AT_ONCE)
        thinkers = Thinkers(settings.bot_workers)
        self._services = Services(
            secrets.token_hex(8), settings, runtime, self.database, self.log, self.metrics, thinkers
        )
        self.cluster = Cluster(self._services, self.rooms)
        self.metrics.rooms.set_function(lambda: len(self.rooms))
        self.metrics.sockets.set_function(lambda: len(self.peers))
        self.metrics.repeated_commits.set_function(lambda: self.log.repeated_commits)
        self.metrics.stalled.set_function(lambda: self.database.stalled)

    async def room(self, typed: str, address: str, token: str | None = None) -> LiveRoom:
        """The room with this code, opened from its rows if it is not in memory.

        Past an address's limit of wrong codes, a right one is refused too, unless a right token comes too.
        """
        code, guesses = read_code(typed) or "", self.limits.guesses
        while True:
            live = self.rooms.get(code)
            if live is None and self.database.stalled:
                raise unavailable()
            seated = live and token and live.room.holder(token)
            is_guess = not (seated or guesses.is_known(address, code))
            if not is_guess or guesses.charge(address):
                break
            if not self.opening:
                raise too_many("wrong room codes from this address")
            await asyncio.wait(self.opening.values())  # Its charges may be for right codes, soon refunded.
        if not code:
            raise no_room()
        if live is None:
            if code not in self.opening:
                self.opening[code] = asyncio.create_task(self._open(code))
            live = await asyncio.shield(self.opening[code])
        if is_guess:
            guesses.was_right(address, code)
        return live

    async def _open(self, code: str) -> LiveRoom:
        try:
            async with self._may_open:
                rows = await self.log.read(code)
                room = None if rows is None else await self.pacer.last(reopening(code, rows))
        except Exception as error:
            raise report_failure(code, error, self._services) or unavailable() from None
        finally:
            del self.opening[code]
        if room is None:
            raise no_room()
        live = self.rooms[code] = LiveRoom(room, self._services, self)
        return live

    async def create(self, rows_for: Callable[[str], Sequence[Row]]) -> str:
        """Stores a new room under a free code."""
        for _ in range(CODE_ATTEMPTS):
            code = self.runtime.new_code()
            if await self.database.attempt(partial(self.log.create, code, rows_for(code))):
                return code
        raise unavailable()

    def forget(self, live: LiveRoom) -> None:
        del self.rooms[live.code]

    def presence_changed(self, live: LiveRoom) -> None:
        self.cluster.presence_changed(live)

    def committed(self, live: LiveRoom) -> None:
        self.cluster.committed(live)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with aclosing(self.database):
            await self.database.migrate()
            chores = (*self.log.chores, *self.cluster.chores, self._watch_the_database, self._sweep)
            tasks = [asyncio.create_task(_keep_up(chore)) for chore in chores]
            try:
                await self.log.writable()  # If not, the log says why before anybody tries to play.
                yield
            finally:
                await self._drain()
                stalled = self.database.stalled
                for task in (*tasks, *self.opening.values()):
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)
                if not stalled:
                    await self.cluster.withdraw()
                self._services.thinkers.close()

    async def _drain(self) -> None:
        """Moves that have been received are still committed; their senders get the `ack` when they resend."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self.settings.drain_seconds):
                while any(live.moves.busy for live in self.rooms.values()):  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
        for live in list(self.rooms.values()):
            live.moves.close()

    async def _watch_the_database(self) -> None:
        was_stalled = False
        while True:
            await asyncio.sleep(STATUS_SECONDS)
            stalled = self.database.stalled
            if stalled or was_stalled:
                frame = frames.Status("waiting" if stalled else "ok")
                for peer in list(self.peers):
                    peer.send(frame)
            if was_stalled != stalled:
                logger.warning("Waiting for the database." if stalled else "The database answers again.")
            was_stalled = stalled

    async def _sweep(self) -> None:
        """A restored backup, or a clock that has jumped, makes every room look old.

        So a limit counts only once this node has run for that long, or for a week, by a steady clock.
        """
        limits = self.settings.empty_lobby_seconds, self.settings.idle_room_seconds
        clock, offset, since = self.runtime.clock, inf, inf
        while True:
            now, last_offset = clock.monotonic(), offset
            if abs((offset := clock.now() - now) - last_offset) > JUMP_SECONDS:
                since = now
            vacant, idle = (age if now - since >= min(age, GRACE_SECONDS) else inf for age in limits)
            removed = []
            with suppress(RefusalError):
                in_use = [*self.rooms, *self.opening]
                removed = await self.database.attempt(partial(self.log.sweep, vacant, idle, in_use))
                for code in removed:
                    logger.warning("An idle room has been deleted.", extra={"room": code})
                self.metrics.expired_rooms.inc(len(removed))
                await self.cluster.forget_dead_nodes()
            if len(removed) < SWEEP_BATCH:
                await asyncio.sleep(self.settings.sweep_seconds)


async def _keep_up(chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            return await chore()
        except Exception:
            logger.exception("A chore failed, and will start again.")
            await asyncio.sleep(1)
