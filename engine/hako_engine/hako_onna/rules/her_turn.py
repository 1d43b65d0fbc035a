"""Section 7, steps 1 to 3: scream, set or withdraw, and use. Step 4 is in `hiding`."""

from collections.abc import Iterator
from itertools import combinations
from typing import assert_never

from hako_engine.hako_onna.actions import Action, Scream, SetPower, Skip, Swap, UsePower, WithdrawPower
from hako_engine.hako_onna.events.her_turn import EyesClosed, StepBegan
from hako_engine.hako_onna.events.items import Lied
from hako_engine.hako_onna.events.powers import (
    DoorBarred,
    PowerDrawn,
    PowerSet,
    PowerSetWas,
    PowerUsed,
    PowerWithdrawn,
    Screamed,
    ScreamFaked,
)
from hako_engine.hako_onna.move import Move
from hako_engine.hako_onna.names import DIARIES, TURN_POWERS, Power, Reason, Room
from hako_engine.hako_onna.phases import HerScream, HerSecretSteps, HerSetting
from hako_engine.hako_onna.rules import hiding, powers
from hako_engine.hako_onna.state import State


def skip(move: Move) -> None:
    if isinstance(move.state.phase, HerScream):
        _to_setting(move)
    elif isinstance(move.state.phase, HerSetting):
        _to_secret_steps(move)
    elif move.state.her.step == "rearrange":
        _to_using(move)
    else:
        hiding.begin_moves(move)


# Step 1: scream.


def scream_offers(state: State) -> list[Action]:
    rooms = state.house.floors if state.can_use(Power.FAKE_SCREAM) else (state.her_room,)
    return [*map(Scream, rooms), Skip()]


def why_no_draw(state: State) -> Reason | None:
    """She may scream all the same."""
    return "deck_spent" if state.her.deck == (Power.TIME_OF_DESPAIR,) else None


def scream(move: Move, room: Room) -> None:
    state = move.state
    draws = _draws(state)
    move.emit(Screamed(room, kept=sum(draw.kept for draw in draws)), *draws)
    if room != state.her_room:
        move.emit(ScreamFaked(), Lied(state.her_room))
    _to_setting(move)


def _draws(state: State) -> list[PowerDrawn]:
    """She keeps a power whose diary has been found, or that has none."""
    top, *below = state.her.deck
    if top == Power.TIME_OF_DESPAIR:
        return [PowerDrawn(top, kept=False), *(PowerDrawn(power, kept=True) for power in below[:2])]
    return [PowerDrawn(top, kept=top in state.diaries or top not in DIARIES.values())]


# Step 2: set or withdraw.


def has_setting(state: State) -> bool:
    """The step is skipped only when everybody can see that she has no power at all."""
    return bool(state.her.hand) or state.any_power_set


def _to_setting(move: Move) -> None:
    if has_setting(move.state):
        move.prompt(HerSetting())
    else:
        _to_secret_steps(move)


def setting_offers(state: State) -> Iterator[Action]:
    yield from (SetPower(power) for power in state.her.hand if not powers.why_not_set(state, power))
    yield from (WithdrawPower(slot) for slot, power in enumerate(state.her.slots) if power is not None)
    yield Skip()


def set_power(move: Move, power: Power) -> None:
    slot = move.state.her.slots.index(None)
    move.emit(PowerSet(slot), PowerSetWas(slot, power))
    _to_secret_steps(move)


def withdraw(move: Move, slot: int) -> None:
    move.emit(PowerWithdrawn(slot))
    _to_secret_steps(move)


# Step 3: use.


def _to_secret_steps(move: Move) -> None:
    move.emit(EyesClosed())
    move.prompt(HerSecretSteps())
    her = move.state.her
    if her.faked and Power.FAKE_SCREAM in her.slots:
        move.emit(PowerUsed(her.slots.index(Power.FAKE_SCREAM), Power.FAKE_SCREAM))
    _to_using(move)


def _to_using(move: Move) -> None:
    if powers.usable(move.state, TURN_POWERS):
        move.emit(StepBegan("use"))
    else:
        hiding.begin_moves(move)


def using_offers(state: State) -> Iterator[Action]:
    for power in powers.usable(state, TURN_POWERS):
        match power:
            case Power.LOCKED_DOOR:
                yield from (UsePower(power, door) for door in state.house.doors)
            case Power.CLOSE_TO_YOU | Power.COMING_FOR_YOU | Power.MOVING_THINGS:
                yield UsePower(power)
            case _:
                assert_never(power)
    yield Skip()


def use(move: Move, action: UsePower) -> None:
    state, power = move.state, action.power
    assert power in TURN_POWERS
    move.emit(PowerUsed(state.her.slots.index(power), power))
    match power:
        case Power.CLOSE_TO_YOU | Power.COMING_FOR_YOU:
            pass  # They take effect in `hiding.begin_moves`.
        case Power.LOCKED_DOOR:
            assert action.door
            move.emit(DoorBarred(action.door))
        case Power.MOVING_THINGS:
            move.emit(hiding.sight_of(state, state.her_room, lifting=state.ghost), StepBegan("rearrange"))
            return
        case _:
            assert_never(power)
    _to_using(move)


def rearranging_offers(state: State) -> Iterator[Action]:
    """The open safe and a tile under a Hakobito may not move, and bare shadows stay bare."""
    seen = hiding.sight_of(state, state.her_room, lifting=state.ghost).tiles
    movable = [shadow for shadow, tile in seen.items() if tile and not (tile == "safe" and state.safe_open)]
    yield from (Swap(one, other) for one, other in combinations(movable, 2))
    yield from hiding.turning_offers(state, state.her_room)
    yield Skip()
