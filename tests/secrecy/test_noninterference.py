"""Twin games send a viewer the same bytes, until a rule reveals how they differ."""

from statistics import median

import pytest

from hako_engine.hako_onna.events import EVENT_KINDS, items, powers, remarks, setup, turns
from hako_engine.hako_onna.events.base import Public
from tests.secrecy.twins import DIFFERENCES, Twins
from tests.support.scale import amount

PAIRS, MOST_PAIRS = amount(22, 220), amount(165, 1100)
"""Past the first number, pairs are played only until everything has occurred."""
MUST_OCCUR = {kind for kind in EVENT_KINDS if not issubclass(kind, Public | remarks.Guided)} | {
    items.Listened,
    items.Answered,
    items.CallOpened,
    powers.PowerShown,
    powers.MaryShown,
    turns.WindowHeld,
}
"""Every secret event, and the public ones that hang on a secret. A lesson has no twin."""
VARIANTS = {("pace", "swift"), ("night", "short"), ("table", "big")}


ONLY_IN_SETUP = {setup.PowersOffered, setup.PowerKept, setup.BonesPlaced}


@pytest.mark.parametrize("role", DIFFERENCES)
def test_twins_cannot_be_told_apart(role):
    kinds = DIFFERENCES[role]
    lasted = {kind: [] for kind in kinds}
    missing = MUST_OCCUR - ONLY_IN_SETUP if role == "hakobito" else set(MUST_OCCUR)
    missing |= VARIANTS
    for n in range(MOST_PAIRS):
        if n >= PAIRS and not missing and all(sum(moves) >= 60 for moves in lasted.values()):
            break
        twins = Twins(role, kinds[n % len(kinds)], seed=n // len(kinds)).play()
        lasted[twins.difference].append(twins.lasted)
        missing -= set(map(type, twins.rooms[1].played()))
        missing -= set(twins.options.items() if twins.lasted >= 30 else ())
    pairs = [moves for of_a_kind in lasted.values() for moves in of_a_kind]
    print(f"{role}: {len(pairs)} pairs, {sum(pairs)} moves, median {median(pairs)}")
    assert median(pairs) >= 30
    assert [kind for kind in kinds if sum(lasted[kind]) < 60] == []
    assert missing == set()


OWN_BOX = {
    "sound_cards": [0, 0, 2, 2, 4, 7],
    "noise_at": {"regular": 9, "hard": 8, "nightmare": 8},
    "window_seconds": 7,
    "powers": {str(n): {"rank": "ABC"[n % 3], "lock": 10 - n % 11} for n in range(1, 12)},
}


@pytest.mark.parametrize(
    ("role", "difference"), [("visitor", "sound cards"), ("ghost", "sound cards"), ("visitor", "powers")]
)
def test_a_rooms_own_values_give_nothing_away(role, difference):
    """Like cards could show in the odds, and another rank or lock in what she is asked."""
    pairs = [Twins(role, difference, seed, OWN_BOX).play() for seed in range(amount(3, 30))]
    assert {state.values.window_seconds for twins in pairs for state in twins.states} == {7}
    assert sum(twins.lasted for twins in pairs) >= 30
