"""Section 7: when each power may be set or used."""

from collections.abc import Collection
from typing import Literal, assert_never

from hako_engine.hako_onna.names import Power, Reason
from hako_engine.hako_onna.state import State

Moment = Literal["her_turn", "interrupt", "passive"]


def moment(power: Power) -> Moment:
    match power:
        case Power.CLOSE_TO_YOU | Power.COMING_FOR_YOU | Power.LOCKED_DOOR | Power.MOVING_THINGS:
            return "her_turn"
        case Power.OPEN_IT | Power.I_WANT_THAT | Power.MY_MARY | Power.THE_PHONE_RINGS:
            return "interrupt"
        case Power.BEHIND_YOU | Power.FALSE_ANSWER | Power.FAKE_SCREAM | Power.TIME_OF_DESPAIR:
            return "passive"
        case _:
            assert_never(power)


ON_HER_TURN = frozenset(power for power in Power if moment(power) == "her_turn")
INTERRUPTS = frozenset(power for power in Power if moment(power) == "interrupt")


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
    if power == Power.LOCKED_DOOR and state.barred_turn == state.her_turns - 1:
        return "barred_last_turn"
    if power == Power.I_WANT_THAT and not (state.active.items or state.active.tiles):
        return "holds_nothing"
    if power == Power.THE_PHONE_RINGS and state.living_in(state.values.telephone):
        return "living_room_occupied"
    return None


def set_powers(state: State) -> list[Power]:
    return [power for power in state.her.slots if power is not None]


def usable(state: State, kinds: Collection[Power]) -> list[Power]:
    return [power for power in set_powers(state) if power in kinds and not why_not_use(state, power)]
