"""How each event changes a room. Nothing here decides anything."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any, assert_never

from msgspec.structs import replace

from hako_engine.game import TABLE_CHAT, AnyGame
from hako_server.room import events as e
from hako_server.room.chronicle import Chronicle, Moment, Observation, observe
from hako_server.room.state import Line, Match, Member, Room, Vote

CHAT_LINES, CHAT_BYTES = 100, 48 * 1024
TOKENS_PER_SEAT = 8


def unfold(game: AnyGame, state: Any, events: Iterable[Any]) -> Iterator[Moment]:
    """A `state` of `None` is the one before the game's first event."""
    for event in events:
        state = game.begin(event) if state is None else game.evolve(state, event)
        yield event, state


def play(room: Room, events: Iterable[Any]) -> tuple[Room, list[Observation]]:
    game, match = room.game, room.match
    moments = list(unfold(game, match.state if match else None, events))
    if not moments:
        return room, []
    observations = observe(game, len(room.players), moments)
    chronicle = (match.chronicle if match else Chronicle()).plus(observations)
    return replace(room, match=Match.at(game, moments[-1][1], chronicle)), observations


def evolve(room: Room, event: e.Event) -> Room:
    if isinstance(event, e.Played):
        return play(room, event.events)[0]
    if isinstance(event, e.MemberEvent):
        return _evolve_members(room, event)
    return _evolve_table(room, event)


def _evolve_table(room: Room, event: e.TableEvent) -> Room:
    match event:
        case e.RoomOpened(options=options) | e.OptionsChanged(options):
            return replace(room, options={**room.options, **options})
        case e.Chatted(player, channel, text):
            lines = (*room.chat.get(channel, ()), Line(player, _get(room, player).name, text))
            return replace(room, chat={**room.chat, channel: _latest(lines)})
        case e.HostChanged(player):
            return replace(room, host=player)
        case e.GatheringChanged(gathering):
            return replace(room, gathering=gathering)
        case e.GameOpened(number):
            return replace(room, game_number=number, suggested=None)
        case e.LobbyReopened(suggested):
            return _reopen_lobby(room, suggested)
        case e.RoomPaused(by):
            return replace(room, paused_by=by)
        case e.RoomResumed(by, prompt):
            if room.paused_by and room.paused_by != by:
                room = replace(room, overruled={**room.overruled, room.paused_by: prompt})
            return replace(room, paused_by=None)
        case e.Nudged(by, prompt):
            return replace(room, nudges={**room.nudges, by: prompt})
        case e.WaitOverdue(prompt):
            return replace(room, overdue=prompt)
        case e.MotionAgreed(motion, player, by, prompt):
            others = (v for v in room.votes if (v.motion, v.player, v.by) != (motion, player, by))
            return replace(room, votes=(*others, Vote(motion, player, by, prompt)))
        case e.DefaultPlayed():
            return replace(room, votes=tuple(vote for vote in room.votes if vote.motion != "default"))
        case _:
            assert_never(event)


def _evolve_members(room: Room, event: e.MemberEvent) -> Room:
    match event:
        case e.PlayerJoined(player, name, seated, bot):
            room = replace(room, arrivals=room.arrivals + 1)
            member = Member(player, name, person=bot is None, bot=bot)
            return _seat(room, member) if seated else replace(room, watchers=(*room.watchers, member))
        case e.PlayerSeated(player):
            return _seat(_without(room, player), _get(room, player))
        case e.PlayerLeft(player):
            return _without(room, player)
        case e.PlayerAway(player):
            return _change(room, player, away=True)
        case e.PlayerBack(player):
            return _change(_drop_votes_on(room, player), player, away=False)
        case e.Volunteered(player, wanted):
            return _change(room, player, volunteer=wanted)
        case e.BotStoodIn(player, level, left):
            return _change(_drop_votes_on(room, player), player, bot=level, left=left)
        case e.SeatTakenBack(player):
            return _change(room, player, bot=None, left=False)
        case e.SeatMoved(player):
            return _change(room, player, ticket=None)
        case e.ClaimMade(claimant, player):
            member = Member(claimant, _get(room, player).name, claims=player)
            return replace(room, arrivals=room.arrivals + 1, claimants=(*room.claimants, member))
        case e.ClaimSettled(claimant, player, granted):
            if granted:
                new = _get(room, claimant)
                devices = _get(room, player).devices + new.devices
                room = _change(room, player, tokens=new.tokens, devices=devices, ticket=None)
            return _without(room, claimant)
        case e.TokenGranted(player, token, device):
            old = _get(room, player)
            devices = old.devices if device in (None, *old.devices) else (*old.devices, str(device))
            return _change(room, player, tokens=(*old.tokens, token)[-TOKENS_PER_SEAT:], devices=devices)
        case e.TokensSetAside(player):
            old = _get(room, player)
            return _change(room, player, set_aside=(*old.set_aside, old.tokens)[:TOKENS_PER_SEAT])
        case e.SeatRestored(player, holder):
            earlier = _get(room, player).set_aside
            return _change(room, player, tokens=earlier[holder], set_aside=earlier[:holder], ticket=None)
        case e.TicketChanged(player, ticket):
            return _change(room, player, ticket=ticket)
        case _:
            assert_never(event)


def _reopen_lobby(room: Room, suggested: str | None) -> Room:
    players = tuple(
        replace(player, bot=None if player.person else player.bot, volunteer=player.id == suggested)
        for player in room.players
    )
    return replace(
        room,
        players=players,
        suggested=suggested,
        match=None,
        paused_by=None,
        overdue=None,
        overruled={},
        nudges={},
        votes=tuple(vote for vote in room.votes if vote.motion == "claim"),
        chat={channel: lines for channel, lines in room.chat.items() if channel == TABLE_CHAT},
    )


def _latest(lines: tuple[Line, ...]) -> tuple[Line, ...]:
    """Few enough that every channel's history fits a socket's outbox at `hello`."""
    sizes = accumulate(len(line.text.encode()) for line in reversed(lines[-CHAT_LINES:]))
    return lines[-max(1, sum(size <= CHAT_BYTES for size in sizes)) :]


def _get(room: Room, id: str) -> Member:
    member = room.member(id)
    if member is None:
        raise LookupError(f"an event names {id}, who is not in the room")
    return member


def _seat(room: Room, member: Member) -> Room:
    return replace(room, players=(*room.players, member))


def _change(room: Room, id: str, **changes: Any) -> Room:
    return _swap(room, id, (replace(_get(room, id), **changes),))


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
    return replace(room, votes=tuple(vote for vote in room.votes if vote.player != id))


class Draft:
    """A move in the making: its events so far, and the room that they lead to."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.events: list[e.Event] = []

    def emit(self, event: e.Event) -> None:
        self.events.append(event)
        self.room = evolve(self.room, event)
