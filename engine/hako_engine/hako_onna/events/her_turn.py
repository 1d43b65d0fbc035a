"""Events of section 7: her turn, and the moves of her side."""

from collections.abc import Mapping

from msgspec.structs import replace

from hako_engine.game import Seat
from hako_engine.hako_onna.events.base import HerSide, Public, with_her
from hako_engine.hako_onna.names import Room, Shadow, Tile
from hako_engine.hako_onna.state import Mover, SecretStep, State, Turn
from hako_engine.hako_onna.table import Table


def _done_moving(state: State, seat: Seat) -> State:
    movers = {other: mover for other, mover in state.her.movers.items() if other != seat}
    plans = {other: shadow for other, shadow in state.her.plans.items() if other != seat}
    return with_her(state, movers=movers, plans=plans)


class HerTurnBegan(Public, frozen=True):
    number: int
    after_noise: bool

    def apply(self, state: State) -> State:
        turn = Turn(state.turn.seat, again=self.after_noise)
        return replace(with_her(state, used=()), turn=turn, her_turns=self.number, barrier=None, sharing=())


class EyesClosed(Public, frozen=True):
    def apply(self, state: State) -> State:
        return replace(state, curtain=state.table())


class EyesOpened(Public, frozen=True):
    table: Table
    appeared: tuple[Shadow, ...] = ()
    """Shadows that were bare and now are not, which only a ghost can bring about."""

    def apply(self, state: State) -> State:
        return replace(with_her(state, step=None), curtain=None)


class StepBegan(HerSide, frozen=True):
    step: SecretStep
    movers: Mapping[Seat, Mover] = {}

    def apply(self, state: State) -> State:
        return with_her(state, step=self.step, movers=self.movers)


class Entered(HerSide, frozen=True):
    seat: Seat
    room: Room
    mover: Mover

    def apply(self, state: State) -> State:
        hidden = {seat: shadow for seat, shadow in state.hidden.items() if seat != self.seat}
        return replace(with_her(state, movers={**state.her.movers, self.seat: self.mover}), hidden=hidden)


class RoomSeen(HerSide, frozen=True):
    room: Room
    tiles: Mapping[Shadow, Tile | None]
    """`None` is bare. A shadow that stays covered is left out."""


class TurnedDown(HerSide, frozen=True):
    shadow: Shadow

    def apply(self, state: State) -> State:
        return replace(state, face_up=state.face_up - {self.shadow})


class Hid(HerSide, frozen=True):
    seat: Seat
    shadow: Shadow

    def apply(self, state: State) -> State:
        hidden = dict(sorted({**state.hidden, self.seat: self.shadow}.items()))
        return replace(_done_moving(state, self.seat), hidden=hidden, face_up=state.face_up - {self.shadow})


class Stayed(HerSide, frozen=True):
    seat: Seat

    def apply(self, state: State) -> State:
        return _done_moving(state, self.seat)
