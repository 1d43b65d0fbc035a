"""Events of sections 6 and 9: items."""

from msgspec.structs import replace

from hako_engine.game import Seat
from hako_engine.hako_onna.events.base import (
    HerSide,
    Private,
    Public,
    discard,
    lose,
    with_her,
    with_turn,
    with_visitor,
    without,
)
from hako_engine.hako_onna.events.powers import vacated
from hako_engine.hako_onna.names import AskingItem, Item, Power, Reply, Room, Shadow, Weapon
from hako_engine.hako_onna.state import State


class ItemUsed(Public, frozen=True):
    seat: Seat
    item: Item
    room: Room | None = None
    slot: int | None = None


class Spared(Public, frozen=True):
    """A deadly item did not kill its user, so she is not in this room."""

    seat: Seat
    room: Room


class Listened(Public, frozen=True):
    seat: Seat
    shadow: Shadow
    number: int
    in_code: bool


class Sealed(Public, frozen=True):
    her_turn: int

    def apply(self, state: State) -> State:
        return replace(state, sealed_turn=self.her_turn)


class Answered(Public, frozen=True):
    item: AskingItem
    room: Room | None
    reply: Reply


class Lied(HerSide, frozen=True):
    truth: str
    """The true reply, or for a fake scream her real room."""


class PowerSpied(Private, frozen=True):
    slot: int | None
    power: Power


class SpiedOn(HerSide, frozen=True):
    seat: Seat
    power: Power


class Struck(Public, frozen=True):
    seat: Seat
    weapon: Weapon
    shadow: Shadow

    def apply(self, state: State) -> State:
        return discard(lose(state, self.seat, self.weapon), self.weapon)


class Charmed(Public, frozen=True):
    seat: Seat
    slot: int

    def apply(self, state: State) -> State:
        gone = (*state.her.gone, state.her.slots[self.slot])
        state = with_her(vacated(state, self.slot), gone=gone)
        return discard(lose(state, self.seat, "charm"), "charm")


class OrderLeft(Private, frozen=True):
    """A standing order for the extinguisher, or its withdrawal."""

    on: bool

    def apply(self, state: State) -> State:
        return replace(state, standing_order=self.witnesses[0] if self.on else None)


class Extinguished(Public, frozen=True):
    seat: Seat
    by_order: bool = False

    def apply(self, state: State) -> State:
        return discard(lose(state, self.seat, "extinguisher"), "extinguisher")


class DespairBuried(Public, frozen=True):
    def apply(self, state: State) -> State:
        return with_her(state, deck=(*without(state.her.deck, Power.TIME_OF_DESPAIR), Power.TIME_OF_DESPAIR))


class CallOpened(Public, frozen=True):
    seats: tuple[Seat, ...]

    def apply(self, state: State) -> State:
        return with_turn(state, calling=self.seats)


class BagOpened(Public, frozen=True):
    seat: Seat
    room: Room

    def apply(self, state: State) -> State:
        state = with_visitor(state, self.seat, items=without(state.visitors[self.seat].items, "travel_bag"))
        return replace(state, house=state.house.with_shadow(self.room))
