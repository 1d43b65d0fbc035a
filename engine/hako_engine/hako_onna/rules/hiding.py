"""Section 7, step 4: she and each Hakobito move and hide, all at the same time."""

from collections.abc import Iterator

from hako_engine.game import Seat
from hako_engine.hako_onna.actions import Action, Enter, Hide, Stay, TurnDown
from hako_engine.hako_onna.events.her_turn import Entered, Hid, RoomSeen, Stayed, StepBegan
from hako_engine.hako_onna.move import Move
from hako_engine.hako_onna.names import Power, Room, room_of
from hako_engine.hako_onna.rules import flow
from hako_engine.hako_onna.state import Mover, State


def sight_of(state: State, room: Room, lifting: Seat | None = None) -> RoomSeen:
    """2.2: a covered tile cannot be seen, but by the one ghost who is `lifting` off it."""
    covered = {shadow for ghost, shadow in state.hidden.items() if ghost != lifting}
    return RoomSeen(room, {s: state.tiles.get(s) for s in state.house.shadows[room] if s not in covered})


def begin_moves(move: Move) -> None:
    state = move.state
    movers = dict.fromkeys(state.hidden, Mover())
    moves = 2 if Power.COMING_FOR_YOU in state.her.used else 1
    movers[state.ghost] = Mover(moves, far=Power.CLOSE_TO_YOU in state.her.used)
    move.emit(StepBegan("move", movers))


def _present_room(state: State, seat: Seat) -> Room | None:
    """`None` only before she first enters the house."""
    return state.her.movers[seat].entered or (room_of(state.hidden[seat]) if seat in state.hidden else None)


def _near(state: State, room: Room | None) -> tuple[Room, ...]:
    """A barrier stops visitors only."""
    return (room, *state.house.neighbours[room]) if room else state.values.her_rooms


def offers(state: State, seat: Seat) -> Iterator[Action]:
    mover, room = state.her.movers[seat], _present_room(state, seat)
    if mover.moves:
        far = state.house.rooms_on(state.house.floors[room]) if room and mover.far else ()
        yield from map(Enter, dict.fromkeys((*_near(state, room), *far)))
    if mover.entered:
        yield from map(Hide, state.house.shadows[mover.entered])
        yield from turning_offers(state, mover.entered)
    elif room:
        yield Stay()


def turning_offers(state: State, room: Room) -> list[Action]:
    return [TurnDown(shadow) for shadow in state.house.shadows[room] if shadow in state.face_up]


def enter(move: Move, seat: Seat, room: Room) -> None:
    """With both powers, only one of her two moves may be far."""
    mover = move.state.her.movers[seat]
    far_remains = mover.far and room in _near(move.state, _present_room(move.state, seat))
    move.emit(Entered(seat, room, Mover(mover.moves - 1, far_remains, room)))
    move.emit(sight_of(move.state, room))


def settle(move: Move, seat: Seat, action: Hide | Stay) -> None:
    move.emit(Hid(seat, action.shadow) if isinstance(action, Hide) else Stayed(seat))
    if not move.state.her.movers:
        flow.end_her_turn(move)
