"""The notebook's page on tiles: where they lie, who holds them, and what they rule out."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from hako_engine.game import Seat
from hako_engine.hako_onna.events import ending, her_turn, items, powers, setup, tiles
from hako_engine.hako_onna.events.base import Event
from hako_engine.hako_onna.names import NOT_HER_WEAKNESS, NOT_IN_THE_CODE, Power, Shadow, Tile
from hako_engine.hako_onna.notebook.notes import Mark, Notebook


def _learn(book: Notebook, seen: Iterable[Tile | None]) -> Notebook:
    """A number or weakness tile says what the answer is not."""
    for tile in seen:
        if tile in NOT_IN_THE_CODE:
            book = replace(book, codes=tuple(c for c in book.codes if NOT_IN_THE_CODE[tile] not in c))
        elif tile in NOT_HER_WEAKNESS:
            book = replace(book, weaknesses=tuple(w for w in book.weaknesses if w != NOT_HER_WEAKNESS[tile]))
    return book


def _mark(book: Notebook, shadow: Shadow, tile: Tile) -> Notebook:
    marks = {**book.marks, shadow: Mark(tile, book.her_turns)}
    return _learn(replace(book, marks=marks, bare=book.bare - {shadow}), (tile,))


def _emptied(book: Notebook, shadow: Shadow) -> Notebook:
    marks = {place: mark for place, mark in book.marks.items() if place != shadow}
    return replace(book, marks=marks, bare=book.bare | {shadow})


def _holds(book: Notebook, seat: Seat, *held: Tile) -> Notebook:
    known = tuple(sorted({*book.carrying.get(seat, ()), *held}))
    return _learn(replace(book, carrying={**book.carrying, seat: known}), held)


def _lost_track_of(book: Notebook, seat: Seat) -> Notebook:
    carrying = {other: held for other, held in book.carrying.items() if other != seat}
    return replace(book, carrying=carrying, carried=book.carrying.get(seat, ()))


def _parted_with(book: Notebook, seat: Seat, tile: Tile) -> Notebook:
    return _holds(book, seat, *(other for other in book.carried if other != tile))


def _used_up(book: Notebook, seat: Seat, tile: Tile) -> Notebook:
    held = tuple(other for other in book.carrying.get(seat, ()) if other != tile)
    return replace(book, carrying={**book.carrying, seat: held}, lost=(*book.lost, tile))


def _taken(book: Notebook, event: tiles.TileTaken) -> Notebook:
    mark = book.marks.get(event.shadow)
    if mark and not mark.doubtful:
        book = _holds(book, event.seat, mark.tile)
    return _emptied(book, event.shadow)


def _destroyed(book: Notebook, event: tiles.TileDestroyed) -> Notebook:
    return _learn(replace(_emptied(book, event.shadow), lost=(*book.lost, event.tile)), (event.tile,))


def _guessed(book: Notebook, event: tiles.CodeGuessed) -> Notebook:
    book = _mark(book, event.shadow, "safe")
    if event.right:
        return replace(_holds(book, event.seat, "key"), codes=(event.code,))
    return replace(book, codes=tuple(code for code in book.codes if code != event.code))


def _listened(book: Notebook, event: items.Listened) -> Notebook:
    codes = tuple(code for code in book.codes if (event.number in code) == event.in_code)
    return replace(_mark(book, event.shadow, "safe"), codes=codes)


def _died(book: Notebook, event: ending.Died) -> Notebook:
    if event.cause == "weapon":
        book = replace(book, weaknesses=tuple(w for w in book.weaknesses if w not in book.lost[-1:]))
    return _learn(replace(_lost_track_of(book, event.seat), lost=(*book.lost, *event.tiles)), event.tiles)


def _bequeathed(book: Notebook, event: ending.Bequeathed) -> Notebook:
    return _lost_track_of(_holds(book, event.to, *book.carrying.get(event.seat, ())), event.seat)


def _loot_seen(book: Notebook, event: powers.RobbedOf | powers.LootSeen) -> Notebook:
    if event.tile:
        book = _parted_with(book, event.seat, event.tile)
    return _holds(book, event.seat, event.returned_tile) if event.returned_tile else book


def _room_seen(book: Notebook, event: her_turn.RoomSeen) -> Notebook:
    for shadow, tile in event.tiles.items():
        book = _mark(book, shadow, tile) if tile else book
    return book


def _swapped(book: Notebook, event: powers.TilesSwapped) -> Notebook:
    one, other = book.marks[event.one], book.marks[event.other]
    return replace(book, marks={**book.marks, event.one: other, event.other: one})


def _eyes_opened(book: Notebook, event: her_turn.EyesOpened) -> Notebook:
    if book.ghost not in book.behind_the_curtain and book.may_have_used(Power.MOVING_THINGS, event.table):
        at_risk = book.shadows_in(book.rooms_of(book.ghost))
        marks = {s: replace(mark, doubtful=True) if s in at_risk else mark for s, mark in book.marks.items()}
        book = replace(book, marks=marks)
    for shadow, look in event.table.shadows.items():
        if isinstance(look, str):
            book = _mark(book, shadow, look)
    return book


LEARNERS: Mapping[type[Event], Callable[[Notebook, Any], Notebook]] = {
    setup.CodeChosen: lambda book, e: replace(book, codes=(e.code,)),
    setup.WeaknessChosen: lambda book, e: replace(book, weaknesses=(e.weapon,)),
    setup.BonesPlaced: lambda book, e: _mark(book, e.shadow, "bones"),
    tiles.Saw: lambda book, e: _mark(book, e.shadow, e.tile),
    tiles.TileRevealed: lambda book, e: _mark(book, e.shadow, e.tile),
    tiles.LeftFaceUp: lambda book, e: _mark(book, e.shadow, e.tile),
    tiles.BlankLaid: lambda book, e: _mark(book, e.shadow, "blank"),
    tiles.DiaryFound: lambda book, e: replace(_emptied(book, e.shadow), diaries=book.diaries + 1),
    tiles.TileTaken: _taken,
    tiles.TileDestroyed: _destroyed,
    tiles.CodeGuessed: _guessed,
    tiles.TileShownWas: lambda book, e: _holds(book, e.seat, e.tile),
    tiles.TileGiven: lambda book, e: _lost_track_of(book, e.seat),
    tiles.TileGivenWas: lambda book, e: _holds(_parted_with(book, e.seat, e.tile), e.to, e.tile),
    tiles.TileLeft: lambda book, e: replace(_lost_track_of(book, e.seat), bare=book.bare - {e.shadow}),
    tiles.TileLeftWas: lambda book, e: _mark(_parted_with(book, e.seat, e.tile), e.shadow, e.tile),
    items.Listened: _listened,
    items.Struck: lambda book, e: _used_up(book, e.seat, e.weapon),
    items.Charmed: lambda book, e: _used_up(book, e.seat, "charm"),
    items.Extinguished: lambda book, e: _used_up(book, e.seat, "extinguisher"),
    items.BagOpened: lambda book, e: _emptied(book, book.house.with_shadow(e.room).shadows[e.room][-1]),
    powers.Robbed: lambda book, e: book if e.item else _lost_track_of(book, e.seat),
    powers.RobbedOf: _loot_seen,
    powers.LootSeen: _loot_seen,
    powers.MaryShown: lambda book, e: _holds(book, e.seat, "mary"),
    powers.TilesSwapped: _swapped,
    her_turn.RoomSeen: _room_seen,
    her_turn.EyesOpened: _eyes_opened,
    ending.Bequeathed: _bequeathed,
    ending.Inherited: lambda book, e: _holds(book, e.seat, *e.tiles),
    ending.Died: _died,
}
