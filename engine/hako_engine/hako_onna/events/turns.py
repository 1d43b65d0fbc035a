"""Events of section 4 and 7.2: prompts, turns, the sound cards and windows."""

from msgspec.structs import replace

from hako_engine.game import Seat
from hako_engine.hako_onna.events.base import Private, Public, Unseen, with_turn, with_visitor
from hako_engine.hako_onna.names import Room
from hako_engine.hako_onna.phases import Intent, Phase
from hako_engine.hako_onna.sound_cards import SoundCards
from hako_engine.hako_onna.state import State, Turn, Window


class Prompted(Public, frozen=True):
    """The table waits for something new, and any window is shut."""

    phase: Phase

    def apply(self, state: State) -> State:
        return replace(state, phase=self.phase, prompts=state.prompts + 1, window=None, declined=frozenset())


class TurnBegan(Public, frozen=True):
    seat: Seat
    again: bool = False

    def apply(self, state: State) -> State:
        return replace(state, turn=Turn(self.seat), visitor_turns=state.visitor_turns + 1, offered_tile=None)


class CardsShuffled(Unseen, frozen=True):
    values: tuple[int, ...]

    def apply(self, state: State) -> State:
        return replace(state, sound=SoundCards(self.values))


class CardFlipped(Public, frozen=True):
    seat: Seat
    card: int
    value: int
    total: int

    def apply(self, state: State) -> State:
        return replace(state, sound=replace(state.sound, flipped=(*state.sound.flipped, self.card)))


class Passed(Public, frozen=True):
    seat: Seat
    card: int

    def apply(self, state: State) -> State:
        return replace(state, sound=replace(state.sound, removed=(*state.sound.removed, self.card)))


class Noise(Public, frozen=True):
    seat: Seat


class TimedOut(Public, frozen=True):
    pass


class Declared(Public, frozen=True):
    """Only when a window follows, or a trap springs; otherwise the deed speaks for itself."""

    seat: Seat
    intent: Intent


class Moved(Public, frozen=True):
    seat: Seat
    room: Room
    step: bool = False
    """The free step, rather than the main action."""

    def apply(self, state: State) -> State:
        state = with_visitor(state, self.seat, room=self.room)
        return with_turn(state, stepped=True) if self.step else state


class Waited(Public, frozen=True):
    seat: Seat


class WindowOpened(Public, frozen=True):
    asked: tuple[Seat, ...]

    def apply(self, state: State) -> State:
        return replace(state, window=Window(self.asked), timers=state.timers + 1)


class WindowHeld(Public, frozen=True):
    seat: Seat
    asked: bool = True
    """Otherwise the rules hold it, for her second interrupt."""

    def apply(self, state: State) -> State:
        assert state.window
        window = replace(state.window, holders=(*state.window.holders, self.seat))
        return replace(state, window=window, timers=state.timers + 1, hold_next=state.hold_next - {self.seat})


class WindowResumed(Public, frozen=True):
    """The last hold has ended, and the others get a window of the usual length."""

    def apply(self, state: State) -> State:
        return replace(state, timers=state.timers + 1)


class DeclinedOpenly(Public, frozen=True):
    seat: Seat

    def apply(self, state: State) -> State:
        assert state.window
        return replace(state, window=replace(state.window, answered=(*state.window.answered, self.seat)))


class DeclinedSecretly(Private, frozen=True):
    def apply(self, state: State) -> State:
        return replace(state, declined=state.declined.union(self.witnesses))


class HoldAsked(Private, frozen=True):
    on: bool

    def apply(self, state: State) -> State:
        seats = frozenset(self.witnesses)
        return replace(state, hold_next=state.hold_next | seats if self.on else state.hold_next - seats)
