"""The hard bots: they imagine worlds that fit their notebook, and play them forwards before they choose."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from msgspec import Struct

from hako_engine.game import Choice, Seat
from hako_engine.hako_onna.actions import Action, MainAction, Peek, Strike
from hako_engine.hako_onna.bots import visitor
from hako_engine.hako_onna.bots.ambush import Ambush
from hako_engine.hako_onna.bots.appraisal import appraise, loss_of
from hako_engine.hako_onna.bots.outlook import Outlook
from hako_engine.hako_onna.bots.picking import Scores, pick
from hako_engine.hako_onna.bots.player import Player
from hako_engine.hako_onna.bots.rollout import Rollout
from hako_engine.hako_onna.bots.weights import HARD_GHOST, HARD_VISITOR
from hako_engine.hako_onna.bots.worlds import imagine
from hako_engine.hako_onna.names import Shadow
from hako_engine.hako_onna.phases import Acting
from hako_engine.hako_onna.view import View


class Budget(Struct, frozen=True):
    worlds: int = 16
    """For a ghost's move. One rollout of each world serves every hiding place."""
    rounds: int = 1
    later: float = 0.3
    trust: float = 0.75
    """How much the rollouts count against the rule of thumb."""
    contested: float = 0.04

    rollouts: int = 24
    """For a visitor's main action, shared among the candidates."""
    candidates: int = 3
    stakes: float = 0.12
    close: float = 0.08
    depth: int = 2
    visitor_trust: float = 0.5


BUDGET = Budget()


class Searcher(Player):
    def __init__(self, seat: Seat, budget: Budget = BUDGET) -> None:
        super().__init__(seat, HARD_VISITOR, HARD_GHOST)
        self.budget = budget

    def choose(self, view: View, legal: Sequence[Action], rng: Random) -> Choice[Action]:
        if view.her_side and view.her_side.step == "move" and view.her_turns:
            return Choice(self._hide(view, legal, rng))
        if view.own and isinstance(view.phase, Acting):
            return self._act(view, legal, rng)
        return super().choose(view, legal, rng)

    def _hide(self, view: View, legal: Sequence[Action], rng: Random) -> Action:
        ambush, budget = Ambush(self.mind, view, self.as_ghost), self.budget
        scores = ambush.scores(legal)
        if (
            budget.worlds
            and len(scores) > 1
            and max(ambush.lures[s] for s in ambush.within_reach(legal)) > budget.contested
        ):
            peeks, strikes = self._foresee(view, rng)
            ambush.lures = {
                s: (1 - budget.trust) * lure + budget.trust * peeks[s] for s, lure in ambush.lures.items()
            }
            ambush.peril = {s: self.as_ghost.slain * p for s, p in strikes.items()} if ambush.is_her else {}
            scores = ambush.scores(legal)
        return pick(scores, self.as_ghost.whim, rng)

    def _foresee(self, view: View, rng: Random) -> tuple[dict[Shadow, float], dict[Shadow, float]]:
        """How often each shadow is peeked at, and struck with her weakness, before she can move again."""
        budget = self.budget
        peeks: dict[Shadow, float] = defaultdict(float)
        strikes: dict[Shadow, float] = defaultdict(float)
        for _ in range(budget.worlds):
            rollout = Rollout(imagine(self.mind, view, rng), self.mind, rng.getrandbits(32), aimless=True)
            met: set[Shadow] = set()
            for seat, action in rollout.steps(view.her_turns + budget.rounds):
                state = rollout.state
                if isinstance(action, Peek | Strike) and action.shadow not in met:
                    met.add(action.shadow)
                    share = budget.later ** (state.her_turns - view.her_turns) / budget.worlds
                    if isinstance(action, Peek):
                        peeks[action.shadow] += share * loss_of(state, seat) / self.as_ghost.kill
                    elif action.weapon == state.her.weakness:
                        strikes[action.shadow] += share
        return peeks, strikes

    def _act(self, view: View, legal: Sequence[Action], rng: Random) -> Choice[Action]:
        outlook, budget = Outlook(self.mind, view, self.as_visitor), self.budget
        scores = outlook.scores(action for action in legal if isinstance(action, MainAction))
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)[: budget.candidates]
        rivals = [action for action in ranked if scores[action] > scores[ranked[0]] - budget.close]
        if budget.rollouts and len(rivals) > 1 and scores[ranked[0]] > budget.stakes:
            played = self._compare(outlook.seat, view, rivals, rng)
            scores = {
                a: (1 - budget.visitor_trust) * scores[a] + budget.visitor_trust * played[a] for a in rivals
            }
        return visitor.carry_out(outlook, pick(scores, self.as_visitor.whim, rng), legal)

    def _compare(self, seat: Seat, view: View, rivals: Sequence[Action], rng: Random) -> Scores:
        """Every candidate meets the same worlds and the same luck, so a difference is its own doing."""
        worlds = self.budget.rollouts // len(rivals)
        played = dict.fromkeys(rivals, 0.0)
        for n in range(worlds):
            world, seed = imagine(self.mind, view, rng, (n + rng.random()) / worlds), rng.getrandbits(32)
            for action in rivals:
                rollout = Rollout(world, self.mind, seed)
                rollout.play(seat, Choice(action))
                for _ in rollout.steps(view.her_turns + self.budget.depth):
                    pass
                played[action] += appraise(rollout.state, rollout.mind) / worlds
        return played
