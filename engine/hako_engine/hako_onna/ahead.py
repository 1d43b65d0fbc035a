"""What players need in order to plan while others play. It binds nobody: `legal` decides."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from hako_engine.game import Seat
from hako_engine.hako_onna.actions import MainAction, Step
from hako_engine.hako_onna.house import House
from hako_engine.hako_onna.names import Power, Room, Shadow, Tile, room_of
from hako_engine.hako_onna.phases import Flipping
from hako_engine.hako_onna.rules import main_actions
from hako_engine.hako_onna.state import Her, Mover, State, Turn
from hako_engine.hako_onna.ways import Way, ways


class Ahead(Struct, frozen=True):
    """A living visitor's next turn, as things stand."""

    ways: Mapping[Room, Way]
    actions: tuple[MainAction | Step, ...]
    """What a quiet flip would open."""
    quiet: bool
    """Whether no card that they would have to flip can make a noise."""


def as_last_seen(state: State) -> State:
    """While eyes are closed, a game that looks like the table before them, and hides nothing."""
    table = state.curtain
    if table is None:
        return state
    some_power = Power.TIME_OF_DESPAIR
    her = Her(hand=(some_power,) * table.hand, slots=tuple(some_power if up else None for up in table.slots))
    tiles: dict[Shadow, Tile] = {shadow: "blank" for shadow, look in table.shadows.items() if look}
    return replace(state, her=her, hidden={}, tiles=tiles, barrier=table.barrier)


def ahead(seen: State, seat: Seat) -> Ahead:
    """`seen` is the game `as_last_seen`."""
    theirs = replace(seen, turn=Turn(seat))
    actions = (*main_actions.offers(theirs), *main_actions.steps(theirs))
    return Ahead(ways(seen.house, theirs.active.room, seen.barrier), actions, _is_quiet(seen, seat))


def _is_quiet(state: State, seat: Seat) -> bool:
    begun = state.phase if seat == state.turn.seat and isinstance(state.phase, Flipping) else Flipping()
    flips = min(state.sound.flips_left, 1 + (begun.drops or state.cursed == seat) - begun.flipped)
    unseen = sorted(value for card, value in enumerate(state.sound.values) if card not in state.sound.flipped)
    return state.sound.total + sum(unseen[::-1][:flips]) < state.noise_at


def reach(state: State, ghost: Seat) -> tuple[Room, ...]:
    """Where a ghost's present move can end, or else its next, with the powers that she could use."""
    mover = state.her.movers.get(ghost) or _next_mover(state, ghost)
    start = mover.entered or (room_of(state.hidden[ghost]) if ghost in state.hidden else None)
    return (
        tuple(sorted(_reach(state.house, start, mover.moves, mover.far))) if start else state.values.her_rooms
    )


def _next_mover(state: State, ghost: Seat) -> Mover:
    def has(power: Power) -> bool:
        in_use = power in state.her.used and state.her.step in ("use", "rearrange")
        return ghost == state.ghost and (in_use or state.can_use(power))

    return Mover(1 + has(Power.COMING_FOR_YOU), far=has(Power.CLOSE_TO_YOU))


def _reach(house: House, start: Room, moves: int, far: bool) -> set[Room]:
    if not moves:
        return {start}
    rooms = {start}.union(*(_reach(house, room, moves - 1, far) for room in house.neighbours[start]))
    for room in house.rooms_on(house.floors[start]) if far else ():
        rooms |= _reach(house, room, moves - 1, far=False)
    return rooms


def threats(state: State) -> dict[Room, tuple[Seat, ...]]:
    """For each room, the living visitors who are in it or one open passage away."""
    near: dict[Room, tuple[Seat, ...]] = {}
    for seat in state.living:
        here = state.visitors[seat].room
        for room in (here, *state.house.exits(here, state.barrier)):
            near[room] = (*near.get(room, ()), seat)
    return near
