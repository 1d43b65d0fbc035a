"""Whole games: the levels' order, odd tables, imagined worlds, and the script that measures the balance."""

from collections import Counter
from itertools import pairwise
from random import Random
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from bench.balance import play_one
from bench.balance_report import MATCHES, Match, Record, chart, gains, report, targets
from hako_engine.hako_onna.bots.goals import open_routes
from hako_engine.hako_onna.bots.visitor import ITEM_RANKS
from hako_engine.hako_onna.bots.worlds import imagine
from hako_engine.hako_onna.names import BASE_ITEMS, EXPANSION_ITEMS, ROUTES
from hako_engine.hako_onna.phases import Acting
from hako_engine.hako_onna.rules.ending import route_status
from tests.engine.hako_onna.bots.test_fairness import quick_bot
from tests.engine.hako_onna.random_play import GAME, random_game
from tests.support.scale import amount


def wins(match, games):
    return sum(play_one(match, number).won for number in range(games)) / games


def test_each_level_beats_the_one_below():
    """A few games can tell only `random` from `normal`. The full scale tells every level from the next."""
    levels, games = amount(("random", "normal"), GAME.bot_levels), amount(20, 400)
    usual = wins(Match(), games)
    for side, sign in (("visitors", 1), ("ghost", -1)):
        rates = [usual if level == "normal" else wins(Match(**{side: level}), games) for level in levels]
        assert all(sign * (upper - lower) > amount(0.15, 0) for lower, upper in pairwise(rates)), (
            side,
            rates,
        )


def test_the_bots_have_an_opinion_of_every_item():
    assert set(ITEM_RANKS) == {*BASE_ITEMS, *EXPANSION_ITEMS}


def test_the_bots_agree_with_the_rules_on_what_each_route_needs():
    closed = 0
    for seed in range(amount(8, 200)):
        *_, (*_, state) = random_game(seed)
        statuses = [route_status(state, route) for route in ROUTES]
        still_open = {s.route: s.needs for s in statuses if "left_the_game" not in dict(s.lost).values()}
        assert open_routes(state.lost_tiles, [state.her.weakness], state.safe_open) == still_open
        closed += len(ROUTES) - len(still_open)
    assert closed


def prompts(seed, level):
    """Bots look on at a game of random moves, controls and lies, such as they would never play themselves."""
    bots = state = None
    for step in random_game(seed):
        bots = bots or [quick_bot(level, seat) for seat in range(len(step.after.visitors) + 1)]
        for event in step.events:
            state = GAME.evolve(state, event) if state else GAME.begin(event)
            for seat, bot in enumerate(bots):
                if GAME.observe(state, event, seat):
                    bot.observe(event)
        yield from ((state, seat, bot) for seat, bot in enumerate(bots) if GAME.legal(state, seat))


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_bot_can_take_over_at_any_prompt_of_any_table(level):
    asked = Counter()
    for seed in range(amount(6, 400)):
        for state, seat, bot in prompts(seed, level):
            choice = bot.choose(GAME.view(state, seat), GAME.legal(state, seat), Random(seed))
            assert choice.action in GAME.legal(state, seat)
            for remark in choice.remarks:
                GAME.remark(state, seat, remark)
            asked[GAME.role(state, seat)] += 1
    assert set(asked) == {"ghost", "visitor", "hakobito"}


def test_an_imagined_world_looks_like_the_real_one_from_the_seat():
    imagined = 0
    for seed in range(amount(4, 200)):
        for state, seat, bot in prompts(seed, "normal"):
            if isinstance(state.phase, Acting) or (state.her.step == "move" and state.her_turns):
                view = GAME.view(state, seat)
                world = imagine(bot.mind, view, Random(seed))
                seen = GAME.view(world, seat)
                assert (seen.visitors, seen.sound) == (view.visitors, view.sound)
                # An imagined game is untimed, and so has no standing order.
                own = view.own and replace(view.own, ahead=seen.own.ahead, standing_order=False)
                assert seen.own == own
                assert (seen.table.slots, seen.table.hand) == (view.table.slots, view.table.hand)
                if view.her_side:
                    assert GAME.legal(world, seat) == GAME.legal(state, seat)
                imagined += 1
    assert imagined > 100


def test_the_report_compares_seed_by_seed_and_owns_up_to_a_missed_target():
    def records(*results):
        return [Record(result, 50, 12, 20, {"scream": 3}, 0.05) for result in results]

    results = dict.fromkeys(MATCHES, records("escape", "all_dead", "peace", "no_way_out"))
    results[Match(visitors="hard")] = records("all_dead", "slain")
    assert gains(results, Match(visitors="hard"), Match()) == [-100, 100]
    met = {aim: met for aim, _, met in targets(results, 0.1)}
    assert met["Visitors win 35 to 65%"]
    assert not met["Each route makes 10% or more of their wins"]
    assert not met["Every power and item is used"]
    assert "| 4 players | 4 | 50.0% (15.0 to 85.0) |" in report(results, 0.1)
    assert "50.0%" in "".join(ElementTree.fromstring(chart(results)).itertext())
