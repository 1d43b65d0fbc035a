"""One visitor's reading of the house: the risks, and what each main action is worth."""

from collections.abc import Sequence
from functools import cached_property
from typing import assert_never

from hako_engine.game import Seat
from hako_engine.hako_onna.actions import Action, Go, MainAction, Peek, Step, Strike, UseCharm, UseItem
from hako_engine.hako_onna.bots.goals import SEARCH, WIN, Goals, hakobito_can_kill, is_unlocked
from hako_engine.hako_onna.bots.mind import Mind
from hako_engine.hako_onna.bots.obliging import shunned
from hako_engine.hako_onna.bots.picking import Scores, only
from hako_engine.hako_onna.bots.weights import VisitorWeights
from hako_engine.hako_onna.names import (
    DEADLY_ITEMS,
    DIARIES,
    FLOORS,
    WEAPONS,
    Power,
    Room,
    Shadow,
    Tile,
    Weapon,
    room_of,
)
from hako_engine.hako_onna.view import View

DREADED = (Power.BEHIND_YOU, Power.OPEN_IT, Power.I_WANT_THAT)
NOISE = 0.2
"""Roughly, the chance that a turn begins with one."""
DESPAIR_IS_NEAR = 6
"""Screams."""
FEAR_FADES_OVER = 15
"""Her last turns, in which doing nothing comes to be as bad as dying."""
NEARER = 0.2
"""With the free step, two distances can take as many turns. This share of a turn tells them apart."""
AFTER_A_STEP = 0.95
"""What is left of a prize, so that what can be done here is done first."""


class Outlook:
    def __init__(self, mind: Mind, view: View, weights: VisitorWeights) -> None:
        assert view.own and view.seat is not None
        self.mind, self.view, self.weights = mind, view, weights
        self.seat: Seat = view.seat
        self.house = mind.book.house
        self.room = mind.rooms[self.seat]
        self.held = view.own.tiles
        self.items = next(visitor.items for visitor in view.visitors if visitor.seat == self.seat)
        self.goals = Goals(mind)
        self.precious: list[Tile] = [tile for tile in self.held if tile in self.goals.needed]

    # Risks.

    @cached_property
    def her(self) -> dict[Shadow, float]:
        """Where she is. Had she covered what the last route needs, the game would be over."""
        chances, goals = dict(self.mind.chances(self.view.ghost)), self.goals
        if len(goals.routes) == 1 and "slain" not in goals.routes:
            free = {
                shadow: p for shadow, p in chances.items() if goals.places.get(shadow) not in goals.needed
            }
            total = sum(free.values())
            return {shadow: p / total for shadow, p in free.items()}
        return chances

    @cached_property
    def hakobito(self) -> dict[Shadow, float]:
        found: dict[Shadow, float] = {}
        for ghost in self.mind.book.whereabouts:
            if ghost != self.view.ghost:
                for shadow, p in self.mind.chances(ghost).items():
                    found[shadow] = 1 - (1 - found.get(shadow, 0)) * (1 - p)
        return found

    def risk(self, shadow: Shadow) -> float:
        return 1 - (1 - self.her.get(shadow, 0)) * (1 - self.hakobito.get(shadow, 0))

    def she_is_in(self, room: Room) -> float:
        return sum(self.her.get(shadow, 0) for shadow in self.house.shadows[room])

    def is_ready(self, power: Power) -> float:
        """The chance that she has it set, and may use it."""
        book, weights = self.mind.book, self.weights
        if not is_unlocked(self.view, power) or not book.may_be_set(power):
            return 0
        if power in book.known_slots.values():
            return 1
        return weights.set_again if power in self.mind.played else weights.set_unseen

    def behind_you(self, room: Room) -> float:
        """The chance that a noise made in this room kills."""
        if hakobito_can_kill(self.view):
            return self.is_ready(Power.BEHIND_YOU) * min(1, sum(map(self.risk, self.house.shadows[room])))
        return self.is_ready(Power.BEHIND_YOU) * self.she_is_in(room)

    def dread(self, room: Room) -> float:
        """What it costs to begin the next turn in this room, where her powers may kill."""
        if not self.weights.wariness:
            return 0
        safest_peek = min(map(self.risk, self.house.shadows[room]))
        danger = self.is_ready(Power.OPEN_IT) * safest_peek + self.behind_you(room) * NOISE
        return self.weights.wariness * danger * self.death

    @cached_property
    def nerve(self) -> float:
        """From 1 down to 0, as waiting stops paying."""
        view = self.view
        time_left = min(1, (view.rules.last_turn - view.her_turns - 1) / FEAR_FADES_OVER)
        return time_left * self.weights.patience ** (view.her_turns - self.mind.last_find)

    @cached_property
    def death(self) -> float:
        tiles = sum(self.is_weakness(tile) if tile in WEAPONS else 1 for tile in self.precious)
        last = WIN if len(self.mind.rooms) == 1 else 0
        return max(last, self.weights.death + self.weights.route_tile * tiles) * self.nerve

    def is_weakness(self, weapon: Tile) -> float:
        return (weapon in self.goals.weaknesses) / len(self.goals.weaknesses)

    # Prizes.

    @cached_property
    def peeks(self) -> dict[Shadow, float]:
        wishes = self.goals.wishes(self.held, "stethoscope" in self.items)
        if places := shunned(self.view):
            wishes = {s: wish for s, wish in wishes.items() if places.isdisjoint((s, room_of(s)))}
        return {shadow: wish - self.risk(shadow) * (wish + self.death) for shadow, wish in wishes.items()}

    def strike(self, weapon: Weapon, shadow: Shadow) -> float:
        weights, goals = self.weights, self.goals
        her, hakobito, right = self.her.get(shadow, 0), self.hakobito.get(shadow, 0), self.is_weakness(weapon)
        unspent = weights.spare_weapon + right * weights.last_weapon * self.nerve
        if shadow in goals.places:
            breakage = weights.route_tile * (goals.places[shadow] in goals.needed)
        else:
            breakage = weights.route_tile * min(1, len(goals.routes) / (len(goals.unsearched) + 1))
        missed = hakobito * weights.hakobito - (1 - hakobito) * breakage - unspent
        return her * (right * WIN - (1 - right) * weights.death) + (1 - her) * missed

    @cached_property
    def prizes(self) -> dict[Room, float]:
        """What it is worth to stand in each other room."""
        weapons = [weapon for weapon in WEAPONS if weapon in self.held]
        prizes = {}
        for room, shadows in self.house.shadows.items():
            gains = [gain for shadow in shadows if (gain := self.peeks.get(shadow, 0)) > 0]
            if gains and max(gains) <= SEARCH and self._is_taken(room):
                gains = [gain * self.weights.taken for gain in gains]
            if weapons:
                likeliest = max(shadows, key=self.risk)
                gains.append(max(0, *(self.strike(weapon, likeliest) for weapon in weapons)))
            if gains and room != self.room:
                prizes[room] = max(gains) + self.weights.full_room * (sum(gains) - max(gains))
        return prizes

    def _is_taken(self, room: Room) -> bool:
        """Visitors split up: a room is left to whoever is nearer."""
        distance = self.mind.distances[room]
        return self.weights.teamwork and any(
            distance[at] < distance[self.room] for at in self.mind.rooms.values()
        )

    def best_in(self, room: Room) -> float:
        """The best peek or strike there."""
        shadows = self.house.shadows[room]
        strikes = [self.strike(weapon, s) for weapon in WEAPONS if weapon in self.held for s in shadows]
        return max(*strikes, *(self.peeks.get(shadow, 0) for shadow in shadows), 0)

    def best_from(self, room: Room) -> float:
        """Likewise, in a turn that begins there."""
        steps = self._exits(room) if self.mind.book.values.free_step else ()
        return max(map(self.best_in, (room, *steps)))

    def _exits(self, room: Room) -> tuple[Room, ...]:
        return self.house.exits(room, self.view.table.barrier)

    def _turns(self, moves: int) -> float:
        """Until a peek that is this many moves away."""
        return moves // 2 + 1 + NEARER * (moves % 2) if self.mind.book.values.free_step else moves + 1

    def go(self, room: Room) -> float:
        distance, step = self.mind.distances[room], self.weights.step
        return max(
            (prize * step ** self._turns(distance[goal]) for goal, prize in self.prizes.items()), default=0
        )

    def step(self, room: Room) -> float:
        """It is worth the best main action that it opens."""
        ends = {other: self.go(other) for other in self._exits(room) if other != self.room}
        ends[room] = self.best_in(room)
        return max(worth * AFTER_A_STEP - self.dread(end) for end, worth in ends.items())

    @cached_property
    def diary_share(self) -> float:
        """Of the tiles that were dealt beside the safe."""
        values = self.mind.book.values
        shadows = sum(sum(board.rooms.values()) for board in values.boards.values())
        return (len(DIARIES) - values.found_diaries) / (shadows - 1)

    def use(self, use: UseItem) -> float:
        weights, book = self.weights, self.mind.book
        match use.item:
            case "dowsing_rods":
                on_floor = [sum(map(self.she_is_in, self.house.rooms_on(floor))) for floor in FLOORS]
                gain = 2 * weights.answer * (1 - max(on_floor))
            case "ouija_board":
                there = self.she_is_in(use.room or self.room)
                gain = 2 * weights.answer * min(there, 1 - there)
            case "doll":
                unsearched = set(self.house.shadows[use.room or self.room]).intersection(
                    self.goals.unsearched
                )
                gain = 0 if use.room in self.mind.asked else SEARCH * self.diary_share * len(unsearched)
            case "smartphone":
                gain = weights.glimpse * (use.slot is not None and use.slot not in book.known_slots)
            case "black_letter":
                gain = weights.charm * (self.mind.screams >= DESPAIR_IS_NEAR)
            case "travel_bag":
                gain = weights.idle_item
            case _:
                assert_never(use.item)
        return (
            gain - self.she_is_in(self.room) * self.death * (use.item in DEADLY_ITEMS) - weights.idle_item / 2
        )

    def charm(self, slot: int) -> float:
        known = self.mind.book.known_slots.get(slot)
        return self.weights.charm * (1 if known is None else 2 * (known in DREADED))

    def peek(self, peek: Peek) -> float:
        worth = self.peeks.get(peek.shadow, -self.weights.idle_item - self.risk(peek.shadow) * self.death)
        if peek.goggles:
            prize = self.weights.glimpse * (
                peek.shadow in self.goals.unsearched and bool(self.view.spare_items)
            )
            return worth + prize * self.diary_share - self.she_is_in(self.room) * self.death
        return worth

    def scores(self, legal: Sequence[Action]) -> Scores:
        """Of the main actions and the steps. Waiting is worth 0."""
        scores: Scores = {}
        staying = self.dread(self.room)
        for action in (action for action in legal if isinstance(action, MainAction)):
            match action:
                case Go(room):
                    scores[action] = self.go(room)
                case Peek():
                    scores[action] = self.peek(action)
                case Strike(weapon, shadow):
                    scores[action] = self.strike(weapon, shadow)
                case UseItem():
                    scores[action] = self.use(action)
                case UseCharm(slot):
                    scores[action] = self.charm(slot)
                case _:
                    scores[action] = 0
            scores[action] -= self.dread(action.room) if isinstance(action, Go) else staying
        return scores | {step: self.step(step.room) for step in only(Step, legal)}
