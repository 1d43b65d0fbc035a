"""What visitors want from each shadow. They follow it, and her side lies in wait by it."""

from collections.abc import Collection, Mapping
from functools import cached_property

from hako_engine.hako_onna.bots.mind import Mind
from hako_engine.hako_onna.names import TAKEABLE, Power, Route, Shadow, Tile, Weapon
from hako_engine.hako_onna.view import View

WIN = 0.5
SEARCH = 0.05
"""A shadow that nobody has looked into."""
SECOND_LOOK = 0.02
"""One whose tile was put back without a word, or may have been moved."""
FETCH = 0.1
"""A tile that a route needs, known to lie there."""
KEY = 0.2
LISTEN = 0.06
"""The Stethoscope's answer."""

OPENS: Mapping[Tile, Tile] = {"key": "exit", "mary": "bones"}
"""The tile to hold, and the tile to find with it."""


def open_routes(
    lost: Collection[Tile | None], weaknesses: Collection[Weapon], safe_open: bool
) -> dict[Route, tuple[Tile, ...]]:
    """The routes not known to be closed, with the tiles that matter to each."""
    routes: dict[Route, tuple[Tile, ...]] = {}
    escape: tuple[Tile, ...] = ("exit", "key" if safe_open else "safe")
    if not any(tile in lost for tile in escape):
        routes["escape"] = escape
    if weapons := tuple(weapon for weapon in weaknesses if weapon not in lost):
        routes["slain"] = weapons
    if "mary" not in lost and "bones" not in lost:
        routes["peace"] = ("mary", "bones")
    return routes


def is_unlocked(view: View, power: Power) -> bool:
    return len(view.diaries) >= view.rules.powers[power].lock


def hakobito_can_kill(view: View) -> bool:
    """By Behind You."""
    return len(view.diaries) >= view.rules.hakobito_kill_at


class Goals:
    def __init__(self, mind: Mind) -> None:
        book = mind.book
        self.places = mind.places()
        self.weaknesses = mind.weaknesses
        self.routes = open_routes(book.lost, self.weaknesses, mind.safe_open)
        self.needed = {tile for tiles in self.routes.values() for tile in tiles}
        unknown = [s for s in book.house.all_shadows() if s not in self.places and s not in book.bare]
        self.unsearched = [shadow for shadow in unknown if shadow not in mind.searched]
        self.put_back = [shadow for shadow in unknown if shadow in mind.searched]
        self._mind = mind

    @property
    def codes(self) -> int:
        return len(self._mind.codes)

    @cached_property
    def common(self) -> dict[Shadow, float]:
        """What a peek is worth to anybody."""
        worth = dict.fromkeys(self.unsearched, SEARCH)
        if not self.unsearched:
            worth = dict.fromkeys(self._worth_a_second_look(self._mind), SECOND_LOOK)
        for shadow, tile in self.places.items():
            if tile in self.needed and tile in TAKEABLE:
                worth[shadow] = FETCH
            elif tile == "safe" and tile in self.needed:
                worth[shadow] = KEY / self.codes
        return worth

    def _worth_a_second_look(self, mind: Mind) -> list[Shadow]:
        """All that is known only by hearsay, or not at all, or may have been moved."""
        marks = mind.book.marks
        return self.put_back + [s for s in self.places if s not in marks or marks[s].doubtful]

    def winning(self, held: Collection[Tile]) -> dict[Shadow, float]:
        """The chance that a peek wins the game, unless a ghost is there."""
        chances: dict[Shadow, float] = {}
        for tile, goal in OPENS.items():
            if tile in held and goal in self.needed:
                known = [shadow for shadow, there in self.places.items() if there == goal]
                guesses = known or self.put_back + self.unsearched
                for shadow in guesses:
                    chances[shadow] = chances.get(shadow, 0) + 1 / len(guesses)
        return chances

    def wishes(self, held: Collection[Tile], stethoscope: bool = False) -> dict[Shadow, float]:
        wishes = dict(self.common)
        for shadow, chance in self.winning(held).items():
            wishes[shadow] = max(wishes.get(shadow, 0), WIN * chance)
        if stethoscope and "safe" in self.needed:
            wishes.update({s: max(wishes[s], LISTEN) for s, tile in self.places.items() if tile == "safe"})
        return wishes
