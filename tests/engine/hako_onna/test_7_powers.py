"""Section 7: the table of powers."""

from random import Random

import pytest

from hako_engine.hako_onna.actions import (
    Answer,
    ClosePeek,
    Decline,
    Drop,
    Enter,
    Flip,
    Give,
    Go,
    GuessCode,
    Hide,
    Interrupt,
    Pass,
    Peek,
    SetPower,
    Show,
    Skip,
    Stay,
    Swap,
    TurnDown,
    UseDrops,
    UseItem,
    UsePower,
    Wait,
)
from hako_engine.hako_onna.events.ending import Died, GhostsShown
from hako_engine.hako_onna.events.her_turn import RoomSeen
from hako_engine.hako_onna.events.items import Lied
from hako_engine.hako_onna.events.powers import (
    MaryNotHeld,
    MaryShown,
    PowerPlayed,
    PowerShown,
)
from hako_engine.hako_onna.phases import (
    Acting,
    Flipping,
    NoiseWindow,
)
from hako_engine.hako_onna.values_file import HOUSE_VALUES
from tests.engine.hako_onna.scenes import CODE, GHOST, B, C, D, her_turn, scene


def secret_steps(**setting):
    game = her_turn(**setting)
    game.play("ghost", Skip(), Skip())
    return game


def rooms(game):
    return {action.room for action in game.legal("ghost", Enter)}


def test_ranks_and_the_rulebooks_locks():
    powers = scene().view().rules.powers
    assert [powers[n].rank for n in range(1, 11)] == list("BCCBAABBCA")
    assert [powers[n].lock for n in (2, 4, 7)] == [3, 0, 0]


@pytest.mark.parametrize("power", [1, 2, 6, 8, 10])
def test_a_locked_power_is_usable_from_exactly_that_many_diaries(power):
    lock = HOUSE_VALUES.powers[power].lock
    for diaries in (lock - 1, lock):
        if power <= 4:
            game = secret_steps(slots=[power], diaries=diaries)
        else:
            game = scene(slots=[power], diaries=diaries)
            game.act("a", Wait())
        assert bool(game.legal("ghost", UsePower | Interrupt)) == (diaries == lock)
        assert game.view("ghost").reasons == ({} if diaries == lock else {f"use_{power}": "locked"})


def test_1_close_to_you_reaches_any_room_on_her_floor():
    game = secret_steps(ghost="entrance_hall/1", slots=[1], diaries=4)
    game.play("ghost", UsePower(1))
    assert rooms(game) == {*game.state.house.rooms_on("ground"), "upstairs_hall"}


def test_2_coming_for_you_moves_twice_and_sees_both_rooms():
    game = secret_steps(slots=[2], diaries=3)
    game.play("ghost", UsePower(2), Enter("upstairs_hall"), Enter("entrance_hall"))
    assert [sight.room for sight in game.saw("ghost", RoomSeen)] == ["upstairs_hall", "entrance_hall"]
    assert game.legal("ghost") == [Hide("entrance_hall/1")]


@pytest.mark.parametrize(("first", "second_is_far"), [("entrance_hall", True), ("storeroom", False)])
def test_with_powers_1_and_2_only_one_move_is_far(first, second_is_far):
    game = secret_steps(ghost="study/2", slots=[1, 2], diaries=4)
    game.play("ghost", UsePower(2), UsePower(1), Enter(first))
    assert ("bathroom" in rooms(game)) == second_is_far


def test_3_locked_door_bars_a_door_to_visitors_until_her_next_turn():
    game = secret_steps(ghost="study/2", slots=[3])
    assert {action.door for action in game.legal("ghost", UsePower)} == set(game.state.house.doors)
    assert ("entrance_hall", "upstairs_hall") not in game.state.house.doors
    game.play("ghost", UsePower(3, ("entrance_hall", "study")))
    assert "entrance_hall" in rooms(game)
    game.play("ghost", Stay())
    game.act("a")
    assert Go("study") not in game.legal("a") and Go("kitchen") in game.legal("a")
    game.play("a", Wait())
    game.make_noise("b")
    assert game.view().table.barrier is None


def test_3_locked_door_is_not_for_two_turns_running():
    game = secret_steps(slots=[3])
    game.play("ghost", UsePower(3, ("entrance_hall", "study")), Stay())
    game.make_noise("a")
    game.play("ghost", Skip(), SetPower(3))
    assert game.legal("ghost", UsePower) == []
    game.play("ghost", Stay())
    game.make_noise("a")
    game.play("ghost", Skip(), Skip())
    assert game.legal("ghost", UsePower)


def test_4_moving_things_moves_the_shut_safe_and_the_tile_she_covers():
    game = secret_steps(ghost="study/2", slots=[4], tiles={"study/2": "mary", "study/3": "exit"})
    game.play("ghost", UsePower(4), Swap("study/1", "study/2"), Swap("study/1", "study/3"), Skip(), Stay())
    assert [game.state.tiles[f"study/{n}"] for n in (1, 2, 3)] == ["exit", "safe", "mary"]


@pytest.mark.parametrize("setting", [{"tiles": {"study/3": None}}, {"hakobito": {"c": "study/3"}}])
def test_4_moving_things_leaves_a_bare_shadow_and_a_hakobitos_tile(setting):
    game = secret_steps(ghost="study/2", slots=[4], **setting)
    game.play("ghost", UsePower(4))
    assert game.legal("ghost", Swap) == [Swap("study/1", "study/2")]


def test_4_moving_things_may_turn_the_open_safe_down_but_not_move_it():
    game = scene(ghost="study/2", visitors={"a": "study"}, hand=[4])
    game.act("a", Peek("study/1"), GuessCode(CODE))
    game.make_noise("b")
    game.play("a", Decline())
    game.play("ghost", Skip(), SetPower(4), UsePower(4))
    assert game.legal("ghost") == [Swap("study/2", "study/3"), TurnDown("study/1"), Skip()]


def behind_you(diaries, noisy_room):
    visitors = {"a": noisy_room, "b": "study", "c": "kitchen"}
    game = scene(ghost="study/2", visitors=visitors, hakobito={"d": "kitchen/1"}, slots=[5], diaries=diaries)
    game.make_noise("a")
    return game


@pytest.mark.parametrize(
    ("diaries", "noisy_room", "dead"),
    [
        (5, "study", ""),
        (6, "study", "ab"),
        (6, "bathroom", ""),
        (7, "kitchen", ""),
        (8, "bathroom", ""),
        (8, "kitchen", "abc"),
        (8, "study", "abc"),
    ],
)
def test_5_behind_you(diaries, noisy_room, dead):
    game = behind_you(diaries, noisy_room)
    assert "".join(who for who in "abc" if game.role(who) == "hakobito") == dead
    assert game.state.her.hand == ((5,) if dead else ())


def test_5_behind_you_shows_the_killers_in_whose_shadows_the_dead_begin():
    game = behind_you(8, "kitchen")
    assert game.saw("public", GhostsShown) == [
        GhostsShown("kitchen/1", (D,)),
        GhostsShown("study/2", (GHOST,)),
    ]
    assert [death.shadow for death in game.saw("public", Died)] == ["kitchen/1", "study/2", "kitchen/1"]


def interrupted(power, action=None, **setting):
    game = scene(slots=[power], diaries=10, **setting)
    game.act("a", Wait())
    game.play("ghost", action or Interrupt(power))
    return game


def test_6_open_it_demands_a_peek_of_their_choice_in_this_turn_only():
    game = interrupted(6, visitors={"a": "kitchen"}, held={"a": ["charm"]})
    assert game.legal("a") == [Peek("kitchen/1"), Peek("kitchen/2")]
    assert game.view("a").reasons["main"] == "must_peek"
    game.play("a", Peek("kitchen/2"), ClosePeek())
    game.act("b")
    assert Wait() in game.legal("b")


def test_6_open_it_demands_nothing_in_a_bare_room():
    assert Wait() in interrupted(6, tiles={"entrance_hall/1": None}).legal("a")


def test_7_i_want_that_needs_something_to_take():
    game = scene(slots=[7])
    game.act("a", Wait())
    assert game.legal("ghost") == [Decline()]


def test_7_i_want_that_takes_a_card():
    game = interrupted(7, Interrupt(7, "smartphone"), items={"a": ["smartphone"]})
    assert (game.items("a"), game.view().loot_item) == ((), "smartphone")


def test_7_i_want_that_takes_a_random_tile_that_only_she_sees():
    loot = set()
    for seed in range(10):
        game = scene(slots=[7], held={"a": ["mary", "chain"]})
        game.rng = Random(seed)
        game.act("a", Wait())
        game.play("ghost", Interrupt(7))
        loot.add(game.view("ghost").her_side.loot_tile)
        assert (game.view().loot_tile, len(game.held("a"))) == (True, 1)
    assert loot == {"mary", "chain"}


def test_7_her_old_loot_goes_to_the_visitor_who_may_so_hold_two_cards():
    items = {"a": ["smartphone"], "b": ["stethoscope"]}
    game = interrupted(7, Interrupt(7, "smartphone"), items=items, held={"b": ["mary"]})
    game.play("a", Wait())
    game.make_noise("b")
    game.play("b", Decline())
    game.play("ghost", Skip(), SetPower(7), Stay())
    game.act("b", Wait())
    game.play("ghost", Interrupt(7))
    assert (game.items("b"), game.held("b")) == (("stethoscope", "smartphone"), ())
    assert (game.state.her.loot_item, game.state.her.loot_tile) == (None, "mary")


def cursed(**setting):
    """It is b's turn, and b holds Mary under My Mary."""
    game = interrupted(8, held={"b": ["mary"]}, **setting)
    game.play("a", Wait())
    game.deal(1, 2, 3, 0, 4, 5)
    return game


def test_8_my_mary_shows_the_doll_and_lies_in_no_slot():
    game = cursed()
    assert game.saw("public", MaryShown) == [MaryShown(B)]
    assert (game.view().cursed, game.state.her.slots, game.state.her.hand) == (B, (None, None), ())


def test_8_her_holder_flips_two_cards_or_passes_and_cannot_part_with_her():
    game = cursed(visitors={"b": "kitchen", "c": "kitchen"}, tiles={"kitchen/1": None, "kitchen/2": "chain"})
    assert Pass() in game.legal("b")
    game.flip("b")
    assert game.phase == Flipping(flipped=1)
    game.flip("b")
    assert game.legal("b", Show | Give | Drop) == [Show("mary", C)]
    game.play("b", Peek("kitchen/2"))
    assert game.legal("b", ClosePeek) == [ClosePeek(), ClosePeek(take=True)]


def test_8_her_holder_stops_at_a_noise_and_never_flips_the_last_card():
    game = cursed()
    game.deal(0, 1, 2, 3, 4, 5, flipped=4)
    game.flip("b")
    assert game.phase == Acting()
    game = cursed()
    game.make_noise("b")
    assert game.phase == NoiseWindow(False)


def test_8_her_holder_flips_no_more_with_the_drops():
    game = cursed(items={"b": ["sacred_drops"]})
    game.play("b", UseDrops(), Flip(0), Flip(1))
    assert game.phase == Acting()


def test_8_the_card_returns_when_the_holder_dies():
    game = cursed(ghost="bathroom/1")
    game.play("b", Flip(0), Flip(1), Peek("bathroom/1"))
    assert (game.view().cursed, game.state.her.hand) == (None, (8,))


def test_8_the_card_returns_when_power_7_takes_mary():
    game = scene(slots=[7, 8], diaries=2, held={"a": ["mary"]})
    game.act("a", Wait())
    game.play("ghost", Interrupt(8), Interrupt(7))
    assert (game.view().cursed, game.state.her.hand) == (None, (7, 8))


def test_8_nothing_happens_if_no_visitor_holds_mary():
    game = interrupted(8)
    assert game.saw("public", MaryNotHeld)
    assert (game.view().cursed, game.state.her.hand) == (None, (8,))


def test_9_false_answer_lets_her_lie_unseen_and_stays_set():
    game = scene(slots=[9], items={"a": ["dowsing_rods"]})
    game.act("a", UseItem("dowsing_rods"))
    game.play("ghost", Decline(), Answer("basement"))
    assert game.state.her.slots == (9, None)
    assert (game.saw("a", Lied | PowerShown | PowerPlayed), game.saw("ghost", Lied)) == ([], [Lied("upper")])


def test_9_does_nothing_from_her_hand():
    game = scene(hand=[9], items={"a": ["dowsing_rods"]})
    game.act("a", UseItem("dowsing_rods"))
    assert game.legal("ghost") == [Answer("upper")]


def test_10_the_phone_draws_everybody_by_a_shortest_path_until_it_is_answered():
    game = interrupted(10, visitors={"a": "kitchen", "b": "dining_room"})
    assert set(game.legal("a")) == {Go("entrance_hall"), Go("dining_room")}
    assert (game.state.her.hand, game.state.her.slots, game.state.her.gone) == ((), (None, None), (10,))
    game.play("a", Go("entrance_hall"))
    assert Pass() in game.legal("b")
    game.act("b", Go("living_room"))
    game.act("a")
    assert Wait() in game.legal("a")


def test_10_the_phone_cannot_ring_with_a_visitor_in_the_living_room():
    game = scene(slots=[10], diaries=4, visitors={"b": "living_room"})
    game.act("a", Wait())
    assert game.legal("ghost") == [Decline()]


@pytest.mark.parametrize(
    ("room", "door", "forced"),
    [("entrance_hall", ("entrance_hall", "living_room"), True), ("study", ("entrance_hall", "study"), False)],
)
def test_10_the_path_must_be_open_now_and_a_visitor_with_none_acts_freely(room, door, forced):
    game = secret_steps(slots=[3, 10], diaries=4, visitors={"a": room})
    game.play("ghost", UsePower(3, door), Stay())
    game.act("a", Wait())
    game.play("ghost", Interrupt(10))
    assert (game.legal("a") == [Go("kitchen")]) if forced else (Wait() in game.legal("a"))


def test_10_power_6_comes_first():
    game = scene(slots=[6, 10], diaries=5)
    game.act("a", Wait())
    game.play("ghost", Interrupt(10), Interrupt(6))
    assert game.legal("a") == [Peek("entrance_hall/1")]
