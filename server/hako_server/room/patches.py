"""The difference between two values, as a patch to their JSON. Deltas and replays are made of these."""

from itertools import compress, count
from operator import is_not
from typing import Any

from msgspec import Struct, json
from msgspec.structs import astuple

Path = tuple[str | int, ...]
Patch = list[tuple[Any, ...]]
"""Each change is `(path, value)`, or `(path,)` to delete a key."""

SMALL = 200
"""A list or mapping of fewer bytes is sent whole: patches to its insides would save little."""

_encode = json.Encoder().encode


def diff(old: Any, new: Any, path: Path = ()) -> Patch:
    """Structs are compared field by field. Other values are compared as JSON, in which `0` is not `false`."""
    if old is new:
        return []
    if isinstance(new, Struct) and type(old) is type(new) and not _omits_names(new):
        return diff_fields(old, new, path)
    if (text := _encode(new)) == _encode(old):
        return []
    if len(text) >= SMALL:
        match old, new:
            case dict(), dict():
                return _diff_entries(old, new, path)
            case list() | tuple(), list() | tuple() if len(old) == len(new):
                return [change for at, item in enumerate(new) for change in diff(old[at], item, (*path, at))]
    return [(path, new)]


def diff_fields(old: Struct, new: Struct, path: Path) -> Patch:
    """For two structs of one class. It never replaces the object at `path`, which may have more fields."""
    patch: Patch = []
    names, before, after = new.__struct_encode_fields__, astuple(old), astuple(new)
    for at in compress(count(), map(is_not, before, after)):
        patch += diff(before[at], after[at], (*path, names[at]))
    return patch


def _diff_entries(old: dict[Any, Any], new: dict[Any, Any], path: Path) -> Patch:
    patch: Patch = [((*path, str(key)),) for key in old if key not in new]
    for key, value in new.items():
        if key not in old:
            patch.append(((*path, str(key)), value))
        elif old[key] is not value:
            patch += diff(old[key], value, (*path, str(key)))
    return patch


def _omits_names(struct: Struct) -> bool:
    config = struct.__struct_config__
    return config.omit_defaults or config.array_like
