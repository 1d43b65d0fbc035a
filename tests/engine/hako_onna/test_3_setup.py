"""Section 3: set-up."""

from collections import Counter
from random import Random

from hako_engine.hako_onna.actions import (
    ChooseCode,
    ChooseWeakness,
    Enter,
    Hide,
    KeepPower,
    PickItem,
    PlaceBones,
)
from hako_engine.hako_onna.events.her_turn import RoomSeen
from hako_engine.hako_onna.names import BASE_ITEMS, DIARIES, Power
from hako_engine.hako_onna.phases import (
    Drafting,
    HerSetup,
)
from tests.engine.hako_onna.scenes import CODE, new_game


def until_the_bones(seed=0):
    game = new_game(seed=seed, house="classic", items="dealt")
    game.play("ghost", ChooseCode((2, 4, 6)), ChooseWeakness("chain"))
    game.play("ghost", game.legal("ghost")[0])
    return game


def test_3_1_visitors_stand_in_the_entrance_hall():
    assert [v.room for v in new_game(players=5).view().visitors] == ["entrance_hall"] * 4


def test_the_ghost_is_a_volunteer_or_else_anybody():
    assert {new_game(4, seed, volunteers=(1, 3)).state.ghost for seed in range(30)} == {1, 3}
    assert {new_game(4, seed, volunteers=()).state.ghost for seed in range(30)} == {0, 1, 2, 3}


def test_3_2_items_are_drafted_in_seat_order_from_the_visitor_who_goes_first():
    game = new_game(players=4, seed=1)
    (first,) = game.waiting_for
    assert game.legal(first) == [PickItem(item) for item in BASE_ITEMS]
    order = []
    while isinstance(game.phase, Drafting):
        order += game.waiting_for
        game.play(order[-1], game.legal(order[-1])[0])
    assert "".join(order) in "abcab" and len(order) == 3
    assert [game.items(who) for who in order] == [(item,) for item in BASE_ITEMS[:3]]
    while isinstance(game.phase, HerSetup):
        game.play("ghost", game.legal("ghost")[-1])
    assert game.waiting_for == [first]


def test_3_2_any_visitor_may_be_first():
    assert {new_game(players=4, seed=seed).waiting_for[0] for seed in range(30)} == {"a", "b", "c"}


def test_3_2_dealt_items_need_no_choice():
    game = new_game(players=5, items="dealt")
    assert game.phase == HerSetup()
    assert len({game.items(who) for who in "abcd"}) == 4


def test_3_3_she_picks_one_of_20_codes_and_one_of_three_weaknesses():
    game = new_game(items="dealt")
    assert len(set(game.legal("ghost", ChooseCode))) == 20
    game.play("ghost", ChooseCode((1, 2, 6)))
    assert game.legal("ghost") == [ChooseWeakness(w) for w in ("stake", "chain", "gasoline")]


def test_3_4_the_safe_and_22_tiles_leave_one_shadow_bare():
    game = until_the_bones()
    assert game.state.tiles["study/1"] == "safe"
    assert sorted(game.state.tiles.values()) == sorted(
        [
            *DIARIES,
            "number_1",
            "number_3",
            "number_5",
            "not_stake",
            "not_gasoline",
            "stake",
            "chain",
            "gasoline",
            "charm",
            "extinguisher",
            "mary",
            "exit",
            "safe",
        ]
    )
    assert set(game.view("ghost").notes.marks) == {"study/1"}


def test_3_5_she_keeps_one_of_three_powers_but_never_power_4():
    draws = Counter()
    for seed in range(20):
        game = new_game(items="dealt")
        game.rng = Random(seed)
        game.play("ghost", ChooseCode(CODE), ChooseWeakness("stake"))
        offered = game.view("ghost").her_side.offered
        assert len(offered) == 3
        assert game.legal("ghost") == [KeepPower(power) for power in offered if power != 4]
        draws.update(offered)
    assert sorted(draws) == list(range(1, 11))


def test_3_5_the_rest_are_shuffled_back_over_time_of_despair():
    her = until_the_bones().state.her
    assert sorted((*her.hand, *her.deck[:-1])) == list(range(1, 11))
    assert her.deck[-1] == Power.TIME_OF_DESPAIR


def test_3_6_the_bones_push_a_tile_to_the_bare_shadow():
    game = until_the_bones()
    bare, pushed = game.view("ghost").her_side.bare, game.state.tiles["basement/1"]
    assert len(game.legal("ghost")) == 23 and PlaceBones("study/1") not in game.legal("ghost")
    game.play("ghost", PlaceBones("basement/1"))
    assert (game.state.tiles["basement/1"], game.state.tiles[bare]) == ("bones", pushed)


def test_3_7_she_sees_one_bedroom_and_hides_in_it():
    game = until_the_bones()
    game.play("ghost", PlaceBones(game.view("ghost").her_side.bare))
    assert game.legal("ghost") == [Enter("red_bedroom"), Enter("child_bedroom")]
    game.play("ghost", Enter("child_bedroom"))
    assert [len(sight.tiles) for sight in game.saw("ghost", RoomSeen)] == [3]
    assert game.legal("ghost") == [Hide(f"child_bedroom/{n}") for n in (1, 2, 3)]


def test_visitors_see_one_wait_and_then_24_face_down_tiles():
    game = new_game(items="dealt")
    game.forget()
    waiting = game.view("a")
    while isinstance(game.phase, HerSetup):
        assert game.view("a") == waiting and game.seen["a"] == []
        game.play("ghost", game.legal("ghost")[-1])
    assert list(game.view("a").table.shadows.values()) == [1] * 24
