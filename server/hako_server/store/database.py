"""Connections, what to do when they fail, and the few things that SQLite and Postgres spell differently."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

import hako_migrations
from hako_server.errors import unavailable
from hako_server.store.faults import DAMAGED, FileGoneError, cause

advice = logging.getLogger("hako_server.advice")

Result = TypeVar("Result")
Work = Callable[[], Coroutine[Any, Any, Result]]
Rows = sa.CursorResult[*tuple[Any, ...]]

MIGRATION_LOCK = 0x68616B6F
STALL_SECONDS = 2.0
RETRY_SECONDS = (0, 0.1, 0.25, 0.5)
MOST_PATIENCE = 8
_DEAD_PEER = {
    "keepalives_idle": 10,
    "keepalives_interval": 3,
    "keepalives_count": 3,
    "tcp_user_timeout": 20_000,
}
_PRAGMAS = ("synchronous=FULL", "foreign_keys=ON")


class Database:
    """Each statement commits by itself, in one round trip, unless it runs in a `transaction`."""

    def __init__(self, url: sa.URL, wait_seconds: float) -> None:
        self.is_postgres = url.get_backend_name() == "postgresql"
        arguments: dict[str, Any] = {"timeout": 5}
        if self.is_postgres:
            from psycopg import AsyncRawCursor  # SQLite must run where psycopg cannot.

            arguments = {key: value for key, value in _DEAD_PEER.items() if key not in url.query}
            arguments["prepare_threshold"] = None  # PgBouncer hands each transaction another session.
            arguments["cursor_factory"] = AsyncRawCursor  # Rewriting placeholders doubles a batch's cost.
        self.engine = create_async_engine(
            url if self.is_postgres else url.set(drivername="sqlite+aiosqlite"),
            connect_args=arguments,
            paramstyle="numeric_dollar" if self.is_postgres else "qmark",
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
            pool_size=7,
            max_overflow=5,
            pool_timeout=5,
        )
        if not self.is_postgres:
            sa.event.listen(self.engine.sync_engine, "connect", _set_pragmas)
        self._wait_seconds = wait_seconds
        self._insisting_since: list[float] = []
        self._tasks: set[asyncio.Task[Any]] = set()
        self._held = AsyncExitStack()
        self._inodes: dict[Path, int | None] = {}

    async def execute(self, statement: sa.Executable, parameters: Any = None) -> Rows:
        async with self.engine.connect() as connection:
            return await connection.execute(statement, parameters)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        """After an error, the pool rolls it back."""
        async with self.engine.connect() as connection:
            await connection.exec_driver_sql("BEGIN" if self.is_postgres else "BEGIN IMMEDIATE")
            yield connection
            await connection.exec_driver_sql("COMMIT")

    async def migrate(self) -> None:
        if not self.is_postgres:
            # The -wal file lasts only as long as some connection has it open.
            holder = await self._held.enter_async_context(self.engine.connect())
            await holder.exec_driver_sql("PRAGMA journal_mode=WAL")
            await holder.run_sync(hako_migrations.revision)
            file = await holder.scalar(sa.text("SELECT file FROM pragma_database_list WHERE name = 'main'"))
            self._inodes = {each: _inode(each) for each in (Path(file), Path(f"{file}-wal"))}
        async with self.transaction() as connection:
            if self.is_postgres:
                await connection.execute(sa.select(sa.func.pg_advisory_xact_lock(MIGRATION_LOCK)))
            await connection.run_sync(hako_migrations.upgrade)

    async def revision(self) -> str | None:
        """`None` for an empty database."""
        async with self.engine.connect() as connection:
            return await connection.run_sync(hako_migrations.revision)

    async def aclose(self) -> None:
        """Waits for work that was given up to let go of its connection."""
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._held.aclose()
        await self.engine.dispose()

    # When the database fails.

    @property
    def stalled(self) -> bool:
        return any(time.monotonic() - since > STALL_SECONDS for since in self._insisting_since)

    async def insist(self, work: Work[Result], on_retry: Callable[[], None] = lambda: None) -> Result:
        """Repeats `work` until it succeeds, or meets damage. Each timeout doubles the next, for slow work."""
        self._insisting_since.append(since := time.monotonic())
        patience, failures = 1, count()
        try:
            while True:
                try:
                    return await self._within(patience * self._wait_seconds, work)
                except Exception as error:
                    if cause(error) == DAMAGED:
                        raise
                    if isinstance(error, TimeoutError):
                        patience = min(2 * patience, MOST_PATIENCE)
                    if (earlier := next(failures)) == 0:
                        on_retry()
                    else:
                        _report(error)
                await asyncio.sleep(RETRY_SECONDS[min(earlier, len(RETRY_SECONDS) - 1)])
        finally:
            self._insisting_since.remove(since)

    async def attempt(self, work: Work[Result]) -> Result:
        """Refuses with `unavailable` if `work` fails. Only a connection gone stale earns a second try."""
        try:
            try:
                return await self._within(self._wait_seconds, work)
            except DBAPIError as error:
                if not error.connection_invalidated:
                    raise
                return await self._within(self._wait_seconds, work)
        except (SQLAlchemyError, TimeoutError, FileGoneError) as error:
            _report(error)
            raise unavailable() from None

    async def _within(self, seconds: float, work: Work[Result]) -> Result:
        """A pooler or a failover can swallow a statement while TCP stays alive.

        The work is a task that is left behind, because the driver takes seconds to cancel it then.
        """
        if any(_inode(file) != inode for file, inode in self._inodes.items()):
            raise FileGoneError  # SQLite would go on writing to a file that nobody can open again.
        self._tasks.add(task := asyncio.create_task(work()))
        task.add_done_callback(self._tasks.discard)
        try:
            async with asyncio.timeout(seconds):
                return await asyncio.shield(task)
        except TimeoutError:
            await self.engine.dispose()  # The idle connections may have gone silent too.
            raise
        finally:
            task.cancel()
            del task  # Its error's traceback refers to this frame.

    # What the two databases spell differently.

    def insert(self, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
        return postgresql.insert(table) if self.is_postgres else sqlite.insert(table)

    def among_codes(self, column: sa.ColumnElement[Any]) -> sa.ColumnElement[bool]:
        """For a statement that is built once, and run with the parameters that `codes` gives."""
        if self.is_postgres:
            return column == sa.any_(sa.func.string_to_array(sa.bindparam("codes", type_=sa.Text), ","))
        return column.in_(sa.bindparam("codes", expanding=True))

    def codes(self, codes: Sequence[str]) -> dict[str, Any]:
        """Postgres takes a thousand codes far more cheaply as one parameter."""
        return {"codes": ",".join(codes) if self.is_postgres else codes}


def _report(error: Exception) -> None:
    if sentence := cause(error):
        advice.error(sentence)
    else:
        advice.warning("The database is not answering.", exc_info=error)


def _inode(file: Path) -> int | None:
    try:
        return file.stat().st_ino
    except OSError:
        return None


def _set_pragmas(connection: Any, _: object) -> None:
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
