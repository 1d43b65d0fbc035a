"""Section 7.2: windows, and the turn clock. When they run, and for how long, depends on public facts only."""

from collections.abc import Sequence

from hako_engine.game import Seat, Timer
from hako_engine.hako_onna.actions import Action, Hold, HoldNext
from hako_engine.hako_onna.events.turns import (
    DeclinedOpenly,
    DeclinedSecretly,
    WindowHeld,
    WindowOpened,
    WindowResumed,
)
from hako_engine.hako_onna.move import Move
from hako_engine.hako_onna.phases import InterruptWindow, NoiseWindow
from hako_engine.hako_onna.state import State

CLOCK_SECONDS = {"60s": 60, "30s": 30}


def is_timed(state: State) -> bool:
    return state.options.pace != "untimed"


def open_window(
    move: Move, phase: InterruptWindow | NoiseWindow, asked: Sequence[Seat], held: bool = False
) -> None:
    move.prompt(phase)
    move.emit(WindowOpened(tuple(asked)))
    if is_timed(move.state):
        holders = [seat for seat in asked if held or seat in move.state.hold_next]
        move.emit(*(WindowHeld(seat, asked=not held) for seat in holders))


def is_asked(state: State, seat: Seat) -> bool:
    window = state.window
    return bool(
        window and seat in window.asked and seat not in window.answered and seat not in state.declined
    )


def controls(state: State, seat: Seat) -> list[Action]:
    """Whoever might by public facts respond can hold a window, or ask for the next one to be held."""
    if not is_timed(state):
        return []
    if state.window and is_asked(state, seat):
        return [] if seat in state.window.holders else [Hold()]
    if state.options.pace == "swift":
        return []
    if seat in state.hold_next:
        return [HoldNext(False)]
    might_respond = state.any_power_set if seat == state.ghost else state.visitors[seat].tiles
    return [HoldNext(True)] if might_respond else []


def decline(move: Move, seat: Seat) -> bool:
    """Returns whether that shuts the window. A secret answer never does."""
    assert move.state.window
    if is_timed(move.state) and seat not in move.state.window.holders:
        move.emit(DeclinedSecretly((seat,)))
        return False
    move.emit(DeclinedOpenly(seat))
    window = move.state.window
    if len(window.answered) == len(window.asked):
        return True
    if is_timed(move.state) and not window.held:
        move.emit(WindowResumed())
    return False


def timer(state: State) -> Timer | None:
    if state.window is None or not is_timed(state):
        return None
    return Timer(
        state.timers, state.values.hold_seconds if state.window.held else state.values.window_seconds
    )


def turn_seconds(state: State) -> int | None:
    """Her secret steps are one wait for several choices, so they get twice as long."""
    if state.options.clock == "off" or state.outcome or timer(state):
        return None
    return CLOCK_SECONDS[state.options.clock] * (2 if state.curtain else 1)
