"""Playing an imagined world forwards by the real rules, with every seat played as a normal bot would."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from hako_engine.game import Choice, Seat
from hako_engine.hako_onna.actions import Action, Enter, Hide, Remark
from hako_engine.hako_onna.bots import ghost, visitor
from hako_engine.hako_onna.bots.learning import learn
from hako_engine.hako_onna.bots.mind import Mind
from hako_engine.hako_onna.bots.picking import only
from hako_engine.hako_onna.bots.weights import NORMAL_GHOST, NORMAL_VISITOR
from hako_engine.hako_onna.events.base import Event, Unseen
from hako_engine.hako_onna.move import Move
from hako_engine.hako_onna.notebook.fold import is_worth_noting, note
from hako_engine.hako_onna.rules import offers, talk
from hako_engine.hako_onna.rules.decide import carry_out
from hako_engine.hako_onna.state import State
from hako_engine.hako_onna.view import view

STEP_LIMIT = 120


class Rollout:
    """All seats share one mind, as if the visitors said everything aloud. Equal seeds give equal luck."""

    def __init__(self, world: State, mind: Mind, seed: int, aimless: bool = False) -> None:
        self.state = world
        self.mind = replace(mind, mirror=None)
        self.luck, self.whims = Random(seed), Random(~seed)
        self.aimless = aimless
        """Whether ghosts hide at random, which is quicker, and tells nothing to the visitors anyway."""

    def play(self, seat: Seat, choice: Choice[Action]) -> None:
        move = Move(self.state, self.luck)
        move.emit(
            *(talk.remark(self.state, seat, said) for said in choice.remarks if isinstance(said, Remark))
        )
        carry_out(move, seat, choice.action)
        self.state = move.state
        for event in move.events:
            self._observe(event)

    def _observe(self, event: Event) -> None:
        state = self.state
        if not isinstance(event, Unseen):
            learn(self.mind, event)
        if not self.aimless and is_worth_noting(event) and event.seen_by(state, state.ghost):
            her_book = note(state.notebooks[state.ghost], event)
            self.state = replace(state, notebooks={**state.notebooks, state.ghost: her_book})

    def steps(self, until_her_turn: int) -> Iterator[tuple[Seat, Action]]:
        """Yields each action just before it is played, until that turn of hers begins or the game ends."""
        for _ in range(STEP_LIMIT):
            state = self.state
            if state.outcome or state.her_turns >= until_her_turn:
                return
            seat, legal = next(
                (s, legal) for s in offers.wait(state).seats if (legal := offers.legal(state, s))
            )
            choice = self._choose(seat, legal)
            yield seat, choice.action
            self.play(seat, choice)

    def _choose(self, seat: Seat, legal: Sequence[Action]) -> Choice[Action]:
        state = self.state
        if len(legal) == 1:
            return Choice(legal[0])
        if state.is_alive(seat) or not state.on_her_side(seat):
            return visitor.choose(self.mind, view(state, seat), legal, NORMAL_VISITOR, self.whims)
        if not self.aimless:
            return Choice(ghost.choose(self.mind, view(state, seat), legal, NORMAL_GHOST, self.whims))
        hides: list[Action] = [*only(Hide, legal)] or [*only(Enter, legal)]
        return Choice(self.whims.choice(hides) if hides else offers.safe_default(state, seat, self.whims))
