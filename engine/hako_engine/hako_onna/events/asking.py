"""Asks and their responses. The visitors' are public, and her side's are kept apart from them."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from hako_engine.game import Seat
from hako_engine.hako_onna.asks import ERRANDS, STANDING, OpenAsk, Response, Want
from hako_engine.hako_onna.events import ending, her_turn, remarks, tiles, turns
from hako_engine.hako_onna.events.base import Event, HerSide, Public, with_her
from hako_engine.hako_onna.names import Room, Shadow, Tile, room_of
from hako_engine.hako_onna.state import State

_Asks = tuple[OpenAsk, ...]

_TURNS: Mapping[Want, int] = {"know": 2, "what_there": 2, "keep_away": 3, "search": 8, "give": 8, "meet": 8}
_PER_PAIR = 4
"""One seat's open asks of another. The oldest gives way."""


class _Asking(Struct, frozen=True):
    seat: Seat
    seats: tuple[Seat, ...]
    want: Want
    place: Room | Shadow | None
    tile: Tile | None


class _Responding(Struct, frozen=True):
    seat: Seat
    to: Seat
    want: Want
    place: Room | Shadow | None
    tile: Tile | None
    response: Response


class Asked(Public, _Asking, frozen=True):
    def apply(self, state: State) -> State:
        return replace(state, asks=_opened(state.asks, self))


class AskedAside(HerSide, _Asking, frozen=True):
    def apply(self, state: State) -> State:
        return with_her(state, asks=_opened(state.her.asks, self))


class Responded(Public, _Responding, frozen=True):
    def apply(self, state: State) -> State:
        return replace(state, asks=_answered(state.asks, self))


class RespondedAside(HerSide, _Responding, frozen=True):
    def apply(self, state: State) -> State:
        return with_her(state, asks=_answered(state.her.asks, self))


def _opened(asks: _Asks, event: _Asking) -> _Asks:
    for to in event.seats:
        new = OpenAsk(event.seat, to, event.want, event.place, event.tile, _TURNS[event.want])
        pair = [ask for ask in asks if (ask.seat, ask.to) == (new.seat, to)]
        kept = [ask for ask in pair if not _replaces(new, ask)][1 - _PER_PAIR :]
        asks = (*(ask for ask in asks if ask in kept or ask not in pair), new)
    return asks


def _replaces(new: OpenAsk, old: OpenAsk) -> bool:
    wants = {new.want, old.want}
    if wants.issubset(ERRANDS):
        return True
    return new.place == old.place and (len(wants) == 1 or wants.issubset((*ERRANDS, "keep_away")))


def _answered(asks: _Asks, event: _Responding) -> _Asks:
    def is_meant(ask: OpenAsk) -> bool:
        return (ask.seat, ask.to, ask.want, ask.place) == (event.to, event.seat, event.want, event.place)

    if event.response in STANDING:
        return tuple(replace(ask, response=event.response) if is_meant(ask) else ask for ask in asks)
    return tuple(ask for ask in asks if not is_meant(ask))


def end_asks(state: State, event: Event) -> State:
    """Ends those that the event fulfils or outlasts. Only a public event can end a visitor's."""
    asks, hers = state.asks, state.her.asks
    match event:
        case turns.TurnBegan(seat, again=False):
            asks = _aged(asks, (seat,))
        case her_turn.HerTurnBegan():
            hers = _aged(hers, [ask.to for ask in hers])
        case her_turn.Hid(seat, shadow):
            hers = tuple(ask for ask in hers if not (ask.want in ERRANDS and _reached(ask, seat, shadow)))
        case ending.HakobitoDestroyed(seat):
            hers = tuple(ask for ask in hers if ask.to != seat)
        case Public():
            asks = tuple(ask for ask in asks if not _is_over(state, ask, event))
    if (asks, hers) == (state.asks, state.her.asks):
        return state
    return with_her(replace(state, asks=asks), asks=hers)


def _aged(asks: _Asks, seats: Iterable[Seat]) -> _Asks:
    older = (replace(ask, turns=ask.turns - (ask.to in seats)) for ask in asks)
    return tuple(ask for ask in older if ask.turns >= 0)


def _reached(ask: OpenAsk, seat: Seat, shadow: Shadow) -> bool:
    return ask.to == seat and ask.place in (shadow, room_of(shadow))


def _is_over(state: State, ask: OpenAsk, event: Public) -> bool:
    match event, ask.want:
        case ending.Died(seat), _:
            return seat in (ask.seat, ask.to)
        case tiles.Peeked(seat, shadow), "search":
            return ask.place == shadow or _reached(ask, seat, shadow)
        case remarks.Claimed(seat, _, shadow), "what_there":
            return (seat, shadow) == (ask.to, ask.place)
        case tiles.TileGiven(seat, to), "give":
            return (seat, to) == (ask.to, ask.seat)
        case turns.Moved(), "meet":
            return state.visitors[ask.seat].room == state.visitors[ask.to].room == ask.place
    return False
