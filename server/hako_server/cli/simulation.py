"""Many games between bots, on every core, and what can be concluded from their results."""

import os
import signal
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass, field
from math import sqrt
from multiprocessing import get_context
from statistics import NormalDist
from typing import NamedTuple

from hako_engine.game import Options, Seat
from hako_engine.own_values import OwnValues
from hako_engine.registry import GAMES
from hako_engine.simulate import play

LEAD_SEAT: Seat = 0
BATCHES = 200
"""Enough for a smooth progress bar, and for cores to finish together."""


class Ending(NamedTuple):
    result: str
    lead_won: bool


@dataclass
class Tally:
    endings: Counter[Ending] = field(default_factory=Counter)
    totals: dict[str, float] = field(default_factory=dict)
    """Of each of the game's `measures`."""

    def add(self, other: "Tally") -> None:
        self.endings += other.endings
        self.totals |= {name: self.totals.get(name, 0) + total for name, total in other.totals.items()}

    @property
    def means(self) -> dict[str, float]:
        return {name: total / self.endings.total() for name, total in self.totals.items()}


@dataclass(frozen=True)
class Simulation:
    game: str
    levels: tuple[str, ...]
    """One for each seat. In a game with a lead role, that is `LEAD_SEAT`'s."""
    options: Options
    seed: int
    values: OwnValues = field(default_factory=dict)

    def results(self, numbers: range) -> Counter[Ending]:
        return self.tally(numbers).endings

    def run(self, games: int, jobs: int | None = None) -> Iterator[Counter[Ending]]:
        return (batch.endings for batch in self.tallies(games, jobs))

    def tally(self, numbers: range) -> Tally:
        """A game's luck depends on the seed and its number alone, so the count of cores changes nothing."""
        game, tally = GAMES[self.game].with_values(self.values), Tally()
        volunteers = [LEAD_SEAT] if game.lead_role else []
        for n in numbers:
            played = play(game, self.levels, f"{self.seed}/{n}", options=self.options, volunteers=volunteers)
            ending = Ending(played.result, LEAD_SEAT in played.winners)
            tally.add(Tally(Counter([ending]), dict(game.measures(played.state))))
        return tally

    def tallies(self, games: int, jobs: int | None = None) -> Iterator[Tally]:
        """Yields each batch as it ends."""
        batches = [range(first, games, BATCHES) for first in range(min(games, BATCHES))]
        workers = min(jobs or _cores(), len(batches))
        if workers == 1:
            yield from map(self.tally, batches)
            return
        pool = ProcessPoolExecutor(workers, get_context("spawn"), initializer=_leave_ctrl_c_to_the_parent)
        try:
            for done in as_completed([pool.submit(self.tally, batch) for batch in batches]):
                yield done.result()
        finally:
            pool.shutdown(cancel_futures=True)


def interval(count: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share, which stays honest near 0 and 1."""
    z = NormalDist().inv_cdf(0.975)
    middle = (count + z**2 / 2) / (games + z**2)
    reach = z * sqrt(count * (games - count) / games + z**2 / 4) / (games + z**2)
    return max(0.0, middle - reach), min(1.0, middle + reach)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
