"""What a room is at one moment."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from hako_engine.game import AnyGame, Options, Outcome, Timer, Wait
from hako_engine.own_values import OwnValues
from hako_server.room.chronicle import Chronicle
from hako_server.room.night import Night

PUBLIC = ""
"""Stands in for a member's id wherever spectators are meant."""

ROOMS_CACHED = 2048
"""The size of a cache of what follows from a room's members, whom few moves change."""

Gathering = Literal["same_room", "call"]
Motion = Literal["default", "stand_in", "end_game", "rematch", "claim", "take_over"]
Prompt = tuple[int, int]
"""A game's number and its wait's. Both are public."""


class Ticket(Struct, frozen=True):
    digest: str
    expires: int


class Member(Struct, frozen=True, cache_hash=True):
    """A player, a watcher or a claimant. Tokens, devices and tickets are held as digests."""

    id: str
    name: str
    person: bool = True
    bot: str | None = None
    away: bool = False
    left: bool = False
    volunteer: bool = False
    claims: str | None = None
    tokens: tuple[str, ...] = ()
    set_aside: tuple[tuple[str, ...], ...] = ()
    """The tokens of each holder whose seat was claimed without their agreement, the earliest first."""
    devices: tuple[str, ...] = ()
    ticket: Ticket | None = None
    unopposed: bool = False
    """Of a claimant: the seat's owner has had their time to refuse."""
    streak: int = 0
    """The games in a row that they have played, or, below 0, sat out."""
    games: int = 0
    sits_out: bool = False
    """Of a watcher: they want no seat in the coming game."""
    unseated: bool = False
    """They have gone from a seat to the watchers before. Only such a watcher may be host."""

    @property
    def attends(self) -> bool:
        return self.person and not self.away and not self.left


class Vote(Struct, frozen=True):
    motion: Motion
    player: str | None
    by: str
    prompt: int | None
    """The wait that this vote lapses with, if any."""


class Line(Struct, frozen=True):
    player: str
    name: str
    text: str


class Cursor(Struct, frozen=True, array_like=True):
    """How far one viewer has been told the story."""

    seq: int = 0
    floor: int = 0
    """An action chosen from an earlier view than this is stale."""
    prompted: bool = False

    def next(self, *, acted: bool, prompt_closed: bool, prompted: bool) -> "Cursor":
        """One view on. Other seats' moves raise the floor only by closing this viewer's prompt."""
        settled = acted or (self.prompted and (prompt_closed or not prompted))
        return Cursor(self.seq + 1, self.seq + 1 if settled else self.floor, prompted)


class Match(Struct, frozen=True):
    """One game, from its first event until the lobby reopens."""

    game: AnyGame
    state: Any
    chronicle: Chronicle
    wait: Wait
    timer: Timer | None
    outcome: Outcome | None

    @classmethod
    def at(cls, game: AnyGame, state: Any, chronicle: Chronicle) -> "Match":
        return cls(game, state, chronicle, game.wait(state), game.timer(state), game.outcome(state))


class Room(Struct, frozen=True):
    code: str
    game: AnyGame
    options: Options
    number: int = 0
    """That of the next row. It counts secret moves too, so no player is told it."""
    size: int = 0
    """Of all its rows, in bytes."""
    gathering: Gathering | None = None
    players: tuple[Member, ...] = ()
    watchers: tuple[Member, ...] = ()
    claimants: tuple[Member, ...] = ()
    arrivals: int = 0
    host: str | None = None
    suggested: str | None = None
    game_number: int = 0
    match: Match | None = None
    paused_by: str | None = None
    overdue: int | None = None
    """The wait that was last found overdue."""
    overruled: Mapping[str, int | None] = {}
    """The wait at which somebody else last ended each player's pause."""
    nudges: Mapping[str, int] = {}
    """The wait at which each player last nudged."""
    votes: tuple[Vote, ...] = ()
    chat: Mapping[str, tuple[Line, ...]] = {}
    cursors: Mapping[str, Cursor] = {}
    receipts: Mapping[tuple[str, str], str] = {}
    """The latest accepted id, by member and kind of command."""
    kept_out: tuple[str, ...] = ()
    """The devices that the host has shut out."""
    values: OwnValues = {}
    """The room's own, in place of the game's usual ones."""
    beginnings: tuple["Room", ...] = ()
    """The table as each of its games began, so that a replay reads only that game's rows."""
    voice_allowed: bool = False
    """By the host. Only a game for children needs it."""
    rotation: bool = False
    night: Night = Night()

    @property
    def own_game(self) -> AnyGame:
        """The one to start, since it has the room's values."""
        return self.game.with_values(self.values)

    @property
    def members(self) -> tuple[Member, ...]:
        return self.players + self.watchers + self.claimants

    @property
    def playing(self) -> Match | None:
        """The match, unless it is over."""
        return self.match if self.match and not self.match.outcome else None

    @property
    def running(self) -> Match | None:
        """The match, unless it is over or paused."""
        return None if self.paused_by else self.playing

    @property
    def prompt(self) -> Prompt | None:
        return (self.game_number, match.wait.number) if (match := self.running) else None

    @property
    def timer(self) -> Timer | None:
        return match.timer if (match := self.running) else None

    @property
    def awaited(self) -> list[Member]:
        """Those whom the game waits for, but for bots. During secret steps that is the whole side."""
        seats = match.wait.seats if (match := self.playing) else ()
        return [self.players[seat] for seat in seats if not self.players[seat].bot]

    @property
    def halted(self) -> bool:
        """Whether the game is paused, or waits for somebody who is away. It then silences nobody."""
        return bool(self.paused_by) or any(player.away for player in self.awaited)

    @property
    def has_voice(self) -> bool:
        return self.voice_allowed or not self.game.for_children

    @property
    def turn_seconds(self) -> float | None:
        """The turn clock's length, if it runs. It does not play on in a room that every player has left."""
        seconds = self.game.turn_seconds(match.state) if (match := self.running) else None
        return seconds if seconds and self.awaited and any(p.attends for p in self.players) else None

    @property
    def seats(self) -> range:
        return self.game.seats(self.options)

    @property
    def has_free_seat(self) -> bool:
        return self.match is None and len(self.players) < self.seats[-1]

    @property
    def next_id(self) -> str:
        return f"p{self.arrivals + 1}"

    def member(self, id: str | None) -> Member | None:
        for member in self.members:
            if member.id == id:
                return member
        return None

    def seat(self, id: str | None) -> int | None:
        for seat, player in enumerate(self.players):
            if player.id == id:
                return seat
        return None

    def former_holder(self, token_digest: str) -> Member | None:
        return next((m for m in self.players if any(token_digest in held for held in m.set_aside)), None)

    def holder(self, token_digest: str) -> Member | None:
        return next((member for member in self.members if token_digest in member.tokens), None)
