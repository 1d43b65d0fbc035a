"""Plays one seeded game of anything between bots, by the same calls as the server makes."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Generic

from msgspec import Struct

from hako_engine.game import Action, Bot, Event, Game, Options, Seat, State, View

UNFINISHED = "unfinished"
STEP_LIMIT = 20_000


class Played(Struct, Generic[State], frozen=True):
    result: str
    """One that the game's rules name, or `UNFINISHED`."""
    winners: tuple[Seat, ...]
    steps: int
    state: State


def play(
    game: Game[State, Action, Event, View],
    players: Sequence[str | Bot[Action, Event, View]],
    seed: int | str,
    *,
    options: Options | None = None,
    volunteers: Sequence[Seat] = (),
    watch: Callable[[State, Event], Any] | None = None,
    step_limit: int = STEP_LIMIT,
) -> Played[State]:
    """`players` has a level or a new bot for each seat. `watch` gets each event and the state after it."""
    match = _Match(game, players, seed, {**game.default_options(), **(options or {})}, volunteers, watch)
    steps = 0
    while (outcome := game.outcome(match.state)) is None:
        if steps == step_limit:
            return Played(UNFINISHED, (), steps, match.state)
        match.step()
        steps += 1
    return Played(outcome.result, outcome.winners, steps, match.state)


class _Match(Generic[State, Action, Event, View]):
    def __init__(
        self,
        game: Game[State, Action, Event, View],
        players: Sequence[str | Bot[Action, Event, View]],
        seed: int | str,
        options: Options,
        volunteers: Sequence[Seat],
        watch: Callable[[State, Event], Any] | None,
    ) -> None:
        self.game = game
        self.watch = watch
        self.bots = [game.bot(bot, seat) if isinstance(bot, str) else bot for seat, bot in enumerate(players)]
        # Luck and each seat's thinking draw apart, so that a change of bot leaves the deal as it was.
        self.luck = Random(f"{seed}/luck")
        self.minds = [Random(f"{seed}/{seat}") for seat in range(len(players))]

        first, *rest = game.start(len(players), options, volunteers, self.luck)
        self.state = game.begin(first)
        self._show(first)
        self._apply(rest)

    def step(self) -> None:
        """One bot acts; if none can, the running timer runs out."""
        game = self.game
        for seat in (*game.wait(self.state).seats, *range(len(self.bots))):
            if legal := game.legal(self.state, seat):
                self._act(seat, legal)
                return
        timer = game.timer(self.state)
        if timer is None:
            raise RuntimeError(f"A game of {game.id} is stuck: nobody can act, and no timer runs.")
        self._apply(game.expire(self.state, timer.number, self.luck))

    def _act(self, seat: Seat, legal: Sequence[Action]) -> None:
        game = self.game
        choice = self.bots[seat].choose(game.view(self.state, seat), legal, self.minds[seat])
        for remark in choice.remarks:
            self._apply(game.remark(self.state, seat, remark))
        self._apply(game.decide_choice(self.state, seat, choice, self.luck))

    def _apply(self, events: Sequence[Event]) -> None:
        for event in events:
            self.state = self.game.evolve(self.state, event)
            self._show(event)

    def _show(self, event: Event) -> None:
        state, observe = self.state, self.game.observe
        if self.watch:
            self.watch(state, event)
        for seat, bot in enumerate(self.bots):
            if (seen := observe(state, event, seat)) is not None:
                bot.observe(seen)
