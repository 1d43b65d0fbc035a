"""What each member may do now: `legal` and `controls`, the room's and the game's together."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, get_args

from msgspec import Struct

from hako_engine.game import TABLE_CHAT, Chats, Options
from hako_server.room import actions as a
from hako_server.room import rotation
from hako_server.room.motions import Ballot, attending, ballots
from hako_server.room.state import Gathering, Match, Member, Room

NoPause = Literal["overruled", "stand_in", "no_seat"]

_LOBBY_CHATS = Chats((TABLE_CHAT,), (TABLE_CHAT,))
_PAUSE, _RESUME, _NUDGE, _LEAVE = a.Pause(), a.Resume(), a.Nudge(), a.LeaveRoom()


class Reasons(Struct, frozen=True):
    """Why a viewer cannot write in the chat, or pause."""

    chat: Literal["silence", "spectator", "claimant"] | None = None
    pause: NoPause | None = None


_NO_REASONS = Reasons()


def legal(room: Room, member: Member, seat: int | None) -> Sequence[Any]:
    if (match := room.match) is None:
        return (a.Start(),) if member.id == room.host and len(room.players) in room.seats else ()
    if seat is None or member.bot or room.paused_by or not (match.timer or seat in match.wait.seats):
        return ()
    return room.game.legal(match.state, seat)


class Offers:
    """Everybody's `controls` at one moment."""

    def __init__(self, room: Room) -> None:
        self._room, self._running = room, room.running
        self.ballots = ballots(room)
        self._votes = [(ballot, ballot.agreed(room), _votes_on(ballot)) for ballot in self.ballots]
        self._waits_for_people = any(player.attends for player in room.awaited)

    def controls(self, member: Member, seat: int | None) -> list[Any]:
        room = self._room
        offered: list[Any]
        if member.claims:
            offered = []
        elif not room.match:
            offered = list(_in_the_lobby(room, member, seat))
        elif seat is None:
            offered = [_RESUME] if room.paused_by and not attending(room.players) else []
        else:
            offered = self._at_the_table(room.match, member, seat)
        if member.id == room.host and room.match and room.match.outcome:
            offered.append(a.Rematch())
        for ballot, agreed, votes in self._votes:
            if member.id in agreed:
                offered.append(a.Withdraw(ballot.motion, ballot.player))
            elif member.id in ballot.voters:
                offered += votes
            elif agreed and ballot.motion == "take_over" and member.id == room.host:
                offered.append(a.StayHost())
        if member.id == room.host:
            offered += _as_host(room, member)
        if not member.left:
            offered += (a.LeaveDevice(), _LEAVE) if len(member.tokens) > 1 else (_LEAVE,)
        return offered

    def reasons(self, member: Member | None, seat: int | None, open_to: Chats) -> Reasons:
        pause = self._why_not_pause(member, seat)
        if open_to.write or not open_to.read:
            return Reasons(None, pause) if pause else _NO_REASONS
        return Reasons("spectator" if member is None else "claimant" if member.claims else "silence", pause)

    def _at_the_table(self, match: Match, member: Member, seat: int) -> list[Any]:
        room = self._room
        offered: list[Any] = []
        if member.bot:
            offered.append(a.TakeSeatBack())
        elif not room.paused_by:
            offered += room.game.controls(match.state, seat)
        if match.outcome:
            return offered
        if room.paused_by:
            offered.append(_RESUME)
        elif not member.bot:
            if not self._why_not_pause(member, seat):
                offered.append(_PAUSE)
            may_nudge = seat not in match.wait.seats and room.nudges.get(member.id) != match.wait.number
            if may_nudge and self._waits_for_people:
                offered.append(_NUDGE)
        return offered

    def _why_not_pause(self, member: Member | None, seat: int | None) -> NoPause | None:
        if not (match := self._running):
            return None
        if member is None or seat is None:
            return "no_seat"
        if member.bot:
            return "stand_in"
        return "overruled" if self._room.overruled.get(member.id) == match.wait.number else None


def chats(room: Room, member: Member | None, seat: int | None) -> Chats:
    """Spectators and claimants only read: nobody knows who they are. A halted game silences nobody."""
    if match := room.match:
        open_to = room.game.chats(match.state, seat)
        if not open_to.write and room.halted:
            open_to = Chats(open_to.read, open_to.read)
    else:
        open_to = _LOBBY_CHATS if room.game.has_chat else Chats()
    return open_to if member and not member.claims else Chats(open_to.read)


def preset_options(room: Room, preset: str) -> Options:
    """A preset unseats nobody: it keeps any option that the number of players depends on."""
    chosen = {**room.game.default_options(), **room.game.presets[preset]}
    if _seats_all(room, chosen):
        return chosen
    return chosen | {
        name: value for name, value in room.options.items() if _seats_all(room, chosen | {name: value})
    }


def bigger_table(room: Room) -> Options | None:
    """The options to suggest, if they would seat somebody who is waiting."""
    more = room.game.seats({**room.options, **room.game.bigger_table})[-1] > room.seats[-1]
    return room.game.bigger_table if more and rotation.waiting(room) else None


def _seats_all(room: Room, options: Options) -> bool:
    return len(room.players) <= room.game.seats(options)[-1]


def _in_the_lobby(room: Room, member: Member, seat: int | None) -> Iterator[a.Action]:
    game, hosts = room.game, member.id == room.host
    if game.lead_role:
        for player in room.players:
            if player is member or (hosts and not player.person):
                yield a.Volunteer(player.id, not player.volunteer)
    if seat is None or rotation.may_sit_out(room):
        yield a.SitOut(not member.sits_out)
    if not hosts:
        return
    yield from (a.UsePreset(name) for name in game.presets if preset_options(room, name) != room.options)
    for name, values in game.options.items():
        for value in values:
            if value != room.options[name] and _seats_all(room, {**room.options, name: value}):
                yield a.SetOption(name, value)
    if bigger_table(room):
        yield a.AddSeat()
    yield from (a.SetGathering(way) for way in get_args(Gathering) if way != room.gathering)
    yield a.SetRotation(not room.rotation)
    if room.has_free_seat:
        yield from (a.AddBot(level) for level in (None, *game.bot_levels))


def _votes_on(ballot: Ballot) -> tuple[a.Action, ...]:
    agree = a.Agree(ballot.motion, ballot.player)
    return (agree, a.RefuseClaim(ballot.player)) if ballot.motion == "claim" and ballot.player else (agree,)


def _as_host(room: Room, host: Member) -> list[a.Action]:
    removable = [
        member for member in (() if room.match else room.players) + room.watchers if member is not host
    ]
    offered: list[a.Action] = [a.RemovePlayer(member.id) for member in removable]
    for member in (*removable, *room.claimants):
        if set(member.devices).difference(host.devices):
            offered.append(a.KeepOut(member.id))
    if room.game.for_children:
        offered.append(a.SetVoice(not room.voice_allowed))
    if room.kept_out:
        offered.append(a.LetBackIn())
    return offered + [a.MakeHost(id) for id in attending(room.players) if id != host.id]
