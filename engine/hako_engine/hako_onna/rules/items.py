"""Sections 6 and 9: the items that are a main action, and the walkie-talkie's call."""

from collections.abc import Iterator
from typing import assert_never

from hako_engine.game import Seat
from hako_engine.hako_onna.actions import UseCharm, UseItem
from hako_engine.hako_onna.events.items import (
    BagOpened,
    CallOpened,
    Charmed,
    DespairBuried,
    ItemUsed,
    PowerSpied,
    SpiedOn,
)
from hako_engine.hako_onna.move import Move
from hako_engine.hako_onna.names import MAIN_ITEMS, MainItem, Reason
from hako_engine.hako_onna.phases import Acting, Finishing
from hako_engine.hako_onna.rules import death, flow, free_actions, peeking, questions
from hako_engine.hako_onna.state import State


def why_not_use(state: State, item: MainItem) -> Reason | None:
    if item == "ouija_board" and not state.company(state.turn.seat):
        return "alone"
    if item == "smartphone" and not (state.her.hand or state.any_power_set):
        return "no_powers"
    return None


def offers(state: State) -> Iterator[UseItem | UseCharm]:
    active = state.active
    for item in MAIN_ITEMS:
        if item in active.items and not why_not_use(state, item):
            yield from _uses(state, item)
    if "charm" in active.tiles:
        yield from map(UseCharm, _filled_slots(state))


def _filled_slots(state: State) -> list[int]:
    return [slot for slot, power in enumerate(state.her.slots) if power is not None]


def _uses(state: State, item: MainItem) -> list[UseItem]:
    match item:
        case "ouija_board" | "doll":
            return [UseItem(item, room=room) for room in state.house.floors]
        case "smartphone":
            from_hand = [UseItem(item)] if state.her.hand else []
            return [*(UseItem(item, slot=slot) for slot in _filled_slots(state)), *from_hand]
        case "dowsing_rods" | "black_letter" | "travel_bag":
            return [UseItem(item)]
        case _:
            assert_never(item)


def take_effect(move: Move, use: UseItem) -> None:
    state, seat = move.state, move.state.turn.seat
    match use.item:
        case "ouija_board" | "dowsing_rods" | "doll":
            questions.ask(move, use.item, use.room)
            return
        case "smartphone":
            power = move.rng.choice(state.her.hand) if use.slot is None else state.her.slots[use.slot]
            assert power is not None
            move.emit(PowerSpied((seat,), use.slot, power), SpiedOn(seat, power))
        case "black_letter":
            move.emit(DespairBuried())
        case "travel_bag":
            move.emit(BagOpened(seat, state.active.room))
            peeking.refill(move, move.state.house.shadows[state.active.room][-1])
        case _:
            assert_never(use.item)
    flow.after_main_action(move)


def use_charm(move: Move, slot: int) -> None:
    move.emit(Charmed(move.state.turn.seat, slot))
    flow.after_main_action(move)


def call(move: Move, seat: Seat) -> None:
    """Only the caller is at risk, and their death ends no turn but their own."""
    phase = move.state.phase
    assert isinstance(phase, Acting | Finishing)
    use = ItemUsed(seat, "walkie_talkie")
    if death.survives_using(move, use, "end_turn" if seat == move.state.turn.seat else phase):
        move.emit(CallOpened(free_actions.walkie_talkie_holders(move.state)))
