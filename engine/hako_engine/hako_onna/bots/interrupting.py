"""What she does in a visitor's turn: interrupts and answers."""

from collections.abc import Collection, Sequence
from random import Random
from typing import assert_never

from hako_engine.game import Seat
from hako_engine.hako_onna.actions import Action, Answer, Decline, Go, Interrupt, Peek, Step, Strike
from hako_engine.hako_onna.bots.ambush import Ambush
from hako_engine.hako_onna.bots.goals import OPENS
from hako_engine.hako_onna.bots.picking import only
from hako_engine.hako_onna.names import INTERRUPTS, Item, Power, Shadow
from hako_engine.hako_onna.phases import Intent

WORTH_STEALING: tuple[Item, ...] = ("stethoscope", "dowsing_rods", "doll", "memory_ring")
GOOD_ODDS = 0.3
"""That a random tile of theirs is one that a route needs."""
UNNAMED_IS_NEEDED = 0.4
"""Of the tiles that are taken without a word."""


def interrupt(ambush: Ambush, intent: Intent | None, legal: Sequence[Action]) -> Action:
    """She never disturbs a visitor who is about to peek at a ghost."""
    if isinstance(intent, Peek) and intent.shadow in ambush.side.hidden.values():
        return Decline()
    urgent = _is_about_to_win(ambush, intent)
    return next(
        (choice for choice in only(Interrupt, legal) if _pays(ambush, choice, intent, urgent)), Decline()
    )


def _is_about_to_win(ambush: Ambush, intent: Intent | None) -> bool:
    if isinstance(intent, Strike):
        return intent.weapon == ambush.side.weakness and intent.shadow == ambush.side.hidden[ambush.seat]
    if isinstance(intent, Peek):
        tile = ambush.tile_in(intent.shadow) or ambush.mind.places().get(intent.shadow)
        return tile in OPENS.values() and intent.shadow in ambush.mind.searched
    return False


def _pays(ambush: Ambush, choice: Interrupt, intent: Intent | None, urgent: bool) -> bool:
    seat, power = ambush.view.turn.seat, choice.power
    assert power in INTERRUPTS
    match power:
        case Power.OPEN_IT:
            if isinstance(intent, Strike) and urgent:
                return True
            return not isinstance(intent, Peek) and is_cornered(ambush, seat, ambush.side.hidden.values())
        case Power.I_WANT_THAT:
            if choice.item:
                return not urgent and card_is_worth_taking(ambush, choice.item)
            return urgent or tile_is_worth_taking(ambush, seat)
        case Power.MY_MARY:
            return mary_may_be_held(ambush)
        case Power.THE_PHONE_RINGS:
            return urgent or (isinstance(intent, Go | Step) and phone_would_delay(ambush))
        case _:
            assert_never(power)


def is_cornered(ambush: Ambush, seat: Seat, ghosts: Collection[Shadow]) -> bool:
    """Whether a forced peek is likely enough to kill."""
    room = ambush.house.shadows[ambush.mind.rooms[seat]]
    shadows = [shadow for shadow in room if ambush.view.table.shadows[shadow] or shadow in ghosts]
    deadly = sum(shadow in ghosts for shadow in shadows)
    return deadly > 0 and deadly >= ambush.weights.force_at * len(shadows)


def mary_may_be_held(ambush: Ambush) -> bool:
    return "mary" not in ambush.view.notes.lost and any(
        "mary" in ambush.holds(seat) or ambush.mind.unnamed.get(seat, 0) > 1 for seat in ambush.mind.rooms
    )


def phone_would_delay(ambush: Ambush) -> bool:
    distance = ambush.mind.distances[ambush.view.rules.telephone]
    return min(distance[room] for room in ambush.mind.rooms.values()) > 1 and ambush.is_needed("key")


def card_is_worth_taking(ambush: Ambush, item: Item) -> bool:
    return item in WORTH_STEALING and not (ambush.view.loot_item or ambush.view.loot_tile)


def tile_is_worth_taking(ambush: Ambush, seat: Seat) -> bool:
    """Her old loot goes back to the visitor, so she keeps a needed tile."""
    held = next(visitor.tiles for visitor in ambush.view.visitors if visitor.seat == seat)
    return held > 0 and not ambush.is_needed_loot and needed_tiles(ambush, seat) >= GOOD_ODDS * held


def needed_tiles(ambush: Ambush, seat: Seat) -> float:
    """How many of a visitor's tiles she expects a route to need."""
    return sum(map(ambush.is_needed, ambush.holds(seat))) + UNNAMED_IS_NEEDED * ambush.mind.unnamed.get(
        seat, 0
    )


def rob(ambush: Ambush, legal: Sequence[Action]) -> Action:
    """A trap has sprung, so she must take something."""

    def worth(theft: Interrupt) -> float:
        if theft.item:
            return GOOD_ODDS * (theft.item in WORTH_STEALING)
        return needed_tiles(ambush, ambush.view.turn.seat)

    return max(only(Interrupt, legal), key=worth)


def answer(ambush: Ambush, legal: Sequence[Action], rng: Random) -> Action:
    """She lies whenever she may."""
    lies = [answer for answer in only(Answer, legal) if answer.reply != ambush.side.truth]
    return rng.choice(lies or legal)
