"""Her side's reading of the house: what each hiding place is worth."""

from collections.abc import Iterable
from functools import cached_property

from hako_engine.game import Seat
from hako_engine.hako_onna.actions import Action, Enter, Hide
from hako_engine.hako_onna.bots.forecast import lures, nearness, subtle_lures
from hako_engine.hako_onna.bots.goals import OPENS, hakobito_can_kill, is_unlocked, open_routes
from hako_engine.hako_onna.bots.mind import Mind
from hako_engine.hako_onna.bots.picking import Scores
from hako_engine.hako_onna.bots.weights import GhostWeights
from hako_engine.hako_onna.names import WEAPONS, Power, Room, Shadow, Tile, room_of
from hako_engine.hako_onna.view import View

VICTORY = 1.0
UNNAMED_IS_HER_WEAKNESS = 0.2
"""Of the tiles that are taken without a word."""
DARING = 0.5
"""How often an armed visitor strikes where they expect her."""
OBEDIENCE = 0.6
"""The chance that a visitor takes each step of an errand before she moves again."""


class Ambush:
    def __init__(self, mind: Mind, view: View, weights: GhostWeights) -> None:
        assert view.her_side and view.seat is not None
        self.mind, self.view, self.weights = mind, view, weights
        self.seat: Seat = view.seat
        self.side = view.her_side
        self.house = mind.book.house
        self.is_her = view.seat == view.ghost
        self.second_guesses = weights.second_guesses and self.side.step == "move"

    @property
    def room(self) -> Room:
        mover = self.side.movers.get(self.seat)
        return (mover and mover.entered) or room_of(self.side.hidden[self.seat])

    def is_ready(self, power: Power) -> bool:
        return power in self.side.slots and is_unlocked(self.view, power)

    @cached_property
    def lures(self) -> dict[Shadow, float]:
        if not self.mind.hunches:
            return dict.fromkeys(self.house.all_shadows(), 0)
        if not self.second_guesses:
            return lures(self.mind)
        return subtle_lures(self.mind)

    @cached_property
    def routes(self) -> list[tuple[Tile, ...]]:
        lost = (*self.view.notes.lost, self.side.loot_tile)
        return list(open_routes(lost, self.view.notes.weaknesses, self.view.safe_open).values())

    def tile_in(self, shadow: Shadow) -> Tile | None:
        mark = self.view.notes.marks.get(shadow)
        return mark.tile if mark else None

    def is_needed(self, tile: Tile | None) -> bool:
        return any(tile in needs for needs in self.routes)

    @property
    def is_needed_loot(self) -> bool:
        return self.side.loot_tile in (*OPENS, self.side.weakness)

    def holds(self, seat: Seat) -> set[Tile]:
        return self.mind.thought_to_hold(seat).union(self.view.notes.carrying.get(seat, ()))

    @cached_property
    def _taken(self) -> set[Shadow]:
        """Where another ghost has settled, or has said that it will."""
        side = self.side
        settled = {seat: shadow for seat, shadow in side.hidden.items() if seat not in side.movers}
        return {shadow for seat, shadow in {**settled, **side.plans}.items() if seat != self.seat}

    @cached_property
    def _overheard(self) -> dict[Shadow | None, float]:
        """The shadows that a visitor nearby has been asked to search."""
        rooms = self.mind.rooms
        return {
            ask.place: OBEDIENCE ** (1 + self.mind.distances[rooms[ask.to]][room_of(ask.place)])
            for ask in self.view.asks
            if self.second_guesses and ask.want == "search" and ask.place and ask.to in rooms
        }

    def would_show(self, shadow: Shadow) -> bool:
        """Whether visitors would see that a ghost has come."""
        is_face_up = isinstance(self.view.table.shadows[shadow], str)
        return is_face_up or shadow in self._taken or shadow in self.mind.book.bare

    def worth(self, shadow: Shadow) -> float:
        weights = self.weights
        if shadow in self._taken:
            return -weights.cover
        lure = max(self.lures[shadow], self._overheard.get(shadow, 0))
        worth = weights.kill * (lure + self._presence[room_of(shadow)])
        if self.would_show(shadow):
            return worth * weights.giveaway - weights.cover
        if self.is_needed(self.tile_in(shadow)):
            closes_the_last_route = len(self.routes) == 1 and (self.is_her or self._no_weapon_is_left)
            worth += VICTORY if closes_the_last_route else weights.cover
        return worth - self.peril.get(shadow, 0)

    @property
    def _no_weapon_is_left(self) -> bool:
        return all(weapon in (*self.view.notes.lost, self.side.loot_tile) for weapon in WEAPONS)

    @cached_property
    def _presence(self) -> dict[Room, float]:
        """For being near visitors, whichever shadow she takes."""
        weights, view = self.weights, self.view
        can_kill = self.is_her or hakobito_can_kill(view)
        each = weights.company + weights.menace * (can_kill and self.is_ready(Power.BEHIND_YOU))
        near = nearness(self.mind) if self.mind.hunches else dict.fromkeys(self.house.floors, 0)
        return {room: each * visitors for room, visitors in near.items()}

    @cached_property
    def peril(self) -> dict[Shadow, float]:
        """Of being struck with her weakness, where visitors will most expect her."""
        if not self.is_her or not self.mind.hunches or not self.is_needed(self.side.weakness):
            return {}
        peril: dict[Shadow, float] = {}
        for seat, here in self.mind.rooms.items():
            guessed = min(1, UNNAMED_IS_HER_WEAKNESS * self.mind.unnamed.get(seat, 0))
            armed = 1 if self.side.weakness in self.holds(seat) else guessed
            for shadow in self.house.shadows[here]:
                expected = self.lures[shadow] / len(self.mind.weaknesses)
                peril[shadow] = peril.get(shadow, 0) + self.weights.slain * armed * expected * DARING
        return peril

    def best_in(self, rooms: Iterable[Room]) -> float:
        return max(self.worth(shadow) for room in rooms for shadow in self.house.shadows[room])

    def around(self, room: Room) -> tuple[Room, ...]:
        return (room, *self.house.neighbours[room])

    def within_reach(self, legal: Iterable[Action]) -> list[Shadow]:
        rooms = [action.room for action in legal if isinstance(action, Enter)] or [self.room]
        return [shadow for room in rooms for shadow in self.house.shadows[room]]

    def scores(self, legal: Iterable[Action]) -> Scores:
        """A ghost always enters a room, even its own, to see the tiles."""
        moves_again = self.side.movers[self.seat].moves > 1
        scores: Scores = {}
        for action in legal:
            if isinstance(action, Enter):
                scores[action] = self.best_in(self.around(action.room) if moves_again else (action.room,))
            elif isinstance(action, Hide):
                scores[action] = self.worth(action.shadow)
        return scores
