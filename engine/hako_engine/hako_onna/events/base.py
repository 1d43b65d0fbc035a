"""An event's base class says who observes it, and they observe all of it.

What is part public and part secret is two events, the public one first. The secret one changes the state,
unless the state already says all that the public one needs. An event that derives from `Event` alone
reaches nobody.
"""

from typing import Any, TypeVar

from msgspec.structs import replace

from hako_engine.game import Seat, Viewer
from hako_engine.hako_onna.names import Shadow, Tagged, Tile
from hako_engine.hako_onna.state import State

T = TypeVar("T")


class Event(Tagged, frozen=True):
    def seen_by(self, state: State, viewer: Viewer) -> bool:
        return False

    def apply(self, state: State) -> State:
        """Records what happened. Whether it may happen is for `rules` to say."""
        return state


class Public(Event, frozen=True):
    def seen_by(self, state: State, viewer: Viewer) -> bool:
        return True


class HerSide(Event, frozen=True):
    def seen_by(self, state: State, viewer: Viewer) -> bool:
        return state.on_her_side(viewer)


class Private(Event, frozen=True):
    witnesses: tuple[Seat, ...]

    def seen_by(self, state: State, viewer: Viewer) -> bool:
        return viewer in self.witnesses


class Unseen(Event, frozen=True):
    """Luck that nobody observes: a shuffle."""


def with_her(state: State, **changes: Any) -> State:
    return replace(state, her=replace(state.her, **changes))


def with_turn(state: State, **changes: Any) -> State:
    return replace(state, turn=replace(state.turn, **changes))


def with_visitor(state: State, seat: Seat, **changes: Any) -> State:
    return replace(state, visitors={**state.visitors, seat: replace(state.visitors[seat], **changes)})


def without(things: tuple[T, ...], thing: T) -> tuple[T, ...]:
    at = things.index(thing)
    return things[:at] + things[at + 1 :]


def gain(state: State, seat: Seat, *tiles: Tile) -> State:
    visitor = state.visitors[seat]
    held = tuple(sorted((*visitor.tiles, *tiles)))
    return with_visitor(state, seat, tiles=held, ever_held=tuple(sorted({*visitor.ever_held, *tiles})))


def lose(state: State, seat: Seat, tile: Tile) -> State:
    if tile == "extinguisher":
        state = replace(state, standing_order=None)
    return with_visitor(state, seat, tiles=without(state.visitors[seat].tiles, tile))


def put(state: State, shadow: Shadow, tile: Tile) -> State:
    return replace(state, tiles={**state.tiles, shadow: tile})


def lift(state: State, shadow: Shadow) -> State:
    tiles = dict(state.tiles)
    del tiles[shadow]
    return replace(state, tiles=tiles, face_up=state.face_up - {shadow})


def discard(state: State, *tiles: Tile) -> State:
    return replace(state, lost_tiles=(*state.lost_tiles, *tiles))
