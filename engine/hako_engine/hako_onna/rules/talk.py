"""Sections 4.8 and 7.3: who may talk to whom, and the remarks that stand in for a finger or a voice."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Literal, assert_never

from hako_engine.game import TABLE_CHAT, Chats, IllegalError, Seat, Viewer
from hako_engine.hako_onna.actions import (
    Ask,
    Claim,
    ClaimPower,
    Foretell,
    Haunt,
    Plan,
    Point,
    Remark,
    Respond,
)
from hako_engine.hako_onna.asks import RESPONSES
from hako_engine.hako_onna.events.asking import Asked, AskedAside, Responded, RespondedAside
from hako_engine.hako_onna.events.base import Event
from hako_engine.hako_onna.events.remarks import (
    Claimed,
    Foretold,
    Haunted,
    Planned,
    Pointed,
    PointedAside,
    PowerClaimed,
)
from hako_engine.hako_onna.names import (
    NOT_HER_WEAKNESS,
    NOT_IN_THE_CODE,
    WEAPONS,
    Room,
    Shadow,
    Tile,
    room_of,
)
from hako_engine.hako_onna.phases import HER_TURN
from hako_engine.hako_onna.state import State

HER_SIDE = "her_side"

RemarkKind = Literal["point", "point_aside", "claim", "claim_held", "haunt", "plan", "foretell", "ask"]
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
    "ask": "There is nobody on your side to ask.",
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
    aside = None
    if state.on_her_side(viewer):
        aside = HER_SIDE
    elif viewer in state.turn.calling:
        aside = f"walkie_talkie:{state.visitor_turns}"
    return _chats(aside, is_hushed(state, viewer))


@lru_cache
def _chats(aside: str | None, hushed: bool) -> Chats:
    channels = (TABLE_CHAT, aside) if aside else (TABLE_CHAT,)
    return Chats(channels, () if hushed else channels)


def remarks_open(state: State, seat: Seat) -> Mapping[RemarkKind, Leave]:
    """The kinds of remark that are this seat's to make, and whether each can be made now."""
    if state.outcome:
        return {}
    if state.is_alive(seat):
        return _of_the_living(is_hushed(state, seat), state.visitor_turns > 0 and len(state.living) > 1)
    if not state.on_her_side(seat):
        return {"point": "open", "claim": "open"}
    hides = seat == state.ghost or state.visitors[seat].fate == "hakobito"
    has_help = seat != state.ghost or _ghosts(state) != [seat]
    return _of_her_side(state.turn.haunted, state.window is not None, hides, has_help)


@cache
def _of_the_living(hushed: bool, may_ask: bool) -> Mapping[RemarkKind, Leave]:
    leave: Leave = "hushed" if hushed else "open"
    kinds: dict[RemarkKind, Leave] = {"point": leave, "claim": leave, "claim_held": leave}
    if may_ask:
        kinds["ask"] = leave
    return kinds


@cache
def _of_her_side(haunted: bool, in_window: bool, hides: bool, may_ask: bool) -> Mapping[RemarkKind, Leave]:
    kinds: dict[RemarkKind, Leave] = {"point": "open", "claim": "open", "point_aside": "open"}
    kinds["haunt"] = "spent" if haunted else "open"
    kinds["foretell"] = "too_late" if in_window else "open"
    if hides:
        kinds["plan"] = "open"
    if may_ask:
        kinds["ask"] = "open"
    return kinds


def _ghosts(state: State) -> list[Seat]:
    """Those of her side who hide."""
    hakobito = [seat for seat, v in state.visitors.items() if v.fate == "hakobito"]
    return [state.ghost, *(seat for seat in hakobito if seat not in state.sharing)]


def remark(state: State, seat: Seat, said: Remark) -> Event:
    _require(state.outcome is None, "The game is over.")
    _require(not is_hushed(state, seat), _NOT_NOW["hushed"])
    match said:
        case Point(place, aside):
            _require_leave(state, seat, "point_aside" if aside else "point")
            _require_place(state, place)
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
        case ClaimPower(power, slot):
            _require(power in state.values.powers, "This game has no such power.")
            _require(slot is None or slot in range(len(state.her.slots)), "She has no such slot.")
            return PowerClaimed(seat, power, slot)
        case Ask():
            return _ask(state, seat, said)
        case Respond():
            return _respond(state, seat, said)
        case _:
            assert_never(said)


def _ask(state: State, seat: Seat, ask: Ask) -> Event:
    _require(state.visitor_turns > 0, "There is nothing to ask until the first turn.")
    _require_leave(state, seat, "ask")
    aside, want, place = state.on_her_side(seat), ask.want, ask.place
    _require(
        not aside or want not in ("what_there", "give"), "Her side shares its notes, and holds no tiles."
    )
    _require(ask.tile is None or want == "give", "Only a gift names a tile.")
    if want in ("know", "give"):
        _require(place is None, "That ask names no place.")
    else:
        _require_place(state, place)
    side = _ghosts(state) if aside else state.living
    seats = tuple(other for other in side if other != seat and ask.to in (other, None))
    _require(bool(seats), "You can ask only others who still play on your side.")
    place = room_of(place) if place and want == "meet" else place
    return (AskedAside if aside else Asked)(seat, seats, want, place, ask.tile)


def _respond(state: State, seat: Seat, said: Respond) -> Event:
    _require(said.response in RESPONSES[said.want], "That is no answer to this ask.")
    aside = state.on_her_side(seat)
    for ask in state.her.asks if aside else state.asks:
        if (ask.seat, ask.to, ask.want, ask.place) == (said.to, seat, said.want, said.place):
            kind = RespondedAside if aside else Responded
            return kind(seat, ask.seat, ask.want, ask.place, ask.tile, said.response)
    raise IllegalError("Nobody is asking you that now.")


def _require_leave(state: State, seat: Seat, kind: RemarkKind) -> None:
    leave = remarks_open(state, seat).get(kind)
    if leave is None:
        raise IllegalError(_NOT_THEIRS.get(kind, "Only her side can do that."))
    if leave != "open":
        raise IllegalError(_NOT_NOW[leave])


def _require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise IllegalError(otherwise)


def _require_place(state: State, place: Room | Shadow | None) -> None:
    _require(place is not None, "That needs a room or a shadow.")
    if place not in state.house.floors:
        _require_shadow(state, place)


def _require_shadow(state: State, shadow: Shadow | None) -> None:
    _require(shadow is None or shadow in state.house.all_shadows(), "The house has no such place.")
