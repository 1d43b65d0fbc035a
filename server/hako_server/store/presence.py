"""Who is connected to which node. Postgres only."""

from collections.abc import Callable, Mapping, Sequence

import sqlalchemy as sa

from hako_server.store.database import Database
from hako_server.store.schema import presence

PRESENCE_SECONDS = 8
FORGET_SECONDS = 3600


class PresenceTable:
    def __init__(self, database: Database, node: str, now: Callable[[], float]) -> None:
        self._database, self._node, self._now = database, node, now
        self._mine = presence.c.node == node
        insert = database.insert(presence)
        self._post = insert.on_conflict_do_update(
            index_elements=["room", "node"],
            set_={"body": insert.excluded.body, "expires": insert.excluded.expires},
        )
        among = database.among_codes(presence.c.room)
        self._desert = presence.delete().where(self._mine, among)
        self._others = sa.select(presence.c.room, presence.c.node, presence.c.body).where(
            ~self._mine, presence.c.expires >= sa.bindparam("now"), among
        )

    async def post(self, changes: Mapping[str, bytes | None]) -> None:
        """Who is connected to this node, by room. `None` is nobody."""
        common = {"node": self._node, "expires": int(self._now()) + PRESENCE_SECONDS}
        if values := [
            {"room": code, "body": body, **common} for code, body in sorted(changes.items()) if body
        ]:
            await self._database.execute(self._post, values)
        if deserted := [code for code, body in changes.items() if not body]:
            await self._database.execute(self._desert, self._database.codes(deserted))

    async def renew(self) -> None:
        expires = int(self._now()) + PRESENCE_SECONDS
        await self._database.execute(presence.update().where(self._mine).values(expires=expires))

    async def withdraw(self) -> None:
        await self._database.execute(presence.delete().where(self._mine))

    async def forget_dead_nodes(self) -> None:
        long_ago = int(self._now()) - FORGET_SECONDS
        await self._database.execute(presence.delete().where(presence.c.expires < long_ago))

    async def others(self, codes: Sequence[str]) -> dict[str, dict[str, bytes]]:
        """What the other living nodes have posted, by room and node."""
        parameters = {"now": int(self._now()), **self._database.codes(codes)}
        found: dict[str, dict[str, bytes]] = {}
        for code, node, body in await self._database.execute(self._others, parameters):
            found.setdefault(code, {})[node] = body
        return found
