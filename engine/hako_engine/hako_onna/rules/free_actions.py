"""Section 4.7: showing, giving and dropping tiles, and the walkie-talkies' offers."""

from collections.abc import Iterator

from hako_engine.game import Seat
from hako_engine.hako_onna.actions import Action, Call, Drop, Give, Show
from hako_engine.hako_onna.events.tiles import (
    TileGiven,
    TileGivenWas,
    TileLeft,
    TileLeftWas,
    TileShown,
    TileShownWas,
)
from hako_engine.hako_onna.move import Move
from hako_engine.hako_onna.names import Reason, Shadow, Tile
from hako_engine.hako_onna.phases import Dropping, Giving
from hako_engine.hako_onna.state import State


def offers(state: State, seat: Seat) -> Iterator[Action]:
    yield from _tile_offers(state, seat)
    if "walkie_talkie" in state.visitors[seat].items and not why_not_call(state):
        yield Call()


def _tile_offers(state: State, seat: Seat) -> Iterator[Action]:
    visitor, active = state.visitors[seat], state.turn.seat
    if not visitor.tiles:
        return
    near = [other for other in state.company(seat) if active in (seat, other)]
    afar = [other for other in state.turn.calling if other != seat and other not in near]
    for other in (*near, *afar) if seat in state.turn.calling else near:
        yield from (Show(tile, other) for tile in visitor.tiles)
    for tile in state.loose_tiles(seat):
        yield from (Give(tile, other) for other in near)
        if seat == active:
            yield from (Drop(tile, s) for s in state.house.shadows[visitor.room] if state.is_bare(s))


def any_possible(state: State) -> bool:
    """It follows from public facts. A call that only others could make holds up nobody's turn."""
    return any(offers(state, state.turn.seat)) or any(any(_tile_offers(state, seat)) for seat in state.living)


def walkie_talkie_holders(state: State) -> tuple[Seat, ...]:
    return tuple(seat for seat, visitor in state.visitors.items() if "walkie_talkie" in visitor.items)


def why_not_call(state: State) -> Reason | None:
    if state.turn.calling:
        return "already_calling"
    return "no_partner" if len(walkie_talkie_holders(state)) < 2 else None


def show(move: Move, seat: Seat, action: Show) -> None:
    move.emit(TileShown(seat, action.to), TileShownWas((seat, action.to), seat, action.tile))


def hand_over(move: Move, intent: Giving | Dropping, tile: Tile) -> None:
    if isinstance(intent, Giving):
        giver, to = intent.giver, intent.to
        move.emit(TileGiven(giver, to), TileGivenWas((giver, to), giver, to, tile))
    else:
        leave(move, intent.shadow, tile)


def leave(move: Move, shadow: Shadow, tile: Tile) -> None:
    seat = move.state.turn.seat
    move.emit(TileLeft(seat, shadow), TileLeftWas((seat,), seat, shadow, tile))
