"""Applying events, and collecting those of one move while it is being decided."""

from random import Random
from typing import TypeVar

from hako_engine.hako_onna.events.asking import end_asks
from hako_engine.hako_onna.events.base import Event
from hako_engine.hako_onna.events.setup import Began
from hako_engine.hako_onna.events.turns import Prompted
from hako_engine.hako_onna.notebook.fold import new_notebook
from hako_engine.hako_onna.phases import Drafting, Phase
from hako_engine.hako_onna.remembering import remember
from hako_engine.hako_onna.state import State, Turn, Visitor

PhaseKind = TypeVar("PhaseKind", bound=Phase)


def begin(event: Began) -> State:
    seats = range(event.players)
    return State(
        values=event.values,
        options=event.options,
        ghost=event.ghost,
        phase=Drafting(event.first),
        turn=Turn(event.first),
        blanks=event.values.blanks,
        spare_items=event.items,
        visitors={seat: Visitor(event.values.entrance) for seat in seats if seat != event.ghost},
        notebooks=dict.fromkeys((*seats, None), new_notebook(event)),
    )


def evolve(state: State, event: Event) -> State:
    state = remember(event.apply(state), event)
    return end_asks(state, event) if state.asks or state.her.asks else state


class Move:
    """A rule emits events in the order of the rulebook, and reads the state that they have made so far."""

    def __init__(self, state: State, rng: Random) -> None:
        self.state = state
        self.rng = rng
        self.events: list[Event] = []

    def emit(self, *events: Event) -> None:
        """No rule reads a notebook, so they are left for `evolve`."""
        for event in events:
            self.state = event.apply(self.state)
        self.events += events

    def prompt(self, phase: Phase) -> None:
        self.emit(Prompted(phase))

    def phase(self, kind: type[PhaseKind]) -> PhaseKind:
        """The present phase, which the caller knows to be of this kind."""
        phase = self.state.phase
        assert isinstance(phase, kind)
        return phase
