"""Every frame that a client sends."""

from typing import Annotated, Any

from msgspec import Meta, MsgspecError, Raw, Struct, json

Id = Annotated[str, Meta(max_length=64)]


class _Frame(Struct, frozen=True, tag=str.lower):
    pass


class Hello(_Frame, frozen=True):
    token: Any = None
    """Anything but a string is a bad token, not a bad frame."""
    lean: bool = False
    screen: bool = False


class Act(_Frame, frozen=True):
    id: Id
    seq: int
    action: Raw
    reaction_ms: Raw = Raw(b"null")
    """Read leniently: a claim that makes no sense only fails to count."""


class Say(_Frame, frozen=True):
    id: Id
    remark: Raw


class Chat(_Frame, frozen=True):
    id: Id
    channel: str
    text: str


class History(_Frame, frozen=True):
    pass


class Ping(_Frame, frozen=True):
    pass


class Echo(_Frame, frozen=True):
    n: int


class Voice(_Frame, frozen=True):
    on: bool


class Signal(_Frame, frozen=True):
    to: str
    data: str


Frame = Hello | Act | Say | Chat | History | Ping | Echo | Voice | Signal
FRAMES: json.Decoder[Frame] = json.Decoder(Frame)


class _Attempt(Struct):
    id: Id


def id_in(text: str) -> str | None:
    """The id of a frame that is refused unread, if it has one."""
    try:
        return json.decode(text, type=_Attempt).id
    except (MsgspecError, UnicodeError, RecursionError):
        return None
