"""Sections 4.8 and 7.3: who may talk to whom, and the remarks that stand in for a finger or a voice."""

from typing import Literal, assert_never

from hako_engine.game import TABLE_CHAT, Chats, IllegalError, Seat, Viewer
from hako_engine.hako_onna.actions import Claim, Foretell, Haunt, Plan, Point, Remark
from hako_engine.hako_onna.events.base import Event
from hako_engine.hako_onna.events.remarks import Claimed, Foretold, Haunted, Planned, Pointed, PointedAside
from hako_engine.hako_onna.names import NOT_HER_WEAKNESS, NOT_IN_THE_CODE, WEAPONS, Shadow, Tile
from hako_engine.hako_onna.phases import HER_TURN
from hako_engine.hako_onna.state import State

HER_SIDE = "her_side"

RemarkKind = Literal["point", "point_aside", "claim", "claim_held", "haunt", "plan", "foretell"]
Leave = Literal["open", "hushed", "spent", "too_late"]

CLAIMABLE: tuple[Tile, ...] = (
    *("exit", "safe", "key", "mary", "bones"),
    *WEAPONS,
    *("charm", "extinguisher", "blank"),
    *NOT_IN_THE_CODE,
    *NOT_HER_WEAKNESS,
)
"""The tiles worth a claim. A diary is not: it is shown to all as soon as it is found."""

_NOT_THEIRS: dict[RemarkKind, str] = {
    "claim_held": "Only a living visitor holds tiles.",
    "plan": "Only those of her side who hide can plan a move.",
}
_NOT_NOW: dict[Leave, str] = {
    "hushed": "Visitors keep silent during her turn.",
    "spent": "The house stirs only once a turn.",
    "too_late": "It is too late to guess: wait for the window to close.",
}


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


def remarks_open(state: State, seat: Seat) -> dict[RemarkKind, Leave]:
    """The kinds of remark that are this seat's to make, and whether each can be made now."""
    if state.outcome:
        return {}
    if state.is_alive(seat):
        leave: Leave = "hushed" if is_hushed(state, seat) else "open"
        return {"point": leave, "claim": leave, "claim_held": leave}
    kinds: dict[RemarkKind, Leave] = {"point": "open", "claim": "open"}
    if state.on_her_side(seat):
        kinds["point_aside"] = "open"
        kinds["haunt"] = "spent" if state.turn.haunted else "open"
        kinds["foretell"] = "too_late" if state.window else "open"
        if seat == state.ghost or state.visitors[seat].fate == "hakobito":
            kinds["plan"] = "open"
    return kinds


def remark(state: State, seat: Seat, said: Remark) -> Event:
    _require(state.outcome is None, "The game is over.")
    _require(not is_hushed(state, seat), _NOT_NOW["hushed"])
    match said:
        case Point(place, aside):
            _require_leave(state, seat, "point_aside" if aside else "point")
            if place not in state.house.floors:
                _require_shadow(state, place)
            return PointedAside(seat, place) if aside else Pointed(seat, place)
        case Claim(tile, shadow, held):
            _require_shadow(state, shadow)
            _require(not held or shadow is None, "A tile is either held or in a shadow.")
            _require_leave(state, seat, "claim_held" if held else "claim")
            return Claimed(seat, tile, shadow, held)
        case Haunt(sound):
            _require_leave(state, seat, "haunt")
            return Haunted(sound)
        case Plan(shadow):
            _require_leave(state, seat, "plan")
            _require_shadow(state, shadow)
            return Planned(seat, shadow)
        case Foretell(shadow):
            _require_leave(state, seat, "foretell")
            _require_shadow(state, shadow)
            return Foretold(seat, shadow)
        case _:
            assert_never(said)


def _require_leave(state: State, seat: Seat, kind: RemarkKind) -> None:
    leave = remarks_open(state, seat).get(kind)
    if leave is None:
        raise IllegalError(_NOT_THEIRS.get(kind, "Only her side can do that."))
    if leave != "open":
        raise IllegalError(_NOT_NOW[leave])


def _require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise IllegalError(otherwise)


def _require_shadow(state: State, shadow: Shadow | None) -> None:
    _require(shadow is None or shadow in state.house.all_shadows(), "The house has no such place.")
