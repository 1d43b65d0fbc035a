"""Sections 4.8 and 7.3: who may talk to whom, and the remarks that stand in for a finger or a voice."""

from typing import assert_never

from hako_engine.game import TABLE_CHAT, Chats, IllegalError, Seat, Viewer
from hako_engine.hako_onna.actions import Claim, Foretell, Haunt, Plan, Point, Remark
from hako_engine.hako_onna.events.base import Event
from hako_engine.hako_onna.events.remarks import Claimed, Foretold, Haunted, Planned, Pointed, PointedAside
from hako_engine.hako_onna.names import Shadow
from hako_engine.hako_onna.phases import HER_TURN
from hako_engine.hako_onna.state import State

HER_SIDE = "her_side"


def is_hushed(state: State, viewer: Viewer) -> bool:
    """Visitors may say anything, except during her turn."""
    return type(state.phase) in HER_TURN and state.is_alive(viewer)


def chats(state: State, viewer: Viewer) -> Chats:
    channels: tuple[str, ...] = (TABLE_CHAT,)
    if state.on_her_side(viewer):
        channels += (HER_SIDE,)
    elif viewer in state.turn.calling:
        channels += (f"walkie_talkie:{state.visitor_turns}",)
    return Chats(channels, () if is_hushed(state, viewer) else channels)


def remark(state: State, seat: Seat, said: Remark) -> Event:
    _require(state.outcome is None, "The game is over.")
    _require(not is_hushed(state, seat), "Visitors keep silent during her turn.")
    if not isinstance(said, Claim | Point) or (isinstance(said, Point) and said.aside):
        _require(state.on_her_side(seat), "Only her side can do that.")
    match said:
        case Point(place, aside):
            if place not in state.house.floors:
                _require_shadow(state, place)
            return PointedAside(seat, place) if aside else Pointed(seat, place)
        case Claim(tile, shadow, held):
            _require_shadow(state, shadow)
            _require(not held or shadow is None, "A tile is either held or in a shadow.")
            _require(not held or state.is_alive(seat), "Only a living visitor holds tiles.")
            return Claimed(seat, tile, shadow, held)
        case Haunt(sound):
            _require(not state.turn.haunted, "The house stirs only once a turn.")
            return Haunted(sound)
        case Plan(shadow):
            _require_shadow(state, shadow)
            return Planned(seat, shadow)
        case Foretell(shadow):
            _require_shadow(state, shadow)
            _require(state.window is None, "It is too late to guess: wait for the window to close.")
            return Foretold(seat, shadow)
        case _:
            assert_never(said)


def _require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise IllegalError(otherwise)


def _require_shadow(state: State, shadow: Shadow | None) -> None:
    _require(shadow is None or shadow in state.house.all_shadows(), "The house has no such place.")
