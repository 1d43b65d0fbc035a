"""What each member may do now: `legal` and `controls`, the room's and the game's together."""

from collections.abc import Iterator, Sequence
from typing import Any, get_args

from hako_engine.game import TABLE_CHAT, AnyGame, Chats, Options
from hako_server.room import actions as a
from hako_server.room.motions import Ballot
from hako_server.room.state import Gathering, Member, Room

_LOBBY_CHATS = Chats((TABLE_CHAT,), (TABLE_CHAT,))
_PAUSE, _RESUME, _NUDGE, _LEAVE = a.Pause(), a.Resume(), a.Nudge(), a.LeaveRoom()


def legal(room: Room, member: Member, seat: int | None) -> Sequence[Any]:
    if room.match is None:
        return (a.Start(),) if member.id == room.host and len(room.players) in room.game.players else ()
    if seat is None or member.bot or not room.running:
        return ()
    return room.game.legal(room.match.state, seat)


def controls(room: Room, member: Member, seat: int | None, ballots: Sequence[Ballot]) -> list[Any]:
    offered: list[Any] = []
    if seat is not None:
        if room.match is None:
            offered.extend(_in_the_lobby(room, member))
        else:
            if not member.bot and not room.paused_by:
                offered.extend(room.game.controls(room.match.state, seat))
            offered.extend(_at_the_table(room, member, seat))
    for ballot in ballots:
        if member.id in ballot.voters and member.id not in ballot.agreed(room):
            offered.append(a.Agree(ballot.motion, ballot.player))
            if ballot.motion == "claim" and ballot.player:
                offered.append(a.RefuseClaim(ballot.player))
    if member.id == room.host:
        offered.extend(_as_host(room, member))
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


def _at_the_table(room: Room, member: Member, seat: int) -> Iterator[a.Action]:
    if member.bot:
        yield a.TakeSeatBack()
    if not (match := room.playing):
        if member.id == room.host:
            yield a.Rematch()
    elif room.paused_by:
        yield _RESUME
    elif not member.bot:
        wait = match.wait
        if room.overruled.get(member.id) != wait.number:
            yield _PAUSE
        if wait.seats and seat not in wait.seats and room.nudges.get(member.id) != wait.number:
            yield _NUDGE


def _as_host(room: Room, host: Member) -> Iterator[a.Action]:
    yield from (a.RemovePlayer(watcher.id) for watcher in room.watchers)
    yield from (a.MakeHost(player.id) for player in room.players if player.attends and player is not host)
