"""The stored form of a move, and the way back from rows to a room."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Generic

from msgspec import Struct, json
from msgspec.structs import replace

from hako_engine.registry import GAMES
from hako_server.room.decide import Receipt
from hako_server.room.events import GameEvent, MemberEvent, Played, RoomOpened, TableEvent
from hako_server.room.evolve import evolve
from hako_server.room.state import Cursor, Room

FORMAT = 1


class BrokenRoomError(Exception):
    """Stored rows that do not make a room. The text is for whoever runs the server, and holds no secret."""


class Row(Struct, frozen=True):
    number: int
    body: bytes
    vacant: bool = False
    """Whether the room was left with no person in it, and so expires early."""
    format: int = FORMAT


class Body(Struct, Generic[GameEvent], frozen=True, omit_defaults=True):
    events: Sequence[MemberEvent | TableEvent | Played[GameEvent]]
    cursors: dict[str, Cursor]
    receipt: Receipt | None = None


def read(room: Room, row: Row) -> Body[Any]:
    return _read(row, room.number, room.game.event_type)


def after(room: Room, body: Body[Any]) -> Room:
    """`room` has had the body's events applied; this is the rest of the row."""
    receipts = room.receipts
    if receipt := body.receipt:
        receipts = {**receipts, (receipt.member, receipt.kind): receipt.id}
    return replace(room, number=room.number + 1, cursors=body.cursors, receipts=receipts)


def moments(code: str, rows: Sequence[Row]) -> Iterator[Room]:
    """The room after each of its rows. Only `evolve` runs, so corrected rules open an old game."""
    number = 0
    try:
        room = _blank(code, rows)
        for number, row in enumerate(rows):  # noqa: B007
            body = read(room, row)
            for event in body.events:
                room = evolve(room, event)
            room = after(room, body)
            yield room
    except BrokenRoomError:
        raise
    except Exception as error:
        raise BrokenRoomError(f"move {number} does not replay ({type(error).__name__})") from error


def reopen(code: str, rows: Sequence[Row]) -> Room:
    for room in moments(code, rows):  # noqa: B007
        pass
    return room


def _blank(code: str, rows: Sequence[Row]) -> Room:
    match _read(rows[0], 0, Any).events if rows else ():
        case [RoomOpened(game), *_] if game in GAMES:
            return Room(code, GAMES[game], GAMES[game].default_options())
        case [RoomOpened(game), *_]:
            raise BrokenRoomError(f"it is a room of {game!r}, which this version does not have")
    raise BrokenRoomError("its first move is missing")


def _read(row: Row, number: int, event_type: Any) -> Body[Any]:
    if row.format > FORMAT:
        raise BrokenRoomError(
            f"move {row.number} was stored by a newer version of Hako (format {row.format})"
        )
    if row.number != number:
        raise BrokenRoomError(f"move {number} is missing")
    return _decoder(event_type).decode(row.body)


@cache
def _decoder(event_type: Any) -> json.Decoder[Body[Any]]:
    return json.Decoder(Body[event_type])
