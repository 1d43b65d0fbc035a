"""One socket, as a room sees it: an outbox of bounded size, which never makes the room wait."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable

from hako_server.errors import Code, RefusalError
from hako_server.live.deltas import Deltas
from hako_server.room import frames

GOING_AWAY, RESTART, TRY_LATER, REJOIN = 1001, 1012, 1013, 4409
_CLOSE_CODES = {
    Code.MALFORMED: 4400,
    Code.BAD_TOKEN: 4401,
    Code.REMOVED: 4401,
    Code.BAD_ORIGIN: 4403,
    Code.NO_ROOM: 4404,
    Code.ROOM_BROKEN: 4404,
    Code.HELLO_TIMEOUT: 4408,
    Code.RATE_LIMITED: 4429,
    Code.TOO_MANY_WATCHERS: 4429,
    Code.TOO_MANY_SOCKETS: 4429,
}


class Peer:
    def __init__(self, max_unsent: int, on_close: Callable[[], None]) -> None:
        self.viewer: str | None = None
        """A member's id or `PUBLIC`, once the room has let it in."""
        self.token: str | None = None
        self.screen = False
        self.deltas: Deltas | None = None
        self.close_code: int | None = None
        self.overflowed = False
        self._max_unsent, self._on_close = max_unsent, on_close
        self._outbox: deque[bytes] = deque()
        self._unsent = 0
        self._loop = asyncio.get_running_loop()
        self._changed: asyncio.Future[None] = self._loop.create_future()

    def send(self, *sent: frames.Outgoing) -> None:
        if self.close_code:
            return
        if self._unsent > self._max_unsent:
            self.overflowed = True
            self._outbox.clear()
            self.close(TRY_LATER)
            return
        for frame in sent:
            self._outbox.append(text := self.deltas.shrink(frame) if self.deltas else bytes(frame))
            self._unsent += len(text)
        self._wake()

    def dismiss(self, refusal: RefusalError) -> None:
        self.send(frames.error(refusal))
        self.close(_CLOSE_CODES.get(refusal.code, TRY_LATER))

    def close(self, code: int) -> None:
        """After whatever is still to be sent."""
        if not self.close_code:
            self.close_code = code
            self._wake()
            self._on_close()

    async def deliver(self, send_text: Callable[[str], Awaitable[None]]) -> int:
        """Empties the outbox until the peer is closed, and returns the code to close with."""
        while True:
            while self._outbox:
                self._unsent -= len(text := self._outbox.popleft())
                await send_text(text.decode())
            if self.close_code:
                return self.close_code
            self._changed = self._loop.create_future()
            await self._changed

    def _wake(self) -> None:
        if not self._changed.done():
            self._changed.set_result(None)
