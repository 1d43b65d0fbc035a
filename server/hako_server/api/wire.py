"""uvicorn's WebSocket, with a short way in and out.

ASGI still opens and closes a socket. Between the two, it would cost each frame a task's wake-up and its own
system call, and each socket a task for writing.
"""

from collections.abc import Callable, Iterable
from struct import pack
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.http11 import Request

EXTENSION = "hako.wire"
_WHOLE_TEXT = 0x81


class Wire(WebSocketsSansIOProtocol):
    shortcut: Callable[[str], bool] | None = None
    """Is offered a plain text frame when none is queued before it. What it declines goes through ASGI."""
    _pending = b""

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            extensions: dict[str, Any] = self.scope["extensions"]
            extensions[EXTENSION] = self

    def handle_text(self, event: Frame) -> None:
        data = bytes(event.data)
        plain = event.fin and data.isascii() and self.queue.empty() and self._open
        if not (plain and self.shortcut and self.shortcut(data.decode())):
            super().handle_text(event)

    @property
    def unsent(self) -> int:
        return len(self._pending) + self.transport.get_write_buffer_size() if self._open else 0

    def write(self, texts: Iterable[bytes]) -> None:
        """One frame each. All that one turn of the event loop writes leaves in one system call."""
        if not self._pending:
            self.loop.call_soon(self._flush)
        for text in texts:
            self._pending += _header(len(text)) + text

    def _flush(self) -> None:
        """A socket that has closed takes nothing, and its reader hears why."""
        pending, self._pending = self._pending, b""
        if pending and self._open:
            self.transport.write(pending)

    @property
    def _open(self) -> bool:
        return not (self.close_sent or self.transport.is_closing())


def _header(length: int) -> bytes:
    """RFC 6455, 5.2: a server's frames are not masked."""
    if length < 126:
        return pack("!BB", _WHOLE_TEXT, length)
    if length < 65536:
        return pack("!BBH", _WHOLE_TEXT, 126, length)
    return pack("!BBQ", _WHOLE_TEXT, 127, length)
