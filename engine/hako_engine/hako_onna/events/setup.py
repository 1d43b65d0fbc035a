"""Events of sections 1 and 3: the house, the items and her set-up."""

from collections.abc import Mapping

from msgspec.structs import replace

from hako_engine.game import Seat
from hako_engine.hako_onna.events.base import HerSide, Public, Unseen, put, with_her, with_visitor, without
from hako_engine.hako_onna.names import Code, Item, Power, Shadow, Tile, Weapon
from hako_engine.hako_onna.options import GameOptions
from hako_engine.hako_onna.state import State
from hako_engine.hako_onna.values import Placement, Values


class Began(Public, frozen=True):
    values: Values
    options: GameOptions
    players: int
    ghost: Seat
    first: Seat
    items: tuple[Item, ...]


class DiariesDrawn(Public, frozen=True):
    """They are found from the start, and are not in the house."""

    numbers: tuple[int, ...]

    def apply(self, state: State) -> State:
        return replace(state, diaries=self.numbers)


class BoardLaid(Public, frozen=True):
    place: Placement

    def apply(self, state: State) -> State:
        return replace(state, house=state.house.with_board(state.values, self.place))


class ItemTaken(Public, frozen=True):
    seat: Seat
    item: Item

    def apply(self, state: State) -> State:
        state = with_visitor(state, self.seat, items=(*state.visitors[self.seat].items, self.item))
        return replace(state, spare_items=without(state.spare_items, self.item))


class CodeChosen(HerSide, frozen=True):
    code: Code

    def apply(self, state: State) -> State:
        return with_her(state, code=self.code)


class WeaknessChosen(HerSide, frozen=True):
    weapon: Weapon

    def apply(self, state: State) -> State:
        return with_her(state, weakness=self.weapon)


class TilesDealt(Unseen, frozen=True):
    tiles: Mapping[Shadow, Tile]

    def apply(self, state: State) -> State:
        return replace(state, tiles=self.tiles)


class PowersOffered(HerSide, frozen=True):
    powers: tuple[Power, ...]

    def apply(self, state: State) -> State:
        return with_her(state, offered=self.powers)


class PowerKept(HerSide, frozen=True):
    power: Power

    def apply(self, state: State) -> State:
        return with_her(state, hand=(self.power,), offered=())


class DeckShuffled(Unseen, frozen=True):
    deck: tuple[Power, ...]

    def apply(self, state: State) -> State:
        return with_her(state, deck=self.deck)


class BonesPlaced(HerSide, frozen=True):
    shadow: Shadow
    bare: Shadow

    def apply(self, state: State) -> State:
        if self.shadow != self.bare:
            state = put(state, self.bare, state.tiles[self.shadow])
        return put(state, self.shadow, "bones")
