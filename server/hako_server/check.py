"""Whether every stored room opens."""

import time
from collections import deque
from collections.abc import Iterator

import hako_migrations
from hako_server.room import history, resync
from hako_server.room.rows import BrokenRoomError, Row, reopen, stages
from hako_server.settings import Settings
from hako_server.store.database import Database
from hako_server.store.log import MoveLog


def check_rooms(settings: Settings) -> Iterator[tuple[str, str | None]]:
    """Each room's code, and what is wrong with it, if anything. Changes nothing."""
    database = Database(settings.database_url)
    try:
        with database.connect() as connection:
            if hako_migrations.revision(connection) is None:
                return
        log = MoveLog(database, time.time)
        for code in log.codes():
            if (rows := log.rows(code)) is not None:
                yield code, _problem(code, rows)
    finally:
        database.close()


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
