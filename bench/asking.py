"""What a visitor gains by asking bots, and how bots take orders: `python -m bench.asking [--write]`.

One seat plays as a `normal` bot and also asks, as a person would. The true state is the judge.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

from msgspec.structs import replace

from hako_engine.game import Bot, Choice, Options, Seat
from hako_engine.hako_onna.actions import Action, Ask
from hako_engine.hako_onna.asks import OpenAsk, Want
from hako_engine.hako_onna.bots.outlook import Outlook
from hako_engine.hako_onna.bots.player import Player
from hako_engine.hako_onna.bots.weights import NORMAL_GHOST, NORMAL_VISITOR
from hako_engine.hako_onna.events import asking, her_turn, remarks, tiles, turns
from hako_engine.hako_onna.events.base import Event
from hako_engine.hako_onna.game import HakoOnna
from hako_engine.hako_onna.names import room_of
from hako_engine.hako_onna.phases import Flipping, HerScream
from hako_engine.hako_onna.state import State
from hako_engine.hako_onna.story.verdicts import verdict
from hako_engine.hako_onna.view import View
from hako_engine.simulate import play

GAME = HakoOnna()
GHOST, VISITOR = 0, 1
NIGHTS: Sequence[Options] = ({}, GAME.presets["short_night"], {"expansion": True})
ORDERS: tuple[Want, ...] = ("search", "keep_away", "give", "meet")
SAFE_ENOUGH = 0.2
"""An order to search is sensible if the asker puts the risk below this, and nobody has looked there."""
RESULTS = Path(__file__).with_suffix(".md")


class Asker(Player):
    """Whenever it has no ask open, it makes one of these at the start of its turn."""

    def __init__(self, seat: Seat, wants: Sequence[Want]) -> None:
        super().__init__(seat, NORMAL_VISITOR, NORMAL_GHOST)
        self.wants = wants

    def choose(self, view: View, legal: Sequence[Action], rng: Random) -> Choice[Action]:
        choice = super().choose(view, legal, rng)
        if not isinstance(view.phase, Flipping | HerScream) or any(a.seat == self.seat for a in view.asks):
            return choice
        want = rng.choice(self.wants)
        asks = list(self._as_her(view, want) if view.her_side else self._as_a_visitor(view, want))
        return replace(choice, remarks=(*choice.remarks, rng.choice(asks))) if asks else choice

    def _as_a_visitor(self, view: View, want: Want) -> Iterator[Ask]:
        outlook = Outlook(self.mind, view, self.as_visitor)
        unsearched = outlook.goals.unsearched
        for other in view.visitors:
            if not other.room or other.seat == self.seat:
                continue
            if want == "know" or (want == "give" and other.tiles):
                yield Ask(want, other.seat)
            elif want == "meet" and other.room != outlook.room:
                yield Ask(want, other.seat, outlook.room)
            elif want == "search":
                yield from (Ask(want, other.seat, s) for s in unsearched if outlook.risk(s) < SAFE_ENOUGH)
            elif want == "keep_away":
                yield from (Ask(want, other.seat, s) for s in unsearched if room_of(s) == other.room)

    def _as_her(self, view: View, want: Want) -> Iterator[Ask]:
        assert view.her_side
        for seat in view.her_side.hidden.keys() - {self.seat}:
            yield from (Ask(want, seat, s) for s, look in view.table.shadows.items() if look == 1)


def facts(state: State, seat: Seat) -> set[Any]:
    """What a seat is sure of that helps: clues, where other tiles are, and her set powers."""
    book = state.notebooks[seat]
    clues = {tile for tile in book.trails if tile in remarks.CLUES}
    lying = {(mark.tile, shadow) for shadow, mark in book.marks.items() if not mark.doubtful}
    held = {(tile, seat) for tile in state.visitors[seat].tiles}
    placed = {fact for fact in lying | held if fact[0] not in ("blank", *clues)}
    return {*clues, *placed, *book.known_slots.items()}


class Judge:
    """Watches one game, and counts into `tally`: by want, how each ask ended."""

    def __init__(self, tally: dict[str, Counter[str]]) -> None:
        self.tally = tally
        self.open: tuple[OpenAsk, ...] = ()
        self.heard: set[Any] = set()
        self.owed: set[Any] = set()
        self.arrived = False

    def __call__(self, state: State, event: Event) -> None:
        if isinstance(event, remarks.Claimed):
            self.tally["claims"]["false" if verdict(state, event) not in (None, "stale") else "honest"] += 1
        elif isinstance(event, remarks.PowerClaimed):
            self.heard.add((event.slot, event.power))
        elif isinstance(event, asking.Responded) and event.want == "know":
            self.owed = facts(state, event.seat) - facts(state, event.to)
            self.tally["facts"].update(private=len(self.owed), before=len(self.owed & self._said(state)))
        elif self.owed and not isinstance(event, asking.Responded):
            self.tally["facts"]["after"] += len(self.owed & self._said(state))
            self.owed = set()
        now = state.asks + state.her.asks
        for ask in self.open:
            self._follow(ask, event, is_over=not now or bool(state.outcome), aside=ask.seat == state.ghost)
        self.open = now

    def _said(self, state: State) -> set[Any]:
        placed = {(claim.tile, claim.seat if claim.held else claim.shadow) for claim in state.claims}
        return {*placed, *(claim.tile for claim in state.claims), *self.heard}

    def _follow(self, ask: OpenAsk, event: Event, is_over: bool, aside: bool) -> None:
        tally = self.tally[f"{ask.want}, on her side" if aside else ask.want]
        moved = isinstance(event, turns.CardFlipped | turns.Passed | her_turn.Hid) and event.seat == ask.to
        tally["late"] += moved and ask.response is None
        went = isinstance(event, tiles.Peeked | her_turn.Hid) and (event.seat, event.shadow) == (
            ask.to,
            ask.place,
        )
        if ask.want == "keep_away":
            tally["broken"] += went and ask.response == "will"
        if ask.want == "meet" and isinstance(event, turns.Moved):
            self.arrived |= (event.seat, event.room) == (ask.to, ask.place)
        if not is_over:
            return
        arrived, self.arrived = self.arrived, False
        if arrived or went or isinstance(event, tiles.TileGiven):
            tally["done"] += 1
        elif isinstance(event, asking.Responded | asking.RespondedAside):
            tally["done" if ask.want == "know" or event.response == "here" else event.response] += 1
        elif isinstance(event, turns.TurnBegan | her_turn.HerTurnBegan):
            tally["done" if ask.want == "keep_away" else "lapsed"] += 1
        else:
            tally["overtaken"] += 1


def measure(games: int, level: str = "normal") -> dict[str, Counter[str]]:
    """That many games each in which a visitor asks, a visitor gives orders, and she gives orders."""
    tally: dict[str, Counter[str]] = defaultdict(Counter)
    askers: Sequence[tuple[Seat, Sequence[Want]]] = [
        (VISITOR, ("know",)),
        (VISITOR, ORDERS),
        (GHOST, ("search", "keep_away")),
    ]
    for seed in range(games):
        for seat, wants in askers:
            table: list[str | Bot[Action, Event, View]] = [level] * 4
            table[seat] = Asker(seat, wants)
            play(
                GAME, table, seed, options=NIGHTS[seed % len(NIGHTS)], volunteers=[GHOST], watch=Judge(tally)
            )
    return tally


def report(tally: dict[str, Counter[str]], games: int) -> Iterator[str]:
    known, claims = tally["facts"], tally["claims"]
    yield "# Asking bots\n"
    yield f"Written by `python -m bench.asking --write`: {3 * games} games of four, at `normal`."
    yield "They are boxed games, short nights and the expansion in equal shares."
    yield "One seat asks whenever it has no ask open, and then plays on without waiting."
    yield "It orders a search only where nobody has looked, and it puts the risk below a fifth.\n"
    yield f"When asked what they knew, bots held {known['private']} facts that the asker had not seen."
    yield f"{known['before']} had been said already, and {known['after']} had been said after the answer."
    yield f"Of {claims.total()} claims, {claims['false']} were against the speaker's knowledge.\n"
    yield "| Ask | Done | Refused | Overtaken | Lapsed | Answered late | Promise broken |"
    yield "| --- | --- | --- | --- | --- | --- | --- |"
    for want in sorted(tally.keys() - {"facts", "claims"}):
        ends = Counter(tally[want])
        done, *rest = (ends.pop(end, 0) for end in ("done", "overtaken", "lapsed", "late", "broken"))
        refused = ", ".join(f"{count} `{why}`" for why, count in ends.most_common()) or 0
        yield f"| {' | '.join(map(str, (want, done, refused, *rest)))} |"
    yield "\nAn ask is overtaken by a death, the game's end, or somebody else's peek."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--write", action="store_true", help=f"rewrite {RESULTS.name}")
    flags = parser.parse_args()
    text = "\n".join(report(measure(flags.games), flags.games)) + "\n"
    print(text, end="")
    if flags.write:
        RESULTS.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
