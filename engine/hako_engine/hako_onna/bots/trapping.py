"""The traps that she leaves at the swift pace, as she hides: each is an interrupt decided beforehand."""

from typing import assert_never

from hako_engine.hako_onna.actions import Action, Hide, LayTrap, Stay
from hako_engine.hako_onna.bots import interrupting
from hako_engine.hako_onna.bots.ambush import Ambush
from hako_engine.hako_onna.bots.goals import OPENS
from hako_engine.hako_onna.bots.mind import Mind
from hako_engine.hako_onna.bots.weights import GhostWeights
from hako_engine.hako_onna.names import INTERRUPTS, InterruptPower, Power, Shadow
from hako_engine.hako_onna.view import View


def traps(mind: Mind, view: View, action: Action, weights: GhostWeights) -> tuple[Action, ...]:
    if view.rules.options.pace != "swift" or view.seat != view.ghost or not isinstance(action, Hide | Stay):
        return ()
    ambush = Ambush(mind, view, weights)
    hers = action.shadow if isinstance(action, Hide) else ambush.side.hidden[view.ghost]
    return tuple(_trap(ambush, power, hers) for power in INTERRUPTS if power in ambush.side.slots)


def _trap(ambush: Ambush, power: InterruptPower, hers: Shadow) -> LayTrap:
    """For a visitor against whom the power pays now, or else against a win."""
    living = [visitor for visitor in ambush.view.visitors if visitor.fate == "alive"]
    ghosts = {**ambush.side.hidden, ambush.seat: hers}.values()
    match power:
        case Power.OPEN_IT:
            victims = [v.seat for v in living if interrupting.is_cornered(ambush, v.seat, ghosts)]
            guarded = None  # A forced peek does not stop a winning one.
        case Power.I_WANT_THAT:
            victims = [v.seat for v in living if interrupting.tile_is_worth_taking(ambush, v.seat)] or [
                v.seat for v in living for item in v.items if interrupting.card_is_worth_taking(ambush, item)
            ]
            guarded = _way_out(ambush, hers)
        case Power.MY_MARY:
            if interrupting.mary_may_be_held(ambush):
                return LayTrap(power, "anything")
            victims, guarded = [], _way_out(ambush, hers)
        case Power.THE_PHONE_RINGS:
            if interrupting.phone_would_delay(ambush):
                return LayTrap(power, "anything")
            victims, guarded = [], _way_out(ambush, hers)
        case _:
            assert_never(power)
    if victims:
        return LayTrap(
            power, "anything", seat=max(victims, key=lambda s: interrupting.needed_tiles(ambush, s))
        )
    return LayTrap(power, "peek", shadow=guarded) if guarded else LayTrap(power, "strike", shadow=hers)


def _way_out(ambush: Ambush, hers: Shadow) -> Shadow | None:
    """The exit or the bones, if visitors have found them and no ghost lies there."""
    goals = OPENS.values() if ambush.view.safe_open else ("bones",)
    places = ambush.mind.places()
    found = [
        shadow
        for shadow in sorted(ambush.mind.searched - {hers, *ambush.side.hidden.values()})
        if (tile := ambush.tile_in(shadow) or places.get(shadow)) in goals and ambush.is_needed(tile)
    ]
    return max(found, key=ambush.lures.__getitem__, default=None)
