"""Lean frames. Each is made from two views that its socket may see, so it can tell nothing more."""

from functools import lru_cache

from msgspec import Raw, Struct, json

from hako_server.room import frames
from hako_server.room.patches import Patch, Path, diff

SMALL = 100
"""A value of fewer bytes is sent whole: patches to its parts would be no shorter."""

Fields = dict[str, Raw]


class _View(Struct):
    """A `SeatView`, cut into pieces that are compared as bytes, and parsed only if they differ."""

    role: Raw
    outcome: Raw
    you: Raw
    chats: Raw
    room: Raw
    game: Fields | None


class _Frame(Struct):
    seq: int
    view: _View
    legal: Raw
    controls: Raw
    events: Raw


_cut = json.Decoder(_Frame).decode
_cut_fields = json.Decoder(Fields).decode
_parse = json.Decoder().decode


class Deltas:
    """One socket's memory of its last view."""

    def __init__(self) -> None:
        self._last: _Frame | None = None

    def shrink(self, frame: bytes) -> bytes:
        if not frame.startswith(frames.VIEW_PREFIX):
            return frame
        old, new = self._last, _cut(frame)
        self._last = new
        if old is None:
            return frame
        patch: Patch = []
        for name in _View.__struct_fields__:
            if (was := getattr(old.view, name)) != (now := getattr(new.view, name)):
                if name == "room":
                    was, now = _cut_fields(was), _cut_fields(now)
                _compare(was, now, ("view", name), patch)
        _compare(old.legal, new.legal, ("legal",), patch)
        _compare(old.controls, new.controls, ("controls",), patch)
        return frames.encode(frames.Delta(new.seq, patch, new.events))


def _compare(old: Raw | Fields | None, new: Raw | Fields | None, path: Path, patch: Patch) -> None:
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for key, value in new.items():
            if value != old[key]:
                _compare(old[key], value, (*path, key), patch)
    elif old == new:
        return
    elif isinstance(old, Raw) and isinstance(new, Raw) and len(new) >= SMALL:
        patch += _diff(bytes(old), bytes(new), path)
    else:
        patch.append((path, new))


@lru_cache(maxsize=16)
def _diff(old: bytes, new: bytes, path: Path) -> Patch:
    """What is public changes in the same way for each seat in turn."""
    return diff(_parse(old), _parse(new), path)
