"""What players need in order to plan while others play. It binds nobody: `legal` decides."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from hako_engine.game import Seat
from hako_engine.hako_onna.actions import MainAction, Step
from hako_engine.hako_onna.house import House
from hako_engine.hako_onna.names import Door, Power, Room, Shadow, room_of
from hako_engine.hako_onna.options import GameOptions
from hako_engine.hako_onna.phases import Acting, Flipping
from hako_engine.hako_onna.rules import main_actions
from hako_engine.hako_onna.rules.flipping import UNBEGUN
from hako_engine.hako_onna.sound_cards import SoundCards
from hako_engine.hako_onna.state import Her, Mover, State, Turn, Visitor
from hako_engine.hako_onna.table import Table
from hako_engine.hako_onna.values import Values
from hako_engine.hako_onna.ways import Way, ways


class Ahead(Struct, frozen=True):
    """A living visitor's next turn, as things stand."""

    ways: Mapping[Room, Way]
    actions: tuple[MainAction | Step, ...]
    """What a quiet flip would open."""
    quiet: bool
    """Whether no card that they would have to flip can make a noise."""


def ahead(state: State, seat: Seat, table: Table) -> Ahead:
    """`table` is the one that the public sees."""
    visitor, call = state.visitors[seat], state.memo.call
    known = (state.values, state.house, table, state.ringing, visitor, bool(state.company(seat)))
    begun = state.phase if seat == state.turn.seat and isinstance(state.phase, Flipping) else UNBEGUN
    flips = 1 + (begun.drops or state.cursed == seat) - begun.flipped
    return Ahead(
        call(seat, ways, state.house, visitor.room, table.barrier),
        call(seat, _actions, *known),
        _is_quiet(state.sound, flips, state.noise_at),
    )


def _actions(
    values: Values, house: House, table: Table, ringing: bool, visitor: Visitor, has_company: bool
) -> tuple[MainAction | Step, ...]:
    """The rules are asked about a game that is made of what the visitor can see, and so holds no secret."""
    some_power = Power.TIME_OF_DESPAIR
    game = State(
        values,
        GameOptions(),
        ghost=0,
        phase=Acting(),
        turn=Turn(1),
        blanks=0,
        house=house,
        ringing=ringing,
        barrier=table.barrier,
        visitors={1: visitor, 2: Visitor(visitor.room)} if has_company else {1: visitor},
        her=Her(
            hand=(some_power,) * table.hand, slots=tuple(some_power if up else None for up in table.slots)
        ),
        tiles={shadow: "blank" for shadow in house.shadows[visitor.room] if table.shadows[shadow]},
    )
    return (*main_actions.offers(game), *main_actions.steps(game))


@lru_cache(maxsize=2048)
def _is_quiet(sound: SoundCards, flips: int, noise_at: int) -> bool:
    """It depends only on which cards are not face up, which everybody knows."""
    unseen = sorted(
        (value for card, value in enumerate(sound.values) if card not in sound.flipped), reverse=True
    )
    return sound.total + sum(unseen[: min(flips, sound.flips_left)]) < noise_at


def reach(state: State) -> Mapping[Seat, tuple[Room, ...]]:
    """Where each ghost's present move can end, or else its next, with the powers that she could use."""
    return state.memo.call(
        None, _reaches, state.values, state.house, state.ghost, state.her, state.hidden, len(state.diaries)
    )


def _reaches(
    values: Values, house: House, ghost: Seat, her: Her, hidden: Mapping[Seat, Shadow], diaries: int
) -> dict[Seat, tuple[Room, ...]]:
    ready = [power for power in her.slots if power is not None and diaries >= values.powers[power].lock]
    ready += her.used if her.step in ("use", "rearrange") else ()
    hers = Mover(1 + (Power.COMING_FOR_YOU in ready), far=Power.CLOSE_TO_YOU in ready)
    found = {}
    for seat in sorted({*hidden, *her.movers}):
        mover = her.movers.get(seat, hers if seat == ghost else Mover())
        start = mover.entered or (room_of(hidden[seat]) if seat in hidden else None)
        found[seat] = _reach(house, start, mover.moves, mover.far) if start else values.her_rooms
    return found


def _reach(house: House, start: Room, moves: int, far: bool) -> tuple[Room, ...]:
    rooms = {start}
    if moves:
        rooms.update(*(_reach(house, room, moves - 1, far) for room in house.neighbours[start]))
    if moves and far:
        rooms.update(*(_reach(house, room, moves - 1, False) for room in house.rooms_on(house.floors[start])))
    return tuple(sorted(rooms))


def threats(
    house: House, visitors: Mapping[Seat, Visitor], barrier: Door | None
) -> dict[Room, tuple[Seat, ...]]:
    """For each room, the living visitors who are in it or one open passage away."""
    near: dict[Room, tuple[Seat, ...]] = {}
    for seat, visitor in visitors.items():
        for room in (visitor.room, *house.exits(visitor.room, barrier)) if visitor.fate == "alive" else ():
            near[room] = (*near.get(room, ()), seat)
    return near
