"""Keeps this node's rooms level with other nodes' moves. Polling makes it right; hints make it quick."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import cycle

from msgspec import json

from hako_server.errors import RefusalError
from hako_server.live.room import LiveRoom
from hako_server.live.services import Services
from hako_server.room.frames import Presence, encode
from hako_server.store.bulletin import LISTENING, PRESENCE_SECONDS, Bulletin

MOVES, PRESENCE = "moves", "presence"
QUICK_POLLS = 5
REST_SECONDS = 0.05
"""Between two posts of presence: friends arrive and leave together, and so share a statement."""
_NOBODY = Presence()
_decode = json.Decoder(Presence).decode


class Cluster:
    """Without a bulletin, as on SQLite, there are no other nodes to tell, and only the heads are polled."""

    def __init__(self, services: Services, rooms: Mapping[str, LiveRoom], bulletin: Bulletin | None) -> None:
        self._services, self._rooms, self._bulletin = services, rooms, bulletin
        self._ledger = services.ledger
        self._to_post, self._to_hint, self._to_read = _Pile(), _Pile(), _Pile()

    def presence_changed(self, live: LiveRoom) -> None:
        if self._bulletin:
            self._to_post.add(live.code)

    def committed(self, live: LiveRoom) -> None:
        """A room whose sockets are all here needs no hint; one with none here may have them anywhere."""
        if self._bulletin and (live.audience.elsewhere or not live.audience.peers):
            self._to_hint.add(live.code)

    @property
    def chores(self) -> tuple[Callable[[], Awaitable[None]], ...]:
        return self.poll, self.keep_posted, self.hint_moves, self.post_presence, self.listen

    async def poll(self) -> None:
        """A room that is spread over nodes is polled more often: behind a pooler, no hint arrives."""
        for tick in cycle(range(QUICK_POLLS)):
            await asyncio.sleep(self._services.settings.poll_seconds / QUICK_POLLS)
            everything = tick == QUICK_POLLS - 1
            known = {
                code: live.journal.room.number
                for code, live in self._rooms.items()
                if (everything or live.audience.elsewhere) and live.audience.peers and live.journal.room
            }
            if known:
                await self._compare_heads(known)
            if everything:
                await self.read_presence(list(known))

    async def _compare_heads(self, known: Mapping[str, int]) -> None:
        """`known` has each room's next number from before the query, so a head below it means lost rows."""
        heads = await self._ledger.insist(partial(self._ledger.log.heads, list(known)))
        for code, number in known.items():
            live = self._rooms.get(code)
            if (
                live
                and live.journal.room
                and not number - 1 <= heads.get(code, -2) < live.journal.room.number
            ):
                live.check()

    async def read_presence(self, codes: Sequence[str]) -> None:
        if self._bulletin and codes:
            posted = await self._ledger.insist(partial(self._bulletin.others, codes))
            for code in codes:
                if live := self._rooms.get(code):
                    nodes = posted.get(code, {})
                    if nodes.keys() - live.audience.elsewhere.keys():
                        self._to_hint.add(code)  # Moves made before that node was known went without one.
                    live.hear_of({node: _decode(body) for node, body in nodes.items()})

    async def keep_posted(self) -> None:
        while self._bulletin:
            await asyncio.sleep(PRESENCE_SECONDS / 3)
            if any(live.audience.peers for live in self._rooms.values()):
                await self._ledger.insist(self._bulletin.renew)

    async def hint_moves(self) -> None:
        while self._bulletin:
            await self._ledger.insist(partial(self._bulletin.hint, MOVES, await self._to_hint.take()))

    async def post_presence(self) -> None:
        while self._bulletin:
            posts = {code: self._here(code) for code in await self._to_post.take()}
            await self._ledger.insist(partial(_post, self._bulletin, posts))
            await self.read_presence(list(posts))
            await asyncio.sleep(REST_SECONDS)

    async def listen(self) -> None:
        if not (bulletin := self._bulletin):
            return
        stop = threading.Event()
        loop = asyncio.get_running_loop()

        def heard(topic: str, codes: list[str]) -> None:
            with suppress(RuntimeError):  # The loop may have closed while the thread was waiting.
                loop.call_soon_threadsafe(self._heard, topic, codes)

        threading.Thread(target=bulletin.listen, args=(heard, stop), daemon=True).start()
        try:
            while True:
                await self.read_presence(await self._to_read.take())
        finally:
            stop.set()

    async def withdraw(self) -> None:
        if self._bulletin and not self._ledger.stalled:
            with suppress(RefusalError):
                await self._ledger.attempt(self._bulletin.withdraw)

    def _here(self, code: str) -> bytes | None:
        here = self._rooms[code].audience.here if code in self._rooms else _NOBODY
        return None if here == _NOBODY else encode(here)

    def _heard(self, topic: str, codes: list[str]) -> None:
        for code in list(self._rooms) if topic == LISTENING else codes:
            # A busy room with no socket may be letting its first one in.
            if (live := self._rooms.get(code)) and (live.audience.peers or live.journal.busy):
                if topic != PRESENCE:
                    live.check()
                if topic != MOVES:
                    self._to_read.add(code)


class _Pile:
    """Room codes that wait for one chore."""

    def __init__(self) -> None:
        self._codes: set[str] = set()
        self._filled = asyncio.Event()

    def add(self, code: str) -> None:
        self._codes.add(code)
        self._filled.set()

    async def take(self) -> list[str]:
        await self._filled.wait()
        self._filled.clear()
        codes, self._codes = list(self._codes), set()
        return codes


def _post(bulletin: Bulletin, posts: Mapping[str, bytes | None]) -> None:
    bulletin.post(posts)
    bulletin.hint(PRESENCE, list(posts))
