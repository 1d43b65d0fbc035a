"""Twin games send a viewer the same bytes, until a rule reveals how they differ."""

from statistics import median

import pytest

from tests.secrecy.twins import DIFFERENCES, Twins
from tests.support.scale import amount

PAIRS = amount(24, 400)


@pytest.mark.parametrize("role", DIFFERENCES)
def test_twins_cannot_be_told_apart(role):
    kinds = DIFFERENCES[role]
    pairs = [Twins(role, kinds[n % len(kinds)], seed=n // len(kinds)).play().lasted for n in range(PAIRS)]
    print(f"{role}: {PAIRS} pairs, {sum(pairs)} moves, median {median(pairs)}")
    assert median(pairs) >= 30
