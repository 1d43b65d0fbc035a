"""What each member may do now: `legal` and `controls`, the room's and the game's together."""

from collections.abc import Iterator, Sequence
from typing import Any, get_args

from hako_engine.game import TABLE_CHAT, AnyGame, Chats, Options
from hako_server.room import actions as a
from hako_server.room.motions import Ballot, ballots
from hako_server.room.state import Gathering, Match, Member, Room

_LOBBY_CHATS = Chats((TABLE_CHAT,), (TABLE_CHAT,))
_PAUSE, _RESUME, _NUDGE, _LEAVE = a.Pause(), a.Resume(), a.Nudge(), a.LeaveRoom()


def legal(room: Room, member: Member, seat: int | None) -> Sequence[Any]:
    if (match := room.match) is None:
        return (a.Start(),) if member.id == room.host and len(room.players) in room.game.players else ()
    if seat is None or member.bot or room.paused_by or not (match.timer or seat in match.wait.seats):
        return ()
    return room.game.legal(match.state, seat)


class Offers:
    """Everybody's `controls` at one moment."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self.ballots = ballots(room)
        self._votes = [(set(b.voters).difference(b.agreed(room)), _votes_on(b)) for b in self.ballots]

    def controls(self, member: Member, seat: int | None) -> list[Any]:
        room = self._room
        offered: list[Any]
        if seat is None:
            offered = []
        elif room.match:
            offered = _at_the_table(room, room.match, member, seat)
        else:
            offered = list(_in_the_lobby(room, member))
        for undecided, votes in self._votes:
            if member.id in undecided:
                offered += votes
        if member.id == room.host:
            offered += _as_host(room, member)
        if not member.left:
            offered.append(_LEAVE)
        return offered


def chats(room: Room, member: Member | None, seat: int | None) -> Chats:
    """Spectators and claimants only read: nobody knows who they are."""
    if room.match:
        open_to = room.game.chats(room.match.state, seat)
    else:
        open_to = _LOBBY_CHATS if room.game.has_chat else Chats()
    return open_to if member and not member.claims else Chats(open_to.read)


def preset_options(game: AnyGame, preset: str) -> Options:
    return {**game.default_options(), **game.presets[preset]}


def _in_the_lobby(room: Room, member: Member) -> Iterator[a.Action]:
    game, hosts = room.game, member.id == room.host
    if game.lead_role:
        for player in room.players:
            if player is member or (hosts and not player.person):
                yield a.Volunteer(player.id, not player.volunteer)
    if not hosts:
        return
    yield from (a.UsePreset(name) for name in game.presets if preset_options(game, name) != room.options)
    for name, values in game.options.items():
        yield from (a.SetOption(name, value) for value in values if value != room.options[name])
    yield from (a.SetGathering(way) for way in get_args(Gathering) if way != room.gathering)
    if room.has_free_seat:
        yield from (a.AddBot(level) for level in (None, *game.bot_levels))
    yield from (a.RemovePlayer(player.id) for player in room.players if player is not member)


def _at_the_table(room: Room, match: Match, member: Member, seat: int) -> list[Any]:
    offered: list[Any] = []
    if member.bot:
        offered.append(a.TakeSeatBack())
    elif not room.paused_by:
        offered += room.game.controls(match.state, seat)
    if match.outcome:
        if member.id == room.host:
            offered.append(a.Rematch())
    elif room.paused_by:
        offered.append(_RESUME)
    elif not member.bot:
        wait = match.wait
        if room.overruled.get(member.id) != wait.number:
            offered.append(_PAUSE)
        if wait.seats and seat not in wait.seats and room.nudges.get(member.id) != wait.number:
            offered.append(_NUDGE)
    return offered


def _votes_on(ballot: Ballot) -> tuple[a.Action, ...]:
    agree = a.Agree(ballot.motion, ballot.player)
    return (agree, a.RefuseClaim(ballot.player)) if ballot.motion == "claim" and ballot.player else (agree,)


def _as_host(room: Room, host: Member) -> list[a.Action]:
    offered: list[a.Action] = [a.RemovePlayer(watcher.id) for watcher in room.watchers]
    return offered + [
        a.MakeHost(player.id) for player in room.players if player is not host and player.attends
    ]
