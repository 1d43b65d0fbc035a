"""Every frame that the server sends. `bytes(frame)` is its JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from msgspec import Raw, Struct, field, json
from msgspec.structs import asdict

from hako_engine.game import Chats, Outcome
from hako_server.errors import Code, RefusalError
from hako_server.room.offers import Reasons
from hako_server.room.patches import Patch
from hako_server.room.state import Line
from hako_server.room.views import RoomView

encode = json.Encoder().encode


class Frame(Struct, frozen=True, tag=str.lower):
    def __bytes__(self) -> bytes:
        return encode(self)


class Standing(Struct, frozen=True):
    """The viewer's own place in the room."""

    role: str | None
    outcome: Outcome | None
    you: str | None
    chats: Chats
    reasons: Reasons


class WholeView(Standing, frozen=True):
    room: RoomView
    game: Any


class View(Frame, frozen=True):
    seq: int
    view: WholeView
    legal: Sequence[Any]
    controls: Sequence[Any]
    events: Sequence[Any]


class Delta(Frame, frozen=True):
    seq: int
    patch: Patch
    events: Sequence[Any]


class History(Frame, frozen=True):
    seq: int
    events: Raw


class Ack(Frame, frozen=True):
    id: str


class Error(Frame, frozen=True):
    id: str | None
    code: Code
    message: str


class Chat(Frame, frozen=True):
    channel: str
    lines: Sequence[Line]
    history: bool


class Presence(Frame, frozen=True):
    online: tuple[str, ...] = ()
    spectators: int = 0
    screens: int = 0
    calling: tuple[str, ...] = ()


class IceServer(Struct, frozen=True, omit_defaults=True):
    """As `RTCPeerConnection` takes it."""

    urls: tuple[str, ...]
    username: str = ""
    credential: str = ""


class Voice(Frame, frozen=True):
    hears: tuple[str, ...] = ()
    heard_by: tuple[str, ...] = ()
    side: tuple[str, ...] = ()
    ice_servers: tuple[IceServer, ...] = ()
    state: Literal["on", "off", "full", "moved"] = "on"
    members: tuple[str, ...] = ()
    after: Mapping[str, tuple[str, ...]] = {}
    elsewhere: tuple[str, ...] = ()


class Signal(Frame, frozen=True):
    sender: str = field(name="from")
    data: str


class Clock(Frame, frozen=True):
    number: int
    seconds: float
    remaining_ms: int


class TurnClock(Frame, frozen=True, tag="turn_clock"):
    seconds: float
    remaining_ms: int


class Status(Frame, frozen=True):
    database: Literal["waiting", "ok"]


class Probe(Frame, frozen=True):
    n: int


class Pong(Frame, frozen=True):
    pass


@dataclass(frozen=True, eq=False)
class Shared:
    """What all viewers are shown at one moment. They get the same object, so it is diffed or encoded once."""

    room: RoomView
    game: Struct | None
    """The common part of the game's view. `None` in the lobby."""

    @cached_property
    def encoded(self) -> tuple[Any, dict[str, Raw]]:
        """The room, and each field of the game."""
        fields = {} if self.game is None else asdict(self.game)
        return Raw(encode(self.room)), {name: Raw(encode(value)) for name, value in fields.items()}


class ViewInParts(Struct, frozen=True):
    """Sent as a `View`, or to a lean socket as a `Delta`."""

    seq: int
    shared: Shared
    standing: Standing
    personal: Any
    """The viewer's own part of the game's view."""
    legal: Sequence[Any]
    controls: Sequence[Any]
    events: Sequence[Any]

    def game(self) -> dict[str, Any] | None:
        return None if self.personal is None else self.shared.encoded[1] | asdict(self.personal)

    def __bytes__(self) -> bytes:
        view = WholeView(**asdict(self.standing), room=self.shared.encoded[0], game=self.game())
        return encode(View(self.seq, view, self.legal, self.controls, self.events))


Outgoing = Frame | ViewInParts | bytes
"""Whatever a socket can be given to send."""


def error(refusal: RefusalError, id: str | None = None) -> Error:
    return Error(id, refusal.code, refusal.message)
