"""The difference between two JSON values, as docs/protocol.md describes it."""

from typing import Any

Path = tuple[str | int, ...]
Patch = list[tuple[Path] | tuple[Path, Any]]


def diff(old: Any, new: Any, path: Path = ()) -> Patch:
    patch: Patch = []
    if old != new:
        _diff(old, new, path, patch)
    return patch


def _diff(old: Any, new: Any, path: Path, patch: Patch) -> None:
    """`old` and `new` are known to differ."""
    if type(old) is dict is type(new) and old.get("type") == new.get("type"):
        for key, value in new.items():
            if key not in old:
                patch.append(((*path, key), value))
            elif old[key] != value:
                _diff(old[key], value, (*path, key), patch)
        if old.keys() != new.keys():
            patch.extend(((*path, key),) for key in old if key not in new)
    elif type(old) is list is type(new) and len(old) == len(new) and type(new[0]) in (dict, list):
        for index, value in enumerate(new):
            if old[index] != value:
                _diff(old[index], value, (*path, index), patch)
    else:
        patch.append((path, new))
