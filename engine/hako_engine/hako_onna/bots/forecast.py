"""Each side's guess at the other: where visitors will peek next, and so where ghosts will go."""

from collections.abc import Mapping, Sequence
from math import exp

from hako_engine.game import Seat
from hako_engine.hako_onna.bots.goals import WIN, Goals
from hako_engine.hako_onna.bots.hunch import Chances, Hunch
from hako_engine.hako_onna.bots.mind import Mind
from hako_engine.hako_onna.names import Room, Shadow, room_of
from hako_engine.hako_onna.values_file import SHADOWS

SOON = (0.9, 0.5, 0.22, 0.1, 0.05, 0.03, 0.02, 0.01, 0.005, 0.002, *[0.001] * SHADOWS)
"""By distance: how much the peek of a visitor who is heading for a room counts towards an ambush there."""
STEP = 0.3
"""How much less likely a visitor is to head for a room for each move that it takes."""
SOON_STEPPING = (0.9, 0.75, 0.45, 0.35, 0.18, 0.12, 0.06, 0.04, 0.02, 0.01, *[0.005] * SHADOWS)
STEP_STEPPING = 0.5
"""The same two, where the free step lets visitors walk twice as fast."""
ELSEWHERE = 0.01
"""The worth of whatever else a visitor might do than head for a peek."""
UNNAMED_IS_MARY = 0.2
"""Of the tiles that are taken without a word."""
FAINT_DRAW = 0.02
"""No shadow is so dull that a cunning ghost would never hide in it."""
FEAR = 0.3
"""What a peek at a ghost is taken to cost."""
DAUNTED = 0.1
"""What is left of a wish that fear outweighs."""

HER_COMPANY, HER_COVER, HER_WHIM = 0.04, 0.06, 0.03
"""As a mirror has it: what a visitor nearby and a needed tile add to a lure, and how far she strays."""


def _gait(mind: Mind) -> tuple[Sequence[float], float]:
    return (SOON_STEPPING, STEP_STEPPING) if mind.book.values.free_step else (SOON, STEP)


def lures(mind: Mind, suspicion: Chances | None = None) -> dict[Shadow, float]:
    """Roughly, how likely each shadow is to be peeked at soon. Visitors shy away from their `suspicion`."""
    goals, house = Goals(mind), mind.book.house
    soon, step = _gait(mind)
    bones = [shadow for shadow, tile in goals.places.items() if tile == "bones" and tile in goals.needed]
    found = dict.fromkeys(house.all_shadows(), 0.0)
    rooms = {shadow: room for room, shadows in house.shadows.items() for shadow in shadows}
    for seat, here in mind.rooms.items():
        wishes = goals.wishes(mind.thought_to_hold(seat))
        if unnamed := mind.unnamed.get(seat):
            wishes = dict.fromkeys(bones, WIN * UNNAMED_IS_MARY * unnamed) | wishes
        if suspicion:
            wishes = {s: max(wish - FEAR * suspicion.get(s, 0), wish * DAUNTED) for s, wish in wishes.items()}
        distance = mind.distances[here]
        pulls = {shadow: wish * step ** distance[rooms[shadow]] for shadow, wish in wishes.items()}
        total = sum(pulls.values(), ELSEWHERE)
        for shadow, pull in pulls.items():
            found[shadow] += soon[distance[rooms[shadow]]] * pull / total
    return found


def nearness(mind: Mind) -> dict[Room, float]:
    """Roughly, how many visitors will soon be in each room."""
    rooms, (soon, _) = mind.book.house.floors, _gait(mind)
    return {room: sum(soon[mind.distances[at][room]] for at in mind.rooms.values()) for room in rooms}


def subtle_lures(mind: Mind) -> dict[Shadow, float]:
    """Allows for visitors keeping away from where they will expect a ghost."""
    return lures(mind, suspected(after_her_move(mind, draws(mind))))


def draws(mind: Mind) -> Chances:
    """How strongly each shadow draws a cunning ghost, as visitors see it."""
    if not mind.mirror:
        return {
            shadow: (lure + FAINT_DRAW) ** mind.suspicion.sharpness for shadow, lure in lures(mind).items()
        }
    near, goals = nearness(mind), Goals(mind)
    covers = {shadow for shadow, tile in goals.places.items() if tile in goals.needed}
    return {
        shadow: exp((lure + HER_COMPANY * near[room_of(shadow)] + HER_COVER * (shadow in covers)) / HER_WHIM)
        for shadow, lure in subtle_lures(mind.mirror).items()
    }


def suspected(hunches: Mapping[Seat, Hunch]) -> Chances:
    """How many ghosts are expected in each shadow."""
    found: dict[Shadow, float] = {}
    for hunch in hunches.values():
        for shadow, p in hunch.roaming.items():
            found[shadow] = found.get(shadow, 0) + p + hunch.camping.get(shadow, 0)
    return found


def after_her_move(mind: Mind, draw: Chances) -> Mapping[Seat, Hunch]:
    """What visitors will suspect once every ghost has made an ordinary move."""
    prizes = ("bones", "exit") if mind.safe_open else ("bones", "exit", "safe")
    camps = [shadow for shadow, tile in mind.places().items() if tile in prizes]
    return {
        seat: mind.hunches[seat].within(possible).moved(mind.book.house, draw, camps, mind.suspicion)
        for seat, possible in mind.book.whereabouts.items()
    }
