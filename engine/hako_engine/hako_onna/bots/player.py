"""A bot for any seat: it plays a visitor while it lives, and her side otherwise."""

from collections.abc import Sequence
from random import Random

from hako_engine.game import Bot, Choice, Seat
from hako_engine.hako_onna.actions import Action
from hako_engine.hako_onna.bots import ghost, trapping, visitor
from hako_engine.hako_onna.bots.learning import learn, new_mind
from hako_engine.hako_onna.bots.mind import Mind
from hako_engine.hako_onna.bots.weights import GhostWeights, Suspicion, VisitorWeights
from hako_engine.hako_onna.events.base import Event
from hako_engine.hako_onna.events.setup import Began
from hako_engine.hako_onna.view import View


class Player(Bot[Action, Event, View]):
    mind: Mind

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

    def choose(self, view: View, legal: Sequence[Action], rng: Random) -> Choice[Action]:
        if view.her_side:
            action = self.on_her_side(view, legal, rng)
            traps = trapping.traps(self.mind.as_she_sees_it, view, action, self.as_ghost)
            return Choice(action, ghost.haunting(view, action, rng), controls=traps)
        return visitor.choose(self.mind, view, legal, self.as_visitor, rng)

    def on_her_side(self, view: View, legal: Sequence[Action], rng: Random) -> Action:
        return ghost.choose(self.mind.as_she_sees_it, view, legal, self.as_ghost, rng)
