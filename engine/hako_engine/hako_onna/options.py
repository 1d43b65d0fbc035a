"""What the host chooses before a game. Each option's default is its first value."""

from typing import Literal

from msgspec import Struct

from hako_engine.hako_onna.values import Difficulty


class GameOptions(Struct, frozen=True):
    house: Literal["random", "classic", "build"] = "random"
    items: Literal["draft", "dealt"] = "draft"
    difficulty: Difficulty = "regular"
    pace: Literal["timed", "untimed", "swift"] = "timed"
    expansion: bool = False
    whereabouts: bool = False
    """Whether the notebook shows visitors where she might be."""
    night: Literal["full", "short"] = "full"
    table: Literal["usual", "big"] = "usual"
    clock: Literal["off", "60s", "30s"] = "off"
    """How long anybody may take over a prompt."""
