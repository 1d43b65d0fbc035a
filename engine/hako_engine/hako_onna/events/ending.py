"""Events of section 8: death and the end."""

from msgspec.structs import replace

from hako_engine.game import Outcome, Seat
from hako_engine.hako_onna.events.base import (
    Private,
    Public,
    discard,
    gain,
    with_her,
    with_turn,
    with_visitor,
)
from hako_engine.hako_onna.events.remarks import end_claims
from hako_engine.hako_onna.names import Cause, Item, Result, Shadow, Tile
from hako_engine.hako_onna.state import State


class GhostsShown(Public, frozen=True):
    """Every ghost in the shadow. They are hidden again afterwards."""

    shadow: Shadow
    ghosts: tuple[Seat, ...]


class Bequeathed(Public, frozen=True):
    seat: Seat
    to: Seat

    def apply(self, state: State) -> State:
        dying = state.visitors[self.seat]
        state = with_visitor(state, self.to, items=(*state.visitors[self.to].items, *dying.items))
        state = with_visitor(gain(state, self.to, *dying.tiles), self.seat, items=(), tiles=())
        return replace(state, sharing=(*state.sharing, self.seat))


class Inherited(Private, frozen=True):
    seat: Seat
    tiles: tuple[Tile, ...]


class Died(Public, frozen=True):
    seat: Seat
    cause: Cause
    shadow: Shadow
    """Where their Hakobito starts."""
    items: tuple[Item, ...]
    tiles: tuple[Tile, ...]

    def apply(self, state: State) -> State:
        state = with_visitor(discard(state, *self.tiles), self.seat, fate="hakobito", items=(), tiles=())
        if self.seat in state.turn.calling:
            state = with_turn(state, calling=())
        if self.seat == state.standing_order:
            state = replace(state, standing_order=None)
        hidden = dict(sorted({**state.hidden, self.seat: self.shadow}.items()))
        state = end_claims(state, lambda claim: claim.seat == self.seat and claim.held)
        hold_next = state.hold_next - {self.seat}
        return replace(state, hidden=hidden, conceding=(), hold_next=hold_next)


class HakobitoDestroyed(Public, frozen=True):
    seat: Seat

    def apply(self, state: State) -> State:
        hidden = {seat: shadow for seat, shadow in state.hidden.items() if seat != self.seat}
        plans = {seat: shadow for seat, shadow in state.her.plans.items() if seat != self.seat}
        return replace(with_her(with_visitor(state, self.seat, fate="destroyed"), plans=plans), hidden=hidden)


class Conceded(Public, frozen=True):
    seat: Seat
    on: bool

    def apply(self, state: State) -> State:
        others = tuple(seat for seat in state.conceding if seat != self.seat)
        return replace(state, conceding=(*others, self.seat) if self.on else others)


class Won(Public, frozen=True):
    result: Result
    winners: tuple[Seat, ...]

    def apply(self, state: State) -> State:
        return replace(state, outcome=Outcome(self.result, self.winners))
