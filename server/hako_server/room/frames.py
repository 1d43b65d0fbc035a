"""Every frame that the server sends."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Raw, Struct, json
from msgspec.structs import astuple, replace

from hako_engine.game import Chats, Outcome
from hako_server.errors import Code, RefusalError
from hako_server.room.state import Line

encode = json.Encoder().encode

VIEW_PREFIX, ACK_PREFIX = b'{"type":"view"', b'{"type":"ack"'


class SeatView(Struct, frozen=True):
    role: str | None
    outcome: Outcome | None
    you: str | None
    chats: Chats
    room: Raw
    """A `RoomView`, encoded once for all who are sent it."""
    game: Any


class SharedParts:
    """Encodes once the parts that a game hands to several viewers as the very same object."""

    def __init__(self) -> None:
        self._parts: list[tuple[str, Any, Raw]] | None = None

    def reuse(self, view: Any) -> Any:
        """Something that encodes as `view` does."""
        if not isinstance(view, Struct) or view.__struct_config__.omit_defaults:
            return view
        if self._parts is None:
            fields = zip(view.__struct_fields__, astuple(view), strict=True)
            self._parts = [
                (name, part, Raw(encode(part))) for name, part in fields if isinstance(part, Struct)
            ]
        return replace(
            view, **{name: raw for name, part, raw in self._parts if getattr(view, name, None) is part}
        )


class _Frame(Struct, frozen=True, tag=str.lower):
    pass


class View(_Frame, frozen=True):
    seq: int
    view: SeatView
    legal: Sequence[Any]
    controls: Sequence[Any]
    events: Sequence[Any]


class Delta(_Frame, frozen=True):
    seq: int
    patch: Sequence[Any]
    events: Raw


class History(_Frame, frozen=True):
    seq: int
    events: Sequence[Any]


class Ack(_Frame, frozen=True):
    id: str


class Error(_Frame, frozen=True):
    id: str | None
    code: Code
    message: str


class Chat(_Frame, frozen=True):
    channel: str
    lines: Sequence[Line]
    history: bool


class Presence(_Frame, frozen=True):
    online: tuple[str, ...] = ()
    spectators: int = 0
    screens: int = 0


class Clock(_Frame, frozen=True):
    number: int
    seconds: float
    remaining_ms: int


class Status(_Frame, frozen=True):
    database: Literal["waiting", "ok"]


class Probe(_Frame, frozen=True):
    n: int


class Pong(_Frame, frozen=True):
    pass


def error(refusal: RefusalError, id: str | None = None) -> bytes:
    return encode(Error(id, refusal.code, refusal.message))
