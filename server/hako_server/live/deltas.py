"""What a lean socket gets in place of a whole view: the difference from its last one."""

from functools import lru_cache

from hako_server.room.frames import Delta, Outgoing, Shared, ViewInParts
from hako_server.room.patches import Patch, diff, diff_fields

_GAME = ("view", "game")


class Deltas:
    """Remembers one socket's last view. A delta is cut from two views that the socket may see."""

    def __init__(self) -> None:
        self._last: ViewInParts | None = None

    def shrink(self, frame: Outgoing) -> bytes:
        if not isinstance(frame, ViewInParts):
            return bytes(frame)
        old, self._last = self._last, frame
        return bytes(Delta(frame.seq, _patch(old, frame), frame.events) if old else frame)


def _patch(old: ViewInParts, new: ViewInParts) -> Patch:
    patch = diff_fields(old.standing, new.standing, ("view",)) + _shared_patch(old.shared, new.shared)
    if type(old.shared.game) is not type(new.shared.game) or type(old.personal) is not type(new.personal):
        patch.append((_GAME, new.game()))
    elif new.personal is not None:
        patch += diff_fields(old.personal, new.personal, _GAME)
    return patch + diff(old.legal, new.legal, ("legal",)) + diff(old.controls, new.controls, ("controls",))


@lru_cache(maxsize=16)
def _shared_patch(old: Shared, new: Shared) -> Patch:
    """A room's sockets ask for the same one, one after another."""
    patch = diff_fields(old.room, new.room, ("view", "room"))
    if old.game is not None and new.game is not None and type(old.game) is type(new.game):
        patch += diff_fields(old.game, new.game, _GAME)
    return patch
