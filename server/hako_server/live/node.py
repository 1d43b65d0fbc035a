"""One server process: the rooms that it holds, and the chores that keep them right."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress

from hako_server.errors import RefusalError, no_room, too_many, unavailable
from hako_server.limits import Limits
from hako_server.live.cluster import Cluster
from hako_server.live.journal import Job
from hako_server.live.peer import Peer
from hako_server.live.room import LiveRoom
from hako_server.live.services import Services
from hako_server.live.thinking import Thinkers
from hako_server.metrics import Metrics
from hako_server.room import Row, frames
from hako_server.runtime import Runtime, read_code
from hako_server.settings import Settings
from hako_server.store.bulletin import Bulletin
from hako_server.store.database import Database
from hako_server.store.ledger import Ledger
from hako_server.store.log import SWEEP_BATCH
from hako_server.store.silence import SilenceWatch
from hako_server.store.worker import in_thread

logger = logging.getLogger(__name__)

CODE_ATTEMPTS = 20
STATUS_SECONDS = 1


class Node:
    def __init__(self, settings: Settings, runtime: Runtime) -> None:
        self.settings, self.runtime = settings, runtime
        self.database = Database(settings.database_url)
        self.ledger = Ledger(self.database, runtime.clock.now, settings.database_wait_seconds)
        self.limits = Limits(settings, runtime.clock.monotonic)
        self.metrics = Metrics()
        self.rooms: dict[str, LiveRoom] = {}
        self.peers: set[Peer] = set()
        id = secrets.token_hex(8)
        self._services = Services(
            id, settings, runtime, self.ledger, self.metrics, Thinkers(settings.bot_workers)
        )
        self._bulletin = Bulletin(self.database, id, runtime.clock.now) if self.database.is_postgres else None
        self.cluster = Cluster(self._services, self.rooms, self._bulletin)
        self.metrics.rooms.set_function(lambda: len(self.rooms))
        self.metrics.sockets.set_function(lambda: len(self.peers))
        self.metrics.repeated_commits.set_function(lambda: self.ledger.express.failures)
        self.metrics.stalled.set_function(lambda: self.ledger.stalled)

    def room(self, typed: str, address: str, token: str | None = None) -> LiveRoom:
        """Whether there is such a room shows when it is first asked something.

        Past an address's limit of wrong codes, a right one is refused too, unless a right token comes too.
        """
        code, guesses = read_code(typed) or "", self.limits.guesses
        live = self.rooms.get(code)
        if live is None and self.ledger.stalled:
            raise unavailable()
        seated = live and live.journal.room and token and live.journal.room.holder(token)
        is_guess = not (seated or guesses.is_known(address, code))
        if is_guess and not guesses.charge(address):
            raise too_many("wrong room codes from this address")
        if not code:
            raise no_room()
        if live is None:
            live = self.rooms[code] = LiveRoom(code, self._services, self)
        if is_guess:
            live.journal.put(Job(None, lambda _: guesses.was_right(address, code), confirm=False))
        return live

    async def create(self, rows_for: Callable[[str], Sequence[Row]]) -> str:
        """Stores a new room under a free code."""
        for _ in range(CODE_ATTEMPTS):
            code = self.runtime.new_code()
            if await self.ledger.attempt(self.ledger.log.create, code, rows_for(code)):
                return code
        raise unavailable()

    def forget(self, live: LiveRoom) -> None:
        if self.rooms.get(live.code) is live:
            del self.rooms[live.code]

    def presence_changed(self, live: LiveRoom) -> None:
        self.cluster.presence_changed(live)

    def committed(self, live: LiveRoom) -> None:
        self.cluster.committed(live)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await in_thread(self.database.migrate)
        ledger, cluster = self.ledger, self.cluster
        chores = (
            ledger.writes.run,
            ledger.reads.run,
            ledger.polls.run,
            self._watch_the_database,
            self._sweep,
        )
        tasks = [asyncio.create_task(_keep_up(chore)) for chore in (*chores, *cluster.chores)]
        try:
            yield
        finally:
            await self._drain()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await cluster.withdraw()
            self._services.thinkers.close()
            ledger.express.close()
            self.database.close()

    async def _drain(self) -> None:
        """Moves that have been received are still committed; their senders get the `ack` when they resend."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self.settings.drain_seconds):
                while not (self.ledger.writes.idle and self.ledger.reads.idle):  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
        for live in list(self.rooms.values()):
            live.ended(None)

    async def _watch_the_database(self) -> None:
        was_stalled = False
        silence = None
        if self.database.is_postgres:
            silence = SilenceWatch(self.database.engine, self.settings.database_wait_seconds)
        while True:
            await asyncio.sleep(STATUS_SECONDS)
            stalled = self.ledger.stalled
            if silence:
                silence.cut_off(stalled)
            if stalled or was_stalled:
                frame = frames.encode(frames.Status("waiting" if stalled else "ok"))
                for peer in list(self.peers):
                    peer.send(frame)
            if was_stalled != stalled:
                logger.warning("Waiting for the database." if stalled else "The database answers again.")
            was_stalled = stalled

    async def _sweep(self) -> None:
        ages = self.settings.empty_lobby_seconds, self.settings.idle_room_seconds
        while True:
            removed = 0
            with suppress(RefusalError):
                removed = await self.ledger.attempt(self.ledger.log.sweep, *ages)
                self.metrics.expired_rooms.inc(removed)
                if self._bulletin:
                    await self.ledger.attempt(self._bulletin.forget_dead_nodes)
            if removed < SWEEP_BATCH:
                await asyncio.sleep(self.settings.sweep_seconds)


async def _keep_up(chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            return await chore()
        except Exception:
            logger.exception("A chore failed, and will start again.")
            await asyncio.sleep(1)
