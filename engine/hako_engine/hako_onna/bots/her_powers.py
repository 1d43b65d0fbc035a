"""When she screams, and which powers she sets and uses on her own turn."""

from collections.abc import Sequence
from random import Random
from typing import assert_never

from hako_engine.hako_onna.actions import Action, Scream, SetPower, Skip, Swap, UsePower, WithdrawPower
from hako_engine.hako_onna.bots.ambush import Ambush
from hako_engine.hako_onna.bots.goals import Goals, is_unlocked
from hako_engine.hako_onna.bots.picking import only
from hako_engine.hako_onna.names import TURN_POWERS, Door, Power, Room, Shadow

BLUFF = 0.2
"""What is left of the rank of a power that is still locked. Set, it frightens like any other."""
WITHIN_REACH = 6
"""How many more diaries she counts on being found."""
WORTH_A_SWAP = 3
"""How far a power in her hand must outrank a set one for her to spend a turn withdrawing that."""
DETOUR = 0.5
"""The share of a prize that a barred door costs a visitor."""
MISLAYING = 0.04
"""The worth of moving a needed tile."""


def full_rank(power: Power) -> float:
    """How much she wants it, once it is unlocked."""
    match power:
        case Power.BEHIND_YOU:
            return 10
        case Power.I_WANT_THAT:
            return 9
        case Power.OPEN_IT:
            return 8
        case Power.COMING_FOR_YOU:
            return 7
        case Power.CLOSE_TO_YOU:
            return 6.5
        case Power.LOCKED_DOOR:
            return 5
        case Power.THE_PHONE_RINGS:
            return 4.5
        case Power.MY_MARY:
            return 4
        case Power.FAKE_SCREAM:
            return 3.5
        case Power.MOVING_THINGS:
            return 3
        case Power.FALSE_ANSWER:
            return 2.5
        case Power.TIME_OF_DESPAIR:
            return 0
        case _:
            assert_never(power)


def rank(ambush: Ambush, power: Power) -> float:
    return full_rank(power) * (1 if is_unlocked(ambush.view, power) else BLUFF)


def first_rank(ambush: Ambush, power: Power) -> float:
    """Of the power that she begins with."""
    view = ambush.view
    will_unlock = view.rules.powers[power].lock <= len(view.diaries) + WITHIN_REACH
    return full_rank(power) * (1 if will_unlock else BLUFF)


def scream(ambush: Ambush, legal: Sequence[Action]) -> Action:
    """When the likely power is worth more than what visitors would learn."""
    mind, weights, here = ambush.mind, ambush.weights, ambush.room
    screams = only(Scream, legal)
    if len(screams) > 1:
        return max(screams, key=lambda fake: mind.distances[here][fake.room])
    suspected = mind.chances(ambush.seat)
    secret = 1 - sum(suspected.get(shadow, 0) for shadow in ambush.house.shadows[here])
    cost = weights.secrecy * secret * ambush.best_in(ambush.around(here))
    gain = weights.power * _expected_powers(ambush) / (1 + len(ambush.side.hand))
    return screams[0] if gain > cost else Skip()


def _expected_powers(ambush: Ambush) -> float:
    """Even a scream that brings nothing digs towards Time of Despair, and its two powers."""
    view, side, buried = ambush.view, ambush.side, ambush.mind.buried
    held = (*side.hand, *side.slots)
    unseen = [power for power in view.rules.powers if power not in (*held, *buried, Power.FAKE_SCREAM)]
    above = max(0, view.table.deck - len(buried))
    on_top = unseen if above else buried[:1]
    to_despair = above + buried.index(Power.TIME_OF_DESPAIR) + 1
    return sum(power in view.diaries for power in on_top) / max(1, len(on_top)) + 2 / to_despair


def set_or_withdraw(ambush: Ambush, legal: Sequence[Action]) -> Action:
    if sets := only(SetPower, legal):
        return max(sets, key=lambda choice: rank(ambush, choice.power))
    ranks = [rank(ambush, power) for power in ambush.side.slots if power]
    best = max((rank(ambush, power) for power in ambush.side.hand), default=0)
    if all(ambush.side.slots) and best >= min(ranks) + WORTH_A_SWAP:
        return WithdrawPower(ranks.index(min(ranks)))
    return Skip()


def use(ambush: Ambush, legal: Sequence[Action]) -> Action:
    gains = {choice: _gain(ambush, choice) for choice in only(UsePower, legal)}
    best = max(gains, key=gains.__getitem__)
    return best if gains[best] > ambush.weights.spend else Skip()


def _gain(ambush: Ambush, use: UsePower) -> float:
    near, power = ambush.around(ambush.room), use.power
    assert power in TURN_POWERS
    match power:
        case Power.LOCKED_DOOR:
            assert use.door
            return _barring(ambush, use.door)
        case Power.MOVING_THINGS:
            return MISLAYING * any(_is_worth_moving(ambush, s) for s in ambush.house.shadows[ambush.room])
        case Power.CLOSE_TO_YOU:
            far = ambush.house.rooms_on(ambush.house.floors[ambush.room])
        case Power.COMING_FOR_YOU:
            far = [beyond for room in near for beyond in ambush.around(room)]
        case _:
            assert_never(power)
    return ambush.best_in(far) - ambush.best_in(near)


def _barring(ambush: Ambush, door: Door) -> float:
    """A door is worth barring for the detours that it forces on those beside it."""
    mind, gain = ambush.mind, 0.0
    beside = {seat: room for seat, room in mind.rooms.items() if room in door}
    for seat, room in beside.items():
        still_open = ambush.house.distances(room, door)
        wishes = Goals(mind).wishes(ambush.holds(seat))
        cut_off: list[Room] = [r for r, d in mind.distances[room].items() if still_open.get(r) != d]
        gain += max((wishes.get(s, 0) for r in cut_off for s in ambush.house.shadows[r]), default=0)
    return gain * DETOUR


def _is_worth_moving(ambush: Ambush, shadow: Shadow) -> bool:
    """A needed tile that visitors have found, or that could go where they have already looked."""
    room = ambush.house.shadows[ambush.room]
    searched = any(other in ambush.mind.searched for other in room)
    return len(room) > 1 and searched and ambush.is_needed(ambush.tile_in(shadow))


def rearrange(ambush: Ambush, legal: Sequence[Action], rng: Random) -> Action:
    """Moves a needed tile to where visitors believe that there is nothing."""
    believed = ambush.mind.places()

    def is_mislaid(shadow: Shadow) -> bool:
        return believed.get(shadow) == "blank"

    swaps = [
        swap
        for swap in only(Swap, legal)
        for here, there in ((swap.one, swap.other), (swap.other, swap.one))
        if ambush.is_needed(ambush.tile_in(here))
        and not is_mislaid(here)
        and is_mislaid(there)
        and not ambush.is_needed(ambush.tile_in(there))
        and ambush.view.table.shadows[there] == 1
    ]
    return rng.choice(swaps) if swaps else Skip()
