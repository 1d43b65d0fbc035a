"""Bots that exist only to be measured against."""

from collections.abc import Callable, Sequence
from random import Random
from time import process_time

from hako_engine.game import Bot, Choice, Seat
from hako_engine.hako_onna.actions import Action, Enter, Hide, PlaceBones, Scream, Skip
from hako_engine.hako_onna.bots import LEVELS
from hako_engine.hako_onna.bots.picking import only
from hako_engine.hako_onna.bots.player import Player
from hako_engine.hako_onna.bots.weights import NORMAL_GHOST, NORMAL_VISITOR
from hako_engine.hako_onna.events.base import Event
from hako_engine.hako_onna.names import Power, Tile, room_of
from hako_engine.hako_onna.view import View

AnyBot = Bot[Action, Event, View]


class Camper(Player):
    """A ghost who heads for one tile and stays on it. Unless `silent`, she does all else as `normal`."""

    def __init__(self, seat: Seat, tile: Tile, silent: bool) -> None:
        super().__init__(seat, NORMAL_VISITOR, NORMAL_GHOST)
        self.tile, self.silent = tile, silent

    def choose(self, view: View, legal: Sequence[Action], rng: Random) -> Choice[Action]:
        assert view.her_side
        book = self.mind.book
        if self.silent and only(Scream, legal):
            return Choice(Skip())
        if self.tile == "bones" and (places := only(PlaceBones, legal)):
            return Choice(rng.choice([p for p in places if room_of(p.shadow) in book.values.her_rooms]))
        camp = next((shadow for shadow, mark in view.notes.marks.items() if mark.tile == self.tile), None)
        if camp is None or view.her_side.step != "move":
            keeps_still = [a for a in legal if getattr(a, "power", None) != Power.MOVING_THINGS]
            return super().choose(view, keeps_still if view.her_side.step == "use" else legal, rng)
        if Hide(camp) in legal:
            return Choice(Hide(camp))
        if entries := only(Enter, legal):
            distance = book.house.distances(room_of(camp))
            return Choice(min(entries, key=lambda entry: distance[entry.room]))
        return super().choose(view, legal, rng)


class Turncoat(AnyBot):
    """A visitor who plays on at her side's level after dying, so that a figure measures one side only."""

    def __init__(self, visitor: AnyBot, hakobito: AnyBot) -> None:
        self.bot, self.hakobito = visitor, hakobito
        self.seen: list[Event] = []

    def observe(self, event: Event) -> None:
        self.seen.append(event)
        self.bot.observe(event)

    def choose(self, view: View, legal: Sequence[Action], rng: Random) -> Choice[Action]:
        if view.her_side and self.bot is not self.hakobito:
            self.bot = self.hakobito
            for event in self.seen:
                self.bot.observe(event)
        return self.bot.choose(view, legal, rng)


class Timed(AnyBot):
    def __init__(self, bot: AnyBot) -> None:
        self.bot, self.slowest = bot, 0.0

    def observe(self, event: Event) -> None:
        self.bot.observe(event)

    def choose(self, view: View, legal: Sequence[Action], rng: Random) -> Choice[Action]:
        started = process_time()
        choice = self.bot.choose(view, legal, rng)
        self.slowest = max(self.slowest, process_time() - started)
        return choice


CAMPERS: dict[str, Callable[[Seat], AnyBot]] = {
    "camps on the bones": lambda seat: Camper(seat, "bones", silent=False),
    "camps on the safe": lambda seat: Camper(seat, "safe", silent=False),
    "silent on the bones": lambda seat: Camper(seat, "bones", silent=True),
    "silent on the safe": lambda seat: Camper(seat, "safe", silent=True),
}


def table(ghost: str, visitors: str, players: int) -> list[AnyBot]:
    """The ghost sits in seat 0."""
    hakobito = LEVELS.get(ghost, LEVELS["normal"])
    others = (Turncoat(LEVELS[visitors](seat), hakobito(seat)) for seat in range(1, players))
    return [{**LEVELS, **CAMPERS}[ghost](0), *others]
