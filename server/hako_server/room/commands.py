"""What the outside world can put to a room. Whatever a command knows of time or presence, it carries."""

from typing import Any

from msgspec import Raw, Struct

from hako_engine.game import Choice
from hako_engine.own_values import OwnValues
from hako_server.room.state import Motion, Prompt, Ticket


class Act(Struct, frozen=True):
    by: str
    id: str
    seq: int
    action: Raw | bytes
    """JSON, as it arrived."""
    reaction_ms: int | None = None
    token: str | None = None
    """The digest of the token that the sender's socket gave."""


class Say(Struct, frozen=True):
    by: str
    id: str
    remark: Raw | bytes


class Chat(Struct, frozen=True):
    by: str
    id: str
    channel: str
    text: str


class Keys(Struct, frozen=True):
    """The digests by which a browser will be known."""

    token: str
    device: str | None = None


class Join(Struct, frozen=True):
    name: str
    keys: Keys
    max_watchers: int = 0
    """Above 0, a room without a free seat takes the newcomer as a watcher."""


class Claim(Struct, frozen=True):
    player: str
    keys: Keys


class Restore(Struct, frozen=True):
    """Somebody is back with a token that a claim set aside."""

    token: str


class IssueTicket(Struct, frozen=True):
    token: str
    ticket: Ticket


class SetValues(Struct, frozen=True):
    token: str
    values: OwnValues
    """As they arrived."""


class Transfer(Struct, frozen=True):
    ticket: str
    keys: Keys
    now: int


class Attendance(Struct, frozen=True):
    member: str
    away: bool


class Expire(Struct, frozen=True):
    game_number: int
    timer: int


class Overdue(Struct, frozen=True):
    prompt: Prompt


class OutOfTime(Struct, frozen=True):
    """The turn clock has run out."""

    prompt: Prompt


class TimeUp(Struct, frozen=True):
    """A motion's countdown has ended. `asker` is the claimant, or the voter who started the countdown."""

    motion: Motion
    asker: str


BotTurn = tuple[Prompt, str | None]
"""The open prompt and the bot's latest receipt: the same on every node, and never the same twice."""


class BotMove(Struct, frozen=True):
    by: str
    turn: BotTurn
    choice: Choice[Any]
    only_if_unseen: bool = False
    """Hold the move back if anybody outside the bot's side would observe it."""


Attempt = Act | Say | Chat
Automatic = Attendance | Expire | Overdue | OutOfTime | TimeUp | BotMove
"""What the server submits by itself."""
Command = Attempt | Join | Claim | Restore | IssueTicket | SetValues | Transfer | Automatic
