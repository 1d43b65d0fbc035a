"""A bot for any seat: it plays a visitor while it lives, and her side otherwise."""

from collections.abc import Collection, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from hako_engine.game import Bot, Choice, RandomBot, Seat
from hako_engine.hako_onna.actions import Action
from hako_engine.hako_onna.bots import ghost, trapping, visitor
from hako_engine.hako_onna.bots.ambush import Ambush
from hako_engine.hako_onna.bots.errands import Errands
from hako_engine.hako_onna.bots.learning import learn, new_mind
from hako_engine.hako_onna.bots.mind import Mind
from hako_engine.hako_onna.bots.obliging import asked_of, may_speak, respond
from hako_engine.hako_onna.bots.outlook import Outlook
from hako_engine.hako_onna.bots.plotting import Plotting
from hako_engine.hako_onna.bots.telling import for_people
from hako_engine.hako_onna.bots.weights import GhostWeights, Suspicion, VisitorWeights
from hako_engine.hako_onna.events.base import Event
from hako_engine.hako_onna.events.setup import Began
from hako_engine.hako_onna.view import View


class Player(Bot[Action, Event, View]):
    mind: Mind
    people: Collection[Seat] = ()

    def __init__(self, seat: Seat, as_visitor: VisitorWeights, as_ghost: GhostWeights) -> None:
        self.seat = seat
        self.as_visitor = as_visitor
        self.as_ghost = as_ghost

    def observe(self, event: Event) -> None:
        if isinstance(event, Began):
            self.mind = new_mind(
                event, Suspicion() if self.seat == event.ghost else self.as_visitor.suspicion
            )
        else:
            learn(self.mind, event)

    def play_with(self, people: Collection[Seat]) -> None:
        self.people = people

    def choose(self, view: View, legal: Sequence[Action], rng: Random) -> Choice[Action]:
        """With no ask and no person to talk to, it only plays."""
        living = {visitor.seat for visitor in view.visitors if visitor.fate == "alive"}
        has_company = any((seat in living) == (self.seat in living) for seat in self.people)
        if not ((has_company or asked_of(view)) and self.mind.hunches and may_speak(view)):
            return self._play(view, legal, rng)
        remarks: tuple[Struct, ...]
        if view.her_side:
            plot = Plotting(Ambush(self.mind.as_she_sees_it, view, self.as_ghost), legal)
            plot.oblige()
            choice = self._play(view, plot.legal, rng)
            remarks = (*plot.responses, *plot.plan(choice.action, unasked=has_company))
        else:
            errands = Errands(Outlook(self.mind, view, self.as_visitor), legal)
            errands.oblige()
            choice = Choice(gift) if (gift := errands.gift) else self._play(view, errands.legal, rng)
            unasked = for_people(self.mind, view) if has_company else []
            remarks = (*errands.responses, *errands.told, *unasked)
        return replace(choice, remarks=tuple(dict.fromkeys((*remarks, *choice.remarks))))

    def _play(self, view: View, legal: Sequence[Action], rng: Random) -> Choice[Action]:
        if view.her_side:
            action = self.on_her_side(view, legal, rng)
            traps = trapping.traps(self.mind.as_she_sees_it, view, action, self.as_ghost)
            return Choice(action, ghost.haunting(view, action, rng), controls=traps)
        return self.as_a_visitor(view, legal, rng)

    def as_a_visitor(self, view: View, legal: Sequence[Action], rng: Random) -> Choice[Action]:
        return visitor.choose(self.mind, view, legal, self.as_visitor, rng)

    def on_her_side(self, view: View, legal: Sequence[Action], rng: Random) -> Action:
        return ghost.choose(self.mind.as_she_sees_it, view, legal, self.as_ghost, rng)


class Wanderer(RandomBot[Action, Event, View]):
    """Plays at random, and says so when asked."""

    def choose(self, view: View, legal: Sequence[Action], rng: Random) -> Choice[Action]:
        excuses = tuple(respond(ask, "at_random") for ask in asked_of(view) if may_speak(view))
        return replace(super().choose(view, legal, rng), remarks=excuses)
