"""Keeps this node's rooms level with other nodes' moves. Polling makes it right; hints make it quick."""

import asyncio
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import cycle

from msgspec import json

from hako_server.errors import RefusalError
from hako_server.live.room import LiveRoom
from hako_server.live.services import Services
from hako_server.room.frames import Presence, encode
from hako_server.store.bulletin import PRESENCE_SECONDS, Bulletin

MOVES, PRESENCE = "moves", "presence"
QUICK_POLLS = 5
_NOBODY = Presence()
_decode = json.Decoder(Presence).decode


class Cluster:
    """Without a bulletin, as on SQLite, there are no other nodes to tell, and only the heads are polled."""

    def __init__(self, services: Services, rooms: Mapping[str, LiveRoom], bulletin: Bulletin | None) -> None:
        self._services, self._rooms, self._bulletin = services, rooms, bulletin
        self._ledger = services.ledger
        self._to_post: set[str] = set()
        self._to_hint: set[str] = set()
        self._to_read: set[str] = set()
        self._news = asyncio.Event()

    def presence_changed(self, live: LiveRoom) -> None:
        self._note(self._to_post, live.code)

    def committed(self, live: LiveRoom) -> None:
        """A room whose sockets are all here needs no hint; one with none here may have them anywhere."""
        if live.audience.elsewhere or not live.audience.peers:
            self._note(self._to_hint, live.code)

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
                    live.hear_of({node: _decode(body) for node, body in posted.get(code, {}).items()})

    async def keep_posted(self) -> None:
        while self._bulletin:
            await asyncio.sleep(PRESENCE_SECONDS / 3)
            if any(live.audience.peers for live in self._rooms.values()):
                await self._ledger.insist(self._bulletin.renew)

    async def exchange(self) -> None:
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
                await self._news.wait()
                self._news.clear()
                posts = {code: self._here(code) for code in _drain(self._to_post)}
                if posts or self._to_hint:
                    await self._ledger.insist(partial(_tell, bulletin, posts, _drain(self._to_hint)))
                await self.read_presence([*posts, *_drain(self._to_read)])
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
        for code in codes:
            if (live := self._rooms.get(code)) and live.audience.peers:
                if topic == MOVES:
                    live.check()
                else:
                    self._note(self._to_read, code)

    def _note(self, pile: set[str], code: str) -> None:
        if self._bulletin:
            pile.add(code)
            self._news.set()


def _drain(pile: set[str]) -> list[str]:
    codes = list(pile)
    pile.clear()
    return codes


def _tell(bulletin: Bulletin, posts: Mapping[str, bytes | None], moved: Sequence[str]) -> None:
    bulletin.hint(MOVES, moved)
    if posts:
        bulletin.post(posts)
        bulletin.hint(PRESENCE, list(posts))
