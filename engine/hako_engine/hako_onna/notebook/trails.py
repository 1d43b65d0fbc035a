"""Following each tile from spot to spot. The marks and the known hands are kept in step with the trails."""

from collections.abc import Container, Iterable, Mapping

from msgspec.structs import replace

from hako_engine.game import Seat
from hako_engine.hako_onna.names import NOT_HER_WEAKNESS, NOT_IN_THE_CODE, Shadow, Tile
from hako_engine.hako_onna.notebook.notes import GONE, LOOT, Mark, Notebook, Spot, Trail

Handover = tuple[Spot, Spot, Tile | None]
"""From where, to where, and which tile if that was seen."""


def placed(book: Notebook, tile: Tile, spot: Spot) -> Notebook:
    """The tile is certainly there."""
    return _with_trails(_clue(book, tile), {**book.trails, tile: (spot,)})


def marked(book: Notebook, seen: Mapping[Shadow, Tile]) -> Notebook:
    """These tiles are seen in these shadows."""
    marks, trails = dict(book.marks), dict(book.trails)
    for shadow, tile in seen.items():
        marks[shadow] = Mark(tile, book.her_turns)
        if tile != "blank":
            book, trails[tile] = _clue(book, tile), (shadow,)
    bare = book.bare if book.bare.isdisjoint(seen) else book.bare.difference(seen)
    return _with_trails(replace(book, marks=marks, bare=bare), trails)


def forgotten(book: Notebook, tile: Tile) -> Notebook:
    return _with_trails(book, {other: trail for other, trail in book.trails.items() if other != tile})


def narrowed(book: Notebook, tile: Tile, spots: Container[Spot]) -> Notebook:
    """The tile is at none of these spots."""
    trail = tuple(spot for spot in book.trails.get(tile, ()) if spot not in spots)
    return _with_trails(book, {**book.trails, tile: trail}) if trail else book


def within(book: Notebook, tile: Tile, spots: Trail) -> Notebook:
    """The tile is at one of these spots."""
    trail = tuple(spot for spot in book.trails.get(tile, spots) if spot in spots)
    return _with_trails(book, {**book.trails, tile: trail or spots})


def followed(book: Notebook, goes: Mapping[Spot, Trail], but: Mapping[Tile, Trail] | None = None) -> Notebook:
    """Whatever was at each of these spots is now at one of those given for it, `but` for some tiles."""
    trails = dict(book.trails)
    for tile, trail in book.trails.items():
        if not goes.keys().isdisjoint(trail):
            trails[tile] = tuple(dict.fromkeys(new for old in trail for new in goes.get(old, (old,))))
    return _with_trails(book, trails | dict(but or {}))


def handed(book: Notebook, *handovers: Handover) -> Notebook:
    """Tiles change places, all at once. Nobody loses track of one that was alone at its spot."""
    counts = dict(book.counts)
    goes: dict[Spot, Trail] = {}
    known: dict[Tile, Trail] = {} if book.pinned is None else {"mary": (book.pinned,)}
    for start, end, tile in handovers:
        if tile is None:
            loose = book.counts.get(start, 1) - (start == book.pinned)
            goes[start] = (start, end) if loose > 1 else (end,)
        elif tile != "blank":
            book, known[tile] = _clue(book, tile), (end,)
        for spot, change in ((start, -1), (end, +1)):
            if isinstance(spot, Seat) or spot == LOOT:
                counts[spot] = counts.get(spot, 0) + change
    return followed(replace(book, counts=counts), goes, but=known)


def pooled(own: Notebook, hers: Notebook) -> Notebook:
    """7.3: a Hakobito knows what she knows, and still remembers what they saw while alive."""
    trails = {**own.trails, **hers.trails}
    for tile in own.trails.keys() & hers.trails.keys():
        trails[tile] = tuple(spot for spot in hers.trails[tile] if spot in own.trails[tile])
    marks, looked = {**own.marks, **hers.marks}, {**hers.looked, **own.looked}
    return _with_trails(replace(hers, marks=marks, trails={}, looked=looked, her_side=True), trails)


def _clue(book: Notebook, tile: Tile) -> Notebook:
    """A number or weakness tile says what the answer is not."""
    if tile in book.trails:
        return book
    if tile in NOT_IN_THE_CODE:
        return replace(book, codes=tuple(code for code in book.codes if NOT_IN_THE_CODE[tile] not in code))
    if tile in NOT_HER_WEAKNESS:
        return replace(book, weaknesses=tuple(w for w in book.weaknesses if w != NOT_HER_WEAKNESS[tile]))
    return book


def _with_trails(book: Notebook, trails: Mapping[Tile, Trail]) -> Notebook:
    """Each tile that is placed for sure may leave no room for another, which may place that one in turn."""
    if trails != book.trails:
        book = replace(book, trails=trails, marks=_marks(book, trails), carrying=_carrying(trails.items()))
    for tile, trail in trails.items():
        if len(trail) > 1 and 0 < len(left := [s for s in trail if not book.rules_out(tile, s)]) < len(trail):
            return _with_trails(book, {**trails, tile: tuple(left)})
    return book


def _marks(book: Notebook, trails: Mapping[Tile, Trail]) -> dict[Shadow, Mark]:
    marks = {s: mark for s, mark in book.marks.items() if mark.tile not in trails or s in trails[mark.tile]}
    for tile, trail in trails.items():
        if len(trail) == 1 and isinstance(spot := trail[0], Shadow) and spot not in (LOOT, GONE):
            mark = marks.get(spot)
            if mark is None or (mark.doubtful and mark.tile != tile):
                marks[spot] = Mark(tile, book.her_turns, seen=False)
            elif mark.doubtful:
                marks[spot] = replace(mark, doubtful=False)
    return marks


def _carrying(trails: Iterable[tuple[Tile, Trail]]) -> dict[Seat, tuple[Tile, ...]]:
    held = [(trail[0], tile) for tile, trail in trails if len(trail) == 1 and isinstance(trail[0], Seat)]
    carrying: dict[Seat, tuple[Tile, ...]] = {}
    for seat, tile in sorted(held):
        carrying[seat] = (*carrying.get(seat, ()), tile)
    return carrying
