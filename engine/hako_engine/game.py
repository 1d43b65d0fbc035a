"""What every game provides. The server and the simulator know games only through this module.

A game is a fold: `start` and `decide` turn choices and luck into events, and `evolve` applies them. Only
events are stored. `decide` says what may happen, and can be corrected at any time. `evolve` says what each
event does, and runs again whenever a stored game is opened, so it must keep the meaning of old events.

Actions, events, remarks and views are frozen msgspec structs; all but views are tagged by `type`.
A view is sent field by field, so it has all its fields (no `omit_defaults` or `UNSET`).
Views share their parts, mappings included, so nobody may change one.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial, reduce
from random import Random
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct

from hako_engine.own_values import OwnValues, ValueFault, ValueField

Seat = int
"""A place at the table, counted from 0 in seat order."""

Viewer = Seat | None
"""Whoever looks at a game: a seat, or `None` for the public."""

OptionValue = str | bool
Options = Mapping[str, OptionValue]

TABLE_CHAT = "table"
"""The chat channel that everybody reads."""

State = TypeVar("State")
Action = TypeVar("Action")
Event = TypeVar("Event")
View = TypeVar("View")


class IllegalError(Exception):
    """An action, remark or expiry that is not on offer. Its text depends on no secret."""


class Outcome(Struct, frozen=True):
    result: str
    winners: tuple[Seat, ...]


class Award(Struct, frozen=True):
    """Something worth a mention when a game is over. It is stored, and carries no points."""

    kind: str
    """The page shows the messages `award.KIND` and `award.KIND.text`."""
    seats: tuple[Seat, ...] = ()
    """With none, it is the whole table's."""
    count: int = 0
    about: Mapping[str, str] = {}
    """`{"room": "study"}` fills the text's `{{room}}` with the message `room.study`."""


class Wait(Struct, frozen=True):
    """Whom the game waits for, as far as the public may know."""

    number: int
    """Changes when a prompt closes for all to see, and at no other time."""
    seats: tuple[Seat, ...]
    """Unless a timer runs, no other seat has a legal action."""
    side: str | None = None
    """Set during secret steps. `seats` is then all of that side who have such steps, done or not."""


class Timer(Struct, frozen=True):
    """A window that closes by itself. Both its number and its length are public."""

    number: int
    """A new number means a new countdown, in full."""
    seconds: float
    race: bool = False
    """Whether `decide` wants to be told how quickly a seat reacted."""


class Chats(Struct, frozen=True):
    """The chat channels open to one viewer. A channel is `kind` or `kind:instance`."""

    read: tuple[str, ...] = ()
    write: tuple[str, ...] = ()


class Earshot(Struct, frozen=True):
    """Who hears one speaker in the room's call. The speaker's own seat may be in any list."""

    listeners: tuple[Seat, ...] | None = None
    """`None` is everybody, with or without a seat."""
    whisper: tuple[Seat, ...] = ()
    """Those whom the speaker may choose to be heard by alone."""
    after: Mapping[str, tuple[Seat, ...]] = {}
    """The types of action that may take the speaker into secret talk, each with its listeners.

    A page sends to those alone from the tap onwards, however long the answer takes.
    """


class SplitView(Struct, frozen=True):
    """The views of one state in two parts, whose fields together are those of `Game.view`."""

    common: Struct
    """The fields that are the same for every viewer."""
    personal: Callable[[Viewer], Any]


class _NoFields(Struct, frozen=True):
    pass


class Choice(Struct, Generic[Action], frozen=True):
    """What a bot does with a prompt."""

    action: Action
    remarks: tuple[Struct, ...] = ()
    """Said before the action."""
    reaction_ms: int | None = None
    """In a race, how long the bot takes."""
    controls: tuple[Action, ...] = ()
    """Played after the action, in the same move. One that is not on offer by then is left out."""


class Bot(ABC, Generic[Action, Event, View]):
    """A player made of one seat's observations, and never handed the state.

    A bot can be pickled, and is rebuilt by showing a new one the same events: `choose` remembers nothing.
    """

    @abstractmethod
    def observe(self, event: Event) -> None: ...

    def play_with(self, people: Collection[Seat]) -> None:
        """The seats that people play now, a public fact. A bot may tell them what bots do not need."""

    @abstractmethod
    def choose(self, view: View, legal: Sequence[Action], rng: Random) -> Choice[Action]: ...


class RandomBot(Bot[Action, Event, View]):
    """Picks uniformly from `legal`, which finishes any game."""

    def observe(self, event: Event) -> None:
        pass

    def choose(self, view: View, legal: Sequence[Action], rng: Random) -> Choice[Action]:
        return Choice(rng.choice(legal))


class Game(ABC, Generic[State, Action, Event, View]):
    id: ClassVar[str]
    players: ClassVar[range]
    """With the default options; see `seats`."""
    options: ClassVar[Mapping[str, tuple[OptionValue, ...]]]
    """Each option's values, the default first."""
    variants: ClassVar[Mapping[str, tuple[OptionValue, ...]]] = {}
    """The values of options that make a variant of ours, rather than the published game."""
    presets: ClassVar[Mapping[str, Options]] = {}
    preset_minutes: ClassVar[Mapping[str, int]] = {}
    """How long each preset takes people to play."""
    bigger_table: ClassVar[Options] = {}
    """The options to suggest when more people come than `players` allows."""
    lesson_options: ClassVar[Options] = {}
    """The options that a guided first game must have."""
    lead_role: ClassVar[str | None] = None
    """The role that one seat takes against the others, and that players may volunteer for."""
    cooperative: ClassVar[bool] = False
    """Whether a room counts the table's wins together, and ranks nobody."""
    has_chat: ClassVar[bool] = True
    for_children: ClassVar[bool] = False
    """Its rooms have no call until the host turns that on."""
    bot_levels: ClassVar[tuple[str, ...]] = ("random",)
    """Weakest first. The second keeps a newcomer company, and plays in "Play now" without a lead role."""
    default_bot_level: ClassVar[str] = "random"

    action_type: ClassVar[Any]
    event_type: ClassVar[Any]
    remark_type: ClassVar[Any] = None
    """The unions to decode with; a game without remarks has no `remark_type`."""

    def seats(self, options: Options) -> range:
        """How many may play with these options."""
        return self.players

    def bot_beat(self, options: Options) -> float:
        """The share of a server's usual delay that a bot's move takes with these options."""
        return 1

    # A room's own values. By default a game has none.

    def value_fields(self, options: Options) -> Sequence[ValueField]:
        """What a room may set. The options change no key and no bound, only `value` and `usual`."""
        return ()

    def value_faults(self, values: OwnValues) -> Sequence[ValueFault]:
        """Why values that are each within bounds cannot be played together."""
        return ()

    def with_values(self, values: OwnValues) -> Self:
        """The game that starts with these values, which have been checked.

        Its first event must hold them: the rest is played, and replayed, by the game that has none.
        """
        return self

    # What happens.

    @abstractmethod
    def start(self, players: int, options: Options, volunteers: Sequence[Seat], rng: Random) -> list[Event]:
        """A new game's first events. `options` is complete and valid; the first event is for `begin`."""

    def start_lesson(
        self, players: int, options: Options, seat: Seat, lead: bool, rng: Random
    ) -> list[Event]:
        """Like `start`, for the guided first game of the newcomer at `seat`, in the lead role or not.

        The rules are the same: a game may only shorten itself, or deal kindly.
        """
        volunteers = [other for other in range(players) if self.lead_role and (other == seat) == lead]
        return self.start(players, options, volunteers, rng)

    @abstractmethod
    def begin(self, event: Event) -> State: ...

    @abstractmethod
    def evolve(self, state: State, event: Event) -> State: ...

    @abstractmethod
    def decide(
        self, state: State, seat: Seat, action: Action, rng: Random, reaction_ms: int | None = None
    ) -> list[Event]:
        """Accepts exactly the members of `legal` and `controls`, and raises `IllegalError` otherwise."""

    def decide_choice(self, state: State, seat: Seat, choice: Choice[Action], rng: Random) -> list[Event]:
        """A bot's action and then its controls, as one move."""
        events = latest = self.decide(state, seat, choice.action, rng, choice.reaction_ms)
        for control in choice.controls:
            state = reduce(self.evolve, latest, state)
            latest = self.decide(state, seat, control, rng) if control in self.controls(state, seat) else []
            events = [*events, *latest]
        return events

    @abstractmethod
    def expire(self, state: State, number: int, rng: Random) -> list[Event]:
        """Ends the running timer; raises `IllegalError` if that is not timer `number`."""

    def remark(self, state: State, seat: Seat, remark: Struct) -> list[Event]:
        """Something said rather than done, such as pointing at a place. It closes no prompt."""
        raise IllegalError("This game has no remarks.")

    # What is on offer.

    @abstractmethod
    def legal(self, state: State, seat: Seat) -> Sequence[Action]:
        """Every action that the game is waiting for from this seat, in a stable order."""

    def controls(self, state: State, seat: Seat) -> Sequence[Action]:
        """What this seat may do although nobody is waiting for it."""
        return ()

    @abstractmethod
    def safe_default(self, state: State, seat: Seat, rng: Random) -> Action:
        """The member of a non-empty `legal` to play for somebody who is absent."""

    @abstractmethod
    def wait(self, state: State) -> Wait: ...

    @abstractmethod
    def timer(self, state: State) -> Timer | None: ...

    def turn_seconds(self, state: State) -> float | None:
        """How long the present `wait` may last before `safe_default` is played. A public fact."""
        return None

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None: ...

    def points(self, state: State) -> Mapping[Seat, int]:
        """What a finished game adds to each seat's score. Nobody may gain by losing on purpose."""
        outcome = self.outcome(state)
        return dict.fromkeys(outcome.winners if outcome else (), 1)

    def awards(self, state: State, events: Sequence[Event]) -> Sequence[Award]:
        """A few, for a finished game and its public events. Everybody is shown them."""
        return ()

    def measures(self, state: State) -> Mapping[str, float]:
        """Figures of a finished game, for the simulator to average."""
        return {}

    # Who knows what.

    @abstractmethod
    def view(self, state: State, viewer: Viewer) -> View:
        """Changes, as do `legal` and `controls`, only in a move that the viewer makes or observes."""

    def split_view(self, state: State) -> SplitView:
        """Only for speed: a game with a large view lets the server work out the common part once."""
        return SplitView(_NoFields(), partial(self.view, state))

    @abstractmethod
    def observe(self, state: State, event: Event, viewer: Viewer) -> Event | None:
        """What the viewer sees of an event; `state` is the one right after that event."""

    def is_public(self, event: Event) -> bool:
        """Only for speed: true promises that `observe` gives this very event to every viewer."""
        return False

    @abstractmethod
    def role(self, state: State, seat: Seat) -> str:
        """A public fact."""

    def side(self, state: State, seat: Seat) -> str:
        """A public fact. Seats on different sides keep secrets from each other."""
        return "all"

    def chats(self, state: State, viewer: Viewer) -> Chats:
        return Chats((TABLE_CHAT,), (TABLE_CHAT,)) if self.has_chat else Chats()

    def earshot(self, state: State, speaker: Viewer) -> Earshot:
        """A public fact. It is asked only while the game has no outcome."""
        return Earshot()

    def bot(self, level: str, seat: Seat) -> Bot[Action, Event, View]:
        """A new bot at one of `bot_levels`, yet to observe the game's first event."""
        return RandomBot()

    def replay(self, events: Sequence[Event]) -> State:
        state = self.begin(events[0])
        for event in events[1:]:
            state = self.evolve(state, event)
        return state

    def default_options(self) -> dict[str, OptionValue]:
        return {name: values[0] for name, values in self.options.items()}


AnyGame = Game[Any, Any, Any, Any]
