from collections import Counter
from random import Random

import pytest

from hako_engine.game import Outcome
from hako_engine.huhuuh.actions import Roll, SendHome, TakeBack
from hako_engine.huhuuh.events import NothingToTake
from tests.engine.huhuuh.nursery import GAME, Scene, ghosts


def new_table(players, seed=0):
    return GAME.replay(GAME.start(players, GAME.default_options(), (), Random(seed)))


@pytest.mark.parametrize(
    ("players", "hand", "home", "rays"), [(2, "rrggbb", "", 0), (3, "rgb", "rgb", 2), (4, "rgb", "", 0)]
)
def test_set_up(players, hand, home, rays):
    table = new_table(players)
    assert (table.hands, table.home, table.rays) == ((ghosts(hand),) * players, ghosts(home), rays)


def test_a_random_player_starts():
    assert {new_table(4, seed).roller for seed in range(40)} == {0, 1, 2, 3}


def test_the_die_has_six_equal_faces():
    table, rng = Scene("r", "g").table, Random(1)
    faces = Counter(GAME.decide(table, 0, Roll(), rng)[0].face for _ in range(3000))
    assert set(faces) == {"red", "green", "blue", "white", "black", "yellow"}
    assert all(430 < count < 570 for count in faces.values())


def test_players_roll_in_seat_order_even_with_no_ghost():
    game = Scene("r", "", "g", roller=2)
    for roller in (2, 0, 1, 2):
        assert [game.legal(seat) for seat in range(3)] == [[Roll()] * (seat == roller) for seat in range(3)]
        game.roll("yellow").time_passes()


@pytest.mark.parametrize(("face", "left"), [("red", "rggbb"), ("green", "rrgbb"), ("blue", "rrggb")])
def test_a_colour_sends_one_such_ghost_home(face, left):
    game = Scene("rrggbb", "rrggbb").roll(face).time_passes()
    assert game.holds(left, "rrggbb")
    assert game.table.home == ghosts(face[0])


def test_a_colour_that_is_all_home_gives_the_roller_one_back():
    game = Scene("g", "b").roll("red").time_passes()
    assert game.holds("rg", "b")
    assert game.table.home.red == 3


def test_white_sends_any_ghost_home_and_that_is_not_optional():
    game = Scene("rbb", "g").roll("white").time_passes()
    assert game.legal(0) == [SendHome("red"), SendHome("blue")]
    assert game.play(0, SendHome("blue")).holds("rb", "g")


def test_a_choice_of_one_colour_makes_itself():
    game = Scene("bb", "g").roll("white").time_passes()
    assert game.holds("b", "g")
    assert game.legal(1) == [Roll()]


def test_black_takes_back_a_ghost_from_any_castle():
    game = Scene("rr", "rrg").roll("black").time_passes()
    assert game.legal(0) == [TakeBack("green"), TakeBack("blue")]
    assert game.play(0, TakeBack("blue")).holds("rrb", "rrg")


def test_black_finds_nothing_in_empty_castles():
    game = Scene("rrggbb", "rrggbb").roll("black").time_passes()
    assert NothingToTake(0) in game.events
    assert game.holds("rrggbb", "rrggbb")
    assert game.legal(1) == [Roll()]


def test_a_ghost_taken_back_is_the_takers_to_send_home():
    game = Scene("g", "b").roll("red").time_passes().roll("yellow").time_passes()
    assert game.roll("red").time_passes().holds("g", "b")


def test_yellow_lays_one_ray_and_the_eighth_is_not_yet_sunrise():
    game = Scene("r", "g", rays=7).roll("yellow").time_passes()
    assert game.table.rays == 8
    assert GAME.outcome(game.table) is None


def test_at_the_ninth_ray_everybody_loses():
    game = Scene("r", "g", rays=8).roll("yellow").time_passes()
    assert GAME.outcome(game.table) == Outcome("sunrise", ())
    assert game.legal(0) == game.legal(1) == []


def test_with_twelve_ghosts_home_everybody_wins():
    game = Scene("r", "", "", rays=8).roll("red").time_passes()
    assert GAME.outcome(game.table) == Outcome("home", (0, 1, 2))
