"""The `view` frame, put together from parts, and the `delta` that a lean socket gets in its place."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, json

from hako_engine.game import Chats, Outcome
from hako_server.room.parts import NO_PART, Part

_DELTA = b'{"type":"delta","seq":%d,"patch":[%b],"events":%b}'
_encode = json.Encoder().encode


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
        return b"{", self.common.text, b"," if self.common.text else b"", self.personal.text, b"}"

    def patch_from(self, old: "Sight") -> bytes:
        patch = b""
        if self.standing is not old.standing:
            patch += self.standing.patch_from(old.standing, ("view",))
        if self.room is not old.room:
            patch += self.room.patch_from(old.room, ("view", "room"))
        if type(self.personal.value) is not type(old.personal.value):
            patch += b',[["view","game"],%b]' % b"".join(self.game())
        else:
            if self.common is not old.common:
                patch += self.common.patch_from(old.common, ("view", "game"))
            if self.personal is not old.personal:
                patch += self.personal.patch_from(old.personal, ("view", "game"))
        if self.offered is not old.offered:
            patch += self.offered.patch_from(old.offered, ())
        return patch[1:]


NO_SIGHT = Sight(NO_PART, NO_PART, NO_PART, NO_PART, NO_PART)


class ViewFrame(bytes):
    """A whole frame, which remembers what it was made of."""

    made_of: tuple[int, Sight, bytes]


def view_frame(seq: int, sight: Sight, events: Sequence[Any]) -> ViewFrame:
    told = _encode(events)
    head = b'{"type":"view","seq":%d,"view":{%b,"room":{' % (seq, sight.standing.text)
    tail = b'},%b,"events":%b}' % (sight.offered.text, told)
    frame = ViewFrame(b"".join((head, sight.room.text, b'},"game":', *sight.game(), tail)))
    frame.made_of = (seq, sight, told)
    return frame


class Deltas:
    """One socket's memory of its last view. A delta is made from two views that the socket may see."""

    __slots__ = ("_last",)

    def __init__(self) -> None:
        self._last: Sight | None = None

    def shrink(self, frame: bytes) -> bytes:
        if type(frame) is not ViewFrame:
            return frame
        seq, new, events = frame.made_of
        old, self._last = self._last, new
        return _DELTA % (seq, new.patch_from(old), events) if old else frame
