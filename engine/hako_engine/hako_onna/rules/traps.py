"""Section 10.1: the traps that she lays at the swift pace, in place of interrupt windows."""

from collections.abc import Iterator
from typing import assert_never

from hako_engine.game import Seat
from hako_engine.hako_onna.actions import Action, Go, LayTrap, LiftTrap, Peek, Step, Strike
from hako_engine.hako_onna.names import INTERRUPTS, InterruptPower, Power
from hako_engine.hako_onna.phases import Intent
from hako_engine.hako_onna.rules import powers
from hako_engine.hako_onna.state import State


def controls(state: State) -> Iterator[Action]:
    """A trap may be laid with a power that cannot be used yet."""
    if state.options.pace != "swift":
        return
    for power in powers.set_powers(state):
        if power in INTERRUPTS:
            yield from (trap for trap in _traps(state, power) if trap not in state.her.traps)
    yield from (LiftTrap(trap.power) for trap in state.her.traps)


def _traps(state: State, power: Power) -> Iterator[LayTrap]:
    shadows = (None, *state.house.all_shadows())
    yield from (LayTrap(power, "anything", seat=seat) for seat in (None, *state.living))
    yield from (LayTrap(power, "peek", shadow=shadow) for shadow in shadows)
    yield from (LayTrap(power, "strike", shadow=shadow) for shadow in shadows)
    yield from (LayTrap(power, "go", room=room) for room in state.house.floors)


def sprung_by(state: State, seat: Seat, intent: Intent) -> list[InterruptPower]:
    """In slot order. A trap whose power may not be used stays silently armed."""
    met = {trap.power for trap in state.her.traps if _meets(trap, seat, intent)}
    return [power for power in powers.usable(state, INTERRUPTS) if power in met]


def _meets(trap: LayTrap, seat: Seat, intent: Intent) -> bool:
    match trap.on:
        case "anything":
            return trap.seat in (None, seat)
        case "peek":
            return isinstance(intent, Peek) and trap.shadow in (None, intent.shadow)
        case "strike":
            return isinstance(intent, Strike) and trap.shadow in (None, intent.shadow)
        case "go":
            return isinstance(intent, Go | Step) and trap.room == intent.room
        case _:
            assert_never(trap.on)
