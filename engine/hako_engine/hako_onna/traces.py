"""What everybody has watched happen in the house, kept for the map."""

from collections.abc import Mapping

from msgspec import Struct

from hako_engine.game import Seat
from hako_engine.hako_onna.names import Room, Shadow


class LastScream(Struct, frozen=True):
    room: Room
    """The one that she named, truly or not."""
    her_turns: int


class LastLook(Struct, frozen=True, gc=False):
    """The latest peek that met no ghost, or the latest tile left there."""

    seat: Seat
    her_turns: int
    kept: bool
    """They left a tile there that was not shown to all."""


class Traces(Struct, frozen=True):
    scream: LastScream | None = None
    looks: Mapping[Shadow, LastLook] = {}
    unsearched: tuple[Shadow, ...] = ()
    """Those whose first tile no visitor has peeked at or been shown."""
