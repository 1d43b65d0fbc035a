"""Seeded random games, thick with claims and moving tiles, followed by a witness for each viewer."""

from contextlib import suppress
from random import Random
from typing import NamedTuple, get_args

from hako_engine.game import IllegalError
from hako_engine.hako_onna import actions as a
from hako_engine.hako_onna.names import DIARIES, Power, Tile, room_of
from tests.engine.hako_onna.random_play import GAME, events_of, next_move, random_table
from tests.engine.hako_onna.truth.witness import Witness, kind, spot_of
from tests.secrecy.differences import midgames

CLAIMABLE = [tile for tile in get_args(Tile) if tile not in DIARIES]
CONCEDE_AFTER = 400


class Happening(NamedTuple):
    event: object
    state: object
    """Right after it."""
    observers: list
    speaker: object
    """For a claim: what its speaker had met, was sure of, and last saw in its shadow."""


class Night:
    """One in four is a lesson, one an ordinary game, and two open in the thick of one."""

    def __init__(self, seed):
        self.rng = rng = Random(seed)
        players, options = random_table(seed)
        if seed % 2:
            self._opening = midgames("code", rng, rng.choice(("", "d")), options)[0]
        elif seed % 4:
            self._opening = GAME.start_lesson(players, {**options, **GAME.lesson_options}, 1, False, rng)
        else:
            self._opening = GAME.start(players, options, (), rng)
        began = self._opening[0]
        self.state = self.open_eyed = GAME.begin(began)
        self.witnesses = {viewer: Witness(viewer, began) for viewer in (*range(began.players), None)}
        self.history = []

    def moves(self):
        """Yields the state before each move and its happenings, once they have happened."""
        self._happen(self._opening[1:])
        for number in range(10 * CONCEDE_AFTER):
            if self.state.outcome:
                return
            before, seat, action = self.state, *self._choose(number)
            yield before, self._happen(events_of(GAME, before, seat, action, self.rng))
        raise AssertionError("The night did not end.")

    def _happen(self, events):
        start = len(self.history)
        for event in events:
            before, self.state = self.state, GAME.evolve(self.state, event)
            observers = [viewer for viewer in self.witnesses if GAME.observe(self.state, event, viewer)]
            for viewer in observers:
                self.witnesses[viewer].observe(event, before, self.state)
            for witness in self.witnesses.values():
                if witness.is_on_her_side(self.state) and not witness.is_on_her_side(before):
                    witness.learn_from(self.witnesses[self.state.ghost])
            speaker = None
            if kind(event) == "claimed":
                witness = self.witnesses[event.seat]
                speaker = set(witness.met), dict(witness.sure), witness.looked.get(event.shadow)
            self.history.append(Happening(event, self.state, observers, speaker))
            if not self.state.curtain:
                self.open_eyed = self.state
        return self.history[start:]

    def _choose(self, number):
        state, rng = self.state, self.rng
        if number > CONCEDE_AFTER:
            for seat in state.living:
                if a.Concede(True) in GAME.controls(state, seat):
                    return seat, a.Concede(True)
        seat = rng.randrange(len(state.visitors) + 1)
        if state.visitor_turns and rng.random() < 0.1:
            with suppress(IllegalError):
                GAME.remark(state, seat, claim := self._claim(self.witnesses[seat]))
                return seat, claim
        seat, action = next_move(state, rng)
        if action is None or action not in GAME.legal(state, seat):
            return seat, action
        keen = [offer for offer in GAME.legal(state, seat) if self._is_keen(offer)]
        return seat, rng.choice(keen) if keen and rng.random() < 0.7 else action

    def _claim(self, witness):
        state, rng = self.state, self.rng
        tile, shadows = rng.choice(CLAIMABLE), state.house.all_shadows()
        known = rng.choice(sorted(witness.met.intersection(CLAIMABLE)))
        seen = [(s, t) for s, t in witness.looked.items() if s in shadows and t in CLAIMABLE]
        outdated = [(shadow, old) for shadow, old in seen if state.tiles.get(shadow) != old]
        shadow, old = rng.choice(outdated or seen or [(rng.choice(shadows), tile)])
        return rng.choice(
            [
                a.Claim(old, shadow),
                a.Claim(old, shadow),
                a.Claim(tile, shadow),
                a.Claim(state.tiles.get(shadow, "blank"), shadow),
                a.Claim(tile, rng.choice(shadows)),
                a.Claim("key", state.values.safe),
                a.Claim(known, held=True),
                a.Claim(rng.choice((tile, known))),
            ]
        )

    def _is_keen(self, action):
        """What moves tiles about, or tells of them, and is rarely drawn by lot."""
        state = self.state
        match action:
            case a.UseItem("doll", room):
                return room == room_of(str(spot_of(state, "mary")))
            case a.SetPower(power) | a.UsePower(power):
                return power in (Power.MOVING_THINGS, Power.I_WANT_THAT, Power.MY_MARY)
            case a.Peek(shadow):
                return not state.ghosts_in(shadow) and shadow not in state.face_up
            case a.Hide(shadow):
                return shadow not in state.tiles
        return isinstance(action, a.Swap | a.Interrupt | a.Listen)
