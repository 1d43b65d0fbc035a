"""One socket, as a room sees it: somewhere to put frames that never makes the room wait."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Protocol

from hako_server.errors import Code, RefusalError
from hako_server.live.deltas import Deltas
from hako_server.room import frames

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


class Outlet(Protocol):
    @property
    def unsent(self) -> int: ...

    def write(self, texts: Iterable[bytes]) -> None: ...


class Peer:
    def __init__(self, outlet: Outlet, max_unsent: int, on_close: Callable[[int], None]) -> None:
        self.viewer: str | None = None
        """A member's id or `PUBLIC`, once the room has let it in."""
        self.token: str | None = None
        self.screen = False
        self.deltas: Deltas | None = None
        self.close_code: int | None = None
        self.overflowed = False
        self._outlet = outlet
        self._reader: asyncio.Future[None] | None = None
        self._max_unsent = max_unsent
        self._on_close = on_close

    def send(self, *sent: frames.Outgoing) -> None:
        if self.close_code:
            return
        if self._outlet.unsent > self._max_unsent:
            self.overflowed = True
            self.close(TRY_LATER)
        else:
            self._outlet.write(map(self.deltas.shrink if self.deltas else bytes, sent))

    def dismiss(self, refusal: RefusalError) -> None:
        self.send(frames.error(refusal))
        self.close(_CLOSE_CODES.get(refusal.code, TRY_LATER))

    def close(self, code: int) -> None:
        """After whatever is still to be sent."""
        if not self.close_code:
            self.close_code = code
            self.answered()
            self._on_close(code)

    def next_answer(self) -> asyncio.Future[None]:
        self._reader = asyncio.get_running_loop().create_future()
        return self._reader

    def answered(self) -> None:
        if self._reader and not self._reader.done():
            self._reader.set_result(None)
