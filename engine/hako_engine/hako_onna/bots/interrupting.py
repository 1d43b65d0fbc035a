"""What she does in a visitor's turn: interrupts and answers."""

from collections.abc import Sequence
from random import Random

from hako_engine.hako_onna.actions import Action, Answer, Decline, Go, Interrupt, Peek, Strike
from hako_engine.hako_onna.bots.ambush import Ambush
from hako_engine.hako_onna.bots.goals import OPENS
from hako_engine.hako_onna.bots.picking import only
from hako_engine.hako_onna.names import Item, Power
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
    mind, view = ambush.mind, ambush.view
    match choice.power:
        case Power.OPEN_IT:
            shadows = [s for s in ambush.house.shadows[mind.rooms[view.turn.seat]] if view.table.shadows[s]]
            deadly = sum(shadow in ambush.side.hidden.values() for shadow in shadows)
            if isinstance(intent, Strike) and urgent:
                return True
            return (
                not isinstance(intent, Peek)
                and deadly > 0
                and deadly >= ambush.weights.force_at * len(shadows)
            )
        case Power.I_WANT_THAT:
            return _theft_pays(ambush, choice.item, urgent)
        case Power.MY_MARY:
            return "mary" not in view.notes.lost and any(
                "mary" in ambush.holds(seat) or mind.unnamed.get(seat, 0) > 1 for seat in mind.rooms
            )
        case _:
            far = min(mind.distances[view.rules.telephone][room] for room in mind.rooms.values()) > 1
            return urgent or (far and isinstance(intent, Go) and ambush.is_needed("key"))


def _theft_pays(ambush: Ambush, item: Item | None, urgent: bool) -> bool:
    """Her old loot goes back to the visitor, so she keeps a needed tile unless the game hangs on it."""
    view, seat = ambush.view, ambush.view.turn.seat
    if item:
        return item in WORTH_STEALING and not (urgent or view.loot_item or view.loot_tile)
    if urgent or ambush.is_needed_loot:
        return urgent
    needed = sum(map(ambush.is_needed, ambush.holds(seat))) + UNNAMED_IS_NEEDED * ambush.mind.unnamed.get(
        seat, 0
    )
    return needed >= GOOD_ODDS * next(visitor.tiles for visitor in view.visitors if visitor.seat == seat)


def answer(ambush: Ambush, legal: Sequence[Action], rng: Random) -> Action:
    """She lies whenever she may."""
    lies = [answer for answer in only(Answer, legal) if answer.reply != ambush.side.truth]
    return rng.choice(lies or legal)
