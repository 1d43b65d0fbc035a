"""Keeps this node's rooms level with other nodes' moves. Polling makes it right; hints make it quick."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import cycle

from msgspec import json
from sqlalchemy.exc import DBAPIError

from hako_server.errors import RefusalError
from hako_server.live.room import LiveRoom
from hako_server.live.services import Services
from hako_server.room.frames import Presence
from hako_server.store.batcher import Batcher
from hako_server.store.hints import CODES_PER_HINT, LISTENING, Hints
from hako_server.store.presence import PRESENCE_SECONDS, PresenceTable

MOVES, PRESENCE = "moves", "presence"
QUICK_POLLS = 5
REST_SECONDS = 0.05
"""Between two posts of presence: friends arrive and leave together, and so share a statement."""
_NOBODY = Presence()
_decode = json.Decoder(Presence).decode


class Cluster:
    """On SQLite there are no other nodes to tell, and only the heads are polled."""

    def __init__(self, services: Services, rooms: Mapping[str, LiveRoom]) -> None:
        database = self._database = services.database
        self._services, self._rooms, self._shared = services, rooms, database.is_postgres
        self._presence = PresenceTable(database, services.node_id, services.runtime.clock.now)
        self._hints = Hints(database, services.node_id)
        self._to_post: Batcher[str, None] = Batcher(self._post_presence, CODES_PER_HINT)
        self._to_hint: Batcher[str, None] = Batcher(partial(self._hint, MOVES), CODES_PER_HINT)
        self._to_read: Batcher[str, None] = Batcher(self.read_presence, CODES_PER_HINT)
        self._to_catch_up: Batcher[str, None] = Batcher(self._catch_up, CODES_PER_HINT)
        self.chores: list[Callable[[], Awaitable[None]]] = [self._poll]
        if self._shared:
            self.chores += [self._renew_presence, partial(self._hints.listen, self._heard)]
            self.chores += [self._to_post.run, self._to_hint.run, self._to_read.run, self._to_catch_up.run]

    def presence_changed(self, live: LiveRoom) -> None:
        if self._shared:
            self._to_post.submit(live.code)

    def committed(self, live: LiveRoom) -> None:
        """A room whose sockets are all here needs no hint; one with none here may have them anywhere."""
        if self._shared and (live.audience.elsewhere or not live.audience.peers):
            self._to_hint.submit(live.code)

    async def read_presence(self, codes: Sequence[str]) -> None:
        posted = await self._database.insist(partial(self._presence.others, codes))
        for live in self._held(codes):
            nodes = posted.get(live.code, {})
            if nodes.keys() - live.audience.elsewhere.keys():
                self._to_hint.submit(live.code)  # Moves made before that node was known went without one.
            live.hear_of({node: _decode(body) for node, body in nodes.items()})

    async def forget_dead_nodes(self) -> None:
        if self._shared:
            await self._database.attempt(self._presence.forget_dead_nodes)

    async def withdraw(self) -> None:
        if self._shared:
            with suppress(RefusalError):
                await self._database.attempt(self._presence.withdraw)

    async def _poll(self) -> None:
        """A room that is spread over nodes is polled more often: behind a pooler, no hint arrives."""
        for tick in cycle(range(QUICK_POLLS)):
            await asyncio.sleep(self._services.settings.poll_seconds / QUICK_POLLS)
            everything = tick == QUICK_POLLS - 1
            known = {
                code: live.room.number
                for code, live in self._rooms.items()
                if (everything or live.audience.elsewhere) and live.audience.peers
            }
            if known:
                await self._compare_heads(known)
            if known and everything and self._shared:
                await self.read_presence(list(known))

    async def _compare_heads(self, known: Mapping[str, int]) -> None:
        """`known` has each room's next number from before the query, so a head below it means lost rows."""
        heads: Mapping[str, int] = {}
        with suppress(DBAPIError):  # Damage. Each room then reads for itself, to find whose it is.
            heads = await self._database.insist(partial(self._services.log.heads, list(known)))
        await self._catch_up(
            live.code
            for live in self._held(known)
            if not known[live.code] - 1 <= heads.get(live.code, -2) < live.room.number
        )

    async def _catch_up(self, codes: Iterable[str]) -> None:
        await asyncio.gather(*(live.moves.read_stored() for live in self._held(codes)))

    async def _renew_presence(self) -> None:
        while True:
            await asyncio.sleep(PRESENCE_SECONDS / 3)
            if any(live.audience.peers for live in self._rooms.values()):
                await self._database.insist(self._presence.renew)

    async def _post_presence(self, codes: Sequence[str]) -> None:
        here = {live.code: live.audience.here for live in self._held(codes)}
        posts = {code: None if here.get(code, _NOBODY) == _NOBODY else bytes(here[code]) for code in codes}
        await self._database.insist(partial(self._presence.post, posts))
        await self._hint(PRESENCE, codes)
        await self.read_presence(codes)
        await asyncio.sleep(REST_SECONDS)

    async def _hint(self, topic: str, codes: Sequence[str]) -> None:
        await self._database.insist(partial(self._hints.send, topic, list(set(codes))))

    def _heard(self, topic: str, codes: list[str]) -> None:
        for live in self._held(self._rooms if topic == LISTENING else codes):
            if topic != PRESENCE:
                self._to_catch_up.submit(live.code)
            if topic != MOVES:
                self._to_read.submit(live.code)

    def _held(self, codes: Iterable[str]) -> list[LiveRoom]:
        return [self._rooms[code] for code in self._rooms.keys() & codes]
