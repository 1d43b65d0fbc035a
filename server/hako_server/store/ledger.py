"""The event loop's way to the database: in batches, and for as long as it takes."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Generic, TypeVar, TypeVarTuple

from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from hako_server.errors import unavailable
from hako_server.room import Row
from hako_server.store.database import Database
from hako_server.store.express import Express
from hako_server.store.log import MoveLog
from hako_server.store.worker import Worker, in_thread

logger = logging.getLogger(__name__)

Request = TypeVar("Request")
Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

STALL_SECONDS = 2.0
RETRY_SECONDS = (0, 0.1, 0.25, 0.5)
LARGEST_BATCH = 250
LARGEST_READ = 32
"""Each may be a whole room, whose rows are held until it is replayed, while no other room moves."""


class Lane(Generic[Request, Result]):
    """Serves all that is waiting in one call on a thread, and repeats that call until it succeeds.

    A `shortcut` is tried once before that, and gives `None` if it fails.
    """

    def __init__(
        self,
        serve: Callable[[Sequence[Request]], Sequence[Result]],
        shortcut: Callable[[Sequence[Request]], Awaitable[Sequence[Result] | None]] | None = None,
        largest: int = LARGEST_BATCH,
    ) -> None:
        self._serve, self._shortcut, self._largest = serve, shortcut, largest
        self._waiting: list[tuple[Request, Callable[[Result], None]]] = []
        self._wake = asyncio.Event()
        self._since: float | None = None

    def submit(self, request: Request, done: Callable[[Result], None]) -> None:
        self._waiting.append((request, done))
        self._wake.set()

    @property
    def idle(self) -> bool:
        return self._since is None and not self._waiting

    @property
    def stalled(self) -> bool:
        return self._since is not None and time.monotonic() - self._since > STALL_SECONDS

    async def run(self) -> None:
        with Worker() as worker:
            await self._run(worker)

    async def _run(self, worker: Worker) -> None:
        while True:
            if not self._waiting:
                self._wake.clear()
                await self._wake.wait()
            batch, self._waiting = self._waiting[: self._largest], self._waiting[self._largest :]
            self._since = time.monotonic()
            results = await self._insist(worker, [request for request, _ in batch])
            self._since = None
            for (_, done), result in zip(batch, results, strict=True):
                try:
                    done(result)
                except Exception:
                    logger.exception("A room failed to take the database's answer.")

    async def _insist(self, worker: Worker, requests: Sequence[Request]) -> Sequence[Result]:
        failures = 0
        while True:
            try:
                if self._shortcut and not failures and (results := await self._shortcut(requests)):
                    return results
                return await worker.call(partial(self._serve, requests))
            except Exception:
                if failures == 1:
                    logger.warning("The database is not answering. Still trying.", exc_info=True)
                await asyncio.sleep(RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)])
                failures += 1


class Ledger:
    """Writes and reads have a lane each, so that reopening rooms holds up no commit."""

    def __init__(self, database: Database, now: Callable[[], float], patience: float) -> None:
        log = self.log = MoveLog(database, now)
        self.express = Express(database, log, patience)
        shortcut = self.express.append if database.is_postgres else None
        self.writes: Lane[tuple[str, Row], bool] = Lane(log.append, shortcut)
        self.reads: Lane[tuple[str, int], list[Row] | None] = Lane(log.fetch, largest=LARGEST_READ)
        self.polls: Lane[Callable[[], object], object] = Lane(lambda calls: [call() for call in calls])
        self._patience = patience

    @property
    def stalled(self) -> bool:
        return self.writes.stalled or self.reads.stalled or self.polls.stalled

    async def insist(self, work: Callable[[], Result]) -> Result:
        """For the node's own chores. One that hangs is how an idle node notices a stall."""
        answer: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self.polls.submit(work, lambda result: None if answer.done() else answer.set_result(result))  # type: ignore[arg-type]
        return await answer

    async def attempt(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """For somebody who is waiting on HTTP. Only a connection that had gone stale earns a second try."""
        try:
            async with asyncio.timeout(self._patience):
                try:
                    return await in_thread(work, *arguments)
                except DBAPIError as error:
                    if not error.connection_invalidated:
                        raise
                    return await in_thread(work, *arguments)
        except (SQLAlchemyError, TimeoutError):
            raise unavailable() from None
