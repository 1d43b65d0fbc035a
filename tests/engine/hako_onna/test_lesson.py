"""The guided first games are short, and a visitor who follows the guide wins.

`pytest -s` prints the counts behind the estimate of minutes in docs/hako-onna.md.
"""

from collections import Counter
from random import Random
from statistics import mean

import pytest

from hako_engine.hako_onna import actions as do
from hako_engine.hako_onna.events.setup import TilesDealt
from hako_engine.hako_onna.names import room_of
from hako_engine.hako_onna.rules import lesson, setup
from tests.engine.hako_onna.random_play import GAME
from tests.support.scale import amount

YOU = 0
OPTIONS = {**GAME.default_options(), **GAME.lesson_options}
GAMES = amount(8, 200)


def as_guided(state, legal, rng):
    """What the page's guide tells a visitor to do."""
    you = state.visitors[YOU]
    goal = lesson.BONES if "mary" in you.tiles else lesson.MARY
    steps = state.house.distances(room_of(goal))
    nearer = [do.Go(room) for room in state.house.exits(you.room) if steps[room] < steps[you.room]]
    flips = [action for action in legal if isinstance(action, do.Flip)]
    wanted = (*rng.sample(flips, len(flips)), do.Peek(goal), do.ClosePeek(take=True), *nearer, do.EndTurn())
    return next(action for action in wanted if action in legal)


def play(seed, lead):
    """Easy bots play, and at random in a newcomer's place as the ghost. Her windows run out."""
    rng, counts = Random(seed), Counter()
    bots = {seat: GAME.bot("easy", seat) for seat in (1, 2)}
    events, state = GAME.start_lesson(3, OPTIONS, YOU, lead, rng), None
    while True:
        for event in events:
            state = GAME.evolve(state, event) if state else GAME.begin(event)
            counts[type(event).__name__] += 1
            for seat, bot in bots.items():
                if seen := GAME.observe(state, event, seat):
                    bot.observe(seen)
        for notebook in state.notebooks.values():
            assert not state.her.code or state.her.code in notebook.codes
            assert state.curtain or all(at in notebook.whereabouts[g] for g, at in state.hidden.items())
        if state.outcome:
            return state, counts
        seat = next((seat for seat in (*bots, YOU) if GAME.legal(state, seat)), None)
        legal = GAME.legal(state, YOU if seat is None else seat)
        if seat in bots:
            counts["bots' moves"] += 1
            action = bots[seat].choose(GAME.view(state, seat), legal, rng).action
        elif (timer := GAME.timer(state)) and len(legal) <= 1:
            counts["windows"] += 1
            events = GAME.expire(state, timer.number, rng)
            continue
        else:
            counts["prompts"] += 1
            action = rng.choice(legal) if lead else as_guided(state, legal, rng)
        events = GAME.decide(state, seat, action, rng)


def night(lead):
    games = [play(seed, lead) for seed in range(GAMES)]
    for name in ("prompts", "bots' moves", "windows", "HerTurnBegan", "Noise"):
        counted = [counts[name] for _, counts in games]
        print(f"{name}: {min(counted)} to {max(counted)}, mean {mean(counted):.1f}")
    print(Counter(state.outcome.result for state, _ in games))
    return games


def test_a_visitor_who_follows_the_guide_meets_her_turn_and_lays_her_to_rest():
    for state, counts in night(lead=False):
        assert YOU in state.outcome.winners
        assert state.outcome.result == "peace"
        assert counts["HerTurnBegan"] >= 1
        assert counts["prompts"] <= 20


def test_the_ghost_does_her_set_up_and_has_at_most_four_turns():
    games = night(lead=True)
    for state, counts in games:
        assert state.ghost == YOU
        assert state.her_turns <= 4
        assert counts["prompts"] <= 40
    assert mean(YOU in state.outcome.winners for state, _ in games) > 0.8


@pytest.mark.parametrize("players", GAME.players)
def test_the_kind_opening_has_the_tiles_and_powers_of_any_game_and_keeps_them_secret(players):
    events = GAME.start_lesson(players, OPTIONS, YOU, False, Random(players))
    state = GAME.replay(events)
    her = state.her
    usual = [*setup.tiles_to_deal(her.code, her.weakness), "safe", "bones"]
    assert sorted(state.tiles.values()) == sorted(usual)
    assert (state.tiles[lesson.MARY], state.tiles[lesson.BONES]) == ("mary", "bones")
    assert sorted((*her.hand, *her.deck)) == [0, *sorted(state.values.powers)]
    assert not any(isinstance(GAME.observe(state, event, YOU), TilesDealt) for event in events)
    for viewer in (*state.visitors, None):
        told = {lesson.MARY, lesson.BONES} if viewer == YOU else set()
        assert GAME.view(state, viewer).notes.marks.keys() == {state.values.safe, *told}
