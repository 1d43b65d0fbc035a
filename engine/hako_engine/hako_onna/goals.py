"""The three routes as one viewer knows them: what each needs, where that can be, and what was said of it."""

from collections.abc import Container, Mapping, Sequence

from msgspec import Struct

from hako_engine.game import Seat, Viewer
from hako_engine.hako_onna.names import (
    NOT_HER_WEAKNESS,
    NOT_IN_THE_CODE,
    Room,
    Route,
    Shadow,
    Tagged,
    Tile,
    Weapon,
    room_of,
)
from hako_engine.hako_onna.notebook.notes import GONE, LOOT, Mark, Notebook, Spot, Trail
from hako_engine.hako_onna.rules.ending import tiles_for
from hako_engine.hako_onna.state import PublicClaim, State


class HeldBy(Tagged, frozen=True):
    seat: Seat


class InShadow(Tagged, frozen=True):
    shadow: Shadow
    seen: int | None = None
    """How many turns she had taken when the viewer saw it there, if they did."""


class InRoom(Tagged, frozen=True):
    room: Room


class HerLoot(Tagged, frozen=True):
    pass


class Gone(Tagged, frozen=True):
    pass


Place = HeldBy | InShadow | InRoom | HerLoot | Gone


class Need(Struct, frozen=True):
    tile: Tile
    places: tuple[Place, ...]
    """It is certainly in one of these. With none, the viewer does not know."""
    claims: tuple[PublicClaim, ...]
    """Those that could be true, and could be news to the viewer."""


class Goal(Struct, frozen=True):
    route: Route
    needs: tuple[Need, ...]
    clues: tuple[PublicClaim, ...]
    """What was said of the numbers, or of the weaknesses."""


def goals(book: Notebook, safe_open: bool, claims: Sequence[PublicClaim]) -> tuple[Goal, ...]:
    return _goals(book.trails, book.marks, book.weaknesses, safe_open, claims, _credible(book, claims))


def goals_of(state: State, viewer: Viewer) -> tuple[Goal, ...]:
    """`goals`, worked out again only when the notebook's page on tiles has changed."""
    book, claims, call = state.notebooks[viewer], state.claims, state.memo.call
    credible = call(viewer, _credible, book, claims) if claims else ()
    return call(viewer, _goals, book.trails, book.marks, book.weaknesses, state.safe_open, claims, credible)


def _goals(
    trails: Mapping[Tile, Trail],
    marks: Mapping[Shadow, Mark],
    weaknesses: tuple[Weapon, ...],
    safe_open: bool,
    claims: Sequence[PublicClaim],
    credible: Sequence[PublicClaim],
) -> tuple[Goal, ...]:
    def goal(route: Route, clues: Container[Tile] = ()) -> Goal:
        tiles = tiles_for(route, safe_open, weaknesses)
        needs = [_need(tile, trails.get(tile, ()), marks, credible) for tile in tiles]
        return Goal(route, tuple(needs), tuple([claim for claim in claims if claim.tile in clues]))

    return (
        goal("escape", () if safe_open else NOT_IN_THE_CODE),
        goal("slain", NOT_HER_WEAKNESS),
        goal("peace"),
    )


def _need(tile: Tile, trail: Trail, marks: Mapping[Shadow, Mark], credible: Sequence[PublicClaim]) -> Need:
    if len(trail) == 1:
        mark = marks.get(trail[0]) if isinstance(trail[0], Shadow) else None
        return Need(tile, (_place(trail[0], mark.her_turns if mark and mark.seen else None),), ())
    said = [claim for claim in credible if claim.tile == tile]
    return Need(tile, _by_room(trail) if trail else (), tuple(said))


def _credible(book: Notebook, claims: Sequence[PublicClaim]) -> tuple[PublicClaim, ...]:
    return tuple([claim for claim in claims if _may_be_true(book, claim)])


def _may_be_true(book: Notebook, claim: PublicClaim) -> bool:
    spot = claim.seat if claim.held else claim.shadow
    return spot is None or not book.rules_out(claim.tile, spot)


def _place(spot: Spot, seen: int | None = None) -> Place:
    if isinstance(spot, Seat):
        return HeldBy(spot)
    return HerLoot() if spot == LOOT else Gone() if spot == GONE else InShadow(spot, seen)


def _by_room(trail: Sequence[Spot]) -> tuple[Place, ...]:
    """Several shadows of one room are that room."""
    places = [_place(spot) for spot in trail]
    rooms = [room_of(place.shadow) for place in places if isinstance(place, InShadow)]
    for at, place in enumerate(places):
        if isinstance(place, InShadow) and rooms.count(room_of(place.shadow)) > 1:
            places[at] = InRoom(room_of(place.shadow))
    return tuple(dict.fromkeys(places))


def true_place(state: State, tile: Tile) -> Place:
    """For the reveal."""
    spots: dict[Tile | None, Spot] = {state.her.loot_tile: LOOT}
    spots |= {lying: shadow for shadow, lying in state.tiles.items()}
    spots |= {held: seat for seat, visitor in state.visitors.items() for held in visitor.tiles}
    return _place(spots.get(tile, GONE))
