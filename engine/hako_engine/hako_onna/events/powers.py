"""Events of section 7: drawing, setting and using powers."""

from msgspec.structs import replace

from hako_engine.game import Seat
from hako_engine.hako_onna.actions import LayTrap
from hako_engine.hako_onna.events.base import (
    HerSide,
    Private,
    Public,
    gain,
    lose,
    with_her,
    with_turn,
    with_visitor,
    without,
)
from hako_engine.hako_onna.names import Door, Item, Power, Room, Shadow, Tile
from hako_engine.hako_onna.state import State


def emptied(state: State, slot: int) -> tuple[Power | None, ...]:
    return tuple(None if n == slot else power for n, power in enumerate(state.her.slots))


def _traps_but(state: State, power: Power | None) -> tuple[LayTrap, ...]:
    return tuple(trap for trap in state.her.traps if trap.power != power)


def vacated(state: State, slot: int) -> State:
    """10.1: a trap lapses when its power leaves the slot."""
    return with_her(state, slots=emptied(state, slot), traps=_traps_but(state, state.her.slots[slot]))


def _back_to_hand(state: State, slot: int) -> State:
    power = state.her.slots[slot]
    assert power is not None
    return with_her(vacated(state, slot), hand=tuple(sorted((*state.her.hand, power))))


class Screamed(Public, frozen=True):
    room: Room
    kept: int
    """How many powers it added to her hand."""


class ScreamFaked(HerSide, frozen=True):
    def apply(self, state: State) -> State:
        return with_her(state, faked=True)


class PowerDrawn(HerSide, frozen=True):
    power: Power
    kept: bool

    def apply(self, state: State) -> State:
        deck = without(state.her.deck, self.power)
        if self.kept:
            return with_her(state, deck=deck, hand=tuple(sorted((*state.her.hand, self.power))))
        return with_her(state, deck=(*deck, self.power))


class PowerSet(Public, frozen=True):
    slot: int


class PowerSetWas(HerSide, frozen=True):
    slot: int
    power: Power

    def apply(self, state: State) -> State:
        slots = tuple(self.power if n == self.slot else power for n, power in enumerate(state.her.slots))
        return with_her(state, slots=slots, hand=without(state.her.hand, self.power))


class PowerWithdrawn(Public, frozen=True):
    slot: int

    def apply(self, state: State) -> State:
        return _back_to_hand(state, self.slot)


class PowerUsed(HerSide, frozen=True):
    """In her secret steps."""

    slot: int
    power: Power

    def apply(self, state: State) -> State:
        return with_her(_back_to_hand(state, self.slot), used=(*state.her.used, self.power))


class DoorBarred(HerSide, frozen=True):
    door: Door

    def apply(self, state: State) -> State:
        return replace(state, barrier=self.door, barred_turn=state.her_turns)


class TilesSwapped(HerSide, frozen=True):
    one: Shadow
    other: Shadow

    def apply(self, state: State) -> State:
        goes_to = {self.one: self.other, self.other: self.one}
        tiles = {**state.tiles, self.one: state.tiles[self.other], self.other: state.tiles[self.one]}
        face_up = {goes_to.get(shadow, shadow) for shadow in state.face_up} - set(state.hidden.values())
        return replace(state, tiles=tiles, face_up=frozenset(face_up))


class PowerShown(Public, frozen=True):
    """It stays set."""

    slot: int
    power: Power


class PowerPlayed(Public, frozen=True):
    """Used for all to see."""

    slot: int
    power: Power

    def apply(self, state: State) -> State:
        return _back_to_hand(state, self.slot)


class TrapLaid(HerSide, frozen=True):
    trap: LayTrap

    def apply(self, state: State) -> State:
        return with_her(state, traps=(*_traps_but(state, self.trap.power), self.trap))


class TrapLifted(HerSide, frozen=True):
    power: Power

    def apply(self, state: State) -> State:
        return with_her(state, traps=_traps_but(state, self.power))


class Interrupted(Public, frozen=True):
    seat: Seat
    by_trap: bool = False

    def apply(self, state: State) -> State:
        return replace(with_turn(state, interrupted=True), offered_tile=None)


class PeekDemanded(Public, frozen=True):
    seat: Seat

    def apply(self, state: State) -> State:
        return with_turn(state, must_peek=True)


class Robbed(Public, frozen=True):
    """I Want That. The loot is `item` or else a tile; her old loot, if any, goes to the visitor."""

    seat: Seat
    item: Item | None
    returned_item: Item | None
    returned_tile: bool

    def apply(self, state: State) -> State:
        return with_turn(state, calling=()) if self.item == "walkie_talkie" else state


class RobbedOf(Private, frozen=True):
    """The same exchange with its tiles named, as the visitor sees it."""

    seat: Seat
    item: Item | None
    tile: Tile | None
    returned_tile: Tile | None

    def apply(self, state: State) -> State:
        items = state.visitors[self.seat].items
        if self.item:
            items = without(items, self.item)
        if state.her.loot_item:
            items = (*items, state.her.loot_item)
        state = with_visitor(state, self.seat, items=items)
        if self.tile:
            state = lose(state, self.seat, self.tile)
        if self.returned_tile:
            state = gain(state, self.seat, self.returned_tile)
        return with_her(state, loot_item=self.item, loot_tile=self.tile)


class LootSeen(HerSide, frozen=True):
    seat: Seat
    tile: Tile | None
    returned_tile: Tile | None


class MaryShown(Public, frozen=True):
    seat: Seat

    def apply(self, state: State) -> State:
        return replace(with_her(state, hand=without(state.her.hand, Power.MY_MARY)), cursed=self.seat)


class MaryNotHeld(Public, frozen=True):
    pass


class CurseLifted(Public, frozen=True):
    seat: Seat

    def apply(self, state: State) -> State:
        return replace(with_her(state, hand=tuple(sorted((*state.her.hand, Power.MY_MARY)))), cursed=None)


class PhoneRang(Public, frozen=True):
    def apply(self, state: State) -> State:
        hand = without(state.her.hand, Power.THE_PHONE_RINGS)
        state = with_her(state, hand=hand, gone=(*state.her.gone, Power.THE_PHONE_RINGS))
        return replace(state, ringing=True)


class PhoneAnswered(Public, frozen=True):
    seat: Seat

    def apply(self, state: State) -> State:
        return replace(state, ringing=False)
