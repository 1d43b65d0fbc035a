"""How people get into a room and into a seat."""

from hako_server.errors import Code, RefusalError, bad_token
from hako_server.room import commands as c
from hako_server.room import events as e
from hako_server.room.events import Draft
from hako_server.room.state import Member, Room
from hako_server.text import look_alike

CLAIMS_PER_SEAT = 2
_BOT_NAMES = ("Mochi", "Yuzu", "Kuri", "Momo", "Azuki", "Mikan", "Goma", "Ume")


def join(draft: Draft, command: c.Join) -> None:
    restore(draft, command.keys.token)
    room = draft.room
    if known := room.holder(command.keys.token):
        if not command.max_watchers and room.seat(known.id) is None:
            raise _no_seat(room)
        if known.left:
            draft.emit(e.SeatTakenBack(known.id))
        return
    if not room.has_free_seat and not command.max_watchers:
        raise _no_seat(room)
    for player in room.players:
        if player.left and look_alike(command.name, player.name):
            _come_back(draft, player, command.keys)
            return
    for watcher in room.watchers:
        crowded = not room.has_free_seat and len(draft.room.watchers) >= command.max_watchers
        if watcher.away and (crowded or look_alike(command.name, watcher.name)):
            remove(draft, watcher)
    if not room.has_free_seat and len(draft.room.watchers) >= command.max_watchers:
        raise RefusalError(Code.TOO_MANY_WATCHERS, "Too many people are waiting for a seat in this room.")
    if _taken(draft.room, command.name):
        raise RefusalError(
            Code.NAME_TAKEN, "That name is taken here, or looks like one that is. Choose another."
        )
    draft.emit(e.PlayerJoined(room.next_id, command.name, seated=room.has_free_seat))
    _grant(draft, room.next_id, command.keys)


def _come_back(draft: Draft, player: Member, keys: c.Keys) -> None:
    """A name proves nothing, so any browser but the seat's own has to claim it."""
    if keys.device not in player.devices:
        claim(draft, c.Claim(player.id, keys))
        return
    _guard_sides(draft.room, (keys.device,), player.id)
    draft.emit(e.TokensRevoked(player.id, player.tokens))
    _grant(draft, player.id, keys)
    draft.emit(e.SeatTakenBack(player.id))
    attendance(draft, c.Attendance(player.id, away=False))


def add_bot(draft: Draft, level: str | None) -> None:
    room = draft.room
    names = (*_BOT_NAMES, *(f"Bot {number}" for number in range(1, len(room.members) + 2)))
    name = next(name for name in names if not _taken(room, name))
    draft.emit(e.PlayerJoined(room.next_id, name, seated=True, bot=level or room.game.default_bot_level))


def claim(draft: Draft, command: c.Claim) -> None:
    restore(draft, command.keys.token)
    room, keys = draft.room, command.keys
    if known := room.holder(keys.token):
        if command.player in (known.id, known.claims):
            return
        if not known.claims:
            _guard_sides(room, known.devices, command.player)
            raise RefusalError(Code.MALFORMED, "That key is already somebody else's in this room.")
    owner = room.member(command.player)
    if owner is None or owner not in room.players or not owner.person:
        raise RefusalError(Code.NO_PLAYER, "No person has that seat in this room.")
    _guard_sides(room, (keys.device,), owner.id)
    for earlier in room.claimants:
        if earlier is known or keys.device in earlier.devices:
            remove(draft, earlier)
    rivals = [other for other in draft.room.claimants if other.claims == owner.id]
    if len(rivals) >= CLAIMS_PER_SEAT:
        remove(draft, rivals[0])
    draft.emit(e.ClaimMade(room.next_id, owner.id))
    _grant(draft, room.next_id, keys)


def grant(draft: Draft, claimant: str, owner: Member, agreed: bool) -> None:
    """An owner who has not agreed may never have seen the claim, so their tokens can take the seat back."""
    if not agreed:
        draft.emit(e.TokensSetAside(owner.id))
    attendance(draft, c.Attendance(owner.id, away=False))
    if owner.left:
        draft.emit(e.SeatTakenBack(owner.id))
    draft.emit(e.ClaimSettled(claimant, owner.id, granted=True))
    for rival in draft.room.claimants:
        if rival.claims == owner.id:
            remove(draft, rival)


def restore(draft: Draft, token: str) -> None:
    if member := draft.room.former_holder(token):
        holder = next(index for index, held in enumerate(member.set_aside) if token in held)
        draft.emit(e.SeatRestored(member.id, holder))


def issue_ticket(draft: Draft, command: c.IssueTicket) -> None:
    member = draft.room.holder(command.token)
    if member is None or member.claims:
        raise bad_token()
    draft.emit(e.TicketChanged(member.id, command.ticket))


def transfer(draft: Draft, command: c.Transfer) -> None:
    restore(draft, command.keys.token)
    room = draft.room
    known = room.holder(command.keys.token)
    for member in room.members:
        if member.ticket and member.ticket.digest == command.ticket and command.now < member.ticket.expires:
            _guard_sides(room, (command.keys.device,), member.id)
            if known is None:
                _grant(draft, member.id, command.keys)
                draft.emit(e.SeatMoved(member.id))
            elif known is not member:
                raise RefusalError(Code.MALFORMED, "That key is already somebody else's in this room.")
            return
    if known is None:
        raise RefusalError(Code.BAD_TICKET, "That link has been used or has expired. Make a new one.")


def attendance(draft: Draft, command: c.Attendance) -> None:
    member = draft.room.member(command.member)
    if member and member.away != command.away:
        draft.emit(e.PlayerAway(member.id) if command.away else e.PlayerBack(member.id))


def leave(draft: Draft, member: Member) -> None:
    if draft.room.match and member in draft.room.players:
        draft.emit(e.BotStoodIn(member.id, draft.room.game.default_bot_level, left=True))
    else:
        remove(draft, member)


def remove(draft: Draft, member: Member, by: str | None = None) -> None:
    if member.claims:
        draft.emit(e.ClaimSettled(member.id, member.claims, granted=False))
    else:
        draft.emit(e.PlayerLeft(member.id, member.name, by))


def crosses_sides(room: Room, devices: tuple[str | None, ...], player: str | None) -> bool:
    """Whether one of these browsers has held a seat that keeps secrets from this player's."""
    wanted = room.seat(player)
    if wanted is None or not (match := room.playing):
        return False
    return any(
        room.game.side(match.state, seat) != room.game.side(match.state, wanted)
        for seat, other in enumerate(room.players)
        if set(devices) & set(other.devices)
    )


def _guard_sides(room: Room, devices: tuple[str | None, ...], player: str) -> None:
    if crosses_sides(room, devices, player):
        raise RefusalError(Code.OTHER_SIDE, "This browser has held a seat on the other side of this game.")


def _grant(draft: Draft, player: str, keys: c.Keys) -> None:
    if keys.device in draft.room.kept_out:
        raise RefusalError(Code.KEPT_OUT, "The host is keeping this browser out of the room.")
    draft.emit(e.TokenGranted(player, keys.token, keys.device))


def _taken(room: Room, name: str) -> bool:
    return any(look_alike(name, member.name) for member in room.members)


def _no_seat(room: Room) -> RefusalError:
    if room.match:
        return RefusalError(Code.STARTED, "This game has started. You can watch, and play the next one.")
    return RefusalError(Code.ROOM_FULL, f"This room is full: it seats {room.seats[-1]}.")
