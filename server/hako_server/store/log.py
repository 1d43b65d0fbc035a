"""Reading and appending rooms' rows. Everything here blocks."""

from collections.abc import Callable, Sequence
from typing import Any

import sqlalchemy as sa
from msgspec import json
from sqlalchemy.exc import IntegrityError

from hako_server.room import Row
from hako_server.store.database import Database
from hako_server.store.schema import moves, rooms

SWEEP_BATCH = 500
_ROWS = sa.select(moves.c.room, moves.c.number, moves.c.body, moves.c.vacant, moves.c.format).order_by(
    moves.c.room, moves.c.number
)


def _latest(column: sa.Column[Any]) -> sa.ScalarSelect[Any]:
    newest_first = sa.select(column).where(moves.c.room == rooms.c.code).order_by(moves.c.number.desc())
    return newest_first.limit(1).scalar_subquery()


_ROWS_FROM = _ROWS.where(moves.c.room == sa.bindparam("code"), moves.c.number >= sa.bindparam("start"))
APPEND_FROM_JSON = """INSERT INTO moves (room, number, format, at, vacant, body)
    SELECT room, number, format, at, vacant, decode(body, 'base64') FROM json_to_recordset(%s::json)
    AS batch (room text, number integer, format smallint, at bigint, vacant boolean, body text)
    ON CONFLICT DO NOTHING RETURNING room
"""
"""For Postgres: a whole batch as one parameter costs this process far less than six for each row."""


class MoveLog:
    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now
        self._append = database.insert(moves).on_conflict_do_nothing().returning(moves.c.room)
        self._heads = sa.select(rooms.c.code, _latest(moves.c.number)).where(
            database.among_codes(rooms.c.code)
        )
        self._whole = _ROWS.where(database.among_codes(moves.c.room))

    def create(self, code: str, rows: Sequence[Row]) -> bool:
        """`False` if the code is taken."""
        with self._database.transaction() as connection:
            new = self._database.insert(rooms).values(code=code).on_conflict_do_nothing()
            if connection.execute(new.returning(rooms.c.code)).first() is None:
                return False
            connection.execute(moves.insert(), self._values([(code, row) for row in rows]))
        return True

    def append(self, batch: Sequence[tuple[str, Row]]) -> list[bool]:
        """One row each for many rooms, in one statement. `False` where the number is taken or the room gone.

        Sorted, because two nodes that lock the same keys in different orders deadlock.
        """
        firsts = dict(reversed(batch))
        try:
            with self._database.connect() as connection:
                stored = set(self._insert(connection, sorted(firsts.items())).scalars().all())
        except IntegrityError:
            return [len(batch) > 1 and self.append([entry])[0] for entry in batch]
        return [code in stored and row is firsts[code] for code, row in batch]

    def heads(self, codes: Sequence[str]) -> dict[str, int]:
        """The last row's number, for each of these rooms that exists."""
        with self._database.connect() as connection:
            found = connection.execute(self._heads, self._database.codes(codes))
            return {code: -1 if head is None else head for code, head in found}

    def fetch(self, wanted: Sequence[tuple[str, int]]) -> list[list[Row] | None]:
        """Each room's rows from a number on. `None` if it is gone, or no longer has the rows before."""
        heads = self.heads([code for code, _ in wanted])
        starts = dict(sorted(wanted, reverse=True))
        whole = [code for code, start in starts.items() if start == 0 and code in heads]
        parts = [(self._whole, self._database.codes(whole))] if whole else []
        parts += [
            (_ROWS_FROM, {"code": code, "start": start})
            for code, start in starts.items()
            if 0 < start <= heads.get(code, -1)
        ]
        found: dict[str, list[Row]] = {}
        for query, parameters in parts:
            with self._database.connect() as connection:
                for code, number, body, vacant, format in connection.execute(query, parameters).all():
                    found.setdefault(code, []).append(Row(number, body, vacant, format))
        return [
            [row for row in found.get(code, ()) if row.number >= start]
            if heads.get(code, -2) >= start - 1
            else None
            for code, start in wanted
        ]

    def rows(self, code: str) -> list[Row] | None:
        return self.fetch([(code, 0)])[0]

    def codes(self) -> list[str]:
        with self._database.connect() as connection:
            return list(connection.execute(sa.select(rooms.c.code).order_by(rooms.c.code)).scalars())

    def sweep(self, vacant_seconds: float, idle_seconds: float) -> int:
        """Removes some of the rooms that have expired, and says how many."""
        age = int(self._now()) - _latest(moves.c.at)
        old = (age > idle_seconds) | ((age > vacant_seconds) & _latest(moves.c.vacant))
        expired = sa.select(rooms.c.code).where(old).limit(SWEEP_BATCH).correlate(None)
        with self._database.connect() as connection:
            return connection.execute(rooms.delete().where(rooms.c.code.in_(expired))).rowcount

    def as_json(self, batch: Sequence[tuple[str, Row]]) -> bytes:
        """The parameter of `APPEND_FROM_JSON`."""
        return json.encode(self._values(batch))

    def _insert(self, connection: sa.Connection, batch: Sequence[tuple[str, Row]]) -> sa.CursorResult[Any]:
        if self._database.is_postgres:
            return connection.exec_driver_sql(APPEND_FROM_JSON, (self.as_json(batch).decode(),))
        return connection.execute(self._append, self._values(batch))

    def _values(self, batch: Sequence[tuple[str, Row]]) -> list[dict[str, Any]]:
        at = int(self._now())
        return [
            {
                "room": code,
                "number": row.number,
                "format": row.format,
                "at": at,
                "vacant": row.vacant,
                "body": row.body,
            }
            for code, row in batch
        ]
