"""Two rooms that play one seeded random game in step, and differ only in what some viewers may not know.

Both are played through the room's one door. `differences.py` makes them differ, and the pair ends when a rule
in `disclosures.py` gives the difference away.
"""

from collections import defaultdict
from itertools import count
from random import Random
from typing import NamedTuple

import msgspec

from hako_engine.hako_onna import actions as a
from hako_engine.hako_onna.game import HakoOnna
from hako_server.room import commands as c
from tests.engine.hako_onna.random_play import (
    events_of,
    pick,
    random_ask,
    random_remark,
    random_response,
    random_table,
)
from tests.secrecy.comparison import Comparison, player
from tests.secrecy.differences import (
    CHOSEN_APART,
    HIDDEN_FROM_HER,
    ONLY_IN_MIDGAME,
    SECRETS,
    SWIFT_ONLY,
    midgames,
    other_luck,
)
from tests.secrecy.disclosures import CURTAINED, knows_her_secrets, outwardly, table_top, telling_rule
from tests.server.rooms import PureRoom
from tests.support.scale import amount

GHOST, VISITOR = 0, 1
WATCHERS = {"visitor": (VISITOR, None), "spectator": (None,), "ghost": (GHOST,), "hakobito": (GHOST, VISITOR)}

DIFFERENCES = {
    role: HIDDEN_FROM_HER if GHOST in watchers else tuple(SECRETS) for role, watchers in WATCHERS.items()
}

MAX_MOVES = amount(120, 600)
KEEN = a.SetPower | a.Listen | a.Interrupt | a.Extinguish
"""What players lean towards, because it is rarely on offer."""
TRIES = 8
"""A move that would give the difference away is drawn again this often, so that pairs last."""


class Line(NamedTuple):
    """One command of a room's script, and the seed that it drew its luck from."""

    command: object
    seed: object
    move: int
    rows_before: int


class Rigged(HakoOnna):
    """The second twin's game, whose shuffles differ."""

    def __init__(self, difference):
        super().__init__()
        self.difference = difference

    def decide(self, *arguments):
        return [
            other_luck(event, self.difference, Random(repr(event))) for event in super().decide(*arguments)
        ]


class Twins:
    def __init__(self, role, difference, seed, values=None, **options):
        self.role, self.difference = role, difference
        self.watchers = WATCHERS[role]
        self.rng = Random(f"{role} {difference} {seed}")
        players, drawn = random_table(self.rng.randrange(10**6))
        self.options = options = {
            **drawn,
            **options,
            **({"pace": "swift"} if difference in SWIFT_ONLY else {}),
        }
        players = 6 if options["table"] == "big" else min(players, 5)
        games = [game.with_values(values or {}) for game in (HakoOnna(), Rigged(difference))]
        if seed % 3 == 2 and role != "hakobito" and difference not in ONLY_IN_MIDGAME:
            self.rooms = [PureRoom(game, players, seed, **options).start("p1") for game in games]
        else:
            dead = "a" if role == "hakobito" else self.rng.choice(("", "d"))
            openings = midgames(difference, self.rng, dead, options, games[0].values)
            self.rooms = [
                PureRoom(game, events[0].players, **options).begin(events)
                for game, events in zip(games, openings, strict=True)
            ]
        self.scripts = [[], []]
        self.moves = 0
        self.lasted = 0
        """The moves after which the secret that is meant to differ really did."""
        self.ended_by = None
        self._talk = Random(f"{role} {difference} {seed} talk")
        self._attempts = defaultdict(count)
        self.compare = Comparison(self.rooms, self.watchers, f"{role}, {difference}, seed {seed}")

    # Playing.

    @property
    def states(self):
        return [room.room.match.state for room in self.rooms]

    @property
    def game(self):
        return self.rooms[0].room.game

    def play(self, moves=MAX_MOVES):
        """Raises `LeakError` as soon as a watcher could tell the two apart."""
        while not self.ended_by:
            self._sprinkle()
            self.compare.frames()
            self._move()
            if self.ended_by:
                break
            self.compare.frames()
            if self.moves % 10 == 0:
                self.compare.answers(with_history=self.moves % 50 == 0)
            self.moves += 1
            first, second = map(SECRETS[self.difference], self.states)
            self.lasted += first != second
            if self.moves == moves:
                self.ended_by = "the limit of moves"
        return self

    def _do(self, twin, seat, action, seed=0):
        """`action` is the game's, a remark, a room's as a dict, a chat line, or `None` for a timer's end."""
        table, id = self.rooms[twin], f"attempt {next(self._attempts[twin, seat])}"
        if action is None:
            command = c.Expire(1, table.room.timer.number)
        elif isinstance(action, tuple):
            command = c.Chat(player(seat), id, *action)
        elif isinstance(action, a.Remark):
            command = c.Say(player(seat), id, msgspec.json.encode(action))
        else:
            command = c.Act(
                player(seat), id, table.room.cursors[player(seat)].seq, msgspec.json.encode(action)
            )
        self.scripts[twin].append(Line(command, seed, self.moves, len(table.rows)))
        table.rng.seed(seed)
        return table.do(command)

    def _move(self):
        if isinstance(self.states[0].phase, CURTAINED) and self._moves_apart():
            return self._secret_moves()
        for _ in range(TRIES):
            seed = self.rng.random()
            seat, actions = self._draw_pair()
            if (rule := self._reveals((seat, seat), actions, seed)) is None:
                for twin, action in enumerate(actions):
                    self._do(twin, seat, action, seed)
                return None
        self.ended_by = rule
        return None

    def _draw_pair(self):
        first, second = self.states
        seats = range(len(first.visitors) + 1)
        offers = {seat: legal for seat in seats if (legal := self.game.legal(first, seat))}
        offers = {seat: legal for seat, legal in offers.items() if self.game.legal(second, seat)}
        if self.game.timer(first) and (not offers or self.rng.random() < 0.3):
            return None, (None, None)
        if self.rng.random() < 0.1:
            seat = self.rng.choice(seats)
            controls = [[x for x in self.game.controls(s, seat) if x != a.Concede(True)] for s in self.states]
            if pair := self._alike(seat, *controls):
                return seat, pair
        seat = self.rng.choice(list(offers))
        ones, others = offers[seat], self.game.legal(second, seat)
        keen = [x for x in ones if isinstance(x, KEEN) or x == a.Peek(first.values.safe)]
        pair = self.rng.random() < 0.5 and self._alike(seat, keen, others)
        # With no move in common, either a rule forces the two apart or the frames will show a leak.
        return seat, pair or self._alike(seat, ones, others) or (ones[0], others[0])

    def _alike(self, seat, ones, others):
        first = self.states[0]

        def outward(action):
            return tuple(outwardly(first, seat, action, viewer) for viewer in self.watchers)

        looks = {action: outward(action) for action in (*ones, *others)}
        common = {looks[other] for other in others}
        if not (ones := [one for one in ones if looks[one] in common]):
            return None
        one = pick(ones, self.rng)
        same = [other for other in others if looks[other] == looks[one]]
        if one in same and not isinstance(one, CHOSEN_APART.get(self.difference, ())):
            return one, one
        return one, self.rng.choice([other for other in same if other != one] or same)

    def _reveals(self, seats, actions, seed):
        """The first rule by which a watcher learns of the difference in this move, if any."""
        tried = []
        for table, state, seat, action in zip(self.rooms, self.states, seats, actions, strict=True):
            events, after = events_of(table.room.game, state, seat, action, Random(seed)), state
            for event in events:
                after = event.apply(after)
            tried.append((state, seat, action, events, after))
        return next(filter(None, (telling_rule(*tried, viewer) for viewer in self.watchers)), None)

    # Her secret steps.

    def _moves_apart(self):
        return GHOST not in self.watchers and self.states[0].her.step in ("use", "rearrange", "move")

    def _secret_moves(self):
        """Each twin takes its own steps, up to the one that ends the wait. That is taken in both at once."""
        for _ in range(TRIES):
            seeds = [self.rng.random()] * 2
            if self.difference in ("shadow", "secret steps"):
                seeds[1] = self.rng.random()
            plans = [self._plan(twin, Random(seed)) for twin, seed in enumerate(seeds)]
            if table_top(plans[0][1]) == table_top(plans[1][1]):
                break
        for twin, (plan, _) in enumerate(plans):
            for seat, action in plan[:-1]:
                self._do(twin, seat, action)
            self.compare.frames()
        self._sprinkle(always=True)
        self.compare.frames()
        self.compare.answers()
        seats, actions = zip(*(plan[-1] for plan, _ in plans), strict=True)
        seed = self.rng.random()
        self.ended_by = self._reveals(seats, actions, seed)
        if not self.ended_by:
            for twin in range(2):
                self._do(twin, seats[twin], actions[twin], seed)

    def _plan(self, twin, rng):
        game, state, plan = self.rooms[twin].room.game, self.states[twin], []
        while isinstance(state.phase, CURTAINED):
            seat = rng.choice([seat for seat in range(len(state.visitors) + 1) if game.legal(state, seat)])
            plan.append((seat, pick(game.legal(state, seat), rng)))
            for event in game.decide(state, *plan[-1], Random(0)):
                state = event.apply(state)
        return plan, state

    # What goes on beside the game.

    def _sprinkle(self, always=False):
        state, roll = self.states[0], self.rng.random() * (0.2 if always else 1)
        seat = self.rng.randrange(len(state.visitors) + 1)
        if roll < 0.05:
            self._in_both(seat, {"type": "pause"}, {"type": "resume"})
        elif roll < 0.1:
            self._in_both(seat, {"type": "nudge"}, ("table", "Who is there?"))
        elif roll < 0.15:
            self._in_both(seat, random_remark(state, self.rng))
        elif roll < 0.4 and (secrets := self._secret_doings(self.states[1], seat)):
            for action in self.rng.choice(secrets):
                self._do(1, seat, action)
        # This draws apart from the game, which goes the same way with it or without.
        if self._talk.random() < (0.3 if always else 0.05):
            self._converse(self._talk.randrange(len(state.visitors) + 1))

    def _converse(self, seat):
        """An ask and a response. If the watchers may not hear them, only the second twin has them."""
        is_secret = knows_her_secrets(self.states[1], seat) and GHOST not in self.watchers
        twins, ask = (1,) if is_secret else (0, 1), random_ask(self.states[1], self._talk)
        for twin in twins:
            self._do(twin, seat, ask)
        state = self.states[1]
        if asks := [open for open in (*state.asks, *state.her.asks) if open.seat == seat]:
            response = random_response(asks[-1], self._talk)
            for twin in twins:
                self._do(twin, asks[-1].to, response)

    def _in_both(self, seat, *actions):
        for action in actions:
            for twin in range(2):
                self._do(twin, seat, action)

    def _secret_doings(self, state, seat):
        """What a seat can do that the watchers may not know of. Only the second twin does it."""
        if seat in self.watchers or (knows_her_secrets(state, seat) and GHOST in self.watchers):
            return []
        shadow = self.rng.choice(state.house.all_shadows())
        doings = [[a.EndTurn()] if a.EndTurn() not in self.game.legal(state, seat) else [a.Extinguish()]]
        if a.HoldNext(True) in self.game.controls(state, seat):
            doings.append([a.HoldNext(True), a.HoldNext(False)])
        if state.window and state.options.pace != "untimed" and seat not in state.window.holders:
            doings += [[a.Decline()]] * 4
        doings += self._traps_and_orders(state, seat) * 4
        if knows_her_secrets(state, seat):
            doings += [[("her_side", "Behind the door.")], [a.Point(shadow, aside=True)]]
            doings += [[a.Plan(shadow)], [a.Foretell(shadow)]]
        if seat in state.turn.calling and not set(self.watchers) & set(state.turn.calling):
            doings += [[(self.game.chats(state, seat).write[-1], "Can you hear me?")]] * 4
        return doings

    def _traps_and_orders(self, state, seat):
        """They are undone at once, unless they are the difference."""
        controls = self.game.controls(state, seat)
        if traps := [x for x in controls if isinstance(x, a.LayTrap)]:
            trap = self.rng.choice(traps)
            undo = next((old for old in state.her.traps if old.power == trap.power), a.LiftTrap(trap.power))
            return [[trap] if self.difference == "traps" else [trap, undo]]
        orders = [x for x in controls if isinstance(x, a.StandingOrder)]
        return [
            [x] if self.difference == "standing order" else [x, a.StandingOrder(not x.on)] for x in orders
        ]
