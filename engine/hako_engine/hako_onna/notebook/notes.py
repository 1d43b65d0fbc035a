"""A notebook's pages. The truth is always among what they think possible."""

from collections.abc import Iterable, Mapping
from itertools import chain

from msgspec import Struct

from hako_engine.game import Seat
from hako_engine.hako_onna.house import House
from hako_engine.hako_onna.names import (
    CODES,
    WEAPONS,
    Code,
    Power,
    Room,
    Shadow,
    Tile,
    Weapon,
    room_of,
)
from hako_engine.hako_onna.table import Table
from hako_engine.hako_onna.values import Values


class Mark(Struct, frozen=True):
    """What a shadow was last known to hold. A ghost may have covered it in any later turn of hers."""

    tile: Tile
    her_turns: int
    """How many turns she had taken by then."""
    doubtful: bool = False
    """Moving Things may have moved it since."""


class Notebook(Struct, frozen=True):
    values: Values
    ghost: Seat
    expansion: bool
    house: House = House()
    her_turns: int = 0
    diaries: int = 0

    marks: Mapping[Shadow, Mark] = {}
    bare: frozenset[Shadow] = frozenset()
    """Shadows with no tile: if one shows a face-down tile, that is a ghost."""
    carrying: Mapping[Seat, tuple[Tile, ...]] = {}
    """Tiles that each visitor is sure to hold."""
    carried: tuple[Tile, ...] = ()
    """What the last visitor to part with a tile was sure to hold, for whoever then learns which it was."""
    lost: tuple[Tile, ...] = ()
    """Tiles seen to leave the game."""
    codes: tuple[Code, ...] = CODES
    weaknesses: tuple[Weapon, ...] = WEAPONS

    whereabouts: Mapping[Seat, frozenset[Shadow]] = {}
    """Where each ghost can be."""
    filled_slots: frozenset[int] = frozenset()
    known_slots: Mapping[int, Power] = {}
    behind_the_curtain: frozenset[Seat] = frozenset()
    """The ghosts whose present move the notebook's owner has watched: on her side, all of them."""

    def may_be_set(self, power: Power) -> bool:
        return any(self.known_slots.get(slot, power) == power for slot in self.filled_slots)

    def may_have_used(self, power: Power, table: Table) -> bool:
        """In the secret steps that left this table. A used power leaves its slot, which shows."""
        emptied = [slot for slot in self.filled_slots if not table.slots[slot]]
        if table.barrier and len(emptied) == 1:
            return power == Power.LOCKED_DOOR
        unlocked = self.diaries >= self.values.powers[power].lock
        return unlocked and any(self.known_slots.get(slot, power) == power for slot in emptied)

    def rooms_of(self, ghost: Seat) -> set[Room]:
        return {room_of(shadow) for shadow in self.whereabouts.get(ghost, ())}

    def shadows_in(self, rooms: Iterable[Room]) -> frozenset[Shadow]:
        return frozenset(chain.from_iterable([self.house.shadows[room] for room in rooms]))
