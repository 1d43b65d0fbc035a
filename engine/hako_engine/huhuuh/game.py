"""Huhuuh! as the server and the simulator know it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar

from msgspec import convert

from hako_engine.game import (
    Award,
    Bot,
    Game,
    IllegalError,
    Options,
    OptionValue,
    Outcome,
    Seat,
    Timer,
    Viewer,
    Wait,
)
from hako_engine.huhuuh import events, rules, turn
from hako_engine.huhuuh.actions import Action, KeepQuiet
from hako_engine.huhuuh.bots import TEMPERS, Companion
from hako_engine.huhuuh.events import CriesJudged, Event, SentHome
from hako_engine.huhuuh.table import RAYS_AT_SUNRISE, WINDOW_SECONDS, Pace, Table
from hako_engine.huhuuh.view import View, view


class Huhuuh(Game[Table, Action, Event, View]):
    id = "huhuuh"
    players = range(2, 5)
    options: ClassVar[Mapping[str, tuple[OptionValue, ...]]] = {"pace": ("timed", "untimed")}
    cooperative = True
    has_chat = False
    for_children = True
    bot_levels = ("random", *TEMPERS)
    default_bot_level = "steady"
    action_type = Action
    event_type = Event

    def start(self, players: int, options: Options, volunteers: Sequence[Seat], rng: Random) -> list[Event]:
        return [rules.deal(players, convert(options["pace"], Pace), rng)]

    def begin(self, event: Event) -> Table:
        return events.begin(event)

    def evolve(self, state: Table, event: Event) -> Table:
        return events.evolve(state, event)

    def decide(
        self, state: Table, seat: Seat, action: Action, rng: Random, reaction_ms: int | None = None
    ) -> list[Event]:
        return turn.decide(state, seat, action, rng, reaction_ms)

    def expire(self, state: Table, number: int, rng: Random) -> list[Event]:
        timer = self.timer(state)
        if timer is None or timer.number != number:
            raise IllegalError("That window is not open.")
        return turn.close_window(state, rng)

    def legal(self, state: Table, seat: Seat) -> Sequence[Action]:
        return turn.legal(state, seat)

    def safe_default(self, state: Table, seat: Seat, rng: Random) -> Action:
        return KeepQuiet(state.roll) if state.phase == "cry" else rng.choice(turn.legal(state, seat))

    def wait(self, state: Table) -> Wait:
        return Wait(state.prompt, turn.awaited(state))

    def timer(self, state: Table) -> Timer | None:
        if state.phase == "cry" and state.pace == "timed":
            return Timer(state.roll, WINDOW_SECONDS, race=True)
        return None

    def outcome(self, state: Table) -> Outcome | None:
        if state.result is None:
            return None
        return Outcome(state.result, tuple(range(len(state.hands))) if state.result == "home" else ())

    def awards(self, state: Table, events: Sequence[Event]) -> Sequence[Award]:
        """All are the whole table's, so that no child is singled out, and a lost game has its praise too."""
        cries = [event for event in events if isinstance(event, CriesJudged)]
        counts = {
            "just_in_time": state.result == "home" and state.rays == RAYS_AT_SUNRISE - 1,
            "rescues": sum(cry.winner is not None for cry in cries),
            "sharp_eyes": not any(cry.wrong for cry in cries),
            "flights": sum(isinstance(event, SentHome) for event in events),
        }
        return [Award(kind, count=int(count)) for kind, count in counts.items() if count][:2]

    def view(self, state: Table, viewer: Viewer) -> View:
        return view(state)

    def observe(self, state: Table, event: Event, viewer: Viewer) -> Event | None:
        return event

    def is_public(self, event: Event) -> bool:
        return True

    def role(self, state: Table, seat: Seat) -> str:
        return "player"

    def bot(self, level: str, seat: Seat) -> Bot[Action, Event, View]:
        return Companion(seat, TEMPERS[level]) if level in TEMPERS else super().bot(level, seat)
