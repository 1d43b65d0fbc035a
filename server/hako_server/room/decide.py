"""From a command to the events that it causes, or to a refusal."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from random import Random
from typing import Any, assert_never, get_args

from msgspec import MsgspecError, Raw, Struct, json

from hako_engine.game import IllegalError
from hako_server.errors import Code, RefusalError
from hako_server.room import commands as c
from hako_server.room import events as e
from hako_server.room import offers, seating, table
from hako_server.room.actions import Action
from hako_server.room.events import Draft
from hako_server.room.own_values import set_values
from hako_server.room.state import Member, Room

ROOM_ACTION_TYPES = frozenset(action.__struct_config__.tag for action in get_args(Action))
_UNBLOCKING = frozenset({"resume", "agree", "withdraw", "refuse_claim", "take_seat_back", "leave_room"})
_NOT_ON_OFFER = "That is not on offer now."


class Receipt(Struct, frozen=True, array_like=True):
    member: str
    kind: str
    """`act`, `talk` or `bot`: each has a latest id of its own."""
    id: str


class Move(Struct, frozen=True):
    events: Sequence[e.Event]
    receipt: Receipt | None = None


def decide(room: Room, command: c.Command, rng: Random) -> Move | None:
    """`None` where there is nothing to do, or where it has been done already."""
    try:
        if isinstance(command, c.Attempt):
            return _attempt(room, command, rng)
        if isinstance(command, c.Expire):
            return _expire(room, command, rng)
        if isinstance(command, c.BotMove):
            return _bot_move(room, command, rng)
    except IllegalError as error:
        raise RefusalError(Code.ILLEGAL, str(error) or _NOT_ON_OFFER) from None
    draft = Draft(room)
    match command:
        case c.Join():
            seating.join(draft, command)
        case c.Claim():
            seating.claim(draft, command)
        case c.Restore(token):
            seating.restore(draft, token)
        case c.IssueTicket():
            seating.issue_ticket(draft, command)
        case c.SetValues():
            set_values(draft, command)
        case c.Transfer():
            seating.transfer(draft, command)
        case c.Attendance():
            seating.attendance(draft, command)
        case c.Overdue(prompt):
            if prompt == room.prompt and room.overdue != prompt[1]:
                draft.emit(e.WaitOverdue(prompt[1]))
        case c.OutOfTime(prompt):
            table.out_of_time(draft, prompt, rng)
        case c.TimeUp():
            table.time_up(draft, command)
        case _:
            assert_never(command)
    if not draft.events:
        return None
    table.settle(draft, rng)
    return Move(draft.events)


def keeps_the_game_going(command: c.Command) -> bool:
    """What a room that is nearly full of moves still accepts, so that the game in hand can end."""
    if isinstance(command, c.Act):
        action = _parse(command.action)
        return action["type"] not in ROOM_ACTION_TYPES - _UNBLOCKING and action.get("motion") != "rematch"
    return isinstance(command, c.Automatic | c.Restore)


def bot_turn(room: Room, player: Member) -> c.BotTurn | None:
    prompt = room.prompt
    return (prompt, room.receipts.get((player.id, "bot"))) if prompt and player.bot else None


def _attempt(room: Room, command: c.Attempt, rng: Random) -> Move | None:
    member = room.member(command.by)
    if member is None:
        raise IllegalError("Only people with a place in this room can do that.")
    receipt = Receipt(member.id, "act" if isinstance(command, c.Act) else "talk", command.id)
    if room.receipts.get((member.id, receipt.kind)) == command.id:
        return None
    seat = room.seat(member.id)
    match command:
        case c.Act():
            return Move(_act(room, member, seat, command, rng), receipt)
        case c.Say():
            if seat is None or room.match is None or room.game.remark_type is None:
                raise IllegalError(_NOT_ON_OFFER)
            remark = _remark(room.game.remark_type, command.remark)
            return Move((e.Played(tuple(room.game.remark(room.match.state, seat, remark))),), receipt)
        case c.Chat():
            if command.channel not in offers.chats(room, member, seat).write:
                raise IllegalError("You cannot write in that chat now.")
            return Move((e.Chatted(member.id, command.channel, command.text),), receipt)


def _act(room: Room, member: Member, seat: int | None, command: c.Act, rng: Random) -> Sequence[e.Event]:
    cursor = room.cursors[member.id]
    if not cursor.floor <= command.seq <= cursor.seq:
        raise RefusalError(Code.STALE, "The game has moved on since you chose that.")
    given = _parse(command.action)
    if given["type"] in ROOM_ACTION_TYPES:
        action = _exactly(Action, command.action, given)
        if action not in (*offers.legal(room, member, seat), *offers.Offers(room).controls(member, seat)):
            raise IllegalError(_NOT_ON_OFFER)
        draft = Draft(room)
        table.perform(draft, member, action, rng, command.token)
        table.settle(draft, rng)
        return draft.events
    if room.paused_by:
        raise IllegalError("The game is paused.")
    if seat is None or room.match is None or member.bot:
        raise IllegalError(_NOT_ON_OFFER)
    action = _exactly(room.game.action_type, command.action, given)
    return (e.Played(tuple(room.game.decide(room.match.state, seat, action, rng, command.reaction_ms))),)


def _expire(room: Room, command: c.Expire, rng: Random) -> Move | None:
    timer = room.timer
    if (
        not room.match
        or not timer
        or (room.game_number, timer.number) != (command.game_number, command.timer)
    ):
        return None
    return Move((e.Played(tuple(room.game.expire(room.match.state, timer.number, rng))),))


def _bot_move(room: Room, command: c.BotMove, rng: Random) -> Move | None:
    seat, choice = room.seat(command.by), command.choice
    if seat is None or room.match is None or bot_turn(room, room.players[seat]) != command.turn:
        return None
    game, state = room.game, room.match.state
    events = []
    for remark in choice.remarks:
        with suppress(IllegalError):
            for event in game.remark(state, seat, remark):
                events.append(event)
                state = game.evolve(state, event)
    events += game.decide_choice(state, seat, choice, rng)
    return Move((e.Played(tuple(events)),), Receipt(command.by, "bot", str(room.number)))


def _remark(union: Any, text: Raw | bytes) -> Any:
    """Remarks are composed, not picked from a list, so a default may be spelled out."""
    try:
        return _decoder(union).decode(text)
    except (MsgspecError, RecursionError):
        raise IllegalError("That is no remark of this game.") from None


def _parse(text: Raw | bytes) -> dict[str, Any]:
    with suppress(MsgspecError, RecursionError):
        given = json.decode(text)
        if isinstance(given, dict) and isinstance(given.get("type"), str):
            return given
    raise IllegalError(_NOT_ON_OFFER)


def _exactly(union: Any, text: Raw | bytes, given: dict[str, Any]) -> Any:
    """Decoding refuses `true` for `1`; encoding again shows a field that was added or left out."""
    with suppress(MsgspecError):
        typed = _decoder(union).decode(text)
        if json.decode(json.encode(typed)) == given:
            return typed
    raise IllegalError(_NOT_ON_OFFER)


@cache
def _decoder(union: Any) -> json.Decoder[Any]:
    return json.Decoder(union)
