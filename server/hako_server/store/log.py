"""Reading and appending rooms' rows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import sqlalchemy as sa
from msgspec.structs import asdict
from sqlalchemy.exc import IntegrityError

from hako_server.room import Row
from hako_server.store.batcher import Batcher
from hako_server.store.database import Database
from hako_server.store.schema import moves, rooms

SWEEP_BATCH = 500
LARGEST_WRITE = 250
LARGEST_READ = 32
"""Each may be a whole room, whose rows are held until it is replayed, while no other room moves."""

_ROWS = sa.select(moves.c.room, moves.c.number, moves.c.body, moves.c.vacant, moves.c.format).order_by(
    moves.c.room, moves.c.number
)
_ROWS_FROM = _ROWS.where(moves.c.room == sa.bindparam("code"), moves.c.number >= sa.bindparam("start"))


def _latest(column: sa.Column[Any]) -> sa.ScalarSelect[Any]:
    newest_first = sa.select(column).where(moves.c.room == rooms.c.code).order_by(moves.c.number.desc())
    return newest_first.limit(1).scalar_subquery()


class MoveLog:
    """`append` and `read` share statements among rooms, and wait for as long as the database takes.

    They are batched apart, so that no read waits for a commit. Every other method tries once.
    """

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database, self._now = database, now
        self._insert = database.insert(moves).on_conflict_do_nothing().returning(moves.c.room)
        self._heads = sa.select(rooms.c.code, _latest(moves.c.number)).where(
            database.among_codes(rooms.c.code)
        )
        self._whole = _ROWS.where(database.among_codes(moves.c.room))
        self._writes: Batcher[tuple[str, Row], bool] = Batcher(
            lambda batch: database.insist(partial(self.insert, batch), self._count_repeat), LARGEST_WRITE
        )
        self._reads: Batcher[tuple[str, int], list[Row] | None] = Batcher(
            lambda batch: database.insist(partial(self.fetch, batch)), LARGEST_READ
        )
        self.chores = (self._writes.run, self._reads.run)
        self.repeated_commits = 0

    async def append(self, code: str, row: Row) -> bool:
        """`False` if the room is gone or the number is taken, perhaps by an earlier try of this very row."""
        return await self._writes.submit((code, row))

    async def read(self, code: str, start: int = 0) -> list[Row] | None:
        """A room's rows from a number on. `None` if it is gone, or no longer has the rows before."""
        return await self._reads.submit((code, start))

    async def create(self, code: str, rows: Sequence[Row]) -> bool:
        """`False` if the code is taken."""
        async with self._database.transaction() as connection:
            new = self._database.insert(rooms).values(code=code).on_conflict_do_nothing()
            if (await connection.execute(new.returning(rooms.c.code))).first() is None:
                return False
            await connection.execute(moves.insert(), self._values([(code, row) for row in rows]))
        return True

    async def insert(self, batch: Sequence[tuple[str, Row]]) -> list[bool]:
        """`append` for many rooms. Sorted, because nodes that lock the same keys in other orders deadlock."""
        firsts = dict(reversed(batch))
        try:
            inserted = await self._database.execute(self._insert, self._values(sorted(firsts.items())))
        except IntegrityError:
            return [len(batch) > 1 and (await self.insert([entry]))[0] for entry in batch]
        stored = set(inserted.scalars().all())
        return [code in stored and row is firsts[code] for code, row in batch]

    async def fetch(self, wanted: Sequence[tuple[str, int]]) -> list[list[Row] | None]:
        """`read` for many rooms."""
        heads = await self.heads([code for code, _ in wanted])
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
            for code, number, body, vacant, format in (await self._database.execute(query, parameters)).all():
                found.setdefault(code, []).append(Row(number, body, vacant, format))
        return [
            [row for row in found.get(code, ()) if row.number >= start]
            if heads.get(code, -2) >= start - 1
            else None
            for code, start in wanted
        ]

    async def heads(self, codes: Sequence[str]) -> dict[str, int]:
        """The last row's number, for each of these rooms that exists."""
        found = await self._database.execute(self._heads, self._database.codes(codes))
        return {code: -1 if head is None else head for code, head in found}

    async def rows(self, code: str) -> list[Row] | None:
        return (await self.fetch([(code, 0)]))[0]

    async def codes(self) -> list[str]:
        return list((await self._database.execute(sa.select(rooms.c.code).order_by(rooms.c.code))).scalars())

    async def sweep(self, vacant_seconds: float, idle_seconds: float) -> int:
        """Removes some of the rooms that have expired, and says how many."""
        age = int(self._now()) - _latest(moves.c.at)
        old = (age > idle_seconds) | ((age > vacant_seconds) & _latest(moves.c.vacant))
        expired = sa.select(rooms.c.code).where(old).limit(SWEEP_BATCH).correlate(None)
        return (await self._database.execute(rooms.delete().where(rooms.c.code.in_(expired)))).rowcount

    def _count_repeat(self) -> None:
        if self._database.is_postgres:
            self.repeated_commits += 1

    def _values(self, batch: Sequence[tuple[str, Row]]) -> list[dict[str, Any]]:
        at = int(self._now())
        return [{"room": code, "at": at, **asdict(row)} for code, row in batch]
