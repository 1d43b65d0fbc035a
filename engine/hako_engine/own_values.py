"""A room's own values: the numbers of a game that an owner can read off their box.

A game lists what may be set as `ValueField`s, and everything else follows from that list: the checks, their
messages, the API's schema and the lobby's editor.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import Any

from msgspec import Struct, json

OwnValues = Mapping[str, Any]
"""Tables within tables, with only the keys that are set. The key `a.b` is `{"a": {"b": …}}`."""

FieldValue = int | str | tuple[int, ...]

_QUOTED = 60
"""The most characters of anybody's input that a message repeats."""


class ValueField(Struct, frozen=True):
    """A whole number within bounds, `count` such numbers in any order, or one of `choices`."""

    key: str
    labels: tuple[str, ...]
    """The page's messages that together name it."""
    value: FieldValue
    usual: FieldValue
    least: int = 0
    most: int = 0
    count: int | None = None
    choices: tuple[str, ...] = ()

    def is_in(self, values: OwnValues) -> bool:
        """Whether these values, in their clean form, set it."""
        *tables, name = self.key.split(".")
        return name in reduce(lambda table, inner: table.get(inner, {}), tables, values)


class ValueFault(Struct, frozen=True):
    key: str
    cause: str
    """`unknown`, `twice`, `not_allowed`, or one of the game's own."""
    message: str
    facts: Mapping[str, int] = {}
    """For a page to say the same in its own language."""


def checked(fields: Sequence[ValueField], given: OwnValues) -> tuple[dict[str, Any], list[ValueFault]]:
    """The given values in their one clean form, and what is wrong with them."""
    known, faults = {field.key: field for field in fields}, []
    found: dict[str, FieldValue] = {}
    for key, value in _entries(given, "", known):
        if key not in known:
            faults.append(_stray(key, value, known))
        elif key in found:
            faults.append(ValueFault(key, "twice", f"{key} is given twice."))
        elif (clean := _clean(known[key], value)) is None:
            message = f"{key} must be {_allowed(known[key])}, not {_quoted(value)}."
            faults.append(ValueFault(key, "not_allowed", message))
        else:
            found[key] = clean
    values: dict[str, Any] = {}
    for key in filter(found.__contains__, known):
        *tables, name = key.split(".")
        reduce(lambda table, inner: table.setdefault(inner, {}), tables, values)[name] = found[key]
    return json.decode(json.encode(values)), faults


def _entries(table: OwnValues, prefix: str, known: Mapping[str, ValueField]) -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        key = prefix + name.strip().lower()
        if isinstance(value, Mapping) and _names_in(key + ".", known):
            yield from _entries(value, key + ".", known)
        else:
            yield key if key in known else (prefix + name)[:_QUOTED], value


def _names_in(prefix: str, known: Mapping[str, ValueField]) -> str:
    names = (key.removeprefix(prefix).partition(".")[0] for key in known if key.startswith(prefix))
    return ", ".join(dict.fromkeys(names))


def _stray(key: str, value: object, known: Mapping[str, ValueField]) -> ValueFault:
    if names := _names_in(key.lower() + ".", known):
        return ValueFault(key, "not_allowed", f"{key} must be a table of {names}, not {_quoted(value)}.")
    table, dot, name = key.rpartition(".")
    if table and name.lower() in known:
        hint = f"{name} belongs at the top, before any table."
    elif names := _names_in(table + dot, known) or _names_in("", known):
        hint = f"Choose from: {names}."
    else:
        hint = "This game has none."
    return ValueFault(key, "unknown", f"{key or _quoted(key)} is not a value that can be set. {hint}")


def _clean(field: ValueField, value: object) -> FieldValue | None:
    if field.choices:
        spelled = value.strip().lower() if isinstance(value, str) else None
        return next((choice for choice in field.choices if choice.lower() == spelled), None)
    if field.count is None:
        return _whole(field, value)
    if not isinstance(value, list | tuple) or len(value) != field.count:
        return None
    numbers = sorted(number for item in value if (number := _whole(field, item)) is not None)
    return tuple(numbers) if len(numbers) == field.count else None


def _whole(field: ValueField, value: object) -> int | None:
    """JSON does not tell 3.0 from 3, but Python takes `True` for 1."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return int(value) if value in range(field.least, field.most + 1) else None


def _allowed(field: ValueField) -> str:
    if field.choices:
        return f"one of {', '.join(field.choices)}"
    what = f"a list of {field.count} whole numbers" if field.count else "a whole number"
    return f"{what} from {field.least} to {field.most}"


def _quoted(value: object) -> str:
    if isinstance(value, Mapping):
        return "a table"
    if isinstance(value, list) and any(isinstance(item, list | Mapping) for item in value):
        return "a nested list"
    text = (str(value) if isinstance(value, float) else json.encode(value).decode())[:_QUOTED]
    return f"the text {text}" if isinstance(value, str) else text
