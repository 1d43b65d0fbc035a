"""The stored form of a move, and the way back from rows to a room."""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from typing import Any, Generic

from msgspec import MsgspecError, Struct, json
from msgspec.structs import replace

from hako_engine.registry import GAMES
from hako_server.room.chronicle import Chronicle
from hako_server.room.decide import Receipt
from hako_server.room.events import GameEvent, LobbyReopened, MemberEvent, Played, RoomOpened, TableEvent
from hako_server.room.evolve import evolve, unfold
from hako_server.room.log import Events, Log
from hako_server.room.state import Cursor, Match, Room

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


def after(room: Room, row: Row, body: Body[Any]) -> Room:
    """`room` has had the body's events applied; this is the rest of the row."""
    receipts = room.receipts
    if receipt := body.receipt:
        receipts = {**receipts, (receipt.member, receipt.kind): receipt.id}
    size = room.size + len(row.body)
    return replace(room, number=room.number + 1, size=size, cursors=body.cursors, receipts=receipts)


def moments(code: str, rows: Sequence[Row]) -> Iterator[Room]:
    """The room after each of its rows. Nothing is decided again, so corrected rules open an old game."""
    room = _blank(code, rows)
    for row in rows:
        body = read(room, row)
        try:
            room = after(reduce(evolve, body.events, room), row, body)
        except Exception as error:
            raise _broken(row, error) from error
        yield room


def reopen(code: str, rows: Sequence[Row], chronicle: Chronicle | None = None) -> Room:
    """The last of the `moments`, for less work. Nothing of earlier games is left, so they are not replayed.

    A new `chronicle` is filled on the way, so that a history needs no second replay.
    """
    room = _blank(code, rows)
    moves: list[tuple[Row, Events]] = []
    for row in rows:
        body = read(room, row)
        for event in body.events:
            if isinstance(event, Played):
                moves.append((row, event.events))
                continue
            if isinstance(event, LobbyReopened):
                moves.clear()
            try:
                room = evolve(room, event)
            except Exception as error:
                raise _broken(row, error) from error
        room = after(room, row, body)
    return replace(room, match=_match(room, moves, chronicle))


def _match(room: Room, moves: Sequence[tuple[Row, Events]], chronicle: Chronicle | None) -> Match | None:
    state, log = None, Log(room.game.event_type)
    for row, events in moves:
        try:
            if move := list(unfold(room.game, state, events)):
                state, log = move[-1][1], log.plus(events)
                if chronicle:
                    chronicle.note(room, move)
        except Exception as error:
            raise _broken(row, error) from error
    return None if state is None else Match.at(room.game, state, log)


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
    return json.Decoder(Body[event_type])
