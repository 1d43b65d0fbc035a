"""Whether every stored room opens."""

import asyncio
import time
from collections import deque
from collections.abc import Iterator

from anyio.from_thread import start_blocking_portal
from sqlalchemy.exc import DBAPIError

from hako_server.room import history, resync
from hako_server.room.rows import BrokenRoomError, Row, reopen, stages
from hako_server.settings import Settings
from hako_server.store.database import Database
from hako_server.store.faults import DAMAGED, DAMAGED_ROOM, cause
from hako_server.store.log import MoveLog

_NO_TABLES = (
    "it has none of Hako's tables. A SQLite file that was copied while Hako ran is like this, "
    "because its games are in the -wal file beside it. Copy with `hako backup`."
)


def check_rooms(settings: Settings) -> Iterator[tuple[str, str | None]]:
    """Each room's code, and what is wrong with it, if anything. Changes nothing."""
    database = Database(settings.database_url, settings.database_wait_seconds)
    log = MoveLog(database, time.time)
    # psycopg cannot use Windows's default event loop.
    with start_blocking_portal(backend_options={"loop_factory": asyncio.SelectorEventLoop}) as portal:
        try:
            if portal.call(database.revision) is None:
                raise RuntimeError(_NO_TABLES)
            for code in portal.call(log.codes):
                try:
                    if (rows := portal.call(log.rows, code)) is not None:
                        yield code, _problem(code, rows)
                except DBAPIError as error:
                    if cause(error) != DAMAGED:
                        raise
                    yield code, DAMAGED_ROOM
        finally:
            portal.call(database.aclose)


def _problem(code: str, rows: list[Row]) -> str | None:
    try:
        deque(stages(code, rows), maxlen=0)  # Earlier games too, which have replays.
        room = reopen(code, rows)
        for viewer in room.cursors:
            resync(room, viewer)
            history(room, viewer)
    except BrokenRoomError as error:
        return str(error)
    except Exception as error:
        return f"it replays, but cannot be shown ({type(error).__name__})"
    return None
