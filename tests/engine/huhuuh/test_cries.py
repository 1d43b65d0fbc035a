from collections import Counter

import pytest

from hako_engine.game import IllegalError, Timer
from hako_engine.huhuuh.actions import Cry, KeepQuiet, Roll, SendHome, TakeBack
from hako_engine.huhuuh.events import CriesJudged, NothingToTake
from hako_engine.huhuuh.table import FACES
from tests.engine.huhuuh.nursery import GAME, Scene


def verdict(game):
    return next(event for event in reversed(game.events) if isinstance(event, CriesJudged))


@pytest.mark.parametrize("face", FACES)
def test_every_roll_opens_the_same_window_for_all_but_the_roller(face):
    game = Scene("g", "r", "", rays=8).roll(face)
    assert GAME.timer(game.table) == Timer(1, 3, race=True)
    assert game.legal(0) == []
    assert game.legal(1) == game.legal(2) == [Cry(1), KeepQuiet(1)]
    assert game.holds("g", "r", "")


@pytest.mark.parametrize("face", FACES)
@pytest.mark.parametrize("answer", [Cry(1), KeepQuiet(1)])
def test_no_answer_shortens_the_window(face, answer):
    game = Scene("g", "r", "r").roll(face).play(1, answer, 300).play(2, answer, 400)
    assert GAME.timer(game.table) == Timer(1, 3, race=True)
    assert game.holds("g", "r", "r")
    assert [game.legal(seat) for seat in range(3)] == [[], [], []]


def test_each_may_cry_once():
    game = Scene("g", "r", "r").roll("red").cry(1, 900)
    with pytest.raises(IllegalError):
        game.cry(1, 100)


def test_the_quickest_right_crier_sends_one_home_and_a_slower_one_loses_nothing():
    game = Scene("g", "rr", "rr").roll("red").cry(1, 600).cry(2, 599).time_passes()
    assert game.holds("g", "rr", "r")
    assert (verdict(game).winner, verdict(game).slower, verdict(game).wrong) == (2, (1,), ())


def test_a_first_cry_leaves_the_window_open_for_a_quicker_one_that_arrives_later():
    game = Scene("g", "r", "r", "").roll("red")
    timer = GAME.timer(game.table)
    assert GAME.timer(game.cry(1, 350).cry(2, 250).table) == timer
    assert game.time_passes().holds("g", "r", "", "")


def test_a_cry_that_was_not_timed_loses_to_one_that_was():
    assert verdict(Scene("g", "r", "r").roll("red").cry(1).cry(2, 2900).time_passes()).winner == 2


def test_if_nobody_cries_nobody_places():
    game = Scene("g", "r").roll("red").time_passes()
    assert verdict(game).race
    assert game.holds("g", "r")
    assert game.legal(1) == [Roll()]


def test_white_with_an_empty_hand_is_a_race_for_any_colour():
    game = Scene("", "rb", "g").roll("white").cry(1, 300).cry(2, 400).time_passes()
    assert game.legal(1) == [SendHome("red"), SendHome("blue")]
    assert game.play(1, SendHome("red")).holds("", "b", "g")


def test_a_race_can_win_the_game():
    assert GAME.outcome(Scene("", "b").roll("blue").cry(1, 500).time_passes().table).result == "home"


@pytest.mark.parametrize(
    ("hands", "face"),
    [
        pytest.param(("r", "r"), "red", id="the roller holds one"),
        pytest.param(("g", "r"), "white", id="the roller holds any"),
        pytest.param(("g", "b"), "red", id="the castle is full"),
        pytest.param(("", "r"), "black", id="black"),
        pytest.param(("", "r"), "yellow", id="yellow"),
        pytest.param(("g", "b", "r"), "red", id="a race for a colour that the crier lacks"),
        pytest.param(("", "", "r"), "white", id="a race while the crier holds nothing"),
    ],
)
def test_any_other_cry_is_wrong_and_takes_back_a_ghost_of_the_criers_choice(hands, face):
    game = Scene(*hands).roll(face).cry(1, 200).time_passes()
    assert verdict(game).wrong == (1,)
    assert game.legal(1) == [TakeBack("red"), TakeBack("green"), TakeBack("blue")]
    assert game.play(1, TakeBack("green")).table.hands[1].green == 1


def test_a_quick_wrong_cry_does_not_spoil_the_race():
    game = Scene("g", "b", "r").roll("red").cry(1, 100).cry(2, 900).time_passes().play(1, TakeBack("red"))
    assert game.holds("g", "rb", "")


def test_a_wrong_cry_is_paid_before_the_roll_so_empty_castles_cost_nothing():
    game = Scene("rrggbb", "rrggbb").roll("red").cry(1, 200).time_passes()
    assert NothingToTake(1) in game.events
    assert game.holds("rggbb", "rrggbb")


def test_wrong_cries_are_paid_in_seat_order_from_the_roller():
    game = Scene("r", "g", "b", "r", roller=2).roll("yellow").cry(1, 100).cry(0, 200).cry(3, 300)
    game.time_passes()
    for seat in (3, 0, 1):
        assert GAME.wait(game.table).seats == (seat,)
        assert game.table.rays == 0
        game.play(seat, TakeBack("green"))
    assert game.table.rays == 1


def test_the_roller_chooses_from_what_remains():
    game = Scene("rrggbb", "rgbb").roll("black").cry(1, 200).time_passes().play(1, TakeBack("red"))
    assert game.holds("rrgggbb", "rrgbb")


def test_what_a_roll_means_is_fixed_when_it_lands():
    game = Scene("g", "b").roll("red").cry(1, 200).time_passes().play(1, TakeBack("red"))
    assert game.holds("rg", "rb")


def test_cries_are_judged_by_the_position_when_the_die_landed():
    game = Scene("g", "b", "b").roll("red").cry(1, 200).cry(2, 300).time_passes().play(1, TakeBack("red"))
    assert verdict(game).wrong == (1, 2)
    assert TakeBack("red") in game.legal(2)


def test_the_end_is_checked_last_so_a_wrong_cry_spoils_the_winning_roll():
    game = Scene("r", "").roll("red").cry(1, 200).time_passes().play(1, TakeBack("blue"))
    assert game.holds("", "b")
    assert GAME.outcome(game.table) is None


def test_a_late_cry_never_counts_against_the_next_roll():
    game = Scene("g", "r", "b").roll("red").time_passes().roll("yellow")
    with pytest.raises(IllegalError):
        game.play(2, Cry(1), 3100)


def test_an_untimed_window_waits_for_everybody():
    game = Scene("g", "r", "b", pace="untimed").roll("red").cry(1)
    assert GAME.timer(game.table) is None
    assert game.holds("g", "r", "b")
    assert game.keep_quiet(2).holds("g", "", "b")


@pytest.mark.parametrize(("pace", "second_ms"), [("timed", 400), ("untimed", 2000)])
def test_ties_and_untimed_races_are_drawn_by_lot(pace, second_ms):
    wins = Counter()
    for seed in range(200):
        game = Scene("g", "r", "r", pace=pace, seed=seed).roll("red").cry(1, 400).cry(2, second_ms)
        wins[verdict(game.time_passes() if pace == "timed" else game).winner] += 1
    assert 75 < wins[1] < 125
    assert wins[1] + wins[2] == 200


def test_an_absent_player_keeps_quiet():
    game = Scene("g", "r").roll("red")
    assert GAME.safe_default(game.table, 1, game.rng) == KeepQuiet(1)
