"""What can happen to a room, and how each event changes it. Nothing here decides anything.

A `Notice` is shown to everybody just as it is. A plain `Event` is shown to nobody, except that door.py
passes on `Played` and `Chatted`. Events are stored, so nothing is renamed, and a new field has a default.
"""

import re
from abc import abstractmethod
from collections.abc import Callable
from itertools import accumulate
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from hako_engine.game import TABLE_CHAT, OptionValue
from hako_server.room.evolve import play
from hako_server.room.night import Night
from hako_server.room.state import Gathering, Line, Member, Motion, Room, Ticket, Vote

CHAT_LINES, CHAT_BYTES = 100, 48 * 1024
"""Few enough that every channel's history fits a socket's outbox at `hello`."""
TOKENS_PER_SEAT = 8

GameEvent = TypeVar("GameEvent")


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Event(Struct, frozen=True, tag=snake_case):
    @abstractmethod
    def apply(self, room: Room) -> Room:
        """Only `Played` may read `room.match`: `reopen` applies a game's moves after all other events."""


class Notice(Event, frozen=True):
    pass


# The table.


class RoomOpened(Event, frozen=True):
    game: str
    options: dict[str, OptionValue]

    def apply(self, room: Room) -> Room:
        return replace(room, options={**room.options, **self.options})


class OptionsChanged(Notice, frozen=True):
    options: dict[str, OptionValue]

    def apply(self, room: Room) -> Room:
        return replace(room, options={**room.options, **self.options})


class ValuesChanged(Notice, frozen=True):
    values: dict[str, Any]

    def apply(self, room: Room) -> Room:
        return replace(room, values=self.values)


class GatheringChanged(Notice, frozen=True):
    gathering: Gathering

    def apply(self, room: Room) -> Room:
        return replace(room, gathering=self.gathering)


class VoiceChanged(Notice, frozen=True):
    on: bool

    def apply(self, room: Room) -> Room:
        return replace(room, voice_allowed=self.on)


class HostChanged(Notice, frozen=True):
    player: str | None

    def apply(self, room: Room) -> Room:
        return replace(_drop_votes(room, lambda vote: vote.motion == "take_over"), host=self.player)


class Chatted(Event, frozen=True):
    player: str
    channel: str
    text: str

    def apply(self, room: Room) -> Room:
        said = Line(self.player, member(room, self.player).name, self.text)
        lines = (*room.chat.get(self.channel, ()), said)[-CHAT_LINES:]
        sizes = accumulate(len(line.text.encode()) for line in reversed(lines))
        kept = max(1, sum(size <= CHAT_BYTES for size in sizes))
        return replace(room, chat={**room.chat, self.channel: lines[-kept:]})


# A game.


class GameOpened(Notice, frozen=True):
    number: int

    def apply(self, room: Room) -> Room:
        room = _drop_votes(room, lambda vote: vote.motion != "claim")
        room = replace(room, game_number=self.number, suggested=None)
        table = replace(room, chat={}, cursors={}, receipts={}, beginnings=(), night=Night())
        return replace(room, beginnings=(*room.beginnings, table))


class Played(Event, Generic[GameEvent], frozen=True):
    events: tuple[GameEvent, ...]

    def apply(self, room: Room) -> Room:
        return play(room, self.events)[0]


class LobbyReopened(Notice, frozen=True):
    suggested: str | None

    def apply(self, room: Room) -> Room:
        return replace(
            _drop_votes(room, lambda vote: vote.motion != "claim"),
            players=tuple(
                replace(
                    player, bot=None if player.person else player.bot, volunteer=player.id == self.suggested
                )
                for player in room.players
            ),
            suggested=self.suggested,
            match=None,
            paused_by=None,
            overdue=None,
            overruled={},
            nudges={},
            chat={channel: lines for channel, lines in room.chat.items() if channel == TABLE_CHAT},
        )


class RoomPaused(Notice, frozen=True):
    by: str

    def apply(self, room: Room) -> Room:
        return replace(room, paused_by=self.by)


class RoomResumed(Notice, frozen=True):
    by: str
    prompt: int | None = None

    def apply(self, room: Room) -> Room:
        if room.paused_by and room.paused_by != self.by:
            room = replace(room, overruled={**room.overruled, room.paused_by: self.prompt})
        return replace(room, paused_by=None)


class Nudged(Notice, frozen=True):
    by: str
    prompt: int

    def apply(self, room: Room) -> Room:
        return replace(room, nudges={**room.nudges, self.by: self.prompt})


class WaitOverdue(Notice, frozen=True):
    prompt: int

    def apply(self, room: Room) -> Room:
        return replace(room, overdue=self.prompt)


class TimeRanOut(Notice, frozen=True):
    """The turn clock has run out. The safe default follows in the same move."""

    def apply(self, room: Room) -> Room:
        return room


# Votes.


class MotionAgreed(Notice, frozen=True):
    motion: Motion
    player: str | None
    by: str
    prompt: int | None

    def apply(self, room: Room) -> Room:
        others = VoteWithdrawn(self.motion, self.player, self.by).apply(room).votes
        return replace(room, votes=(*others, Vote(self.motion, self.player, self.by, self.prompt)))


class VoteWithdrawn(Notice, frozen=True):
    motion: Motion
    player: str | None
    by: str

    def apply(self, room: Room) -> Room:
        return _drop_votes(room, lambda v: (v.motion, v.player, v.by) == (self.motion, self.player, self.by))


class MotionDropped(Notice, frozen=True):
    motion: Motion
    by: str | None
    """Who refused it, or `None` if it lapsed."""

    def apply(self, room: Room) -> Room:
        return _drop_votes(room, lambda vote: vote.motion == self.motion)


class DefaultPlayed(Notice, frozen=True):
    def apply(self, room: Room) -> Room:
        return _drop_votes(room, lambda vote: vote.motion == "default")


# People.


class PlayerJoined(Notice, frozen=True):
    player: str
    name: str
    seated: bool
    bot: str | None = None

    def apply(self, room: Room) -> Room:
        room = replace(room, arrivals=room.arrivals + 1)
        new = Member(self.player, self.name, person=self.bot is None, bot=self.bot)
        if self.seated:
            return replace(room, players=(*room.players, new))
        return replace(room, watchers=(*room.watchers, new))


class PlayerSeated(Notice, frozen=True):
    player: str

    def apply(self, room: Room) -> Room:
        return replace(_without(room, self.player), players=(*room.players, member(room, self.player)))


class PlayerLeft(Notice, frozen=True):
    player: str
    name: str
    by: str | None = None

    def apply(self, room: Room) -> Room:
        return _without(room, self.player)


class PlayerAway(Notice, frozen=True):
    player: str

    def apply(self, room: Room) -> Room:
        return _change(room, self.player, away=True)


class PlayerBack(Notice, frozen=True):
    player: str

    def apply(self, room: Room) -> Room:
        return _change(_drop_votes_on(room, self.player), self.player, away=False)


class Volunteered(Notice, frozen=True):
    player: str
    wanted: bool

    def apply(self, room: Room) -> Room:
        return _change(room, self.player, volunteer=self.wanted)


class BotStoodIn(Notice, frozen=True):
    player: str
    level: str
    left: bool

    def apply(self, room: Room) -> Room:
        return _change(_drop_votes_on(room, self.player), self.player, bot=self.level, left=self.left)


class SeatTakenBack(Notice, frozen=True):
    player: str

    def apply(self, room: Room) -> Room:
        return _change(room, self.player, bot=None, left=False)


class KeptOutChanged(Event, frozen=True):
    devices: tuple[str, ...]

    def apply(self, room: Room) -> Room:
        return replace(room, kept_out=self.devices)


# Who holds a seat.


class TokenGranted(Event, frozen=True):
    player: str
    token: str
    device: str | None

    def apply(self, room: Room) -> Room:
        old = member(room, self.player)
        devices = old.devices if self.device in (None, *old.devices) else (*old.devices, str(self.device))
        return _change(room, old.id, tokens=(*old.tokens, self.token)[-TOKENS_PER_SEAT:], devices=devices)


class TokensRevoked(Event, frozen=True):
    player: str
    tokens: tuple[str, ...]

    def apply(self, room: Room) -> Room:
        kept = tuple(token for token in member(room, self.player).tokens if token not in self.tokens)
        return _change(room, self.player, tokens=kept)


class TokensSetAside(Event, frozen=True):
    player: str

    def apply(self, room: Room) -> Room:
        old = member(room, self.player)
        return _change(room, old.id, set_aside=(*old.set_aside, old.tokens)[:TOKENS_PER_SEAT])


class SeatRestored(Notice, frozen=True):
    player: str
    holder: int
    """Which of the seat's earlier holders, from 0."""

    def apply(self, room: Room) -> Room:
        held = member(room, self.player).set_aside
        return _change(
            room, self.player, tokens=held[self.holder], set_aside=held[: self.holder], ticket=None
        )


class TicketChanged(Event, frozen=True):
    player: str
    ticket: Ticket | None

    def apply(self, room: Room) -> Room:
        return _change(room, self.player, ticket=self.ticket)


class SeatMoved(Notice, frozen=True):
    player: str

    def apply(self, room: Room) -> Room:
        return _change(room, self.player, ticket=None)


class ClaimMade(Notice, frozen=True):
    claimant: str
    player: str

    def apply(self, room: Room) -> Room:
        new = Member(self.claimant, member(room, self.player).name, claims=self.player)
        return replace(room, arrivals=room.arrivals + 1, claimants=(*room.claimants, new))


class ClaimUnopposed(Notice, frozen=True):
    """The seat's owner has had their time to refuse."""

    claimant: str
    player: str

    def apply(self, room: Room) -> Room:
        return _change(room, self.claimant, unopposed=True)


class ClaimSettled(Notice, frozen=True):
    claimant: str
    player: str
    granted: bool

    def apply(self, room: Room) -> Room:
        if self.granted:
            old, new = member(room, self.player), member(room, self.claimant)
            room = _change(room, old.id, tokens=new.tokens, devices=old.devices + new.devices, ticket=None)
        return _without(room, self.claimant)


class Draft:
    """A move in the making: its events so far, and the room that they lead to."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.events: list[Event] = []

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.room = event.apply(self.room)


def member(room: Room, id: str | None) -> Member:
    """Somebody who must be in the room."""
    found = room.member(id)
    if found is None:
        raise LookupError(f"{id} is not in the room")
    return found


def _change(room: Room, id: str, **changes: Any) -> Room:
    return _swap(room, id, (replace(member(room, id), **changes),))


def _without(room: Room, id: str) -> Room:
    room = _swap(_drop_votes_on(room, id), id, ())
    return replace(room, suggested=None) if room.suggested == id else room


def _swap(room: Room, id: str, instead: tuple[Member, ...]) -> Room:
    def swapped(members: tuple[Member, ...]) -> tuple[Member, ...]:
        return tuple(new for old in members for new in (instead if old.id == id else (old,)))

    return replace(
        room,
        players=swapped(room.players),
        watchers=swapped(room.watchers),
        claimants=swapped(room.claimants),
    )


def _drop_votes_on(room: Room, id: str) -> Room:
    return _drop_votes(room, lambda vote: vote.player == id)


def _drop_votes(room: Room, dropped: Callable[[Vote], bool]) -> Room:
    return replace(room, votes=tuple(vote for vote in room.votes if not dropped(vote)))
