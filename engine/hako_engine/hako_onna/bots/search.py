"""The hard bots: they imagine worlds that fit their notebook, and play them forwards before they choose."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import nlargest
from random import Random

from msgspec import Struct

from hako_engine.game import Choice, Seat
from hako_engine.hako_onna.actions import Action, Peek, Strike
from hako_engine.hako_onna.bots import visitor
from hako_engine.hako_onna.bots.ambush import Ambush
from hako_engine.hako_onna.bots.appraisal import appraise, loss_of
from hako_engine.hako_onna.bots.hunch import Chances
from hako_engine.hako_onna.bots.mind import Mind
from hako_engine.hako_onna.bots.outlook import Outlook
from hako_engine.hako_onna.bots.picking import Scores, pick
from hako_engine.hako_onna.bots.player import Player
from hako_engine.hako_onna.bots.rollout import Rollout
from hako_engine.hako_onna.bots.weights import HARD_GHOST, HARD_VISITOR
from hako_engine.hako_onna.bots.worlds import imagine
from hako_engine.hako_onna.names import Shadow
from hako_engine.hako_onna.phases import Acting
from hako_engine.hako_onna.view import View

CONTESTED = 0.04
"""A ghost searches if it can reach a shadow that is this likely to be peeked at."""
GHOSTS_TRUST = 0.75
"""How much the rollouts count against the rule of thumb."""

HIGH_STAKES = 0.08
"""A visitor searches if the best action is worth this much, and another comes `CLOSE`."""
CLOSE = 0.12
CANDIDATES = 3
ROUNDS = 2
"""A visitor's rollout stops when this many turns of hers have begun."""
VISITORS_TRUST = 0.3


class Budget(Struct, frozen=True):
    """Rollouts for one decision."""

    ghost: int = 24
    visitor: int = 24


BUDGET = Budget()


def _blend(guessed: float, played: float, trust: float) -> float:
    return (1 - trust) * guessed + trust * played


class Searcher(Player):
    def __init__(self, seat: Seat, budget: Budget = BUDGET) -> None:
        super().__init__(seat, HARD_VISITOR, HARD_GHOST)
        self.budget = budget

    def as_a_visitor(self, view: View, legal: Sequence[Action], rng: Random) -> Choice[Action]:
        if view.own and isinstance(view.phase, Acting):
            return self._act(view, legal, rng)
        return super().as_a_visitor(view, legal, rng)

    def on_her_side(self, view: View, legal: Sequence[Action], rng: Random) -> Action:
        if not (view.her_side and view.her_side.step == "move" and view.her_turns):
            return super().on_her_side(view, legal, rng)
        ambush = Ambush(self.mind.as_she_sees_it, view, self.as_ghost)
        if len(legal) > 1 and any(ambush.lures[shadow] > CONTESTED for shadow in ambush.within_reach(legal)):
            kills, strikes = self._foresee(ambush.mind, view, rng)
            ambush.lures = {
                shadow: _blend(lure, kills[shadow] / self.as_ghost.kill, GHOSTS_TRUST)
                for shadow, lure in ambush.lures.items()
            }
            if ambush.is_her:
                ambush.peril = {shadow: self.as_ghost.slain * chance for shadow, chance in strikes.items()}
        return pick(ambush.scores(legal), self.as_ghost.whim, rng)

    def _foresee(self, mind: Mind, view: View, rng: Random) -> tuple[Chances, Chances]:
        """What hiding in each shadow would cost the visitors, and how often her weakness would strike there.

        Until they meet a ghost, visitors act alike wherever it hides. So one rollout serves every shadow.
        """
        kills: dict[Shadow, float] = defaultdict(float)
        strikes: dict[Shadow, float] = defaultdict(float)
        for _ in range(self.budget.ghost):
            rollout = Rollout(imagine(mind, view, rng), mind, rng.getrandbits(32), aimless=True)
            met: set[Shadow] = set()
            for seat, action in rollout.steps(view.her_turns + 1):
                if isinstance(action, Peek | Strike) and action.shadow not in met:
                    met.add(action.shadow)
                    if isinstance(action, Peek):
                        kills[action.shadow] += loss_of(rollout.state, seat) / self.budget.ghost
                    elif action.weapon == rollout.state.her.weakness:
                        strikes[action.shadow] += 1 / self.budget.ghost
        return kills, strikes

    def _act(self, view: View, legal: Sequence[Action], rng: Random) -> Choice[Action]:
        outlook = Outlook(self.mind, view, self.as_visitor)
        scores = outlook.scores(legal)
        best = max(scores.values())
        rivals = [a for a in nlargest(CANDIDATES, scores, scores.__getitem__) if scores[a] > best - CLOSE]
        if best > HIGH_STAKES and len(rivals) > 1:
            played = self._compare(outlook.seat, view, rivals, rng)
            scores = {action: _blend(scores[action], played[action], VISITORS_TRUST) for action in rivals}
        return visitor.carry_out(outlook, pick(scores, self.as_visitor.whim, rng), legal)

    def _compare(self, seat: Seat, view: View, rivals: Sequence[Action], rng: Random) -> Scores:
        """Every candidate meets the same worlds and the same luck, so a difference is its own doing."""
        worlds = self.budget.visitor // len(rivals)
        played = dict.fromkeys(rivals, 0.0)
        for n in range(worlds):
            world, seed = imagine(self.mind, view, rng, (n + rng.random()) / worlds), rng.getrandbits(32)
            for action in rivals:
                rollout = Rollout(world, self.mind, seed)
                rollout.play(seat, Choice(action))
                for _ in rollout.steps(view.her_turns + ROUNDS):
                    pass
                played[action] += appraise(rollout.state, rollout.mind) / worlds
        return played
