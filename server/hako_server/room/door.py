"""The one door for everything that a room tells anybody.

A viewer is told of a move only if they made it, observe one of its events, or it changes what everybody
sees. Otherwise they get no frame, and their `seq` stays as it is.
"""

from collections.abc import Container, Sequence
from random import Random
from typing import Any

from msgspec import Raw, Struct

from hako_engine.game import AnyGame, Chats, Options, Viewer
from hako_server.errors import RefusalError
from hako_server.room import commands as c
from hako_server.room import frames, offers, rows
from hako_server.room.chronicle import Chronicle, observe
from hako_server.room.decide import Move, decide
from hako_server.room.events import Chatted, Notice, Played, RoomOpened
from hako_server.room.evolve import Moment, evolve, play
from hako_server.room.frames import encode
from hako_server.room.motions import ballots
from hako_server.room.rows import Body, Row
from hako_server.room.state import PUBLIC, Cursor, Member, Room
from hako_server.room.views import room_view

Listeners = Container[str] | None
"""The ids whose frames are wanted, `PUBLIC` for the spectators'. `None` is everybody."""


class Step(Struct, frozen=True):
    room: Room
    row: Row | None
    """To be committed before any frame is sent. Without one, nothing changed."""
    frames: dict[str, list[bytes]]
    observed: dict[int, list[Any]] = {}
    """The game's events as each bot's seat saw them."""
    refusal: RefusalError | None = None
    held_back: bool = False


def open_room(code: str, game: AnyGame, options: Options) -> Step:
    """`options` is complete and valid."""
    return advance(Room(code, game, options), Move((RoomOpened(game.id, dict(options)),)))


def step(room: Room, command: c.Command, rng: Random, listeners: Listeners = None) -> Step:
    try:
        move = decide(room, command, rng)
    except RefusalError as refusal:
        return refuse(room, command, refusal)
    taken = advance(room, move, listeners) if move else Step(room, None, {})
    if isinstance(command, c.Attempt):
        taken.frames.setdefault(command.by, []).append(encode(frames.Ack(command.id)))
    elif (
        isinstance(command, c.BotMove) and command.only_if_unseen and _seen_by_others(room, command.by, taken)
    ):
        return Step(room, None, {}, held_back=True)
    return taken


def refuse(room: Room, command: c.Command, refusal: RefusalError) -> Step:
    answer = {command.by: [frames.error(refusal, command.id)]} if isinstance(command, c.Attempt) else {}
    return Step(room, None, answer, refusal=refusal)


def catch_up(room: Room, row: Row, listeners: Listeners = None) -> Step:
    """Tells this node's sockets of a move that another node committed."""
    body = rows.read(room, row)
    return advance(room, Move(body.events, body.receipt), listeners)


def advance(before: Room, move: Move, listeners: Listeners = None) -> Step:
    story = _Story(before, move)
    room, scene = story.room, _Scene(story.room)
    sender = move.receipt.member if move.receipt and move.receipt.kind == "act" else None
    prompt_closed = before.prompt != room.prompt
    all_see = prompt_closed or before.timer != room.timer
    cursors: dict[str, Cursor] = {}
    sent: dict[str, list[bytes]] = {}
    observed: dict[int, list[Any]] = {}

    for id, member, seat in _viewers(room, sender):
        listens = (listeners is None or id in listeners) and (member is None or member.person)
        cursor, events = before.cursors.get(id) or Cursor(), story.seen_from(seat)
        told = []
        if events or all_see or id == sender:
            legal = offers.legal(room, member, seat) if member else ()
            cursor = cursor.next(acted=id == sender, prompt_closed=prompt_closed, prompted=bool(legal))
            if listens:
                told.append(scene.view(member, seat, cursor.seq, legal, events))
        if listens and room.chat and (told or story.channels):
            had = offers.chats(before, before.member(id), before.seat(id)).read
            told += _chat_frames(room, offers.chats(room, member, seat), had, story.channels)
        if told:
            sent[id] = told
        if member or id == PUBLIC:
            cursors[id] = cursor
        if member and member.bot and seat is not None:
            observed[seat] = [event for event in events if not isinstance(event, Notice)]

    body: Body[Any] = Body(move.events, cursors, move.receipt)
    row = Row(before.number, encode(body), vacant=room.host is None)
    return Step(rows.after(room, row, body), row, sent, observed)


def resync(room: Room, id: str) -> list[bytes]:
    """What a socket is sent after `hello`."""
    member, seat = room.member(id), room.seat(id)
    legal = offers.legal(room, member, seat) if member else ()
    view = _Scene(room).view(member, seat, room.cursors[id].seq, legal, ())
    return [view, *_chat_frames(room, offers.chats(room, member, seat))]


def history(room: Room, id: str, chronicle: Chronicle | None = None) -> bytes:
    events = (chronicle or Chronicle()).events(room, room.seat(id))
    return encode(frames.History(room.cursors[id].seq, events))


def role(game: AnyGame, state: Any, seat: Viewer) -> str | None:
    if seat is None:
        return "spectator"
    return None if state is None else game.role(state, seat)


class _Story:
    """A move, applied: the room that it leads to, and the parts of it that anybody may be told."""

    def __init__(self, room: Room, move: Move) -> None:
        self._parts: list[Notice | list[Moment]] = []
        self.channels: list[str] = []
        for event in move.events:
            if isinstance(event, Played):
                room, moments = play(room, event.events)
                self._parts.append(moments)
                continue
            room = evolve(room, event)
            if isinstance(event, Notice):
                self._parts.append(event)
            elif isinstance(event, Chatted):
                self.channels.append(event.channel)
        self.room = room

    def seen_from(self, seat: Viewer) -> list[Any]:
        events: list[Any] = []
        for part in self._parts:
            events += observe(self.room.game, part, seat) if isinstance(part, list) else (part,)
        return events


class _Scene:
    """Renders one moment for any viewer, working out what they all share at most once."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._ballots = ballots(room)
        self._shared: Raw | None = None
        self._parts = frames.SharedParts()

    def view(
        self, member: Member | None, seat: Viewer, seq: int, legal: Sequence[Any], events: Sequence[Any]
    ) -> bytes:
        room, match = self._room, self._room.match
        if self._shared is None:
            self._shared = Raw(encode(room_view(room, self._ballots)))
        view = frames.SeatView(
            role=role(room.game, match.state if match else None, seat),
            outcome=match.outcome if match else None,
            you=member.id if member else None,
            chats=offers.chats(room, member, seat),
            room=self._shared,
            game=self._parts.reuse(room.game.view(match.state, seat)) if match else None,
        )
        controls = offers.controls(room, member, seat, self._ballots) if member else ()
        return encode(frames.View(seq, view, legal, controls, events))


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
) -> list[bytes]:
    """All of a channel that the viewer has just gained, and the new line of one that was spoken in."""
    return [
        encode(frames.Chat(channel, lines[-1:] if channel in had else lines, history=channel not in had))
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
