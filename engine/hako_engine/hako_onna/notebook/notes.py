"""A notebook's pages. The truth is always among what they think possible."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import chain
from typing import Final, Literal, assert_never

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

Spot = Shadow | Seat
"""Where a tile can be: in a shadow, in a visitor's hand, `LOOT` or `GONE`."""
LOOT: Final = "loot"
GONE: Final = "gone"

Trail = tuple[Spot, ...]
"""A tile is certainly at one of these spots."""

Trick = Literal["far_move", "second_move", "barrier", "moved_tiles", "false_answer", "false_scream"]
"""What a power can do without being shown."""


def trick_of(power: Power) -> Trick | None:
    """The notebook must allow for each trick. A power with none is shown whenever it acts."""
    match power:
        case Power.CLOSE_TO_YOU:
            return "far_move"
        case Power.COMING_FOR_YOU:
            return "second_move"
        case Power.LOCKED_DOOR:
            return "barrier"
        case Power.MOVING_THINGS:
            return "moved_tiles"
        case Power.FALSE_ANSWER:
            return "false_answer"
        case Power.FAKE_SCREAM:
            return "false_scream"
        case Power.BEHIND_YOU | Power.OPEN_IT | Power.I_WANT_THAT | Power.MY_MARY:
            return None
        case Power.THE_PHONE_RINGS | Power.TIME_OF_DESPAIR:
            return None
        case _:
            assert_never(power)


@cache
def _powers_with(trick: Trick) -> tuple[Power, ...]:
    return tuple(power for power in Power if trick_of(power) == trick)


class Mark(Struct, frozen=True, gc=False):
    """What a shadow was last known to hold. A ghost may have covered it in any later turn of hers."""

    tile: Tile
    her_turns: int
    """How many turns she had taken by then."""
    doubtful: bool = False
    """Moving Things may have moved it since."""
    seen: bool = True
    """Otherwise it is known from the rules, from the guide or by elimination."""


class Notebook(Struct, frozen=True):
    values: Values
    ghost: Seat
    expansion: bool
    house: House = House()
    her_turns: int = 0
    diaries: int = 0
    her_side: bool = False
    """A Hakobito's, since it took in all that hers held."""
    spoiled: bool = False
    """A fault has emptied it, and it takes no more notes."""

    marks: Mapping[Shadow, Mark] = {}
    bare: frozenset[Shadow] = frozenset()
    """Shadows with no tile: if one shows a face-down tile, that is a ghost."""
    trails: Mapping[Tile, Trail] = {}
    """For each tile but the blanks and the found diaries, once anything is known of it."""
    carrying: Mapping[Seat, tuple[Tile, ...]] = {}
    """Tiles that each visitor is sure to hold."""
    counts: Mapping[Spot, int] = {}
    """How many tiles each visitor holds, and how many are her loot."""
    pinned: Seat | None = None
    """The visitor whom My Mary forbids to part with the doll."""
    before_handover: "Notebook | None" = None
    """As it was before a face-down tile last changed hands, for whoever then learns which it was."""
    looked: Mapping[Shadow, Tile] = {}
    """What was last seen in each shadow with one's own eyes, though it may have gone since."""
    guided: Shadow | None = None
    """Where the guide said that the bones lie."""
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

    def rules_out(self, tile: Tile, spot: Spot) -> bool:
        """Whether the tile is certainly not in that shadow or hand. A bare shadow counts as a blank."""
        if tile in self.trails and spot not in self.trails[tile]:
            return True
        if isinstance(spot, Seat):
            held = self.carrying.get(spot, ())
            return tile not in held and len(held) == self.counts.get(spot, 0)
        if spot in self.bare:
            return tile != "blank"
        mark = self.marks.get(spot)
        return mark is not None and not mark.doubtful and mark.tile != tile

    def may_be_set(self, power: Power) -> bool:
        return any(self.known_slots.get(slot, power) == power for slot in self.filled_slots)

    def may_have_used(self, power: Power, table: Table) -> bool:
        """In the secret steps that left this table. A used power leaves its slot, which shows."""
        if power not in self.values.powers:
            return False
        emptied = [slot for slot in self.filled_slots if not table.slots[slot]]
        if table.barrier and len(emptied) == 1:
            return trick_of(power) == "barrier"
        unlocked = self.diaries >= self.values.powers[power].lock
        return unlocked and any(self.known_slots.get(slot, power) == power for slot in emptied)

    def may_play(self, trick: Trick) -> bool:
        """With a power that stays set."""
        return any(power in self.values.powers and self.may_be_set(power) for power in _powers_with(trick))

    def may_have_played(self, trick: Trick, table: Table) -> bool:
        return any(self.may_have_used(power, table) for power in _powers_with(trick))

    def sure_ghosts(self, table: Table) -> set[Shadow]:
        """A stack is all ghosts, and so is anything that shows where no tile lies."""
        sure = {shadow for shadow in self.bare if table.shadows.get(shadow)}
        if len(self.whereabouts) > 1:
            sure.update(
                shadow for shadow, look in table.shadows.items() if isinstance(look, int) and look > 1
            )
        return sure.union(*(can_be for can_be in self.whereabouts.values() if len(can_be) == 1))

    def rooms_of(self, ghost: Seat) -> set[Room]:
        return {room_of(shadow) for shadow in self.whereabouts.get(ghost, ())}

    def shadows_in(self, rooms: Iterable[Room]) -> frozenset[Shadow]:
        return frozenset(chain.from_iterable([self.house.shadows[room] for room in rooms]))
