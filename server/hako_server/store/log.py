"""Reading and appending rooms' rows."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from math import inf
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa
from msgspec.structs import asdict
from sqlalchemy.exc import DBAPIError, IntegrityError

from hako_server.errors import RefusalError
from hako_server.room.rows import BrokenRoomError, Row
from hako_server.store.batcher import Batcher
from hako_server.store.database import Database
from hako_server.store.faults import DAMAGED, DAMAGED_ROOM, cause
from hako_server.store.schema import moves, presence, rooms

Entry = TypeVar("Entry")
Result = TypeVar("Result")

SWEEP_BATCH = 500
LARGEST_WRITE = 250
LINGER_SECONDS = 0.01
LARGEST_READ = 32
PAGE = 500
"""The most rows of one room in one answer: no other room moves while an answer is unpacked."""

_FIRST = sa.bindparam("first", type_=sa.Integer)
_ROWS = (
    sa.select(moves.c.room, moves.c.number, moves.c.body, moves.c.vacant, moves.c.format)
    .where(moves.c.number >= _FIRST, moves.c.number < _FIRST + sa.bindparam("size", type_=sa.Integer))
    .order_by(moves.c.room, moves.c.number)
)


class Page(NamedTuple):
    rows: list[Row]
    head: int
    """The number of the room's last row, which may be on a later page."""


def _latest(column: sa.Column[Any]) -> sa.ScalarSelect[Any]:
    newest_first = sa.select(column).where(moves.c.room == rooms.c.code).order_by(moves.c.number.desc())
    return newest_first.limit(1).scalar_subquery()


class MoveLog:
    """`append` and `read` share statements among rooms, and wait for as long as the database takes.

    They are batched apart, so that no read waits for a commit, and raise `BrokenRoomError` for a room whose
    part of the database is damaged. Every other method tries once.
    """

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database, self._now = database, now
        self._insert = database.insert(moves).on_conflict_do_nothing().returning(moves.c.room)
        self._heads = sa.select(rooms.c.code, _latest(moves.c.number)).where(
            database.among_codes(rooms.c.code)
        )
        self._page = _ROWS.where(database.among_codes(moves.c.room))
        write, fetch = partial(_singling_out_damage, self.insert), partial(_singling_out_damage, self.fetch)
        self._writes: Batcher[tuple[str, Row], bool] = Batcher(
            lambda batch: database.insist(partial(write, batch), self._count_repeat),
            LARGEST_WRITE,
            LINGER_SECONDS,
        )
        self._reads: Batcher[tuple[str, int], Page | None] = Batcher(
            lambda batch: database.insist(partial(fetch, batch)), LARGEST_READ
        )
        self._probes: Batcher[None, bool] = Batcher(self._probe, LARGEST_WRITE)
        self.chores = (self._writes.run, self._reads.run, self._probes.run)
        self.repeated_commits = 0

    async def append(self, code: str, row: Row) -> bool:
        """`False` if the room is gone or the number is taken, perhaps by an earlier try of this very row."""
        return await self._writes.submit((code, row))

    async def read(self, code: str, start: int = 0, end: float = inf) -> list[Row] | None:
        """A room's rows from `start` to at least `end`. `None` if it is gone, or lacks the rows before."""
        rows: list[Row] = []
        while (page := await self._reads.submit((code, start))) is not None:
            rows += page.rows
            if (start := start + PAGE) > min(page.head, end):
                return rows
        return None

    async def writable(self) -> bool:
        """Whether a room can be stored now: a full disk, or a read-only database, still answers reads."""
        return await self._probes.submit(None)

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

    async def fetch(self, wanted: Sequence[tuple[str, int]]) -> list[Page | None]:
        """One page of `read` for many rooms. Those that start at the same number share a statement."""
        heads = await self.heads([code for code, _ in wanted])
        due = {(code, start) for code, start in wanted if start <= heads.get(code, -1)}
        found: dict[tuple[str, int], list[Row]] = {entry: [] for entry in wanted}
        for first in {start for _, start in due}:
            codes = self._database.codes([code for code, start in due if start == first])
            rows = await self._database.execute(self._page, {"first": first, "size": PAGE, **codes})
            for code, number, body, vacant, format in rows.all():
                found[code, first].append(Row(number, body, vacant, format))
        return [
            Page(found[code, start], heads[code]) if heads.get(code, -2) >= start - 1 else None
            for code, start in wanted
        ]

    async def heads(self, codes: Sequence[str]) -> dict[str, int]:
        """The last row's number, for each of these rooms that exists."""
        found = await self._database.execute(self._heads, self._database.codes(codes))
        return {code: -1 if head is None else head for code, head in found}

    async def rows(self, code: str) -> list[Row] | None:
        """A whole room in one statement, for a program that has no other rooms to hold up."""
        everything = {"first": 0, "size": 2**31 - 1, **self._database.codes([code])}
        rows = [Row(*row[1:]) for row in await self._database.execute(self._page, everything)]
        return rows if rows or await self.heads([code]) else None

    async def codes(self) -> list[str]:
        return list((await self._database.execute(sa.select(rooms.c.code).order_by(rooms.c.code))).scalars())

    async def sweep(self, vacant_seconds: float, idle_seconds: float, in_use: Sequence[str]) -> list[str]:
        """Removes some expired rooms, and names them. It spares those in use here or on another node."""
        age = int(self._now()) - _latest(moves.c.at)
        old = (age > idle_seconds) | ((age > vacant_seconds) & _latest(moves.c.vacant))
        used = self._database.among_codes(rooms.c.code) | rooms.c.code.in_(sa.select(presence.c.room))
        expired = sa.select(rooms.c.code).where(old, ~used).limit(SWEEP_BATCH).correlate(None)
        removal = rooms.delete().where(rooms.c.code.in_(expired)).returning(rooms.c.code)
        return list((await self._database.execute(removal, self._database.codes(in_use))).scalars())

    async def _probe(self, askers: Sequence[None]) -> list[bool]:
        async def store_and_remove_a_room() -> None:
            code = f"-{secrets.token_hex(6)}"  # One that nodes shared would stay locked by a silent node.
            async with self._database.transaction() as connection:
                await connection.execute(rooms.insert().values(code=code))
                await connection.execute(moves.insert(), self._values([(code, Row(0, b""))]))
                await connection.execute(rooms.delete().where(rooms.c.code == code))

        try:
            await self._database.attempt(store_and_remove_a_room)
        except RefusalError:
            return [False] * len(askers)
        return [True] * len(askers)

    def _count_repeat(self) -> None:
        if self._database.is_postgres:
            self.repeated_commits += 1

    def _values(self, batch: Sequence[tuple[str, Row]]) -> list[dict[str, Any]]:
        at = int(self._now())
        return [{"room": code, "at": at, **asdict(row)} for code, row in batch]


async def _singling_out_damage(
    serve: Callable[[Sequence[Entry]], Awaitable[Sequence[Result]]], batch: Sequence[Entry]
) -> Sequence[Result | BrokenRoomError]:
    try:
        return await serve(batch)
    except DBAPIError as error:
        if cause(error) != DAMAGED:
            raise
    if len(batch) == 1:
        return [BrokenRoomError(DAMAGED_ROOM)]
    return [(await _singling_out_damage(serve, [entry]))[0] for entry in batch]
