"""What spares a tap or a wait: her set-up by lot, steps with no choice, and the turn clock."""

import pytest

from hako_engine.hako_onna import actions as a
from hako_engine.hako_onna.events.turns import WindowHeld
from hako_engine.hako_onna.phases import Flipping
from hako_engine.hako_onna.rules.offers import obvious
from tests.engine.hako_onna.scenes import GAME, GHOST, her_turn, new_game, scene


def test_one_tap_finishes_her_set_up_and_keeps_what_she_has_chosen():
    game = new_game(items="dealt")
    assert game.controls("a") == []
    game.play("ghost", a.ChooseCode((2, 4, 6)), a.DrawSetup())
    assert (game.phase, game.state.her.code, game.controls("ghost")) == (Flipping(), (2, 4, 6), [])


def test_visitors_cannot_tell_a_drawn_set_up_from_a_chosen_one():
    drawn, chosen = new_game(items="dealt"), new_game(items="dealt")
    drawn.play("ghost", a.DrawSetup())
    while not chosen.state.visitor_turns:
        chosen.play("ghost", chosen.legal("ghost")[0])
    assert drawn.seen["a"] == chosen.seen["a"]


@pytest.mark.parametrize(("slots", "expected"), [([], a.Answer("upper")), ([3], None), ([9], None)])
def test_an_answer_is_obvious_only_when_everybody_sees_that_she_cannot_lie(slots, expected):
    game = scene(slots=slots, items={"a": ["dowsing_rods"]}, pace="swift")
    game.act("a", a.UseItem("dowsing_rods"))
    assert obvious(game.state, GHOST) == expected


def test_a_lone_hiding_place_is_obvious():
    game = her_turn()
    game.play("ghost", a.Skip())
    assert obvious(game.state, GHOST) is None
    game.play("ghost", a.Enter("upstairs_hall"))
    assert obvious(game.state, GHOST) == a.Hide("upstairs_hall/1")


def test_a_lone_action_is_not_obvious_where_haste_would_show_why():
    game = scene(slots=[9])
    game.act("a", a.Peek("entrance_hall/1"))
    assert (game.legal("ghost"), obvious(game.state, GHOST)) == ([a.Decline()], None)
    game.play("ghost", a.Decline())
    assert (game.legal("a"), obvious(game.state, 1)) == ([a.ClosePeek()], None)


def test_the_turn_clock_is_off_by_default_waits_for_a_window_and_is_longer_for_secret_steps():
    assert GAME.turn_seconds(scene().state) is None
    game = scene(clock="30s", pace="timed", slots=[9])
    assert GAME.turn_seconds(game.state) == 30
    game.act("a", a.Wait())
    assert GAME.turn_seconds(game.state) is None
    game = her_turn(clock="60s")
    game.play("ghost", a.Skip())
    assert GAME.turn_seconds(game.state) == 120


def test_the_window_for_her_second_interrupt_is_held_without_her_asking():
    game = scene(slots=[8, 9], diaries=2, pace="timed")
    game.act("a", a.Wait())
    game.play("ghost", a.Hold(), a.Interrupt(8))
    assert [held.asked for held in game.saw("a", WindowHeld)] == [True, False]


def test_she_is_told_when_a_scream_can_draw_nothing():
    assert her_turn().view("ghost").reasons == {"scream": "deck_spent"}
    assert her_turn(deck=[3]).view("ghost").reasons == {}


def test_a_visitor_is_told_before_the_flip_why_a_main_action_will_not_be_on_offer():
    game = scene(items={"a": ["ouija_board"]}, held={"a": ["charm"]})
    assert game.view("a").reasons == {"ouija_board": "alone", "charm": "no_power_set"}
