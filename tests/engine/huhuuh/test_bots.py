from collections import Counter
from random import Random

from hako_engine.huhuuh.events import CriesJudged
from hako_engine.huhuuh.table import COLOURS, WINDOW_SECONDS
from hako_engine.simulate import play
from tests.engine.huhuuh.nursery import GAME, Scene


def choose(level, game, seat, rng):
    return GAME.bot(level, seat).choose(GAME.view(game.table, seat), game.legal(seat), rng)


def judged_rolls(level, games=30):
    seen = []
    for seed in range(games):
        play(GAME, [level] * 4, seed, watch=lambda table, event: seen.append((table, event)))
    return [(table, event) for table, event in seen if isinstance(event, CriesJudged)]


def test_steady_always_cries_when_that_is_right_and_never_otherwise():
    rolls = judged_rolls("steady")
    assert any(verdict.slower for _, verdict in rolls)
    for table, verdict in rolls:
        holders = {
            seat
            for seat, hand in enumerate(table.hands)
            if hand.colours(None if table.face not in COLOURS else table.face)
        }
        assert {shout.seat for shout in table.shouts} == (holders if verdict.race else set())


def test_races_between_steady_bots_are_even():
    rng, wins = Random(1), Counter()
    for _ in range(300):
        game = Scene("g", "r", "r").roll("red")
        for seat in (1, 2):
            choice = choose("steady", game, seat, rng)
            game.play(seat, choice.action, choice.reaction_ms)
        wins[game.time_passes().table.hands[1].red] += 1
    assert 120 < wins[0] < 180


def test_steady_picks_evenly_among_colours_not_among_ghosts():
    game, rng = Scene("rrrrb", "g").roll("white").time_passes(), Random(1)
    picks = Counter(choose("steady", game, 0, rng).action.colour for _ in range(400))
    assert 165 < picks["blue"] < 235


def test_a_child_sometimes_cries_wrongly_and_sometimes_misses_a_race():
    verdicts = [verdict for _, verdict in judged_rolls("child")]
    races = [verdict for verdict in verdicts if verdict.race]
    assert 0 < sum(bool(verdict.wrong) for verdict in verdicts) < len(verdicts) / 10
    assert 0 < sum(race.winner is None for race in races) < len(races) / 5


def test_a_child_takes_over_a_second_but_cries_within_the_window():
    game, rng = Scene("g", "r").roll("red"), Random(1)
    assert all(1000 < choose("child", game, 1, rng).reaction_ms < WINDOW_SECONDS * 1000 for _ in range(100))


def test_four_ghosts_of_each_colour_stay_on_the_table():
    for table, _ in judged_rolls("random"):
        for colour in COLOURS:
            counts = [place.count(colour) for place in (table.home, *table.hands)]
            assert sum(counts) == 4
            assert min(counts) >= 0
