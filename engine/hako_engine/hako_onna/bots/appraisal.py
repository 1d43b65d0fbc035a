"""How an imagined game stands where its rollout stops."""

from hako_engine.game import Seat
from hako_engine.hako_onna.bots.goals import OPENS
from hako_engine.hako_onna.bots.mind import Mind
from hako_engine.hako_onna.names import ROUTES, room_of
from hako_engine.hako_onna.rules.ending import needs, route_status
from hako_engine.hako_onna.state import State

LIFE = 0.2
ROUTE = 0.12
SEARCHED = 0.005
HOME_STRETCH = 0.2
"""For holding the key or Mary in the room where it wins."""
STEP = 0.75
BEST = 0.95


def appraise(state: State, mind: Mind) -> float:
    """Roughly the visitors' chance of winning."""
    if state.outcome:
        return state.outcome.result in ROUTES
    still_open = sum(
        all(how.startswith("under") for _, how in route_status(state, route).lost) for route in ROUTES
    )
    worth = LIFE * (len(state.living) - 2) + ROUTE * still_open + SEARCHED * len(mind.searched)
    ways = [
        STEP ** mind.distances[visitor.room][room_of(shadow)]
        for shadow, tile in mind.places().items()
        for visitor in state.visitors.values()
        if any(OPENS.get(held) == tile for held in visitor.tiles)
    ]
    return min(BEST, max(1 - BEST, worth + HOME_STRETCH * max(ways, default=0)))


def loss_of(state: State, seat: Seat) -> float:
    """What the visitors would lose with this one."""
    held = state.visitors[seat].tiles
    return LIFE + ROUTE * sum(any(tile in held for tile in needs(state, route)) for route in ROUTES)
