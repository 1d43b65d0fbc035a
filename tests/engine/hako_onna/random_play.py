"""Seeded games in which every seat picks at random, controls and remarks included."""

from contextlib import suppress
from random import Random
from typing import NamedTuple, get_args

from hako_engine.game import IllegalError
from hako_engine.hako_onna import actions
from hako_engine.hako_onna.asks import RESPONSES, Want
from hako_engine.hako_onna.game import HakoOnna
from hako_engine.hako_onna.names import Tile, room_of

GAME = HakoOnna()
STEP_LIMIT = 20_000


class Step(NamedTuple):
    before: object
    seat: object
    action: object
    events: list
    after: object


def _tables(count):
    rng = Random(0)
    for _ in range(count):
        options = {name: rng.choice(values) for name, values in GAME.options.items()}
        yield GAME.seats(options)[-1] if options["table"] == "big" else rng.choice(GAME.players), options


TABLES = list(_tables(160))
"""Numbers of players, each with a choice of options. Every two values of options meet many times."""


def random_table(seed):
    return TABLES[seed % len(TABLES)]


def random_remark(state, rng):
    shadow = rng.choice(state.house.all_shadows())
    return rng.choice(
        [
            actions.Point(shadow, aside=rng.random() < 0.5),
            actions.Claim(rng.choice(get_args(Tile)), shadow),
            actions.Claim("mary", held=True),
            actions.Haunt("knock"),
            actions.Plan(shadow),
            actions.Foretell(shadow),
            actions.ClaimPower(rng.choice(list(state.values.powers))),
        ]
    )


def random_ask(state, rng):
    want, shadow = rng.choice(get_args(Want)), rng.choice(state.house.all_shadows())
    place = None if want in ("know", "give") else rng.choice((shadow, room_of(shadow)))
    return actions.Ask(want, None, place, rng.choice((None, "mary")) if want == "give" else None)


def random_response(ask, rng):
    return actions.Respond(ask.seat, ask.want, rng.choice(RESPONSES[ask.want]), ask.place)


def pick(offers, rng):
    """A kind first and then one of that kind, so that rare actions come up as often as common ones."""
    kind = rng.choice(list(dict.fromkeys(map(type, offers))))
    return rng.choice([action for action in offers if type(action) is kind])


def next_move(state, rng):
    """A seat and what it does or remarks; `(None, None)` lets the timer run out."""
    seats = range(len(state.visitors) + 1)
    seat, roll = rng.choice(seats), rng.random()
    if roll < 0.02 or roll > 0.99:
        remark = random_remark(state, rng) if roll < 0.02 else random_ask(state, rng)
        if roll > 0.996 and (asks := state.her.asks or state.asks):
            seat, remark = asks[0].to, random_response(asks[0], rng)
        with suppress(IllegalError):
            GAME.remark(state, seat, remark)
            return seat, remark
    elif roll < 0.1:
        rarely_concede = [c for c in GAME.controls(state, seat) if c != actions.Concede(True) or roll < 0.022]
        if rarely_concede:
            return seat, pick(rarely_concede, rng)
    offers = {seat: legal for seat in seats if (legal := GAME.legal(state, seat))}
    if GAME.timer(state) and (not offers or rng.random() < 0.3):
        return None, None
    assert offers, "Nobody can act, and no timer runs."
    seat = rng.choice(list(offers))
    hits = [a for a in offers[seat] if isinstance(a, actions.Strike) and state.ghosts_in(a.shadow)]
    return seat, pick(hits or offers[seat], rng)


def events_of(game, state, seat, action, rng):
    if action is None:
        return game.expire(state, game.timer(state).number, rng)
    if isinstance(action, actions.Remark):
        return game.remark(state, seat, action)
    return game.decide(state, seat, action, rng)


def random_game(seed):
    """Yields each step, the opening one with no `before`."""
    rng = Random(seed)
    players, options = random_table(seed)
    events = GAME.start(players, options, (), rng)
    state = GAME.replay(events)
    yield Step(None, None, None, events, state)
    for _ in range(STEP_LIMIT):
        if state.outcome:
            return
        before = state
        seat, action = next_move(state, rng)
        events = events_of(GAME, state, seat, action, rng)
        for event in events:
            state = GAME.evolve(state, event)
        yield Step(before, seat, action, events, state)
    raise AssertionError(f"Game {seed} did not end.")
