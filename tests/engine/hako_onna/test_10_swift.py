"""Section 10.1: the swift pace, with traps and standing orders in place of windows."""

import pytest

from hako_engine.hako_onna import actions as a
from hako_engine.hako_onna.actions import LayTrap, LiftTrap, StandingOrder
from hako_engine.hako_onna.events.items import Extinguished
from hako_engine.hako_onna.events.powers import MaryNotHeld, MaryShown, PowerPlayed, PowerShown
from hako_engine.hako_onna.events.turns import Declared
from hako_engine.hako_onna.phases import Acting, Flipping, HerScream, NoiseWindow, Robbing
from tests.engine.hako_onna.scenes import A, B, her_turn, scene

HALL = "entrance_hall/1"


def swift(**setting):
    return scene(pace="swift", **{"diaries": 6, **setting})


def sprung(game):
    return [event.power for event in game.saw("public", PowerPlayed)]


def test_a_declaration_that_springs_nothing_happens_at_once():
    game = swift(slots=[6, 7], items={"a": ["stethoscope"]})
    game.play("ghost", LayTrap(6, "go", room="kitchen"))
    game.act("a", a.Go("study"))
    assert (game.phase, game.waiting_for, game.saw("public", Declared)) == (Flipping(), ["b"], [])
    assert game.controls("ghost", a.HoldNext) == []


def test_only_she_lays_traps_only_with_set_interrupts_and_only_at_this_pace():
    game = swift(slots=[6, 9], hand=[7], hakobito={"c": "study/2"})
    assert {trap.power for trap in game.controls("ghost", LayTrap)} == {6}
    assert not any(game.controls(who, LayTrap) for who in "abc")
    assert game.legal("ghost") == []
    assert scene(slots=[6], pace="timed").controls("ghost", LayTrap) == []


def test_her_side_alone_observes_a_trap_which_she_may_change_or_lift():
    game = swift(slots=[6], hakobito={"c": "study/2"})
    game.play("ghost", LayTrap(6, "anything"), LayTrap(6, "peek"))
    assert game.state.her.traps == (LayTrap(6, "peek"),)
    assert [who for who, seen in game.seen.items() if seen] == ["ghost", "c"]
    game.play("ghost", LiftTrap(6))
    game.act("a", a.Peek(HALL))
    assert sprung(game) == []


@pytest.mark.parametrize(
    ("trap", "action", "springs"),
    [
        ({"on": "anything"}, a.Wait(), True),
        ({"on": "anything"}, a.Give("chain", B), True),
        ({"on": "anything"}, a.Show("chain", B), False),
        ({"on": "anything"}, a.UseCharm(0), False),
        ({"on": "anything", "seat": A}, a.Go("study"), True),
        ({"on": "anything", "seat": B}, a.Go("study"), False),
        ({"on": "peek"}, a.Peek(HALL), True),
        ({"on": "peek"}, a.Strike("chain", HALL), False),
        ({"on": "peek", "shadow": HALL}, a.Peek(HALL), True),
        ({"on": "peek", "shadow": "study/2"}, a.Peek(HALL), False),
        ({"on": "strike"}, a.Strike("chain", HALL), True),
        ({"on": "strike"}, a.Peek(HALL), False),
        ({"on": "strike", "shadow": "study/2"}, a.Strike("chain", HALL), False),
        ({"on": "go", "room": "study"}, a.Go("study"), True),
        ({"on": "go", "room": "study"}, a.Go("kitchen"), False),
    ],
)
def test_what_a_trap_waits_for(trap, action, springs):
    game = swift(slots=[8], visitors={"b": "entrance_hall"}, held={"a": ["chain", "charm"]})
    game.play("ghost", LayTrap(8, **trap))
    game.act("a", action)
    assert sprung(game) == ([8] if springs else [])
    if springs:
        assert (game.phase, game.timer, game.held("a")) == (Acting(), None, ("chain", "charm"))
        assert (game.state.active.room, game.state.her.traps) == ("entrance_hall", ())


def test_traps_spring_together_in_slot_order_and_she_is_asked_only_what_to_take():
    game = swift(slots=[7, 8], items={"a": ["stethoscope"]}, held={"a": ["mary"]})
    game.play("ghost", LayTrap(8, "anything"), LayTrap(7, "anything"))
    game.act("a", a.Wait())
    assert (sprung(game), game.phase, game.timer) == ([7, 8], Robbing((8,)), None)
    assert game.legal("ghost") == [a.Interrupt(7, "stethoscope"), a.Interrupt(7)]
    game.play("ghost", a.Interrupt(7))
    assert (game.state.her.loot_tile, game.phase) == ("mary", Acting())
    assert game.saw("public", MaryNotHeld)


def test_with_one_thing_to_take_she_is_not_asked():
    game = swift(slots=[7], items={"a": ["stethoscope"]})
    game.play("ghost", LayTrap(7, "anything"))
    game.act("a", a.Wait())
    assert (game.state.her.loot_item, game.phase) == ("stethoscope", Acting())


def test_after_one_trap_none_springs_again_that_turn():
    game = swift(slots=[8, 10], held={"b": ["mary"]})
    game.play("ghost", LayTrap(8, "peek"), LayTrap(10, "go", room="study"))
    game.act("a", a.Peek(HALL), a.Go("study"))
    assert (sprung(game), game.saw("public", MaryShown)) == ([8], [MaryShown(B)])
    assert game.state.her.traps == (LayTrap(10, "go", room="study"),)


@pytest.mark.parametrize(("power", "diaries"), [(6, 4), (7, 6)], ids=["locked", "nothing to take"])
def test_a_trap_whose_power_may_not_be_used_stays_silently_armed(power, diaries):
    game = swift(slots=[power], diaries=diaries)
    game.play("ghost", LayTrap(power, "anything"))
    game.act("a", a.Wait())
    assert (sprung(game), game.state.her.traps) == ([], (LayTrap(power, "anything"),))


def test_a_trap_lapses_when_its_power_is_withdrawn_or_charmed():
    game = her_turn(pace="swift", slots=[6, 7], held={"a": ["charm"]})
    game.play("ghost", LayTrap(6, "anything"), a.Skip(), a.WithdrawPower(0), LayTrap(7, "peek"), a.Stay())
    assert game.state.her.traps == (LayTrap(7, "peek"),)
    game.act("a", a.UseCharm(1))
    assert game.state.her.traps == ()


def test_without_an_order_or_behind_you_a_noise_opens_no_window():
    game = swift(held={"b": ["extinguisher"]})
    game.make_noise("a")
    assert game.phase == HerScream()


def test_an_order_is_its_holders_secret_and_acts_with_no_window_once_behind_you_is_shown():
    game = swift(slots=[5], visitors={"a": "red_bedroom"}, held={"a": ["chain"], "b": ["extinguisher"]})
    assert game.controls("a", StandingOrder) == []
    game.play("b", StandingOrder(True))
    assert [who for who, seen in game.seen.items() if seen] == ["b"]
    game.make_noise("a")
    assert game.saw("public", PowerShown | Extinguished) == [PowerShown(0, 5), Extinguished(B, by_order=True)]
    assert (game.phase, game.state.standing_order) == (Acting(), None)


def test_with_no_order_behind_you_opens_a_timed_window_for_everybody_with_a_tile():
    game = swift(slots=[5], visitors={"a": "red_bedroom"}, held={"a": ["chain"], "b": ["extinguisher"]})
    game.play("b", StandingOrder(True), StandingOrder(False))
    game.make_noise("a")
    assert (game.phase, game.waiting_for, game.timer.seconds) == (NoiseWindow(True), ["a", "b"], 3)
    assert game.controls("b", a.Hold)


def test_an_order_lapses_when_the_tile_leaves_even_if_it_comes_back():
    game = swift(visitors={"b": "entrance_hall"}, held={"a": ["extinguisher"]})
    game.act("a", StandingOrder(True), a.Give("extinguisher", B))
    game.play("b", a.Give("extinguisher", A))
    assert game.controls("a", StandingOrder) == [StandingOrder(True)]


def test_an_order_dies_with_its_holder_and_is_not_inherited():
    game = swift(ghost=HALL, items={"a": ["memory_ring"]}, held={"a": ["extinguisher"]}, expansion=True)
    game.act("a", StandingOrder(True), a.Peek(HALL), a.Bequeath(B))
    game.make_noise("b")
    assert (game.phase, game.held("b")) == (HerScream(), ("extinguisher",))
