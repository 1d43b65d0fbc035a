"""Hako Onna behind the contract that every game fulfils."""

from collections.abc import Mapping, Sequence
from copy import copy
from functools import reduce
from operator import or_
from random import Random
from typing import ClassVar, Self, get_args

from msgspec import Struct, convert
from msgspec.structs import fields

from hako_engine.game import (
    Award,
    Bot,
    Chats,
    Earshot,
    Game,
    IllegalError,
    Options,
    Outcome,
    Seat,
    SplitView,
    Timer,
    Viewer,
    Wait,
)
from hako_engine.hako_onna.actions import Action, Remark
from hako_engine.hako_onna.bots import LEVELS
from hako_engine.hako_onna.events import EVENT_KINDS
from hako_engine.hako_onna.events.base import Event, Public
from hako_engine.hako_onna.events.setup import Began
from hako_engine.hako_onna.move import Move, begin, evolve
from hako_engine.hako_onna.options import GameOptions
from hako_engine.hako_onna.rules import lesson, offers, own_values, score, setup, talk, voices, windows
from hako_engine.hako_onna.rules.decide import carry_out, shut_window
from hako_engine.hako_onna.state import State
from hako_engine.hako_onna.values import Values, short_night
from hako_engine.hako_onna.values_file import HOUSE_VALUES
from hako_engine.hako_onna.view import View, split_view, view
from hako_engine.own_values import OwnValues, ValueFault, ValueField

SWIFT_BEAT = 0.6
"""Just long enough to read what a bot did."""


class HakoOnna(Game[State, Action, Event, View]):
    id = "hako-onna"
    players = range(3, 6)
    options: ClassVar = {
        option.name: get_args(option.type) or (False, True) for option in fields(GameOptions)
    }
    variants: ClassVar = {"pace": ("swift",), "night": ("short",), "table": ("big",)}
    presets: ClassVar[Mapping[str, Options]] = {
        "first_night": {"house": "classic", "items": "dealt"},
        "boxed": {},
        "short_night": {"night": "short", "pace": "swift", "items": "dealt"},
    }
    preset_minutes: ClassVar = {"first_night": 30, "boxed": 30, "short_night": 20}
    bigger_table: ClassVar[Options] = {"table": "big", "night": "short"}
    lesson_options = lesson.OPTIONS
    lead_role = "ghost"
    bot_levels = tuple(LEVELS)
    default_bot_level = "normal"

    action_type = Action
    event_type = reduce(or_, EVENT_KINDS)
    remark_type = Remark

    def __init__(self, values: Values = HOUSE_VALUES) -> None:
        self.values = values

    def seats(self, options: Options) -> range:
        """10.3: the big table seats a fifth visitor."""
        return range(self.players.start, self.players.stop + (options.get("table") == "big"))

    def bot_beat(self, options: Options) -> float:
        return SWIFT_BEAT if options.get("pace") == "swift" else 1

    def value_fields(self, options: Options) -> Sequence[ValueField]:
        pair = self.values, HOUSE_VALUES
        return tuple(
            own_values.value_fields(*(map(short_night, pair) if options.get("night") == "short" else pair))
        )

    def value_faults(self, values: OwnValues) -> Sequence[ValueFault]:
        return tuple(own_values.value_faults(self.values, values))

    def with_values(self, values: OwnValues) -> Self:
        game = copy(self)
        game.values = own_values.with_own(self.values, values) if values else self.values
        return game

    def start(self, players: int, options: Options, volunteers: Sequence[Seat], rng: Random) -> list[Event]:
        return setup.start(self.values, convert(options, GameOptions), players, volunteers, rng)

    def start_lesson(
        self, players: int, options: Options, seat: Seat, lead: bool, rng: Random
    ) -> list[Event]:
        opening = lesson.as_the_ghost if lead else lesson.as_a_visitor
        return opening(self.values, convert(options, GameOptions), players, seat, rng)

    def begin(self, event: Event) -> State:
        assert isinstance(event, Began)
        return begin(event)

    def evolve(self, state: State, event: Event) -> State:
        return evolve(state, event)

    def decide(
        self, state: State, seat: Seat, action: Action, rng: Random, reaction_ms: int | None = None
    ) -> list[Event]:
        if action not in offers.legal(state, seat) and action not in offers.controls(state, seat):
            raise IllegalError("That is not on offer now.")
        move = Move(state, rng)
        carry_out(move, seat, action)
        return move.events

    def expire(self, state: State, number: int, rng: Random) -> list[Event]:
        timer = windows.timer(state)
        if timer is None or timer.number != number:
            raise IllegalError("That window is not open.")
        move = Move(state, rng)
        shut_window(move)
        return move.events

    def remark(self, state: State, seat: Seat, remark: Struct) -> list[Event]:
        if not isinstance(remark, Remark):
            raise IllegalError("That is no remark of this game.")
        return [talk.remark(state, seat, remark)]

    def legal(self, state: State, seat: Seat) -> Sequence[Action]:
        return offers.legal(state, seat)

    def controls(self, state: State, seat: Seat) -> Sequence[Action]:
        return offers.controls(state, seat)

    def safe_default(self, state: State, seat: Seat, rng: Random) -> Action:
        return offers.safe_default(state, seat, rng)

    def wait(self, state: State) -> Wait:
        return offers.wait(state)

    def timer(self, state: State) -> Timer | None:
        return windows.timer(state)

    def turn_seconds(self, state: State) -> float | None:
        return windows.turn_seconds(state)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def points(self, state: State) -> Mapping[Seat, int]:
        return score.points(state)

    def awards(self, state: State, events: Sequence[Event]) -> Sequence[Award]:
        return score.awards(state, events)

    def measures(self, state: State) -> Mapping[str, float]:
        return {"visitor_turns": state.visitor_turns, "her_turns": state.her_turns}

    def view(self, state: State, viewer: Viewer) -> View:
        return view(state, viewer)

    def split_view(self, state: State) -> SplitView:
        return split_view(state)

    def observe(self, state: State, event: Event, viewer: Viewer) -> Event | None:
        return event if event.seen_by(state, viewer) else None

    def is_public(self, event: Event) -> bool:
        return isinstance(event, Public)

    def role(self, state: State, seat: Seat) -> str:
        if seat == state.ghost:
            return "ghost"
        return "visitor" if state.is_alive(seat) else "hakobito"

    def side(self, state: State, seat: Seat) -> str:
        return talk.HER_SIDE if state.on_her_side(seat) else "visitors"

    def chats(self, state: State, viewer: Viewer) -> Chats:
        return talk.chats(state, viewer)

    def earshot(self, state: State, speaker: Viewer) -> Earshot:
        return voices.earshot(state, speaker)

    def bot(self, level: str, seat: Seat) -> Bot[Action, Event, View]:
        return LEVELS[level](seat)
