"""Section 4.6: the main action, and what powers 6 and 10 demand of it. Section 10.2: the free step."""

from collections.abc import Iterator
from typing import assert_never

from hako_engine.hako_onna.actions import Go, MainAction, Peek, Step, Strike, UseCharm, UseItem, Wait
from hako_engine.hako_onna.events.powers import PhoneAnswered
from hako_engine.hako_onna.events.turns import Moved, Waited
from hako_engine.hako_onna.move import Move
from hako_engine.hako_onna.names import Reason, Room
from hako_engine.hako_onna.phases import Acting
from hako_engine.hako_onna.rules import flow, items, peeking, weapons
from hako_engine.hako_onna.state import State


def demand(state: State) -> Reason | None:
    """A demand binds only when it can be met, and Open It comes first."""
    if state.turn.must_peek and any(peeking.peeks(state)):
        return "must_peek"
    return "must_answer_phone" if state.ringing and _towards_the_phone(state) else None


def offers(state: State) -> Iterator[MainAction]:
    match demand(state):
        case "must_peek":
            yield from peeking.peeks(state)
        case "must_answer_phone":
            yield from map(Go, _towards_the_phone(state))
        case _:
            yield from map(Go, state.house.exits(state.active.room, state.barrier))
            yield from peeking.peeks(state)
            yield from items.offers(state)
            yield from weapons.offers(state)
            yield Wait()


def steps(state: State) -> list[Step]:
    """Once a turn, never after Open It, and only towards a ringing phone."""
    if not state.values.free_step or state.turn.stepped or state.turn.must_peek:
        return []
    demanded = _towards_the_phone(state) if state.ringing else []
    return [Step(room) for room in demanded or state.house.exits(state.active.room, state.barrier)]


def _towards_the_phone(state: State) -> list[Room]:
    """By a shortest path that is open now."""
    here = state.active.room
    distance = state.house.distances(state.values.telephone, state.barrier)
    if here not in distance:
        return []
    return [room for room in state.house.exits(here, state.barrier) if distance[room] < distance[here]]


def perform(move: Move, action: MainAction | Step) -> None:
    seat = move.state.turn.seat
    match action:
        case Go(room):
            _walk(move, Moved(seat, room))
            flow.after_main_action(move)
        case Step(room):
            _walk(move, Moved(seat, room, step=True))
            move.prompt(Acting())
        case Wait():
            move.emit(Waited(seat))
            flow.after_main_action(move)
        case Peek():
            peeking.peek(move, action)
        case UseItem():
            items.take_effect(move, action)
        case UseCharm(slot):
            items.use_charm(move, slot)
        case Strike():
            weapons.strike(move, action)
        case _:
            assert_never(action)


def _walk(move: Move, moved: Moved) -> None:
    move.emit(moved)
    if move.state.ringing and moved.room == move.state.values.telephone:
        move.emit(PhoneAnswered(moved.seat))
