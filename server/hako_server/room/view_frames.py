"""The `view` frame, put together from parts, and the `delta` that a lean socket gets in its place."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from hako_engine.game import Chats, Outcome
from hako_server.room.parts import NO_PART, Part

_DELTA = b'{"type":"delta","seq":%d,"patch":[%b],"events":%b}'


class Standing(Struct, frozen=True, gc=False):
    role: str | None
    outcome: Outcome | None
    you: str | None
    chats: Chats


class Offered(Struct, frozen=True, gc=False):
    legal: Sequence[Any]
    controls: Sequence[Any]


class Sight(Struct, frozen=True, eq=False, gc=False):
    """All that one viewer is shown at one moment. In the lobby, the game's two parts are `NO_PART`."""

    standing: Part
    room: Part
    common: Part
    personal: Part
    offered: Part

    def game(self) -> tuple[bytes, ...]:
        """The pieces of `view.game`. They are large, and so are joined only once, with the frame."""
        if self.personal is NO_PART:
            return (b"null",)
        common, personal = self.common.text, self.personal.text
        return b"{", common, b"," if common and personal else b"", personal, b"}"

    def patch_from(self, old: "Sight") -> bytes:
        patch = b""
        if self.standing is not old.standing:
            patch += self.standing.patch_from(old.standing, ("view",))
        if self.room is not old.room:
            patch += self.room.patch_from(old.room, ("view", "room"))
        if self._classes() != old._classes():
            patch += b',[["view","game"],%b]' % b"".join(self.game())
        else:
            if self.common is not old.common:
                patch += self.common.patch_from(old.common, ("view", "game"))
            if self.personal is not old.personal:
                patch += self.personal.patch_from(old.personal, ("view", "game"))
        if self.offered is not old.offered:
            patch += self.offered.patch_from(old.offered, ())
        return patch[1:]

    def _classes(self) -> tuple[type, type]:
        return type(self.common.value), type(self.personal.value)


NO_SIGHT = Sight(NO_PART, NO_PART, NO_PART, NO_PART, NO_PART)


class ViewFrame(Struct, frozen=True, gc=False):
    """Encoded, but put together only as it is sent: a lean socket never needs the whole."""

    seq: int
    sight: Sight
    events: bytes

    def __bytes__(self) -> bytes:
        sight = self.sight
        head = b'{"type":"view","seq":%d,"view":{%b,"room":{' % (self.seq, sight.standing.text)
        tail = b'},%b,"events":%b}' % (sight.offered.text, self.events)
        return b"".join((head, sight.room.text, b'},"game":', *sight.game(), tail))


Frame = bytes | ViewFrame
"""`bytes(frame)` is what a socket that is not lean gets."""


class Deltas:
    """One socket's memory of its last view. A delta is made from two views that the socket may see."""

    __slots__ = ("_last",)

    def __init__(self) -> None:
        self._last: Sight | None = None

    def shrink(self, frame: Frame) -> bytes:
        if isinstance(frame, bytes):
            return frame
        old, self._last = self._last, frame.sight
        return _DELTA % (frame.seq, frame.sight.patch_from(old), frame.events) if old else bytes(frame)
