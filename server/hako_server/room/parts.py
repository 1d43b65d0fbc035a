"""Structs, encoded field by field. A move changes few fields, and only those are encoded or patched."""

from functools import cache
from itertools import compress, count
from operator import ne
from typing import Any

from msgspec import Struct, json
from msgspec.structs import astuple

from hako_server.room.patches import Path, diff

SMALL = 200
"""A value of fewer bytes is sent whole: patches to its insides would save little."""

_encode, _parse = json.Encoder().encode, json.Decoder().decode


class Part(Struct, eq=False, gc=False):
    """Some of the fields of one JSON object."""

    value: Any
    fields: tuple[bytes, ...]
    """Each field's value as JSON."""
    text: bytes
    """All of them with their names, and without braces."""
    _patch: tuple[tuple[bytes, ...], bytes] | None = None
    """A part that several seats share is asked for the same patch by each in turn."""

    def then(self, value: Any) -> "Part":
        """The part for another value. What this one held only saves work."""
        if value == self.value:
            return self
        values = astuple(value)
        if type(value) is type(self.value):
            fields = list(self.fields)
            for at in compress(count(), map(ne, values, astuple(self.value))):
                fields[at] = _encode(values[at])
            encoded = tuple(fields)
        else:
            encoded = tuple(map(_encode, values))
        return Part(value, encoded, _template(value.__struct_encode_fields__) % encoded)

    def patch_from(self, old: "Part", path: Path) -> bytes:
        """The changes as JSON, each with a comma before it. They follow from the two texts alone."""
        if self._patch is None or self._patch[0] is not old.fields:
            names, patch = self.value.__struct_encode_fields__, b""
            for at in compress(count(), map(ne, old.fields, self.fields)):
                patch += _changes(old.fields[at], self.fields[at], (*path, names[at]))
            self._patch = (old.fields, patch)
        return self._patch[1]


NO_PART = Part(None, (), b"")


def _changes(old: bytes, new: bytes, path: Path) -> bytes:
    if len(new) < SMALL:
        return b",[%b,%b]" % (_encode(path), new)
    patch = diff(_parse(old), _parse(new), path)
    return b"," + _encode(patch)[1:-1] if patch else b""


@cache
def _template(names: tuple[str, ...]) -> bytes:
    return b",".join(_encode(name) + b":%b" for name in names)
