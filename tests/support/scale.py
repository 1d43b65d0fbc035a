"""How much work a test does: a little in CI, everything under scripts/soak."""

import os
from typing import TypeVar

T = TypeVar("T")

FULL = os.environ.get("HAKO_TEST_SCALE") == "full"


def amount(ci: T, full: T) -> T:
    return full if FULL else ci
