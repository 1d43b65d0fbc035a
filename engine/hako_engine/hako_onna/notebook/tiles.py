"""The notebook's page on tiles: where they lie, who holds them, and what they rule out."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from hako_engine.game import Seat
from hako_engine.hako_onna.events import ending, her_turn, items, powers, remarks, setup, tiles
from hako_engine.hako_onna.events.base import Event
from hako_engine.hako_onna.names import DIARIES, Room, Shadow, Tile
from hako_engine.hako_onna.notebook.notes import GONE, LOOT, Notebook, Spot, Trail
from hako_engine.hako_onna.notebook.trails import (
    Handover,
    followed,
    forgotten,
    handed,
    marked,
    narrowed,
    placed,
    within,
)

# Shadows.


def _saw_all(book: Notebook, seen: Mapping[Shadow, Tile]) -> Notebook:
    return marked(replace(book, looked={**book.looked, **seen}), seen) if seen else book


def _saw(
    book: Notebook, event: tiles.Saw | tiles.TileRevealed | tiles.LeftFaceUp | tiles.TileLeftWas
) -> Notebook:
    return _saw_all(book, {event.shadow: event.tile})


def _room_seen(book: Notebook, event: her_turn.RoomSeen) -> Notebook:
    return _saw_all(book, {shadow: tile for shadow, tile in event.tiles.items() if tile})


def _guided(book: Notebook, event: remarks.Guided) -> Notebook:
    book = replace(book, guided=event.bones)
    return placed(placed(book, "mary", event.mary), "bones", event.bones)


def _emptied(book: Notebook, shadow: Shadow) -> Notebook:
    marks = {place: mark for place, mark in book.marks.items() if place != shadow}
    return replace(book, marks=marks, bare=book.bare | {shadow})


def _filled(book: Notebook, room: Room) -> Trail:
    return tuple(shadow for shadow in book.house.shadows[room] if shadow not in book.bare)


def _taken(book: Notebook, event: tiles.TileTaken) -> Notebook:
    return handed(_emptied(book, event.shadow), (event.shadow, event.seat, None))


def _diary_found(book: Notebook, event: tiles.DiaryFound) -> Notebook:
    book = replace(_emptied(book, event.shadow), diaries=book.diaries + 1)
    return forgotten(book, next(tile for tile, number in DIARIES.items() if number == event.number))


def _lost(book: Notebook, spot: Spot, *lost: Tile) -> Notebook:
    return handed(replace(book, lost=(*book.lost, *lost)), *((spot, GONE, tile) for tile in lost))


def _swapped(book: Notebook, event: powers.TilesSwapped) -> Notebook:
    one, other = event.one, event.other
    marks = {**book.marks, one: book.marks[other], other: book.marks[one]}
    return followed(replace(book, marks=marks), {one: (other,), other: (one,)})


def _stirred(book: Notebook) -> Notebook:
    """Moving Things keeps each tile in its room, and leaves the open safe and bare shadows alone."""
    fixed = book.trails.get("safe", ()) if "key" in book.trails else ()
    rooms = [tuple(s for s in _filled(book, room) if s not in fixed) for room in book.rooms_of(book.ghost)]
    goes = {shadow: shadows for shadows in rooms if len(shadows) > 1 for shadow in shadows}
    marks = {s: replace(mark, doubtful=True) if s in goes else mark for s, mark in book.marks.items()}
    return followed(replace(book, marks=marks), goes)


def _eyes_opened(book: Notebook, event: her_turn.EyesOpened) -> Notebook:
    if book.ghost not in book.behind_the_curtain and book.may_have_played("moved_tiles", event.table):
        book = _stirred(book)
    return _saw_all(book, {s: look for s, look in event.table.shadows.items() if isinstance(look, str)})


# The safe and the doll.


def _guessed(book: Notebook, event: tiles.CodeGuessed) -> Notebook:
    book = marked(book, {event.shadow: "safe"})
    if event.right:
        return replace(handed(book, (event.shadow, event.seat, "key")), codes=(event.code,))
    return replace(book, codes=tuple(code for code in book.codes if code != event.code))


def _listened(book: Notebook, event: items.Listened) -> Notebook:
    codes = tuple(code for code in book.codes if (event.number in code) == event.in_code)
    return replace(marked(book, {event.shadow: "safe"}), codes=codes)


def _answered(book: Notebook, event: items.Answered) -> Notebook:
    """The doll's "no" leaves open that Mary lies there under a ghost."""
    if event.item != "doll" or not event.room or book.may_play("false_answer"):
        return book
    if event.reply == "yes":
        return within(book, "mary", _filled(book, event.room))
    return narrowed(book, "mary", book.shadows_in([event.room]).difference(*book.whereabouts.values()))


# Hands. A face-down tile changes hands for all to see, and then some learn which it was.


def _face_down(book: Notebook, *handovers: Handover) -> Notebook:
    return replace(handed(book, *handovers), before_handover=replace(book, before_handover=None))


def _named(book: Notebook, *handovers: Handover) -> Notebook:
    return handed(book.before_handover or book, *handovers)


def _left(book: Notebook, event: tiles.TileLeft) -> Notebook:
    return _face_down(replace(book, bare=book.bare - {event.shadow}), (event.seat, event.shadow, None))


def _left_was(book: Notebook, event: tiles.TileLeftWas) -> Notebook:
    return _saw(_named(book, (event.seat, event.shadow, event.tile)), event)


def _loot_returned(book: Notebook, seat: Seat, tile: Tile | None = None) -> list[Handover]:
    return [(LOOT, seat, tile)] if book.counts.get(LOOT) else []


def _robbed(book: Notebook, event: powers.Robbed) -> Notebook:
    taken: list[Handover] = [] if event.item else [(event.seat, LOOT, None)]
    return _face_down(book, *taken, *_loot_returned(book, event.seat))


def _robbed_of(book: Notebook, seat: Seat, tile: Tile | None, returned: Tile | None = None) -> Notebook:
    taken: list[Handover] = [(seat, LOOT, tile)] if tile else []
    book = _named(book, *taken, *_loot_returned(book.before_handover or book, seat, returned))
    return _unpinned(book, seat) if tile == "mary" else book


def _curse_lifted(book: Notebook, event: powers.CurseLifted) -> Notebook:
    """Unless its bearer has died, it tells everybody that the tile she took was Mary."""
    return book if book.pinned is None else _robbed_of(book, event.seat, "mary")


def _unpinned(book: Notebook, seat: Seat) -> Notebook:
    return replace(book, pinned=None) if book.pinned == seat else book


def _bequeathed(book: Notebook, event: ending.Bequeathed) -> Notebook:
    seat, heir = event.seat, event.to
    counts = {**book.counts, seat: 0, heir: book.counts.get(heir, 0) + book.counts.get(seat, 0)}
    return followed(replace(_unpinned(book, seat), counts=counts), {seat: (heir,)})


def _inherited(book: Notebook, event: ending.Inherited) -> Notebook:
    for tile in event.tiles:
        book = placed(book, tile, event.seat)
    return book


def _died(book: Notebook, event: ending.Died) -> Notebook:
    if event.cause == "weapon":
        book = replace(book, weaknesses=tuple(w for w in book.weaknesses if w not in book.lost[-1:]))
    return _lost(_unpinned(book, event.seat), event.seat, *event.tiles)


LEARNERS: Mapping[type[Event], Callable[[Notebook, Any], Notebook]] = {
    setup.CodeChosen: lambda book, e: replace(book, codes=(e.code,)),
    setup.WeaknessChosen: lambda book, e: replace(book, weaknesses=(e.weapon,)),
    setup.BonesPlaced: lambda book, e: _saw_all(book, {e.shadow: "bones"}),
    setup.DiariesDrawn: lambda book, e: replace(book, diaries=len(e.numbers)),
    remarks.Guided: _guided,
    tiles.Saw: _saw,
    tiles.TileRevealed: _saw,
    tiles.LeftFaceUp: _saw,
    tiles.BlankLaid: lambda book, e: marked(book, {e.shadow: "blank"}),
    tiles.DiaryFound: _diary_found,
    tiles.TileTaken: _taken,
    tiles.TileDestroyed: lambda book, e: _lost(_emptied(book, e.shadow), e.shadow, e.tile),
    tiles.CodeGuessed: _guessed,
    tiles.TileShownWas: lambda book, e: placed(book, e.tile, e.seat),
    tiles.TileGiven: lambda book, e: _face_down(book, (e.seat, e.to, None)),
    tiles.TileGivenWas: lambda book, e: _named(book, (e.seat, e.to, e.tile)),
    tiles.TileLeft: _left,
    tiles.TileLeftWas: _left_was,
    items.Listened: _listened,
    items.Answered: _answered,
    items.Struck: lambda book, e: _lost(book, e.seat, e.weapon),
    items.Charmed: lambda book, e: _lost(book, e.seat, "charm"),
    items.Extinguished: lambda book, e: _lost(book, e.seat, "extinguisher"),
    items.BagOpened: lambda book, e: _emptied(book, book.house.with_shadow(e.room).shadows[e.room][-1]),
    powers.Robbed: _robbed,
    powers.RobbedOf: lambda book, e: _robbed_of(book, e.seat, e.tile, e.returned_tile),
    powers.LootSeen: lambda book, e: _robbed_of(book, e.seat, e.tile, e.returned_tile),
    powers.MaryShown: lambda book, e: replace(placed(book, "mary", e.seat), pinned=e.seat),
    powers.MaryNotHeld: lambda book, e: narrowed(book, "mary", book.counts.keys() - {LOOT}),
    powers.CurseLifted: _curse_lifted,
    powers.TilesSwapped: _swapped,
    her_turn.RoomSeen: _room_seen,
    her_turn.EyesOpened: _eyes_opened,
    ending.Bequeathed: _bequeathed,
    ending.Inherited: _inherited,
    ending.Died: _died,
}
