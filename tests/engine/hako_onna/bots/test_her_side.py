"""What the bots of the ghost and the Hakobito do, a moment at a time."""

import pytest

from hako_engine.hako_onna import actions as a
from hako_engine.hako_onna.events.ending import Died
from hako_engine.hako_onna.events.her_turn import RoomSeen
from hako_engine.hako_onna.events.items import Struck
from hako_engine.hako_onna.events.remarks import Claimed
from hako_engine.hako_onna.events.tiles import BlankLaid, Peeked, TileDestroyed
from hako_engine.hako_onna.names import Power
from tests.engine.hako_onna.bots.asking import choices, does, may_do, searched_all_but, show_her
from tests.engine.hako_onna.scenes import A, B, her_turn, scene


def to_her_move(game):
    while not game.legal("ghost", a.Enter):
        game.play("ghost", a.Skip())


def to_using(game):
    game.play("ghost", a.Skip(), a.Skip())


def hides(game, who, level="normal"):
    while game.legal(who, a.Enter | a.Hide):
        game.play(who, action := does(game, who, level, times=3))
    return action.shadow


def knows(game, room):
    game.emit(RoomSeen(room, {shadow: game.state.tiles[shadow] for shadow in game.state.house.shadows[room]}))


# Hiding.


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_she_waits_behind_the_bait_that_a_visitor_is_about_to_reach_for(level):
    game = her_turn(ghost="storeroom/1", visitors={"a": "kitchen"}, tiles={"kitchen/2": "mary"})
    game.emit(Claimed(B, "mary", "kitchen/2", False))
    to_her_move(game)
    assert hides(game, "ghost", level) == "kitchen/2"


def test_she_covers_the_last_way_out_and_so_wins():
    game = her_turn(
        ghost="upstairs_hall/1",
        visitors={"a": "study"},
        held={"b": ["stake"]},
        tiles={"child_bedroom/2": "exit", "kitchen/1": "mary"},
    )
    game.emit(TileDestroyed("kitchen/1", "mary"), Struck(B, "stake", "bathroom/1"))
    knows(game, "child_bedroom")
    to_her_move(game)
    assert hides(game, "ghost") == "child_bedroom/2"
    assert game.result == "no_way_out"


def test_she_keeps_off_shadows_that_would_give_her_away():
    game = her_turn(visitors={"a": "red_bedroom"})
    searched_all_but(game, "red_bedroom/1")
    to_her_move(game)
    assert hides(game, "ghost") == "red_bedroom/1"


def test_a_hakobito_covers_a_tile_that_only_she_has_seen():
    game = scene(visitors={"a": "study", "b": "study"}, tiles={"basement/3": "exit"})
    knows(game, "basement")
    game.emit(Died(B, "peek", "basement/1", (), ()))
    game.make_noise("a")
    to_her_move(game)
    game.play("b", a.Enter("basement"))
    assert does(game, "b") == a.Hide("basement/3")


def test_a_hakobito_leaves_a_shadow_to_the_ghost_who_plans_to_take_it():
    game = her_turn(visitors={"a": "kitchen"}, hakobito={"c": "storeroom/1"})
    to_her_move(game)
    game.say("ghost", a.Plan("kitchen/1"))
    game.play("c", a.Enter("kitchen"))
    assert may_do(game, "c") == {a.Hide("kitchen/2")}


# Screaming and setting.


def test_she_screams_when_she_has_nothing_to_hide_and_not_on_the_eve_of_an_ambush():
    game = her_turn(visitors={"a": "upstairs_hall", "b": "upstairs_hall"}, deck=range(1, 10))
    assert does(game, "ghost") == a.Skip()
    show_her(game)
    assert does(game, "ghost") == a.Scream("red_bedroom")


def test_the_house_sometimes_stirs_when_she_keeps_silent():
    game = her_turn(visitors={"a": "upstairs_hall", "b": "upstairs_hall"}, deck=range(1, 10))
    assert {tuple(map(type, choice.remarks)) for choice in choices(game, "ghost")} == {(), (a.Haunt,)}


def test_the_fake_scream_comes_from_far_away():
    game = her_turn(slots=[Power.FAKE_SCREAM], expansion=True)
    assert does(game, "ghost") == a.Scream("basement")


def test_she_bluffs_with_a_locked_power_but_prefers_one_that_works():
    game = her_turn(hand=[Power.BEHIND_YOU])
    game.play("ghost", a.Skip())
    assert does(game, "ghost") == a.SetPower(Power.BEHIND_YOU)

    game = her_turn(hand=[Power.BEHIND_YOU, Power.LOCKED_DOOR])
    game.play("ghost", a.Skip())
    assert does(game, "ghost") == a.SetPower(Power.LOCKED_DOOR)


def test_she_withdraws_a_weak_power_to_make_room_for_a_strong_one():
    game = her_turn(slots=[Power.OPEN_IT, Power.FALSE_ANSWER], hand=[Power.BEHIND_YOU], diaries=6)
    game.play("ghost", a.Skip())
    assert does(game, "ghost") == a.WithdrawPower(1)


# Powers on her turn.


@pytest.mark.parametrize("power", [Power.CLOSE_TO_YOU, Power.COMING_FOR_YOU])
@pytest.mark.parametrize(("room", "leaps"), [("child_bedroom", True), ("red_bedroom", False)])
def test_she_leaps_only_to_reach_visitors(power, room, leaps):
    game = her_turn(visitors={"a": room, "b": room}, slots=[power], diaries=4)
    to_using(game)
    assert does(game, "ghost") == (a.UsePower(power) if leaps else a.Skip())


def test_she_bars_the_door_between_the_key_and_the_exit():
    game = her_turn(visitors={"a": "kitchen"}, slots=[Power.LOCKED_DOOR])
    game.emit(Claimed(B, "exit", "storeroom/1", False), Claimed(A, "key", None, True))
    to_using(game)
    assert does(game, "ghost") == a.UsePower(Power.LOCKED_DOOR, ("kitchen", "storeroom"))


def test_she_moves_a_needed_tile_to_where_visitors_have_already_looked():
    game = her_turn(slots=[Power.MOVING_THINGS], tiles={"red_bedroom/2": "mary"})
    game.emit(Peeked(B, "red_bedroom/3"), BlankLaid("red_bedroom/3"))
    knows(game, "red_bedroom")
    to_using(game)
    game.play("ghost", does(game, "ghost"))
    game.play("ghost", does(game, "ghost"))
    assert game.state.tiles["red_bedroom/3"] == "mary"
    assert does(game, "ghost") == a.Skip()


# Interrupts and answers.


@pytest.mark.parametrize(
    ("room", "answer"), [("upstairs_hall", a.Interrupt(Power.OPEN_IT)), ("study", a.Decline())]
)
def test_she_demands_a_peek_only_where_it_can_kill(room, answer):
    game = scene(ghost="upstairs_hall/1", visitors={"a": room}, slots=[Power.OPEN_IT], diaries=5)
    game.act("a", a.Go("entrance_hall"))
    assert does(game, "ghost") == answer


@pytest.mark.parametrize(
    ("power", "action"),
    [(Power.I_WANT_THAT, a.Wait()), (Power.MY_MARY, a.Wait()), (Power.THE_PHONE_RINGS, a.Peek("kitchen/1"))],
)
def test_she_hears_who_holds_mary_and_acts_on_it(power, action):
    game = scene(
        visitors={"a": "kitchen"},
        held={"a": ["mary"]},
        tiles={"kitchen/1": "bones"},
        slots=[power],
        diaries=4,
    )
    game.emit(Peeked(B, "kitchen/1"))
    game.say("b", a.Claim("bones", "kitchen/1"))
    game.say("a", a.Claim("mary", held=True))
    game.act("a", action)
    assert does(game, "ghost") == a.Interrupt(power)


def test_she_lets_a_visitor_peek_at_her():
    game = scene(visitors={"a": "red_bedroom"}, held={"a": ["mary"]}, slots=[Power.I_WANT_THAT])
    game.say("a", a.Claim("mary", held=True))
    game.act("a", a.Peek("red_bedroom/1"))
    assert does(game, "ghost") == a.Decline()


def test_she_lies_to_the_rods_when_she_may():
    game = scene(items={"a": ["dowsing_rods"]}, slots=[Power.FALSE_ANSWER])
    game.act("a", a.UseItem("dowsing_rods"))
    game.play("ghost", a.Decline())
    assert may_do(game, "ghost") == {a.Answer("ground"), a.Answer("basement")}
