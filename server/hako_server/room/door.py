"""Every frame about a move is made by `advance`, so secrecy is tested in one place.

A viewer is told of a move only if they made it, observe one of its events, or it changes what everybody
sees. Otherwise they get no frame, and their `seq` stays as it is.
"""

from collections.abc import Container
from random import Random
from typing import Any

from msgspec import Raw, Struct

from hako_engine.game import AnyGame, Chats, Options, Viewer
from hako_engine.own_values import OwnValues
from hako_server.errors import RefusalError
from hako_server.room import commands as c
from hako_server.room import frames, offers, rows
from hako_server.room.chronicle import EVERYBODY, Observation, seen_from
from hako_server.room.decide import Move, decide
from hako_server.room.events import Chatted, Notice, Played, RoomOpened, ValuesChanged
from hako_server.room.evolve import play
from hako_server.room.frames import Outgoing, encode
from hako_server.room.rotation import RotationChanged
from hako_server.room.rows import Body, Row
from hako_server.room.scene import Scene
from hako_server.room.score import score_of
from hako_server.room.state import PUBLIC, Cursor, Member, Room

Listeners = Container[str] | None
"""The ids whose frames are wanted, `PUBLIC` for the spectators'. `None` is everybody."""

_UNTOLD = Cursor()


class Step(Struct, frozen=True):
    room: Room
    row: Row | None
    """To be committed before any frame is sent. Without one, nothing changed."""
    frames: dict[str, list[Outgoing]]
    observed: dict[int, list[Any]] = {}
    """The game's events as each bot's seat saw them."""
    refusal: RefusalError | None = None
    held_back: bool = False


def open_room(
    code: str, game: AnyGame, options: Options, values: OwnValues | None = None, rotation: bool = False
) -> Step:
    """`options` is complete and valid, and `values` have been accepted."""
    own: list[Notice] = [ValuesChanged(dict(values))] if values else []
    own += [RotationChanged(on=True)] if rotation else []
    return advance(Room(code, game, options), Move((RoomOpened(game.id, dict(options)), *own)))


def step(room: Room, command: c.Command, rng: Random, listeners: Listeners = None) -> Step:
    try:
        move = decide(room, command, rng)
    except RefusalError as refusal:
        return refuse(room, command, refusal.copy())
    taken = advance(room, move, listeners) if move else Step(room, None, {})
    if move and (scored := score_of(room, taken.room)):
        # Only applying a move shows that it ends the game. Its score is stored in the same row.
        taken = advance(room, Move((*move.events, scored), move.receipt), listeners)
    if isinstance(command, c.Attempt):
        taken.frames.setdefault(command.by, []).append(frames.Ack(command.id))
    elif (
        isinstance(command, c.BotMove) and command.only_if_unseen and _seen_by_others(room, command.by, taken)
    ):
        return Step(room, None, {}, held_back=True)
    return taken


def refuse(room: Room, command: c.Command, refusal: RefusalError) -> Step:
    if isinstance(command, c.Attempt):
        return Step(room, None, {command.by: [frames.error(refusal, command.id)]}, refusal=refusal)
    return Step(room, None, {}, refusal=refusal)


def catch_up(room: Room, row: Row, listeners: Listeners = None) -> Step:
    """Tells this node's sockets of a move that another node committed."""
    body = rows.read(room, row)
    return advance(room, Move(body.events, body.receipt), listeners)


def advance(before: Room, move: Move, listeners: Listeners = None) -> Step:
    room, told, channels = _apply(before, move)
    scene = None
    sender = move.receipt.member if move.receipt and move.receipt.kind == "act" else None
    prompt_closed = before.prompt != room.prompt
    all_see = prompt_closed or before.timer != room.timer
    cursors: dict[str, Cursor] = {}
    sent: dict[str, list[Outgoing]] = {}
    observed: dict[int, list[Any]] = {}

    for id, member, seat in _viewers(room, sender):
        cursor, events = before.cursors.get(id, _UNTOLD), seen_from(told, seat)
        if sees := bool(events) or all_see or id == sender:
            legal = offers.legal(room, member, seat) if member else ()
            cursor = cursor.next(acted=id == sender, prompt_closed=prompt_closed, prompted=bool(legal))
        if member or id == PUBLIC:
            cursors[id] = cursor
        if member and member.bot and seat is not None:
            observed[seat] = [event for event in events if not isinstance(event, Notice)]
        if (listeners is not None and id not in listeners) or (member and not member.person):
            continue
        if sees:
            scene = scene or Scene(room)
            sent[id] = [scene.view(cursor.seq, member, seat, legal, events)]
        if room.chat and (sees or channels):
            had = offers.chats(before, before.member(id), before.seat(id)).read
            if lines := _chat_frames(room, offers.chats(room, member, seat), had, channels):
                sent.setdefault(id, []).extend(lines)

    body = Body(move.events, cursors, move.receipt)
    row = Row(before.number, encode(body), vacant=room.host is None)
    return Step(rows.after(room, row, body), row, sent, observed)


def resync(room: Room, id: str) -> list[Outgoing]:
    """What a socket is sent after `hello`."""
    member, seat = room.member(id), room.seat(id)
    legal = offers.legal(room, member, seat) if member else ()
    return [
        Scene(room).view(room.cursors[id].seq, member, seat, legal, ()),
        *_chat_frames(room, offers.chats(room, member, seat)),
    ]


def history(room: Room, id: str) -> bytes:
    events = room.match.chronicle.text(room.seat(id)) if room.match else b"[]"
    return encode(frames.History(room.cursors[id].seq, Raw(events)))


def _apply(room: Room, move: Move) -> tuple[Room, list[Observation], list[str]]:
    """The room that a move leads to, who observes which of its events, and the channels spoken in."""
    told: list[Observation] = []
    channels: list[str] = []
    for event in move.events:
        if isinstance(event, Played):
            room, observations = play(room, event.events)
            told += observations
            continue
        room = event.apply(room)
        if isinstance(event, Notice):
            told.append((EVERYBODY, event))
        elif isinstance(event, Chatted):
            channels.append(event.channel)
    return room, told, channels


def _viewers(room: Room, sender: str | None) -> list[tuple[str, Member | None, Viewer]]:
    """A sender who has just left is still owed one view, which is the public one."""
    viewers: list[tuple[str, Member | None, Viewer]] = [(PUBLIC, None, None)]
    viewers += [(player.id, player, seat) for seat, player in enumerate(room.players)]
    viewers += [(member.id, member, None) for member in room.watchers + room.claimants]
    if sender and room.member(sender) is None:
        viewers.append((sender, None, None))
    return viewers


def _chat_frames(
    room: Room, chats: Chats, had: Container[str] = (), spoken: Container[str] = ()
) -> list[frames.Chat]:
    """All of a channel that the viewer has just gained, and the new line of one that was spoken in."""
    return [
        frames.Chat(channel, lines[-1:] if channel in had else lines, history=channel not in had)
        for channel in chats.read
        if (lines := room.chat.get(channel)) and (channel in spoken or channel not in had)
    ]


def _seen_by_others(before: Room, player: str, taken: Step) -> bool:
    if taken.row is None or before.match is None:
        return False
    sides = {
        member.id: before.game.side(before.match.state, seat) for seat, member in enumerate(before.players)
    }
    return any(
        sides.get(id) != sides[player] and cursor.seq != before.cursors[id].seq
        for id, cursor in taken.room.cursors.items()
    )
