"""A living visitor's answer to each prompt."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from random import Random

from hako_engine.game import Choice
from hako_engine.hako_onna import actions as a
from hako_engine.hako_onna import phases
from hako_engine.hako_onna.actions import Action
from hako_engine.hako_onna.bots import teamwork
from hako_engine.hako_onna.bots.goals import SEARCH, WIN
from hako_engine.hako_onna.bots.mind import Mind
from hako_engine.hako_onna.bots.outlook import Outlook
from hako_engine.hako_onna.bots.picking import only, pick
from hako_engine.hako_onna.bots.weights import VisitorWeights
from hako_engine.hako_onna.house import doors_that_meet
from hako_engine.hako_onna.names import TAKEABLE, Item
from hako_engine.hako_onna.view import View

ITEM_RANKS: Mapping[Item, float] = {
    "stethoscope": 5,
    "dowsing_rods": 4,
    "doll": 4,
    "memory_ring": 4,
    "mystery_book": 3,
    "infrared_goggles": 3,
    "sacred_drops": 2.5,
    "ouija_board": 2.5,
    "smartphone": 2.5,
    "black_letter": 2,
    "walkie_talkie": 2.5,
    "travel_bag": 2,
}
RANK_WHIM = 1.0
"""Bots vary their items and their houses, as people do."""
DECISIVE = WIN / 2
"""An action worth this much is worth the extinguisher."""
TOO_LOUD = 2 / 3
"""The share of pairs of sound cards that are a noise, from which the Drops are of no use."""


def choose(
    mind: Mind, view: View, legal: Sequence[Action], weights: VisitorWeights, rng: Random
) -> Choice[Action]:
    if items := only(a.PickItem, legal):
        return Choice(pick({choice: _rank(view, choice.item) for choice in items}, RANK_WHIM, rng))
    if isinstance(view.phase, phases.Building):
        loops = (len(doors_that_meet(view.house.boards, board)) for board in view.house.previews)
        return Choice(pick(dict(zip(view.phase.places, loops, strict=True)), RANK_WHIM / 2, rng))
    if isinstance(view.phase, phases.NoiseWindow) and a.Extinguish() not in legal:
        return Choice(a.Decline())
    if isinstance(view.phase, phases.Finishing) and not (weights.teamwork and view.own and view.own.tiles):
        return Choice(a.EndTurn())

    outlook = Outlook(mind, view, weights)
    match view.phase:
        case phases.Flipping():
            return Choice(_start_turn(outlook, legal, rng))
        case phases.Acting():
            return carry_out(outlook, pick(outlook.scores(legal), weights.whim, rng), legal)
        case phases.Peeking():
            return Choice(_close_peek(outlook, legal, rng), teamwork.claims(outlook))
        case phases.Finishing():
            return Choice(teamwork.after_acting(outlook, legal) or a.EndTurn())
        case phases.NoiseWindow(behind_you):
            is_decisive = view.turn.seat == view.seat and outlook.best_from(outlook.room) >= DECISIVE
            return Choice(a.Extinguish() if behind_you or is_decisive else a.Decline())
        case _:
            heirs = [will for will in only(a.Bequeath, legal) if will.to is not None]
            return Choice(min(heirs, key=lambda will: outlook.she_is_in(mind.rooms[will.to or 0])))


def _rank(view: View, item: Item) -> float:
    if item == "sacred_drops" and not _drops_can_seal(view):
        return 0
    makes_a_pair = item == "walkie_talkie" and any(item in visitor.items for visitor in view.visitors)
    return max(ITEM_RANKS.values()) if makes_a_pair else ITEM_RANKS[item]


def _drops_can_seal(view: View) -> bool:
    """A room's own cards may be too loud for them, or its ranks too high."""
    rules = view.rules
    noises = [sum(pair) >= rules.noise_at for pair in combinations(rules.sound_cards, 2)]
    return sum(noises) < TOO_LOUD * len(noises) and any(card.rank != "A" for card in rules.powers.values())


def carry_out(outlook: Outlook, action: Action, legal: Sequence[Action]) -> Choice[Action]:
    """A main action, with whatever should be said or handed over ahead of it."""
    if isinstance(action, a.Peek) and outlook.weights.teamwork:
        action = teamwork.before_a_peek(outlook, action, legal) or action
    return Choice(action, teamwork.claims(outlook), controls=_standing_order(outlook, action))


def _standing_order(outlook: Outlook, action: Action) -> tuple[Action, ...]:
    """It keeps her still until a decisive turn. Behind You opens a window anyway, so that needs none."""
    if outlook.view.rules.options.pace != "swift" or "extinguisher" not in outlook.held:
        return ()
    room = action.room if isinstance(action, a.Go | a.Step) else outlook.room
    return (a.StandingOrder(outlook.best_from(room) >= DECISIVE),)


def _start_turn(outlook: Outlook, legal: Sequence[Action], rng: Random) -> Action:
    view = outlook.view
    if outlook.weights.teamwork and a.Pass() in legal and _had_better_pass(outlook):
        return a.Pass()
    worth_sealing = view.table.hand and not all(view.table.slots) and not view.sound.total
    if a.UseDrops() in legal and worth_sealing and outlook.precious and _drops_can_seal(view):
        return a.UseDrops()
    return rng.choice(only(a.Flip, legal))


def _had_better_pass(outlook: Outlook) -> bool:
    """When a noise could be fatal, or there is nothing to do that is worth bringing her turn nearer."""
    danger = (
        outlook.view.sound.chance
        / 100
        * outlook.behind_you(outlook.room)
        * outlook.death
        / outlook.weights.tempo
    )
    if not danger and any(worth > 0 for worth in outlook.peeks.values()):
        return False
    worth = outlook.best_from(outlook.room)
    if worth <= danger:
        worth = max(map(outlook.go, outlook.house.neighbours[outlook.room]))
    return worth <= danger and (danger > 0 or not _has_a_use_for_an_item(outlook))


def _has_a_use_for_an_item(outlook: Outlook) -> bool:
    return "dowsing_rods" in outlook.items and outlook.use(a.UseItem("dowsing_rods")) > 0


def _close_peek(outlook: Outlook, legal: Sequence[Action], rng: Random) -> Action:
    assert outlook.view.own
    if only(a.GuessCode, legal):
        return _crack_safe(outlook, legal, rng)
    take = outlook.view.own.found in TAKEABLE
    return a.ClosePeek(take, face_up=a.ClosePeek(take, face_up=True) in legal)


def _crack_safe(outlook: Outlook, legal: Sequence[Action], rng: Random) -> Action:
    """Listens for the number that best halves the codes, unless a guess tells as much or she may be near."""
    codes = outlook.mind.codes
    listens = only(a.Listen, legal)
    if listens and len(codes) > 2 and outlook.she_is_in(outlook.room) * outlook.death < SEARCH:
        return min(listens, key=lambda listen: abs(2 * sum(listen.number in c for c in codes) - len(codes)))
    return a.GuessCode(rng.choice(codes))
