"""Sections 7.1 and 7.2: interrupts, and pauses that depend on public facts only."""

import pytest

from hako_engine.game import IllegalError
from hako_engine.hako_onna.actions import (
    Decline,
    Drop,
    Extinguish,
    Give,
    Go,
    Hold,
    HoldNext,
    Interrupt,
    Show,
    Strike,
    Wait,
)
from hako_engine.hako_onna.events.turns import Declared, WindowHeld
from hako_engine.hako_onna.phases import (
    Acting,
    Dropping,
    Giving,
    HerScream,
    InterruptWindow,
)
from tests.engine.hako_onna.scenes import GAME, GHOST, A, B, scene


def test_7_1_a_main_action_is_declared_with_its_target_and_binds_if_she_declines():
    game = scene(slots=[6], diaries=5)
    game.act("a", Go("study"))
    assert (game.view().phase, game.view().visitors[0].room) == (
        InterruptWindow(Go("study")),
        "entrance_hall",
    )
    assert game.legal("a") == []
    game.play("ghost", Decline())
    assert game.view().visitors[0].room == "study"


def test_7_1_after_an_interrupt_the_visitor_chooses_afresh_with_no_more_windows():
    game = scene(slots=[8, 9], diaries=2, held={"a": ["chain"]})
    game.act("a", Strike("chain", "entrance_hall/1"))
    game.play("ghost", Interrupt(8), Decline())
    assert game.held("a") == ("chain",)
    game.play("a", Go("kitchen"))
    assert game.view().visitors[0].room == "kitchen"


def test_7_1_giving_and_dropping_are_declared_without_the_tile_and_showing_is_not():
    game = scene(
        visitors={"b": "entrance_hall"},
        held={"a": ["mary", "key"]},
        slots=[9],
        tiles={"entrance_hall/1": None},
    )
    game.act("a", Show("mary", B), Give("mary", B))
    game.play("ghost", Decline())
    game.play("a", Drop("key", "entrance_hall/1"))
    game.play("ghost", Decline())
    assert game.saw("ghost", Declared) == [
        Declared(A, Giving(A, B)),
        Declared(A, Dropping("entrance_hall/1")),
    ]
    assert (game.held("b"), game.state.tiles["entrance_hall/1"], game.phase) == (("mary",), "key", Acting())


def test_7_1_an_interrupted_gift_stays_with_its_giver():
    game = scene(visitors={"b": "entrance_hall"}, held={"a": ["mary"]}, slots=[8], diaries=2)
    game.act("a", Give("mary", B))
    game.play("ghost", Interrupt(8))
    assert (game.held("a"), game.legal("a", Give)) == (("mary",), [])


def test_7_1_a_gift_after_the_main_action_is_not_declared():
    game = scene(visitors={"b": "entrance_hall"}, held={"a": ["mary"]}, slots=[9])
    game.act("a", Wait())
    game.play("ghost", Decline())
    game.play("a", Give("mary", B))
    assert game.held("b") == ("mary",)


@pytest.mark.parametrize("pace", ["timed", "untimed"])
def test_7_2_the_window_is_the_same_whichever_power_is_set(pace):
    real, bluff = (scene(slots=[power], diaries=5, pace=pace) for power in (6, 4))
    for game in (real, bluff):
        game.act("a", Wait())
    assert real.phase == InterruptWindow(Wait())
    assert (real.view("a"), real.seen["a"], real.timer) == (bluff.view("a"), bluff.seen["a"], bluff.timer)


def test_7_2_with_no_power_set_and_no_tile_held_there_is_no_window():
    game = scene(hand=[6], diaries=5)
    game.act("a", Wait())
    game.make_noise("b")
    assert game.phase == HerScream()


def test_7_2_an_untimed_window_waits_for_each_visitor_who_holds_any_tile():
    game = scene(visitors={"c": "study"}, held={"a": ["chain"], "c": ["mary"]})
    game.make_noise("a")
    assert (game.waiting_for, game.timer, game.controls("a", Hold)) == (["a", "c"], None, [])
    game.play("c", Decline())
    assert game.waiting_for == ["a"]
    game.play("a", Decline())
    assert game.phase == HerScream()


def timed_window():
    game = scene(slots=[6], diaries=5, pace="timed")
    game.act("a", Go("study"))
    game.forget()
    return game


def test_7_2_a_timed_window_lasts_3_seconds_which_no_secret_answer_shortens():
    game = timed_window()
    before = (game.timer, game.view("a"), game.waiting_for)
    game.play("ghost", Decline())
    assert (game.timer, game.view("a"), game.waiting_for) == before
    assert (game.timer.seconds, game.seen["a"], game.legal("ghost")) == (3, [], [])
    game.expire()
    assert game.view().visitors[0].room == "study"


def test_7_2_a_hold_is_public_and_ends_when_the_holder_answers():
    game = timed_window()
    short = game.timer
    game.play("ghost", Hold())
    assert (game.saw("a", WindowHeld), game.timer.seconds) == ([WindowHeld(GHOST)], 30)
    assert game.controls("ghost", Hold) == []
    with pytest.raises(IllegalError):
        GAME.expire(game.state, short.number, game.rng)
    game.play("ghost", Decline())
    assert game.view().visitors[0].room == "study"


def test_7_2_a_hold_ends_after_30_seconds():
    game = timed_window()
    game.play("ghost", Hold())
    game.expire()
    assert game.waiting_for == ["b"]


def test_7_2_asking_beforehand_is_secret_and_holds_one_window():
    game = scene(slots=[9], pace="timed")
    game.play("ghost", HoldNext(True))
    assert game.seen["a"] == [] and game.view("ghost").hold_next
    game.act("a", Wait())
    assert game.timer.seconds == 30
    game.play("ghost", Decline())
    game.act("b", Wait())
    assert game.timer.seconds == 3


def test_7_2_only_those_who_might_respond_can_ask():
    game = scene(held={"a": ["chain"]}, pace="timed")
    assert [who for who in ("ghost", "a", "b") if game.controls(who, HoldNext)] == ["a"]


def test_7_2_a_holder_who_lets_go_does_not_cut_the_others_short():
    game = scene(held={"a": ["chain"], "b": ["extinguisher"]}, pace="timed")
    game.make_noise("a")
    game.play("a", Hold(), Decline())
    assert (game.timer.seconds, game.legal("b")) == (3, [Extinguish(), Decline()])


def test_7_2_after_one_interrupt_she_has_time_for_a_second_whatever_is_set():
    game = scene(slots=[6, 4], diaries=5, pace="timed")
    game.act("a", Wait())
    game.play("ghost", Interrupt(6))
    assert (game.phase, game.timer.seconds, game.legal("ghost")) == (InterruptWindow(None), 30, [Decline()])


def test_7_2_a_second_hold_starts_the_30_seconds_again_and_their_end_shuts_the_window():
    game = scene(held={"a": ["chain"], "b": ["mary"]}, pace="timed")
    game.make_noise("a")
    game.play("a", Hold())
    first = game.timer
    game.play("b", Hold(), Decline())
    assert (game.timer.seconds, game.timer.number > first.number, game.waiting_for) == (30, True, ["a"])
    game.expire()
    assert game.phase == HerScream()
