"""The answer of the ghost, or of a Hakobito, to each prompt."""

from collections.abc import Sequence
from random import Random
from typing import get_args

from hako_engine.hako_onna import phases
from hako_engine.hako_onna.actions import Action, Haunt, Haunting, KeepPower, PlaceBones, Skip
from hako_engine.hako_onna.bots import her_powers, interrupting
from hako_engine.hako_onna.bots.ambush import Ambush
from hako_engine.hako_onna.bots.mind import Mind
from hako_engine.hako_onna.bots.picking import only, pick
from hako_engine.hako_onna.bots.weights import GhostWeights
from hako_engine.hako_onna.names import room_of
from hako_engine.hako_onna.view import View

SET_UP_WHIM = 0.7
"""In moves: a ghost who always put the bones in one room would be found out."""
HAUNTING = 0.35
"""How often she makes the house stir in a turn without a scream."""


def haunting(view: View, action: Action, rng: Random) -> tuple[Haunt, ...]:
    is_silent = isinstance(view.phase, phases.HerScream) and action == Skip() and not view.turn.haunted
    return (Haunt(rng.choice(get_args(Haunting))),) if is_silent and rng.random() < HAUNTING else ()


def choose(mind: Mind, view: View, legal: Sequence[Action], weights: GhostWeights, rng: Random) -> Action:
    if len(legal) == 1:
        return legal[0]
    ambush = Ambush(mind, view, weights)
    match view.phase:
        case phases.InterruptWindow(intent):
            return interrupting.interrupt(ambush, intent, legal)
        case phases.Robbing():
            return interrupting.rob(ambush, legal)
        case phases.Question():
            return interrupting.answer(ambush, legal, rng)
        case phases.HerScream():
            return her_powers.scream(ambush, legal)
        case phases.HerSetting():
            return her_powers.set_or_withdraw(ambush, legal)
    match ambush.side.step:
        case "move":
            return pick(ambush.scores(legal), weights.whim, rng)
        case "use":
            return her_powers.use(ambush, legal)
        case "rearrange":
            return her_powers.rearrange(ambush, legal, rng)
        case "power":
            return max(only(KeepPower, legal), key=lambda keep: her_powers.first_rank(ambush, keep.power))
        case "bones":
            return _place_bones(ambush, only(PlaceBones, legal), rng)
        case _:
            return rng.choice(legal)


def _place_bones(ambush: Ambush, places: Sequence[PlaceBones], rng: Random) -> Action:
    """Far from the door, and near a bedroom from which she can guard them."""
    house, values = ambush.house, ambush.mind.book.values
    from_door = house.distances(values.entrance)
    from_beds = [house.distances(room) for room in values.her_rooms]
    scores = {
        place: from_door[room_of(place.shadow)] - min(bed[room_of(place.shadow)] for bed in from_beds)
        for place in places
    }
    return pick(scores, SET_UP_WHIM, rng)
