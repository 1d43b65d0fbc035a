"""One of her side who is asked, or has a person beside it. Only that side hears what it says."""

from collections.abc import Sequence

from hako_engine.hako_onna import phases
from hako_engine.hako_onna.actions import Action, Enter, Hide, Plan
from hako_engine.hako_onna.asks import OpenAsk, Response
from hako_engine.hako_onna.bots.ambush import VICTORY, Ambush
from hako_engine.hako_onna.bots.obliging import Obliging, shunned
from hako_engine.hako_onna.bots.telling import shadows_at
from hako_engine.hako_onna.names import Shadow, room_of


class Plotting(Obliging):
    def __init__(self, ambush: Ambush, legal: Sequence[Action]) -> None:
        super().__init__(ambush.view, legal)
        self.ambush = ambush
        self.is_moving = ambush.side.step == "move"

    def consider(self, ask: OpenAsk) -> Response | None:
        """It weighs a place only once it moves, when it knows where the others have settled."""
        ambush = self.ambush
        if not self.is_moving:
            return None
        if ask.want == "know":
            return "planned"
        if ambush.best_in(ambush.around(ambush.room)) >= VICTORY > ambush.worth(self._goal(ask)):
            return "busy"
        return "would_show" if ask.want == "search" and ambush.would_show(self._goal(ask)) else "will"

    def _goal(self, ask: OpenAsk) -> Shadow:
        ambush = self.ambush
        return max(shadows_at(ambush.mind, ask), key=lambda s: (not ambush.would_show(s), ambush.worth(s)))

    def serves(self, errand: OpenAsk, action: Action) -> bool:
        if not self.is_moving:
            return True
        goal = self._goal(errand)
        distance = self.ambush.mind.distances[room_of(goal)]
        nearest = min((distance[x.room] for x in self.legal if isinstance(x, Enter)), default=None)
        if isinstance(action, Enter):
            return distance[action.room] == nearest and Hide(goal) not in self.legal
        return action == Hide(goal)

    def trespasses(self, ask: OpenAsk, action: Action) -> bool:
        if not self.is_moving:
            return False
        shadows = shadows_at(self.ambush.mind, ask)
        if isinstance(action, Enter):
            return all(shadow in shadows for shadow in self.ambush.house.shadows[action.room])
        return not isinstance(action, Hide) or action.shadow in shadows

    def plan(self, action: Action, unasked: bool) -> tuple[Plan, ...]:
        """Where this action leads, if that is wanted and has not been said."""
        ambush = self.ambush
        is_asked = any(response.want == "know" for response in self.responses)
        if not (is_asked or (unasked and isinstance(self.view.phase, phases.HerSecretSteps))):
            return ()
        if isinstance(action, Hide):
            shadow = action.shadow
        elif isinstance(action, Enter):
            shadow = self._best_in(ambush.house.shadows[action.room])
        else:
            return ()
        return (Plan(shadow),) if is_asked or shadow != ambush.side.plans.get(ambush.seat) else ()

    def _best_in(self, shadows: Sequence[Shadow]) -> Shadow:
        if self.errand and (goal := self._goal(self.errand)) in shadows:
            return goal
        places = shunned(self.view)
        return max(shadows, key=lambda shadow: (shadow not in places, self.ambush.worth(shadow)))
