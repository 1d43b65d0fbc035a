"""Sections 8.2 and 8.3: who wins, and how routes close."""

from typing import Literal

from msgspec import Struct

from hako_engine.game import Seat
from hako_engine.hako_onna.events.ending import Conceded, Won
from hako_engine.hako_onna.move import Move
from hako_engine.hako_onna.names import ROUTES, WEAPONS, Result, Route, Tile, Weapon
from hako_engine.hako_onna.phases import Over
from hako_engine.hako_onna.state import State

Loss = Literal["left_the_game", "loot", "under_her", "under_hakobito"]


class RouteStatus(Struct, frozen=True):
    route: Route
    needs: tuple[Tile, ...]
    lost: tuple[tuple[Tile, Loss], ...]
    """The tiles that it needs and cannot have. With none, the route is open."""


def tiles_for(route: Route, safe_open: bool, weaknesses: tuple[Weapon, ...]) -> tuple[Tile, ...]:
    match route:
        case "escape":
            return ("exit", "key" if safe_open else "safe")
        case "slain":
            return weaknesses
        case "peace":
            return ("mary", "bones")


def needs(state: State, route: Route) -> tuple[Tile, ...]:
    assert state.her.weakness
    return tiles_for(route, state.safe_open, (state.her.weakness,))


def how_lost(state: State, tile: Tile) -> Loss | None:
    if tile in state.lost_tiles:
        return "left_the_game"
    if tile == state.her.loot_tile:
        return "loot"
    covering = [ghost for ghost, shadow in state.hidden.items() if state.tiles.get(shadow) == tile]
    if state.ghost in covering:
        return "under_her"
    if covering and not _a_weapon_is_free(state):
        return "under_hakobito"
    return None


def _a_weapon_is_free(state: State) -> bool:
    held = [tile for visitor in state.visitors.values() for tile in visitor.tiles]
    uncovered = [tile for shadow, tile in state.tiles.items() if shadow not in state.hidden.values()]
    return any(tile in WEAPONS for tile in (*held, *uncovered))


def route_status(state: State, route: Route) -> RouteStatus:
    tiles = needs(state, route)
    return RouteStatus(route, tiles, tuple((tile, how) for tile in tiles if (how := how_lost(state, tile))))


def her_side_has_won(move: Move) -> bool:
    """Ends the game if so. Where they coincide, `all_dead` comes before `no_way_out`."""
    state = move.state
    if not state.living:
        end(move, "all_dead")
    elif all(route_status(state, route).lost for route in ROUTES):
        end(move, "no_way_out")
    return move.state.outcome is not None


def concede(move: Move, seat: Seat, on: bool) -> None:
    move.emit(Conceded(seat, on))
    if set(move.state.conceding) == set(move.state.living):
        end(move, "conceded")


def end(move: Move, result: Result) -> None:
    state = move.state
    seats = range(len(state.visitors) + 1)
    move.emit(Won(result, tuple(seat for seat in seats if state.on_her_side(seat) != (result in ROUTES))))
    move.prompt(Over())
