"""Section 8: death and the end."""

from random import Random

import pytest
from msgspec.structs import replace

from hako_engine.hako_onna.actions import (
    Concede,
    Decline,
    Enter,
    Flip,
    GuessCode,
    Hide,
    Interrupt,
    Peek,
    SetPower,
    Skip,
    Stay,
    Strike,
    UseCharm,
    Wait,
)
from hako_engine.hako_onna.events.ending import Died
from hako_engine.hako_onna.events.turns import TimedOut
from hako_engine.hako_onna.values_file import HOUSE_VALUES
from tests.engine.hako_onna.scenes import CODE, GHOST, A, B, C, scene


def test_8_1_a_dead_visitors_things_are_shown_and_leave_the_game():
    game = scene(ghost="study/2", visitors={"a": "study"}, items={"a": ["smartphone"]}, held={"a": ["charm"]})
    game.act("a", Peek("study/2"))
    assert game.saw("public", Died) == [Died(A, "peek", "study/2", ("smartphone",), ("charm",))]
    assert (game.held("a"), game.items("a"), game.waiting_for) == ((), (), ["b"])


def test_8_1_a_death_may_bring_a_time_out_in_which_the_new_hakobito_moves():
    game = scene(ghost="study/2", visitors={"a": "study"})
    game.deal(0, 1, 2, 3, 4, 5, flipped=4)
    game.play("a", Flip(4), Peek("study/2"))
    game.play("ghost", Skip())
    assert game.saw("public", TimedOut) and Enter("entrance_hall") in game.legal("a")


def test_8_1_the_hakobito_starts_with_her_if_she_was_there_and_else_by_lot():
    def starts(ghost):
        for seed in range(10):
            hakobito = {"c": "study/1", "d": "study/3"}
            game = scene(ghost=ghost, visitors={"a": "study"}, hakobito=hakobito, slots=[5], diaries=8)
            game.rng = Random(seed)
            game.make_noise("a")
            yield game.state.hidden[A]

    assert set(starts("study/2")) == {"study/2"}
    assert set(starts("basement/1")) == {"study/1", "study/3"}


@pytest.mark.parametrize(
    ("tile", "action", "result"),
    [
        ("key", Peek("study/2"), "escape"),
        ("mary", Peek("study/3"), "peace"),
        ("stake", Strike("stake", "study/1"), "slain"),
    ],
)
def test_8_2_the_living_visitors_win(tile, action, result):
    tiles = {"study/2": "exit", "study/3": "bones"}
    game = scene("study/1", {"a": "study"}, {"c": "basement/1"}, held={"a": [tile]}, tiles=tiles)
    game.act("a", action)
    assert (game.result, game.state.outcome.winners) == (result, (A, B))
    assert not any(game.legal(who) or game.controls(who) for who in ("ghost", "a", "b", "c"))


def test_8_3_all_dead_comes_before_no_way_out():
    game = scene("study/1", {"a": "study"}, {"b": "basement/1"}, held={"a": ["stake", "mary"]})
    game.act("a", Peek("study/1"))
    assert all(route.lost for route in game.view().reveal.routes)
    assert (game.result, game.state.outcome.winners) == ("all_dead", (GHOST, A, B))


def test_8_3_conceding_takes_every_living_visitor():
    game = scene(hakobito={"c": "basement/1"})
    assert game.controls("c") == game.controls("ghost") == []
    game.play("a", Concede(True), Concede(False))
    game.play("b", Concede(True))
    assert game.result is None
    game.play("a", Concede(True))
    assert (game.result, game.state.outcome.winners) == ("conceded", (GHOST, C))


def test_8_3_it_is_too_late_when_her_60th_turn_ends():
    game = scene()
    while not game.result:
        game.make_noise("a")
        game.her_side_does_nothing()
    assert (game.result, game.view().her_turns) == ("too_late", 60)


def only_escape_is_left(**setting):
    """The stake and Mary leave the game with a, who peeks at her."""
    held = {"a": ["stake", "mary"], **setting.pop("held", {})}
    game = scene(ghost="study/2", visitors={"a": "study", "c": "kitchen"}, held=held, **setting)
    game.act("a", Peek("study/2"))
    if game.state.window:
        game.play("ghost", Decline())
    return game


def test_8_3_closed_routes_are_never_announced():
    game, twin = only_escape_is_left(), only_escape_is_left(tiles={"study/2": "bones"})
    assert (game.result, game.view().reveal) == (None, None)
    assert (game.view("b"), game.seen["b"]) == (twin.view("b"), twin.seen["b"])


@pytest.mark.parametrize("tile", ["exit", "safe"])
def test_8_3_no_way_out_when_she_covers_the_last_route_at_the_end_of_a_visitors_turn(tile):
    game = only_escape_is_left(tiles={"study/1": "blank", "study/2": tile})
    assert game.result == "no_way_out"
    assert {route.route: route.lost for route in game.view("b").reveal.routes} == {
        "escape": ((tile, "under_her"),),
        "slain": (("stake", "left_the_game"),),
        "peace": (("mary", "left_the_game"),),
    }


def test_8_3_no_way_out_is_checked_at_the_end_of_her_turn_and_comes_before_too_late():
    game = only_escape_is_left(values=replace(HOUSE_VALUES, last_turn=1))
    game.make_noise("b")
    game.play("ghost", Skip(), Enter("study"), Hide("study/1"))
    assert game.result is None
    game.play("a", Stay())
    assert game.result == "no_way_out"


@pytest.mark.parametrize(
    ("setting", "result"),
    [
        ({"tiles": {"basement/1": "exit"}}, "no_way_out"),
        ({"tiles": {"basement/1": "exit", "study/2": "chain"}}, "no_way_out"),
        ({"tiles": {"basement/1": "exit", "basement/2": "chain"}}, None),
        ({"tiles": {"basement/1": "exit"}, "held": {"b": ["chain"]}}, None),
    ],
)
def test_8_3_a_tile_under_a_hakobito_is_lost_only_while_no_weapon_is_free(setting, result):
    assert only_escape_is_left(hakobito={"d": "basement/1"}, **setting).result == result


def test_8_3_once_the_safe_is_open_it_is_the_key_that_counts_and_loot_is_lost():
    game = scene(visitors={"a": "study"}, hand=[7], held={"b": ["stake", "mary"]}, ghost="bathroom/1")
    game.act("a", Peek("study/1"), GuessCode(CODE))
    game.act("b", Peek("bathroom/1"))
    game.make_noise("a")
    game.play("a", Decline())
    game.play("ghost", Skip(), SetPower(7))
    game.her_side_does_nothing()
    game.act("a", Wait())
    game.play("ghost", Interrupt(7))
    assert game.result is None
    game.play("a", Wait())
    assert (game.result, game.view().reveal.routes[0].lost) == ("no_way_out", (("key", "loot"),))


def test_8_4_the_end_reveals_everything_to_everybody():
    game = scene(held={"b": ["mary"]}, slots=[9], tiles={"basement/1": "exit"})
    game.play("a", Concede(True))
    game.play("b", Concede(True))
    for who in game.seen:
        reveal = game.view(who).reveal
        assert (reveal.code, reveal.weakness, reveal.hidden) == (CODE, "stake", {GHOST: "red_bedroom/1"})
        assert (reveal.tiles["basement/1"], reveal.held[B], reveal.slots) == ("exit", ("mary",), (9, None))


def test_8_4_the_reveal_names_a_power_that_the_charm_removed():
    game = scene(held={"a": ["charm"]}, slots=[9])
    game.act("a", UseCharm(0), Concede(True))
    game.play("b", Concede(True))
    assert game.view().reveal.gone == (9,)
