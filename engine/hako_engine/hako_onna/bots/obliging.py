"""How a bot takes what it is asked. An order narrows the legal actions, and it picks from those as usual."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from msgspec import Struct

from hako_engine.hako_onna import phases
from hako_engine.hako_onna.actions import Action, Call, Drop, Give, Respond, Show
from hako_engine.hako_onna.asks import ERRANDS, STANDING, OpenAsk, Response
from hako_engine.hako_onna.view import View

_OWN_TURN = (phases.Flipping, phases.Acting, phases.Peeking, phases.Finishing)


def may_speak(view: View) -> bool:
    """A visitor speaks only with a move that all see anyway: a word in a window would show its answer."""
    return bool(view.her_side) or (view.turn.seat == view.seat and isinstance(view.phase, _OWN_TURN))


def asked_of(view: View) -> list[OpenAsk]:
    """The visitors' asks are in every view, but only of the living."""
    return [ask for ask in view.asks if ask.to == view.seat]


def shunned(view: View) -> set[str | None]:
    """The rooms and shadows that it is asked to keep away from."""
    return {ask.place for ask in view.asks if ask.to == view.seat and ask.want == "keep_away"}


def respond(ask: OpenAsk, response: Response) -> Respond:
    return Respond(ask.seat, ask.want, response, ask.place)


class Obliging(ABC):
    """One prompt's dealings with the asks. Of several errands it runs the oldest that it can."""

    def __init__(self, view: View, legal: Sequence[Action]) -> None:
        self.view = view
        self.legal = legal
        self.responses: list[Respond] = []
        self.told: list[Struct] = []
        self.errand: OpenAsk | None = None

    def oblige(self) -> None:
        asks = asked_of(self.view)
        for ask in asks:
            if ask.want != "keep_away":
                self._respond(ask, "busy" if self.errand and ask.want in ERRANDS else self.consider(ask))
        if errand := self.errand:
            self.narrow([action for action in self.legal if self.serves(errand, action)])
        for ask in asks:
            if ask.want == "keep_away":
                can = self.narrow([action for action in self.legal if not self.trespasses(ask, action)])
                self._respond(ask, "will" if can else "busy" if self.errand else "forced")

    def _respond(self, ask: OpenAsk, response: Response | None) -> None:
        if response and response != ask.response:
            self.responses.append(respond(ask, response))
        if ask.want in ERRANDS and response in STANDING:
            self.errand = ask

    def narrow(self, actions: Sequence[Action]) -> bool:
        """Unless that would leave nothing but free actions, which answer no prompt."""
        if can := not all(isinstance(action, Give | Show | Drop | Call) for action in actions):
            self.legal = actions
        return can

    @abstractmethod
    def consider(self, ask: OpenAsk) -> Response | None:
        """`None` leaves it for a later prompt."""

    @abstractmethod
    def serves(self, errand: OpenAsk, action: Action) -> bool: ...

    @abstractmethod
    def trespasses(self, ask: OpenAsk, action: Action) -> bool: ...
