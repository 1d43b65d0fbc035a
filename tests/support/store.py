"""The server's own store, for a test that is not a coroutine."""

import asyncio
import time
from contextlib import contextmanager

from anyio.from_thread import start_blocking_portal

from hako_server.store.database import Database
from hako_server.store.log import MoveLog
from hako_server.store.url import parse_database_url
from tests.support.waiting import PATIENCE


@contextmanager
def open_store(database_url):
    """Yields a migrated database, its log, and a portal through which to call their coroutines."""
    database = Database(parse_database_url(database_url), PATIENCE)
    with start_blocking_portal(backend_options={"loop_factory": asyncio.SelectorEventLoop}) as portal:
        try:
            portal.call(database.migrate)
            yield database, MoveLog(database, time.time), portal
        finally:
            portal.call(database.aclose)
