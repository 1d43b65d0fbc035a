"""How each observed event changes a mind."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from hako_engine.game import Seat
from hako_engine.hako_onna.bots import forecast
from hako_engine.hako_onna.bots.hunch import first_hunch
from hako_engine.hako_onna.bots.mind import Mind
from hako_engine.hako_onna.bots.weights import Suspicion
from hako_engine.hako_onna.events import ending, her_turn, items, powers, remarks, setup, tiles, turns
from hako_engine.hako_onna.events.base import Event, HerSide, Public
from hako_engine.hako_onna.names import FLOORS, Power, Room, Shadow, Tile, room_of
from hako_engine.hako_onna.notebook.fold import is_worth_noting, new_notebook, note
from hako_engine.hako_onna.notebook.notes import Notebook

_NOTED_APART = (HerSide, her_turn.EyesOpened)
"""Her side's secrets are not noted at all, and `_eyes_opened` needs the notebook both before and after."""


def new_mind(began: setup.Began, suspicion: Suspicion) -> Mind:
    rooms = {seat: began.values.entrance for seat in range(began.players) if seat != began.ghost}
    mirror = new_mind(began, Suspicion()) if suspicion.mirrors else None
    return Mind(new_notebook(began), suspicion, rooms, mirror)


def learn(mind: Mind, event: Event) -> None:
    """A lesson reads the notebook as it was before the event."""
    if lesson := _LESSONS.get(type(event)):
        lesson(mind, event)
    if is_worth_noting(event) and not isinstance(event, _NOTED_APART):
        mind.book = note(mind.book, event)
    if mind.mirror and isinstance(event, Public):
        learn(mind.mirror, event)


# Ghosts.


def _eyes_opened(mind: Mind, event: her_turn.EyesOpened) -> None:
    before, after, her = mind.book, note(mind.book, event), mind.book.ghost
    if mind.hunches:
        draw = forecast.draws(mind)
        hunches = dict(forecast.after_her_move(mind, draw))
        if any(
            before.may_have_used(power, event.table) for power in (Power.CLOSE_TO_YOU, Power.COMING_FOR_YOU)
        ):
            hunches[her] = hunches[her].leapt(after.whereabouts[her], draw, mind.suspicion.leap)
        mind.stirred |= before.may_have_used(Power.MOVING_THINGS, event.table)
    else:
        mind.distances = {room: after.house.distances(room) for room in after.house.floors}
        hunches = {her: first_hunch(after.whereabouts[her], mind.suspicion)}
    mind.book, mind.hunches = after, hunches


def _she_says(mind: Mind, rooms: list[Room], there: bool) -> None:
    """The notebook takes her word only when she cannot lie. A hunch leans on it even when she can."""
    book = mind.book
    named = book.shadows_in(rooms)
    denied = book.whereabouts[book.ghost] - named if there else named
    mind.hunches = {**mind.hunches, book.ghost: mind.hunches[book.ghost].doubting(denied, mind.suspicion.lie)}


def _screamed(mind: Mind, event: powers.Screamed) -> None:
    mind.screams = 0 if event.kept > 1 else mind.screams + 1
    _she_says(mind, [event.room], True)


def _answered(mind: Mind, event: items.Answered) -> None:
    if event.item == "ouija_board" and event.room:
        _she_says(mind, [event.room], event.reply == "yes")
    elif event.item == "doll" and event.room:
        mind.asked |= {event.room}
    elif event.reply in FLOORS:
        _she_says(mind, mind.book.house.rooms_on(event.reply), True)


def _played(mind: Mind, event: powers.PowerPlayed) -> None:
    mind.played |= {event.power}


def _spied(mind: Mind, event: items.PowerSpied) -> None:
    mind.untold = tuple(dict.fromkeys((*mind.untold, event.power)))


def _power_claimed(mind: Mind, event: remarks.PowerClaimed) -> None:
    mind.untold = tuple(power for power in mind.untold if power != event.power)


def _drawn(mind: Mind, event: powers.PowerDrawn) -> None:
    others = tuple(power for power in mind.buried if power != event.power)
    mind.buried = others if event.kept else (*others, event.power)


def _despair_buried(mind: Mind, event: items.DespairBuried) -> None:
    mind.screams = 0
    _drawn(mind, powers.PowerDrawn(Power.TIME_OF_DESPAIR, kept=False))


# Visitors.


def _moved(mind: Mind, event: turns.Moved) -> None:
    mind.rooms = {**mind.rooms, event.seat: event.room}


def _died(mind: Mind, event: ending.Died) -> None:
    mind.rooms = {seat: room for seat, room in mind.rooms.items() if seat != event.seat}
    mind.hunches = {**mind.hunches, event.seat: first_hunch((event.shadow,), mind.suspicion)}


def _is_impossible(book: Notebook, shadow: Shadow, tile: Tile) -> bool:
    sure = {place: mark.tile for place, mark in book.marks.items() if not mark.doubtful}
    is_elsewhere = tile != "blank" and tile in sure.values()
    return shadow in book.bare or (sure[shadow] != tile if shadow in sure else is_elsewhere)


def _claimed(mind: Mind, event: remarks.Claimed) -> None:
    """Her side may speak too, and is not believed. Nor is anybody, against the notebook."""
    if event.seat not in mind.rooms or (event.shadow and _is_impossible(mind.book, event.shadow, event.tile)):
        return
    if event.shadow:
        _check(mind, event.shadow, event.tile, by_sight=False)
    mind.hearsay = mind.hearsay.hearing(event)
    mind.has_spoken = True


# Tiles.


def _check(mind: Mind, shadow: Shadow, tile: Tile, by_sight: bool) -> None:
    """A tile that is not what it should be was lied about, or has changed places within its room."""
    expected, claim = mind.places().get(shadow, tile), mind.hearsay.about(shadow)
    if expected == tile:
        return
    if claim and by_sight and not mind.stirred:
        mind.hearsay = mind.hearsay.without_liar(claim.seat)
    elif mind.stirred:
        others = mind.book.shadows_in([room_of(shadow)]) - {shadow}
        mind.searched -= others
        marks = {place: mark for place, mark in mind.book.marks.items() if place not in others}
        mind.book = replace(mind.book, marks=marks)
    mind.hearsay = mind.hearsay.without_place(shadow)


def _saw(mind: Mind, event: tiles.Saw | tiles.TileRevealed) -> None:
    _check(mind, event.shadow, event.tile, by_sight=True)


def _peeked(mind: Mind, event: tiles.Peeked) -> None:
    mind.has_spoken = False
    _search(mind, event.shadow)


def _search(mind: Mind, shadow: Shadow) -> None:
    if shadow not in mind.searched:
        mind.searched |= {shadow}
        mind.last_find = mind.book.her_turns


def _emptied(mind: Mind, event: tiles.DiaryFound | tiles.TileDestroyed | tiles.TileTaken) -> None:
    _search(mind, event.shadow)
    mind.hearsay = mind.hearsay.without_place(event.shadow)


def _count_unnamed(mind: Mind, seat: Seat, change: int) -> None:
    mind.unnamed = {**mind.unnamed, seat: max(0, mind.unnamed.get(seat, 0) + change)}


def _taken(mind: Mind, event: tiles.TileTaken) -> None:
    _emptied(mind, event)
    if not mind.has_spoken:
        _count_unnamed(mind, event.seat, +1)


def _given(mind: Mind, event: tiles.TileGiven) -> None:
    _count_unnamed(mind, event.seat, -1)
    _count_unnamed(mind, event.to, +1)


def _spent(mind: Mind, event: items.Struck | items.Charmed | items.Extinguished) -> None:
    _count_unnamed(mind, event.seat, -1)


def _guessed(mind: Mind, event: tiles.CodeGuessed) -> None:
    if event.right:
        mind.safe_open, mind.last_find = True, mind.book.her_turns
        _count_unnamed(mind, event.seat, +1)


def _shown(mind: Mind, event: tiles.TileShownWas) -> None:
    mind.shown |= {event.tile}


_LESSONS: Mapping[type[Event], Callable[[Mind, Any], None]] = {
    her_turn.EyesOpened: _eyes_opened,
    powers.Screamed: _screamed,
    powers.PowerDrawn: _drawn,
    powers.PowerPlayed: _played,
    items.Answered: _answered,
    items.PowerSpied: _spied,
    remarks.PowerClaimed: _power_claimed,
    items.DespairBuried: _despair_buried,
    turns.Moved: _moved,
    ending.Died: _died,
    remarks.Claimed: _claimed,
    tiles.Peeked: _peeked,
    tiles.Saw: _saw,
    tiles.TileRevealed: _saw,
    tiles.DiaryFound: _emptied,
    tiles.TileDestroyed: _emptied,
    tiles.TileTaken: _taken,
    tiles.TileGiven: _given,
    tiles.TileShownWas: _shown,
    tiles.CodeGuessed: _guessed,
    items.Struck: _spent,
    items.Charmed: _spent,
    items.Extinguished: _spent,
}
