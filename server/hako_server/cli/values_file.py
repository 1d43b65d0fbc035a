"""The file of `hako simulate --values`."""

import json
import re
import tomllib
from io import BytesIO, TextIOWrapper
from pathlib import Path
from unicodedata import normalize

from typer import BadParameter

from hako_engine.game import AnyGame
from hako_engine.own_values import OwnValues
from hako_server.errors import RefusalError
from hako_server.room.own_values import accepted


def read_values(game: AnyGame, path: Path) -> OwnValues:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise BadParameter(f"{path}: {error.strerror}.", param_hint="--values") from None
    # Keys and values are ASCII, so only a comment can suffer from a replaced byte.
    text = normalize("NFKC", TextIOWrapper(BytesIO(data), json.detect_encoding(data), "replace").read())
    try:
        return accepted(game, tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        cause = f"{error}: {_line_of(error, text)!r}. {_examples(game)}"
    except RefusalError as refusal:
        cause = refusal.message
    raise BadParameter(f"{path}: {cause}", param_hint="--values")


def _line_of(error: tomllib.TOMLDecodeError, text: str) -> str:
    """An error with no line is at the end of the file."""
    number = re.search(r"at line (\d+)", str(error))
    return (text.split("\n")[int(number[1]) - 1] if number else text.rstrip().rpartition("\n")[2])[:80]


def _examples(game: AnyGame) -> str:
    """One line of each kind."""
    fields = reversed(game.value_fields(game.default_options()))
    lines = {type(field.usual): f"{field.key} = {json.dumps(field.usual)}" for field in fields}
    return f"The file must be TOML, with lines like: {'; '.join(lines.values())}" if lines else ""
