"""Ends Postgres connections that have gone silent.

A pooler or a failover can swallow a statement while TCP stays alive, and libpq has no timeout for an answer.
Shutting the socket makes the waiting thread fail, so that its work is tried again on a new connection.
"""

import socket
import threading
import time
from contextlib import suppress
from typing import Any

import psycopg
import sqlalchemy as sa

MOST_PATIENCE = 8


class SilenceWatch:
    def __init__(self, engine: sa.Engine, seconds: float) -> None:
        self._seconds = seconds
        self._patience = 1
        self._lent: dict[psycopg.Connection[Any], float] = {}
        self._lock = threading.Lock()
        sa.event.listen(engine, "checkout", self._lend)
        for event in ("checkin", "invalidate", "detach"):
            sa.event.listen(engine, event, self._release)

    def cut_off(self, stalled: bool) -> None:
        """Patience doubles while a stall lasts, so that a statement that is merely slow gets to finish."""
        limit = time.monotonic() - self._seconds * self._patience
        with self._lock:
            silent = [connection for connection, since in self._lent.items() if since < limit]
            for connection in silent:
                del self._lent[connection]
                with (
                    suppress(OSError, psycopg.Error),
                    socket.socket(fileno=socket.dup(connection.fileno())) as twin,
                ):
                    twin.shutdown(socket.SHUT_RDWR)
        if silent:
            self._patience = min(2 * self._patience, MOST_PATIENCE)
        elif not stalled:
            self._patience = 1

    def _lend(self, connection: Any, *_: object) -> None:
        with self._lock:
            self._lent[connection] = time.monotonic()

    def _release(self, connection: Any, *_: object) -> None:
        with self._lock:
            self._lent.pop(connection, None)
