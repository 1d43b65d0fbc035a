"""What can happen to a room. These are stored, so a field is never renamed, and a new one has a default.

A `Notice` is shown to everybody just as it is. Any other event is shown to nobody, except through the door's
own handling of `Played` and `Chatted`.
"""

import re
from typing import Any, Generic, TypeVar

from msgspec import Struct

from hako_engine.game import OptionValue
from hako_server.room.state import Gathering, Motion, Ticket

GameEvent = TypeVar("GameEvent")


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class _Event(Struct, frozen=True, tag=snake_case):
    pass


class RoomOpened(_Event, frozen=True):
    game: str
    options: dict[str, OptionValue]


class Played(_Event, Generic[GameEvent], frozen=True):
    events: tuple[GameEvent, ...]


class Chatted(_Event, frozen=True):
    player: str
    channel: str
    text: str


class TokenGranted(_Event, frozen=True):
    player: str
    token: str
    device: str | None


class TokensSetAside(_Event, frozen=True):
    player: str


class TicketChanged(_Event, frozen=True):
    player: str
    ticket: Ticket | None


class Notice(_Event, frozen=True):
    pass


class PlayerJoined(Notice, frozen=True):
    player: str
    name: str
    seated: bool
    bot: str | None = None


class PlayerSeated(Notice, frozen=True):
    player: str


class PlayerLeft(Notice, frozen=True):
    player: str
    name: str
    by: str | None = None


class PlayerAway(Notice, frozen=True):
    player: str


class PlayerBack(Notice, frozen=True):
    player: str


class HostChanged(Notice, frozen=True):
    player: str | None


class OptionsChanged(Notice, frozen=True):
    options: dict[str, OptionValue]


class GatheringChanged(Notice, frozen=True):
    gathering: Gathering


class Volunteered(Notice, frozen=True):
    player: str
    wanted: bool


class GameOpened(Notice, frozen=True):
    number: int


class LobbyReopened(Notice, frozen=True):
    suggested: str | None


class RoomPaused(Notice, frozen=True):
    by: str


class RoomResumed(Notice, frozen=True):
    by: str
    prompt: int | None = None


class Nudged(Notice, frozen=True):
    by: str
    prompt: int


class WaitOverdue(Notice, frozen=True):
    prompt: int


class MotionAgreed(Notice, frozen=True):
    motion: Motion
    player: str | None
    by: str
    prompt: int | None


class DefaultPlayed(Notice, frozen=True):
    pass


class BotStoodIn(Notice, frozen=True):
    player: str
    level: str
    left: bool


class SeatTakenBack(Notice, frozen=True):
    player: str


class SeatMoved(Notice, frozen=True):
    player: str


class SeatRestored(Notice, frozen=True):
    player: str
    holder: int
    """Which of the seat's earlier holders, from 0."""


class ClaimMade(Notice, frozen=True):
    claimant: str
    player: str


class ClaimSettled(Notice, frozen=True):
    claimant: str
    player: str
    granted: bool


MemberEvent = (
    PlayerJoined
    | PlayerSeated
    | PlayerLeft
    | PlayerAway
    | PlayerBack
    | Volunteered
    | BotStoodIn
    | SeatTakenBack
    | SeatMoved
    | SeatRestored
    | TokensSetAside
    | ClaimMade
    | ClaimSettled
    | TokenGranted
    | TicketChanged
)
TableEvent = (
    RoomOpened
    | Chatted
    | HostChanged
    | OptionsChanged
    | GatheringChanged
    | GameOpened
    | LobbyReopened
    | RoomPaused
    | RoomResumed
    | Nudged
    | WaitOverdue
    | MotionAgreed
    | DefaultPlayed
)
Event = MemberEvent | TableEvent | Played[Any]
