"""Commits to Postgres from the event loop, on a connection of its own.

On a thread, a batch costs several times the CPU, and waits for the interpreter's lock at each step. This is
only a shortcut: after anything but plain success, `MoveLog.append` is given the same batch, which is safe
because a row that is stored already is left alone.
"""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

import psycopg
import sqlalchemy as sa
from psycopg import pq
from psycopg.pq.abc import PGconn, PGresult
from sqlalchemy.exc import SQLAlchemyError

from hako_server.room import Row
from hako_server.store.database import Database
from hako_server.store.log import APPEND_FROM_JSON, MoveLog
from hako_server.store.worker import in_thread

_APPEND = (APPEND_FROM_JSON % "$1").encode()


class Express:
    def __init__(self, database: Database, log: MoveLog, patience: float) -> None:
        self._database, self._log, self._patience = database, log, patience
        self._connection: psycopg.Connection[Any] | None = None
        self._suspect = False
        self.failures = 0
        sa.event.listen(database.engine, "invalidate", self._another_has_failed)

    async def append(self, batch: Sequence[tuple[str, Row]]) -> list[bool] | None:
        """As `MoveLog.append`, or `None` if it is not known what was stored."""
        if len(dict(batch)) < len(batch):
            return None
        if self._suspect:
            self.close()
        try:
            async with asyncio.timeout(self._patience):
                self._connection = self._connection or await in_thread(self._database.own_connection)
                results = await _execute(self._connection.pgconn, _APPEND, self._log.as_json(sorted(batch)))
        except (psycopg.Error, SQLAlchemyError, OSError):  # A timeout is an OSError.
            results = []
        if [result.status for result in results] != [pq.ExecStatus.TUPLES_OK]:
            self.failures += 1
            self.close()
            return None
        stored = {results[0].get_value(at, 0) for at in range(results[0].ntuples)}
        return [code.encode() in stored for code, _ in batch]

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection, self._suspect = None, False

    def _another_has_failed(self, *_: object) -> None:
        """This connection may have gone silent with it. Called on another thread, so it closes nothing."""
        self._suspect = True


async def _execute(connection: PGconn, statement: bytes, parameter: bytes) -> list[PGresult]:
    """Returns once the server is ready for the next statement, and so has committed or failed to."""
    loop = asyncio.get_running_loop()
    results: list[PGresult] = []
    connection.send_query_params(statement, [parameter])
    while connection.flush():
        await _ready(connection.socket, loop.add_writer, loop.remove_writer)
    while True:
        while connection.is_busy():
            await _ready(connection.socket, loop.add_reader, loop.remove_reader)
            connection.consume_input()
        if (result := connection.get_result()) is None:
            return results
        results.append(result)


async def _ready(socket: int, watch: Callable[..., object], forget: Callable[[int], object]) -> None:
    ready = asyncio.Event()
    watch(socket, ready.set)
    try:
        await ready.wait()
    finally:
        forget(socket)
