"""Imagining a whole game that fits what one seat knows. Nothing here is read from the real state."""

from bisect import bisect
from collections.abc import Mapping
from itertools import accumulate
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from hako_engine.game import Seat
from hako_engine.hako_onna.bots.mind import Mind
from hako_engine.hako_onna.names import (
    DIARIES,
    NOT_HER_WEAKNESS,
    NOT_IN_THE_CODE,
    TAKEABLE,
    Power,
    Shadow,
    Tile,
)
from hako_engine.hako_onna.notebook.notes import Mark
from hako_engine.hako_onna.rules.setup import tiles_to_deal
from hako_engine.hako_onna.sound_cards import SoundCards
from hako_engine.hako_onna.state import Her, State, Visitor
from hako_engine.hako_onna.view import View

T = TypeVar("T")


def imagine(mind: Mind, view: View, rng: Random, quantile: float | None = None) -> State:
    """`quantile` says where among her likely places she hides, so that a few worlds can cover them evenly."""
    book, side = mind.book, view.her_side
    her = _her(mind, view, rng)
    tiles, held, loot = _Deal(mind, view, her, rng).complete()
    hidden = side.hidden if side else _hiding_places(mind, view, rng, quantile)
    her_marks = {shadow: Mark(tile, 0) for shadow, tile in tiles.items() if tile in ("bones", "safe")}
    her_book = replace(book, marks=view.notes.marks if side else her_marks, codes=(her.code,))
    her_book = replace(her_book, weaknesses=(her.weakness,))
    return State(
        values=book.values,
        options=replace(view.rules.options, pace="untimed", whereabouts=False),
        ghost=view.ghost,
        phase=view.phase,
        turn=view.turn,
        blanks=view.blanks,
        visitor_turns=1,
        her_turns=view.her_turns,
        house=book.house,
        spare_items=view.spare_items,
        diaries=view.diaries,
        safe_open=view.safe_open,
        sealed_turn=view.sealed_turn,
        ringing=view.ringing,
        cursed=view.cursed,
        sharing=view.sharing,
        curtain=view.table if her.step else None,
        face_up=frozenset(shadow for shadow, look in view.table.shadows.items() if isinstance(look, str)),
        barrier=view.table.barrier,
        barred_turn=view.her_turns if view.table.barrier else -1,
        visitors={
            v.seat: Visitor(v.room or v.died_in or "", v.fate, v.items, tuple(sorted(held[v.seat])))
            for v in view.visitors
        },
        her=replace(her, loot_tile=loot),
        hidden=hidden,
        tiles=tiles,
        lost_tiles=book.lost,
        sound=_sound(mind, view, rng),
        notebooks={**dict.fromkeys((*held, None), book), view.ghost: her_book},
    )


def _shuffled(things: list[T], rng: Random) -> list[T]:
    return rng.sample(things, len(things))


def _hiding_places(mind: Mind, view: View, rng: Random, quantile: float | None) -> Mapping[Seat, Shadow]:
    hidden = {}
    for ghost in sorted(mind.book.whereabouts):
        chances = mind.chances(ghost)
        lot = quantile if ghost == view.ghost and quantile is not None else rng.random()
        hidden[ghost] = list(chances)[min(bisect(list(accumulate(chances.values())), lot), len(chances) - 1)]
    return hidden


def _sound(mind: Mind, view: View, rng: Random) -> SoundCards:
    cards = view.sound.cards
    unseen = _shuffled(list(mind.book.values.sound_cards), rng)
    flipped = {position: card for position, card in enumerate(cards) if isinstance(card, int)}
    for value in flipped.values():
        unseen.remove(value)
    values = tuple(
        flipped[position] if position in flipped else unseen.pop() for position in range(len(cards))
    )
    return SoundCards(values, tuple(flipped), tuple(n for n, card in enumerate(cards) if card == "removed"))


def _her(mind: Mind, view: View, rng: Random) -> Her:
    powers = [power for power in view.rules.powers if power != Power.FAKE_SCREAM or mind.book.expansion]
    if side := view.her_side:
        her = Her(side.code, side.weakness, hand=side.hand, slots=side.slots, loot_tile=side.loot_tile)
        her = replace(her, step=side.step, used=side.used, movers=side.movers)
    else:
        # She is likeliest to have the powers whose diaries have been found.
        known = mind.book.known_slots
        unknown = _shuffled([power for power in powers if power not in known.values()], rng)
        unknown.sort(key=lambda power: power in view.diaries)
        slots = tuple(
            (known.get(n) or unknown.pop()) if filled else None for n, filled in enumerate(view.table.slots)
        )
        hand = tuple(sorted(unknown[::-1][: view.table.hand]))
        her = Her(rng.choice(mind.codes), rng.choice(mind.weaknesses), hand=hand, slots=slots)
    deck = _shuffled([power for power in powers if power not in (*her.hand, *her.slots)], rng)
    return replace(her, deck=(*deck[: view.table.deck - 1], Power.TIME_OF_DESPAIR), loot_item=view.loot_item)


class _Deal:
    """Puts each tile where it is known or said to be, and the rest where they could be."""

    def __init__(self, mind: Mind, view: View, her: Her, rng: Random) -> None:
        assert her.weakness
        self.mind, self.view, self.her = mind, view, her
        every: list[Tile] = [*tiles_to_deal(her.code, her.weakness), "bones", "safe"]
        if view.safe_open:
            every.append("key")
        gone = (*mind.book.lost, her.loot_tile)
        self.pool = _shuffled([t for t in every if t not in gone and DIARIES.get(t) not in view.diaries], rng)
        self.rng = rng

    def _take(self, tile: Tile) -> bool:
        if tile in self.pool:
            self.pool.remove(tile)
            return True
        return tile == "blank"

    def _take_carried(self) -> Tile:
        """What has been taken is the key, a clue that was spoken of, or a tile that is no clue."""

        def likelihood(tile: Tile) -> tuple[bool, bool, bool]:
            is_clue = tile in NOT_IN_THE_CODE or tile in NOT_HER_WEAKNESS
            return tile in TAKEABLE, tile == "key", is_clue == (tile in self.mind.hearsay.claims)

        tile: Tile = max(self.pool, key=likelihood) if self.pool else "blank"
        self._take(tile)
        return tile

    def complete(self) -> tuple[dict[Shadow, Tile], dict[Seat, list[Tile]], Tile | None]:
        mind, view = self.mind, self.view
        held: dict[Seat, list[Tile]] = {visitor.seat: [] for visitor in view.visitors}
        if view.own and view.seat is not None:
            held[view.seat] = list(view.own.tiles)
            self.pool = [tile for tile in self.pool if tile not in view.own.tiles]
        seen = {shadow: mark.tile for shadow, mark in view.notes.marks.items()}
        tiles = {shadow: tile for shadow, tile in seen.items() if self._take(tile)}
        tiles |= {s: tile for s, tile in mind.places().items() if s not in tiles and self._take(tile)}
        for visitor in view.visitors:
            hand, thought = held[visitor.seat], sorted(mind.thought_to_hold(visitor.seat))
            hand += [tile for tile in thought[: visitor.tiles - len(hand)] if self._take(tile)]
        for visitor in view.visitors:
            held[visitor.seat] += [
                self._take_carried() for _ in range(visitor.tiles - len(held[visitor.seat]))
            ]
        loot = self.her.loot_tile or (self._take_carried() if view.loot_tile else None)

        # A shadow that was searched and not emptied holds something that cannot be taken.
        unknown = _shuffled(
            [s for s in view.table.shadows if s not in tiles and s not in mind.book.bare], self.rng
        )
        for shadow in sorted(unknown, key=lambda shadow: shadow not in mind.searched):
            fitting = [t for t in self.pool if shadow not in mind.searched or t in ("exit", "bones", "safe")]
            tiles[shadow] = fitting[0] if fitting else "blank"
            self._take(tiles[shadow])
        return tiles, held, loot
