"""How likely a ghost is to be in each of the shadows where the notebook says that it can be."""

from collections.abc import Collection, Mapping

from msgspec import Struct

from hako_engine.hako_onna.bots.weights import Suspicion
from hako_engine.hako_onna.house import House
from hako_engine.hako_onna.names import Shadow

Chances = Mapping[Shadow, float]

TRACE = 1e-4
"""What is possible is never ruled out."""


class Hunch(Struct, frozen=True):
    """Two stories, weighed against each other: a ghost seen twice in one place is probably camping."""

    roaming: Chances = {}
    camping: Chances = {}

    def within(self, possible: Collection[Shadow]) -> "Hunch":
        """Sorted, since the order of a set differs between processes."""
        roaming = {shadow: self.roaming.get(shadow, 0) + TRACE for shadow in sorted(possible)}
        camping = {shadow: self.camping.get(shadow, 0) for shadow in roaming}
        total = sum(roaming.values()) + sum(camping.values())
        return Hunch({s: p / total for s, p in roaming.items()}, {s: p / total for s, p in camping.items()})

    def chances(self, possible: Collection[Shadow]) -> dict[Shadow, float]:
        roaming, camping = self.roaming, self.camping
        weights = {s: roaming.get(s, 0) + camping.get(s, 0) + TRACE for s in sorted(possible)}
        total = sum(weights.values())
        return {shadow: weight / total for shadow, weight in weights.items()}

    def doubting(self, shadows: Collection[Shadow], factor: float) -> "Hunch":
        roaming, camping = (
            {shadow: p * factor if shadow in shadows else p for shadow, p in story.items()}
            for story in (self.roaming, self.camping)
        )
        return Hunch(roaming, camping)

    def moved(self, house: House, draw: Chances, camps: Collection[Shadow], suspicion: Suspicion) -> "Hunch":
        """After one move, to a shadow here or next door in proportion to its `draw`."""
        camping = {
            shadow: p * (1 - suspicion.restlessness)
            + self.roaming[shadow] * (suspicion.guarding if shadow in camps else suspicion.settling)
            for shadow, p in self.camping.items()
        }
        roaming = dict.fromkeys(draw, 0.0)
        for room, shadows in house.shadows.items():
            leaving = sum(self.roaming[s] + self.camping[s] - camping[s] for s in shadows if s in camping)
            if not leaving:
                continue
            near = [s for other in (room, *house.neighbours[room]) for s in house.shadows[other]]
            by_chance = leaving * (1 - suspicion.cunning) / len(near)
            by_design = leaving * suspicion.cunning / sum(map(draw.__getitem__, near))
            for shadow in near:
                roaming[shadow] += by_chance + by_design * draw[shadow]
        return Hunch(roaming, camping)

    def leapt(self, possible: Collection[Shadow], draw: Chances, share: float) -> "Hunch":
        """A power may have taken her to any of the `possible` shadows."""
        scale = share / sum(p for shadow, p in draw.items() if shadow in possible)
        roaming = {s: p * (1 - share) + draw[s] * scale for s, p in self.roaming.items()}
        return Hunch(roaming, self.camping)


def first_hunch(possible: Collection[Shadow], suspicion: Suspicion) -> Hunch:
    shadows, camping = sorted(possible), suspicion.settled_at_first
    return Hunch(dict.fromkeys(shadows, 1 - camping), dict.fromkeys(shadows, camping))
