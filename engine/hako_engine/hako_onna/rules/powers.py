"""Section 7: when each power may be set or used."""

from collections.abc import Collection
from typing import TypeVar, assert_never

from hako_engine.hako_onna.names import Power, Reason
from hako_engine.hako_onna.state import State

Kind = TypeVar("Kind", bound=Power)


def why_not_set(state: State, power: Power) -> Reason | None:
    """A lock never stops a power from being set."""
    if power == Power.FAKE_SCREAM and state.her.faked:
        return "spent"
    if state.sealed_turn == state.her_turns and state.values.powers[power].rank != "A":
        return "sealed"
    return None if None in state.her.slots else "slots_full"


def why_not_use(state: State, power: Power) -> Reason | None:
    """For a set power, at its own moment."""
    if not state.unlocked(power):
        return "locked"
    match power:
        case Power.LOCKED_DOOR:
            return "barred_last_turn" if state.barred_turn == state.her_turns - 1 else None
        case Power.I_WANT_THAT:
            return None if state.active.items or state.active.tiles else "holds_nothing"
        case Power.THE_PHONE_RINGS:
            return "living_room_occupied" if state.living_in(state.values.telephone) else None
        case Power.CLOSE_TO_YOU | Power.COMING_FOR_YOU | Power.MOVING_THINGS | Power.OPEN_IT | Power.MY_MARY:
            return None
        case Power.BEHIND_YOU | Power.FALSE_ANSWER | Power.FAKE_SCREAM | Power.TIME_OF_DESPAIR:
            return None
        case _:
            assert_never(power)


def set_powers(state: State) -> list[Power]:
    return [power for power in state.her.slots if power is not None]


def usable(state: State, kinds: Collection[Kind]) -> list[Kind]:
    """In slot order."""
    chosen = [kind for power in state.her.slots for kind in kinds if kind == power]
    return [power for power in chosen if not why_not_use(state, power)]
