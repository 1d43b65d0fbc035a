"""The bounds of a room's own values, as /openapi.json states them."""

from collections.abc import Iterable
from typing import Any

from hako_engine.game import AnyGame
from hako_engine.own_values import ValueField

Schema = dict[str, Any]


def values_schema(games: Iterable[AnyGame]) -> Schema:
    return {"anyOf": [_of_game(game) for game in games]}


def _of_game(game: AnyGame) -> Schema:
    schema = {"title": game.id, **_table()}
    for field in game.value_fields(game.default_options()):
        *tables, name = field.key.split(".")
        table = schema
        for inner in tables:
            table = table["properties"].setdefault(inner, _table())
        table["properties"][name] = {**_of_field(field), "default": field.usual}
    return schema


def _table() -> Schema:
    return {"type": "object", "properties": {}, "additionalProperties": False}


def _of_field(field: ValueField) -> Schema:
    if field.choices:
        return {"enum": field.choices}
    number = {"type": "integer", "minimum": field.least, "maximum": field.most}
    if field.count:
        return {"type": "array", "items": number, "minItems": field.count, "maxItems": field.count}
    return number
