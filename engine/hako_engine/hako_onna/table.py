"""What her secret steps may change of all that shows on a table."""

from collections.abc import Mapping

from msgspec import Struct

from hako_engine.hako_onna.names import Door, Shadow, Tile

Look = int | Tile
"""A face-up tile, or the height of a face-down stack: 0 is bare, and 2 or more can only be ghosts."""


class Table(Struct, frozen=True):
    shadows: Mapping[Shadow, Look]
    barrier: Door | None
    slots: tuple[bool, ...]
    hand: int
    deck: int
