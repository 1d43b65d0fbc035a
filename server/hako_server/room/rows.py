"""The stored form of a move, and the way back from rows to a room."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from operator import or_
from typing import Any, Generic, TypeVar

from msgspec import MsgspecError, Struct, json
from msgspec.structs import replace

from hako_engine.registry import GAMES
from hako_server.room.decide import Receipt
from hako_server.room.events import Event, LobbyReopened, Notice, Played, RoomOpened
from hako_server.room.state import Cursor, Room

FORMAT = 1
MOVES_AT_ONCE = 32
"""Reopening plays these as one move, which saves working out whose turn it is after each."""

Kind = TypeVar("Kind", bound=Event)


class BrokenRoomError(Exception):
    """Stored rows that do not make a room. The text is for whoever runs the server, and holds no secret."""


class Row(Struct, frozen=True):
    number: int
    body: bytes
    vacant: bool = False
    """Whether the room was left with no person in it, and so expires early."""
    format: int = FORMAT


class Body(Struct, Generic[Kind], frozen=True, omit_defaults=True):
    events: Sequence[Kind]
    cursors: dict[str, Cursor]
    receipt: Receipt | None = None


def read(room: Room, row: Row) -> Body[Any]:
    return _read(row, room.number, room.game.event_type)


def after(room: Room, row: Row, body: Body[Any]) -> Room:
    """`room` has had the body's events applied; this is the rest of the row."""
    receipts = room.receipts
    if receipt := body.receipt:
        receipts = {**receipts, (receipt.member, receipt.kind): receipt.id}
    size = room.size + len(row.body)
    return replace(room, number=room.number + 1, size=size, cursors=body.cursors, receipts=receipts)


def stages(code: str, rows: Sequence[Row]) -> Iterator[tuple[Room, Body[Any]]]:
    """The room after each of its rows. Nothing is decided again, so corrected rules open an old game."""
    room = _blank(code, rows)
    for row in rows:
        body = read(room, row)
        for event in body.events:
            room = _evolve(room, row, event)
        room = after(room, row, body)
        yield room, body


def reopen(code: str, rows: Sequence[Row]) -> Room:
    """The last of the `stages`. Earlier games are not replayed, as nothing of them is left in the room."""
    return deque(reopening(code, rows), maxlen=1)[0]


def reopening(code: str, rows: Sequence[Row]) -> Iterator[Room]:
    """`reopen` in small pieces. Only the last room is whole."""
    room = _blank(code, rows)
    moves: list[tuple[Row, Played[Any]]] = []
    for row in rows:
        body = read(room, row)
        for event in body.events:
            if isinstance(event, Played):
                moves.append((row, event))
                continue
            room = _evolve(room, row, event)
            if isinstance(event, LobbyReopened):
                moves.clear()
        room = after(room, row, body)
        yield room
    for at in range(0, len(moves), MOVES_AT_ONCE):
        some = moves[at : at + MOVES_AT_ONCE]
        try:
            room = Played(tuple(event for _, move in some for event in move.events)).apply(room)
        except Exception:
            for row, move in some:  # To name the move that fails.
                room = _evolve(room, row, move)
        yield room


def _evolve(room: Room, row: Row, event: Event) -> Room:
    try:
        return event.apply(room)
    except Exception as error:
        raise _broken(row, error) from error


def _blank(code: str, rows: Sequence[Row]) -> Room:
    match _read(rows[0], 0, Any).events if rows else ():
        case [RoomOpened(game), *_] if game in GAMES:
            return Room(code, GAMES[game], GAMES[game].default_options())
        case [RoomOpened(game), *_]:
            raise BrokenRoomError(f"it is a room of {game!r}, which this version does not have")
    raise BrokenRoomError("move 0 is missing")


def _read(row: Row, number: int, event_type: Any) -> Body[Any]:
    if row.format > FORMAT:
        raise BrokenRoomError(
            f"move {row.number} was stored by a newer version of Hako (format {row.format})"
        )
    if row.number != number:
        raise BrokenRoomError(f"move {number} is missing")
    try:
        return _decoder(event_type).decode(row.body)
    except (MsgspecError, UnicodeError) as error:
        raise _broken(row, error) from error


def _broken(row: Row, error: Exception) -> BrokenRoomError:
    """An error's own text may quote a secret."""
    return BrokenRoomError(f"move {row.number} does not replay ({type(error).__name__})")


@cache
def _decoder(event_type: Any) -> json.Decoder[Body[Any]]:
    kinds = (
        kind for base in (Event, Notice) for kind in base.__subclasses__() if kind not in (Notice, Played)
    )
    union: Any = reduce(or_, kinds, Played[event_type])
    return json.Decoder(Body[union])
