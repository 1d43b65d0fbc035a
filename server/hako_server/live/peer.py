"""One socket, as a room sees it: somewhere to put frames that never makes the room wait."""

import asyncio
from collections import deque
from collections.abc import Callable

from hako_server.errors import Code, RefusalError
from hako_server.room import frames
from hako_server.room.deltas import Deltas

RESTART, TRY_LATER, REJOIN = 1012, 1013, 4409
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
        self._outbox: deque[bytes] = deque()
        self._unsent = 0
        self._writer: asyncio.Future[None] | None = None
        self._reader: asyncio.Future[None] | None = None
        self._max_unsent = max_unsent
        self._on_close = on_close

    def send(self, frame: bytes) -> None:
        if self.close_code:
            return
        if self.deltas:
            frame = self.deltas.shrink(frame)
        if self._unsent > self._max_unsent:
            self.overflowed = True
            self._outbox.clear()
            self.close(TRY_LATER)
            return
        self._unsent += len(frame)
        self._outbox.append(frame)
        _wake(self._writer)

    def dismiss(self, refusal: RefusalError) -> None:
        self.send(frames.error(refusal))
        self.close(_CLOSE_CODES.get(refusal.code, TRY_LATER))

    def close(self, code: int) -> None:
        """After whatever is still to be sent."""
        if not self.close_code:
            self.close_code = code
            _wake(self._writer)
            _wake(self._reader)
            self._on_close()

    def take(self) -> bytes | None:
        if not self._outbox:
            return None
        frame = self._outbox.popleft()
        self._unsent -= len(frame)
        return frame

    def more_to_send(self) -> asyncio.Future[None]:
        self._writer = asyncio.get_running_loop().create_future()
        return self._writer

    def next_answer(self) -> asyncio.Future[None]:
        self._reader = asyncio.get_running_loop().create_future()
        return self._reader

    def answered(self) -> None:
        _wake(self._reader)


def _wake(waiter: asyncio.Future[None] | None) -> None:
    if waiter and not waiter.done():
        waiter.set_result(None)
