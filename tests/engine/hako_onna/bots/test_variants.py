"""What bots do with traps, standing orders and the free step."""

import pytest
from msgspec.structs import replace

from bench import nights
from bench.balance import play_one
from hako_engine.game import Choice
from hako_engine.hako_onna import actions as a
from hako_engine.hako_onna.events.her_turn import RoomSeen
from hako_engine.hako_onna.events.remarks import Claimed
from hako_engine.hako_onna.values_file import HOUSE_VALUES
from tests.engine.hako_onna.bots.asking import choices, does, saw, searched_all_but
from tests.engine.hako_onna.scenes import GAME, GHOST, A, B, her_turn, scene

STEPPING = replace(HOUSE_VALUES, free_step=True)


def traps(game, level="normal"):
    """Those that she lays as she hides in the Upstairs Hall, which has one shadow."""
    game.play("ghost", a.Skip(), a.Skip(), a.Enter("upstairs_hall"))
    return choices(game, "ghost", level, times=1)[0].controls


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_open_it_waits_for_the_visitor_in_her_room(level):
    game = her_turn(pace="swift", slots=[6], diaries=6, visitors={"b": "upstairs_hall"})
    assert traps(game, level) == (a.LayTrap(6, "anything", seat=B),)


def test_i_want_that_waits_for_whoever_is_said_to_hold_mary():
    game = her_turn(pace="swift", slots=[7], held={"a": ["number_4"], "b": ["mary"]})
    game.emit(Claimed(B, "mary", None, True))
    assert traps(game) == (a.LayTrap(7, "anything", seat=B),)


def test_with_no_victim_she_guards_the_bones_once_they_are_found_and_else_herself():
    def guard(found):
        game = her_turn(pace="swift", slots=[7], tiles={"kitchen/1": "bones"})
        game.emit(RoomSeen("kitchen", {"kitchen/1": "bones"}))
        if found:
            saw(game, "kitchen/1")
        return traps(game)

    assert guard(found=True) == (a.LayTrap(7, "peek", shadow="kitchen/1"),)
    assert guard(found=False) == (a.LayTrap(7, "strike", shadow="upstairs_hall/1"),)


def test_she_lays_no_trap_at_another_pace():
    assert traps(her_turn(slots=[6])) == ()


def test_a_sprung_trap_takes_a_needed_tile_before_a_card():
    game = scene(pace="swift", slots=[7], items={"a": ["stethoscope"]}, held={"a": ["mary"]})
    game.emit(Claimed(A, "mary", None, True))
    game.play("ghost", a.LayTrap(7, "anything"))
    game.act("a", a.Wait())
    assert does(game, "ghost") == a.Interrupt(7)


def test_controls_follow_the_action_in_one_move_and_one_not_on_offer_is_left_out():
    game = her_turn(pace="swift", hand=[6])
    game.play("ghost", a.Skip())
    choice = Choice(a.SetPower(6), controls=(a.LayTrap(7, "peek"), a.LayTrap(6, "peek")))
    game.emit(*GAME.decide_choice(game.state, GHOST, choice, game.rng))
    assert game.state.her.traps == (a.LayTrap(6, "peek"),)


@pytest.mark.parametrize("has_mary", [True, False])
def test_a_visitor_orders_the_extinguisher_only_when_about_to_win(has_mary):
    held = ["extinguisher", "mary"] if has_mary else ["extinguisher"]
    game = scene(pace="swift", held={"a": held}, tiles={"kitchen/1": "bones"})
    saw(game, "kitchen/1")
    game.act("a")
    assert choices(game, "a", times=1)[0].controls == (a.StandingOrder(has_mary),)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_visitor_steps_and_wins_in_one_turn(level):
    game = scene(values=STEPPING, held={"a": ["mary"]}, tiles={"kitchen/1": "bones"})
    saw(game, "kitchen/1")
    game.act("a")
    for _ in range(2):
        game.play("a", does(game, "a", level, times=3))
    assert game.result == "peace"


def test_a_visitor_steps_and_moves_towards_a_far_room():
    game = scene(values=STEPPING, visitors={"b": "study"})
    searched_all_but(game, "basement/1")
    saw(game, "study/1")
    game.act("a")
    for _ in range(2):
        game.play("a", does(game, "a"))
    assert game.state.visitors[A].room == "storeroom"


def test_the_benchmark_counts_a_night_at_the_stated_pace_and_owns_up_to_a_miss():
    uses = {"noise": 5, "extinguisher": 1, "risky_flip": 10, "find": 10, "window": 20, "open_it": 2}
    record = play_one(nights.SHORT, 0)._replace(result="peace", visitor_turns=40, her_turns=8, uses=uses)
    assert nights.minutes(record) == (240 + 36 * 15 + 10 * 3 + 10 * 6 + 8 * 30 + 20 * 3) / 60
    results = dict.fromkeys(nights.MATCHES, (record, record))
    assert "| Under 20 seconds in windows | 60.0 | **missed** |" in nights.report(results)
    assert "| 21 minutes or less | 19.5 | met |" in nights.report(results)
