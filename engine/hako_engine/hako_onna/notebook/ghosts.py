"""The notebook's page on ghosts: where each can be, and what is known of her slots."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from hako_engine.game import Seat
from hako_engine.hako_onna.events import ending, her_turn, items, powers, setup, tiles
from hako_engine.hako_onna.events.base import Event
from hako_engine.hako_onna.names import FLOORS, Power, Room, Shadow
from hako_engine.hako_onna.notebook.notes import Notebook
from hako_engine.hako_onna.table import Table


def _place(book: Notebook, ghost: Seat, shadows: frozenset[Shadow]) -> Notebook:
    return replace(book, whereabouts={**book.whereabouts, ghost: shadows})


def _she_is(book: Notebook, rooms: list[Room], there: bool) -> Notebook:
    before, shadows = book.whereabouts[book.ghost], book.shadows_in(rooms)
    return _place(book, book.ghost, before & shadows if there else before - shadows)


def _holds_only(book: Notebook, shadow: Shadow, ghosts: tuple[Seat, ...] = ()) -> Notebook:
    here = frozenset((shadow,))
    for seat, can_be in book.whereabouts.items():
        if seat in ghosts or shadow in can_be:
            book = _place(book, seat, here if seat in ghosts else can_be - here)
    return book


def _screamed(book: Notebook, event: powers.Screamed) -> Notebook:
    if book.expansion and book.may_play("false_scream"):
        return book
    return _she_is(book, [event.room], True)


def _answered(book: Notebook, event: items.Answered) -> Notebook:
    if book.may_play("false_answer"):
        return book
    if event.item == "ouija_board" and event.room:
        return _she_is(book, [event.room], event.reply == "yes")
    if event.reply in FLOORS:
        return _she_is(book, book.house.rooms_on(event.reply), True)
    return book


def _within_reach(book: Notebook, ghost: Seat, table: Table) -> set[Room]:
    house = book.house

    def near(rooms: set[Room]) -> set[Room]:
        return rooms.union(*(house.neighbours[room] for room in rooms))

    def far(rooms: set[Room]) -> set[Room]:
        if ghost == book.ghost and book.may_have_played("far_move", table):
            return near(rooms).union(*(house.rooms_on(house.floors[room]) for room in rooms))
        return near(rooms)

    start = book.rooms_of(ghost)
    if ghost == book.ghost and book.may_have_played("second_move", table):
        return near(far(start)) | far(near(start))
    return far(start)


def _eyes_opened(book: Notebook, event: her_turn.EyesOpened) -> Notebook:
    table = event.table
    heights = {shadow: look for shadow, look in table.shadows.items() if isinstance(look, int) and look}
    reach = {seat: book.shadows_in(_within_reach(book, seat, table)) for seat in book.whereabouts}
    reach = reach or {book.ghost: book.shadows_in(book.values.her_rooms)}
    reach.update({seat: book.whereabouts[seat] for seat in book.behind_the_curtain})
    whereabouts = {seat: shadows.intersection(heights) for seat, shadows in reach.items()}

    # A stack is all ghosts, and so is anything that appears where no tile lies.
    for shadow, height in heights.items():
        if height > 1 or shadow in book.bare:
            candidates = [seat for seat, shadows in whereabouts.items() if shadow in shadows]
            if len(candidates) == height:
                whereabouts.update(dict.fromkeys(candidates, frozenset((shadow,))))

    for slot in book.filled_slots:
        if not table.slots[slot]:
            book = _slot_emptied(book, slot)
    return replace(book, whereabouts=whereabouts, behind_the_curtain=frozenset())


def _watched(book: Notebook, ghost: Seat) -> Notebook:
    return replace(book, behind_the_curtain=book.behind_the_curtain | {ghost})


def _destroyed(book: Notebook, event: ending.HakobitoDestroyed) -> Notebook:
    return replace(book, whereabouts={s: can_be for s, can_be in book.whereabouts.items() if s != event.seat})


def _slot_known(book: Notebook, slot: int | None, power: Power) -> Notebook:
    return book if slot is None else replace(book, known_slots={**book.known_slots, slot: power})


def _slot_emptied(book: Notebook, slot: int) -> Notebook:
    known = {other: power for other, power in book.known_slots.items() if other != slot}
    return replace(book, filled_slots=book.filled_slots - {slot}, known_slots=known)


LEARNERS: Mapping[type[Event], Callable[[Notebook, Any], Notebook]] = {
    setup.BoardLaid: lambda book, e: replace(book, house=book.house.with_board(book.values, e.place)),
    items.BagOpened: lambda book, e: replace(book, house=book.house.with_shadow(e.room)),
    tiles.Peeked: lambda book, e: _holds_only(book, e.shadow),
    tiles.DiaryFound: lambda book, e: _holds_only(book, e.shadow),
    tiles.TileDestroyed: lambda book, e: _holds_only(book, e.shadow),
    ending.GhostsShown: lambda book, e: _holds_only(book, e.shadow, e.ghosts),
    ending.Died: lambda book, e: _place(book, e.seat, frozenset((e.shadow,))),
    ending.HakobitoDestroyed: _destroyed,
    items.Spared: lambda book, e: _she_is(book, [e.room], False),
    items.Answered: _answered,
    powers.Screamed: _screamed,
    her_turn.HerTurnBegan: lambda book, e: replace(book, her_turns=e.number),
    her_turn.Hid: lambda book, e: _watched(_place(book, e.seat, frozenset((e.shadow,))), e.seat),
    her_turn.Stayed: lambda book, e: _watched(book, e.seat),
    her_turn.EyesOpened: _eyes_opened,
    powers.PowerSet: lambda book, e: replace(book, filled_slots=book.filled_slots | {e.slot}),
    powers.PowerSetWas: lambda book, e: _slot_known(book, e.slot, e.power),
    powers.PowerShown: lambda book, e: _slot_known(book, e.slot, e.power),
    items.PowerSpied: lambda book, e: _slot_known(book, e.slot, e.power),
    powers.PowerWithdrawn: lambda book, e: _slot_emptied(book, e.slot),
    powers.PowerUsed: lambda book, e: _slot_emptied(book, e.slot),
    powers.PowerPlayed: lambda book, e: _slot_emptied(book, e.slot),
    items.Charmed: lambda book, e: _slot_emptied(book, e.slot),
}
