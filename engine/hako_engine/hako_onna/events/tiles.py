"""Events of section 5 and 4.7: peeks, and tiles that change hands."""

from msgspec.structs import replace

from hako_engine.game import Seat
from hako_engine.hako_onna.events.base import Private, Public, discard, gain, lift, lose, put
from hako_engine.hako_onna.events.remarks import end_claims
from hako_engine.hako_onna.names import DIARIES, Code, Shadow, Tile
from hako_engine.hako_onna.state import State


def _gone_from(state: State, shadow: Shadow) -> State:
    """Lifts a tile for all to see, which ends the claims about its shadow."""
    return end_claims(lift(state, shadow), lambda claim: claim.shadow == shadow)


class Peeked(Public, frozen=True):
    """A peek that met no ghost."""

    seat: Seat
    shadow: Shadow


class Saw(Private, frozen=True):
    shadow: Shadow
    tile: Tile


class TileRevealed(Public, frozen=True):
    shadow: Shadow
    tile: Tile


class DiaryFound(Public, frozen=True):
    shadow: Shadow
    number: int

    def apply(self, state: State) -> State:
        assert DIARIES[state.tiles[self.shadow]] == self.number
        return replace(_gone_from(state, self.shadow), diaries=tuple(sorted((*state.diaries, self.number))))


class TileTaken(Public, frozen=True):
    seat: Seat
    shadow: Shadow

    def apply(self, state: State) -> State:
        return gain(_gone_from(state, self.shadow), self.seat, state.tiles[self.shadow])


class TileDestroyed(Public, frozen=True):
    shadow: Shadow
    tile: Tile

    def apply(self, state: State) -> State:
        return discard(_gone_from(state, self.shadow), self.tile)


class PutBack(Public, frozen=True):
    seat: Seat
    shadow: Shadow


class BlankLaid(Public, frozen=True):
    shadow: Shadow

    def apply(self, state: State) -> State:
        return replace(put(state, self.shadow, "blank"), blanks=state.blanks - 1)


class LeftFaceUp(Public, frozen=True):
    shadow: Shadow
    tile: Tile

    def apply(self, state: State) -> State:
        return replace(state, face_up=state.face_up | {self.shadow})


class CodeGuessed(Public, frozen=True):
    seat: Seat
    shadow: Shadow
    code: Code
    right: bool

    def apply(self, state: State) -> State:
        return replace(gain(state, self.seat, "key"), safe_open=True) if self.right else state


class FindShown(Public, frozen=True):
    seat: Seat
    to: Seat


class TileShown(Public, frozen=True):
    seat: Seat
    to: Seat


class TileShownWas(Private, frozen=True):
    seat: Seat
    tile: Tile


class TileOffered(Private, frozen=True):
    tile: Tile

    def apply(self, state: State) -> State:
        return replace(state, offered_tile=self.tile)


class TileGiven(Public, frozen=True):
    seat: Seat
    to: Seat


class TileGivenWas(Private, frozen=True):
    seat: Seat
    to: Seat
    tile: Tile

    def apply(self, state: State) -> State:
        return replace(gain(lose(state, self.seat, self.tile), self.to, self.tile), offered_tile=None)


class TileLeft(Public, frozen=True):
    """One of the visitor's own tiles, dropped or left in place of what a peek found."""

    seat: Seat
    shadow: Shadow


class TileLeftWas(Private, frozen=True):
    seat: Seat
    shadow: Shadow
    tile: Tile

    def apply(self, state: State) -> State:
        return replace(put(lose(state, self.seat, self.tile), self.shadow, self.tile), offered_tile=None)
