"""Every frame that the server sends, but for `view` and `delta`: those are in view_frames.py."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Raw, Struct, json

from hako_server.errors import Code, RefusalError
from hako_server.room.state import Line

encode = json.Encoder().encode

ACK_PREFIX = b'{"type":"ack"'


class _Frame(Struct, frozen=True, tag=str.lower):
    pass


class History(_Frame, frozen=True):
    seq: int
    events: Raw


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
