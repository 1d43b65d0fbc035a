"""Companions. Everything lies open on the table, so they need no memory."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from hako_engine.game import Bot, Choice, Seat
from hako_engine.huhuuh import rules
from hako_engine.huhuuh.actions import Action, Cry, KeepQuiet
from hako_engine.huhuuh.events import Event
from hako_engine.huhuuh.view import View


class Temper(Struct, frozen=True):
    reaction_ms: tuple[int, int]
    """The range that each reaction is drawn from, which makes a race between equals a lot."""
    misses: float = 0
    """The chance of overlooking a race."""
    blurts: float = 0
    """The chance of a wrong cry when the die shows a ghost that the bot holds."""


TEMPERS = {
    "child": Temper(reaction_ms=(1400, 2600), misses=0.15, blurts=0.08),
    "steady": Temper(reaction_ms=(900, 1500)),
}


class Companion(Bot[Action, Event, View]):
    def __init__(self, seat: Seat, temper: Temper) -> None:
        self.seat = seat
        self.temper = temper

    def observe(self, event: Event) -> None:
        pass

    def choose(self, view: View, legal: Sequence[Action], rng: Random) -> Choice[Action]:
        if view.phase != "cry":
            return Choice(rng.choice(legal))
        answer = Cry(view.roll) if self._cries(view, rng) else KeepQuiet(view.roll)
        return Choice(answer, reaction_ms=round(rng.uniform(*self.temper.reaction_ms)))

    def _cries(self, view: View, rng: Random) -> bool:
        assert view.face is not None
        asked = rules.meaning(view.face, view.roller, view.home)
        if rules.cry_is_right(asked, view.hands, self.seat):
            return rng.random() >= self.temper.misses
        return (
            rng.random() < self.temper.blurts
            and asked.kind == "send"
            and bool(view.hands[self.seat].colours(asked.colour))
        )
