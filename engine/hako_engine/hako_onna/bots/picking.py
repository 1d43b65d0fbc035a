"""Choosing among scored options."""

from collections.abc import Iterable, Mapping
from math import exp
from random import Random
from typing import TypeVar

from hako_engine.hako_onna.actions import Action

T = TypeVar("T")

Scores = dict[Action, float]


def pick(scores: Mapping[T, float], whim: float, rng: Random) -> T:
    """Mostly the best: an option that is worse by `whim` is taken 1/e as often."""
    best = max(scores.values())
    return rng.choices(list(scores), [exp((score - best) / whim) for score in scores.values()])[0]


def only(kind: type[T], legal: Iterable[object]) -> list[T]:
    return [action for action in legal if isinstance(action, kind)]
