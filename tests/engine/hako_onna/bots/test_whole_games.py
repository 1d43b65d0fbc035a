"""Whole games: the levels' order, odd tables, imagined worlds, and the script that measures the balance."""

from collections import Counter
from random import Random
from xml.etree import ElementTree

import pytest

from bench.balance import play_one
from bench.balance_report import MATCHES, Match, Record, chart, gains, report, targets
from hako_engine.hako_onna.bots.worlds import imagine
from hako_engine.hako_onna.phases import Acting
from tests.engine.hako_onna.bots.test_fairness import quick_bot
from tests.engine.hako_onna.random_play import GAME, random_game
from tests.support.scale import amount


def wins(match, games):
    return sum(play_one(match, number).won for number in range(games)) / games


def test_normal_bots_beat_random_ones_on_either_side():
    games = amount(20, 500)
    usual = wins(Match(), games)
    assert wins(Match(visitors="random"), games) + 0.2 < usual < wins(Match(ghost="random"), games) - 0.1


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
                assert (seen.visitors, seen.sound, seen.own) == (view.visitors, view.sound, view.own)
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
    met = {aim: met for aim, _, met in targets(results)}
    assert met["Visitors win 35 to 65%"]
    assert not met["Each route makes 10% or more of their wins"]
    assert "| 4 players | 50.0% (15.0 to 85.0) |" in report(results)
    assert "50.0%" in "".join(ElementTree.fromstring(chart(results)).itertext())
