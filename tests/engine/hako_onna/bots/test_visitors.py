"""What a visitor bot does, a moment at a time."""

import pytest

from hako_engine.hako_onna import actions as a
from hako_engine.hako_onna.bots.goals import Goals
from hako_engine.hako_onna.bots.outlook import Outlook
from hako_engine.hako_onna.bots.visitor import carry_out
from hako_engine.hako_onna.events.her_turn import EyesOpened, Hid
from hako_engine.hako_onna.events.items import PowerSpied
from hako_engine.hako_onna.events.powers import PowerUsed, Screamed, TilesSwapped
from hako_engine.hako_onna.events.turns import Moved
from hako_engine.hako_onna.names import Power
from hako_engine.hako_onna.rules.hiding import sight_of
from tests.engine.hako_onna.bots.asking import bot_in, does, may_do, saw, says, searched_all_but, show_her
from tests.engine.hako_onna.scenes import GHOST, A, B, scene

LEVELS = ("easy", "normal", "hard")
ONLY_THE_STAKE = ["not_chain", "not_gasoline"]


def her_turns_pass(game, turns):
    for _ in range(turns):
        game.emit(EyesOpened(game.state.table()))


# Risk.


@pytest.mark.parametrize("level", LEVELS)
def test_nobody_peeks_where_she_was_just_seen(level):
    game = scene(visitors={"a": "red_bedroom"})
    show_her(game)
    game.act("a")
    assert a.Peek("red_bedroom/1") not in may_do(game, "a", level)


def test_a_visitor_searches_a_room_that_is_safe_and_leaves_the_one_that_she_screamed_from():
    game = scene(visitors={"a": "child_bedroom"})
    game.emit(Screamed("red_bedroom", 0))
    game.act("a")
    assert {type(action) for action in may_do(game, "a")} == {a.Peek}

    game.emit(Moved(A, "red_bedroom"))
    assert does(game, "a") == a.Go("upstairs_hall")


def test_a_ghost_who_is_seen_twice_in_one_place_is_expected_to_stay():
    game = scene()

    def expected_to_stay():
        show_her(game)
        her_turns_pass(game, 1)
        return bot_in(game, "a").mind.chances(GHOST)["red_bedroom/1"]

    first, *_, fourth = (expected_to_stay() for _ in range(4))
    assert first < 0.4
    assert fourth > 0.8


def test_a_silent_ghost_who_has_killed_from_the_safe_is_struck_there():
    game = scene(visitors={"a": "upstairs_hall"}, held={"a": ["stake", *ONLY_THE_STAKE]})
    her_turns_pass(game, 4)
    game.emit(Hid(GHOST, "study/1"))
    show_her(game)
    her_turns_pass(game, 2)
    game.emit(Moved(A, "study"))
    game.act("a")
    assert does(game, "a") == a.Strike("stake", "study/1")


def test_visitors_split_up():
    def goes_from_the_hall(other):
        game = scene(visitors={"b": other})
        searched_all_but(game, "living_room/1", "kitchen/1")
        game.act("a")
        return does(game, "a")

    assert goes_from_the_hall(other="kitchen") == a.Go("living_room")
    assert goes_from_the_hall(other="living_room") == a.Go("kitchen")


# The three routes.


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("held", "goal", "result"), [("key", "exit", "escape"), ("mary", "bones", "peace")])
def test_a_visitor_follows_a_claim_to_the_win(level, held, goal, result):
    game = scene(held={"a": [held]}, tiles={"storeroom/2": goal})
    game.say("b", a.Claim(goal, "storeroom/2"))
    for step in (a.Go("kitchen"), a.Go("storeroom")):
        game.act("a")
        assert does(game, "a", level, times=5) == step
        game.play("a", step)
        game.act("b", a.Wait())
    game.act("a")
    game.play("a", does(game, "a", level, times=5))
    assert game.result == result


def test_a_visitor_strikes_her_with_her_weakness_and_with_nothing_else():
    game = scene(visitors={"a": "red_bedroom"}, held={"a": ["stake", "chain", *ONLY_THE_STAKE]})
    show_her(game)
    game.act("a")
    assert may_do(game, "a") == {a.Strike("stake", "red_bedroom/1")}


def test_a_spare_weapon_destroys_a_hakobito():
    game = scene(visitors={"a": "kitchen"}, hakobito={"c": "kitchen/2"}, held={"a": ["chain", "not_chain"]})
    game.act("a")
    assert does(game, "a") == a.Strike("chain", "kitchen/2")


def at_the_safe(**setting):
    game = scene(visitors={"a": "study"}, **setting)
    game.act("a", a.Peek("study/1"))
    return game


def test_claims_and_own_clues_together_open_the_safe():
    game = at_the_safe(held={"a": ["number_4"]})
    game.say("b", a.Claim("number_5"))
    game.say("b", a.Claim("number_6"))
    assert may_do(game, "a") == {a.GuessCode((1, 2, 3))}


# Items.


def test_the_stethoscope_asks_about_a_number_that_is_still_in_doubt():
    game = at_the_safe(items={"a": ["stethoscope"]}, held={"a": ["number_4"]})
    action = does(game, "a")
    assert isinstance(action, a.Listen)
    assert action.number != 4


def test_the_rods_are_used_when_her_floor_is_in_doubt_and_never_in_her_room():
    game = scene(items={"a": ["dowsing_rods"]}, visitors={"a": "basement"})
    searched_all_but(game, "upstairs_hall/1", "entrance_hall/1", "child_bedroom/1", "living_room/1")
    her_turns_pass(game, 3)
    game.act("a")
    assert does(game, "a") == a.UseItem("dowsing_rods")

    show_her(game)
    game.emit(Moved(A, "red_bedroom"))
    assert a.UseItem("dowsing_rods") not in may_do(game, "a")


def with_nothing_to_search_here(item, **setting):
    game = scene(items={"a": [item]}, expansion=True, **setting)
    searched_all_but(game, "red_bedroom/2", "red_bedroom/3", "child_bedroom/1")
    game.emit(Moved(A, "basement"), Moved(B, "basement"))
    game.act("a")
    return game


@pytest.mark.parametrize(
    ("use", "setting"),
    [
        (a.UseItem("doll", room="red_bedroom"), {}),
        (a.UseItem("smartphone", slot=0), {"slots": [Power.OPEN_IT]}),
    ],
)
def test_a_visitor_far_from_any_prize_uses_an_item(use, setting):
    assert does(with_nothing_to_search_here(use.item, **setting), "a") == use


def test_the_board_asks_about_a_room_where_she_may_be():
    asked = {action.room for action in may_do(with_nothing_to_search_here("ouija_board"), "a")}
    assert asked == {"red_bedroom", "child_bedroom"}


def test_the_black_letter_comes_first_when_time_of_despair_is_near():
    game = with_nothing_to_search_here("black_letter")
    assert a.Go("storeroom") in may_do(game, "a")
    game.emit(*[Screamed("red_bedroom", 0)] * 6)
    assert may_do(game, "a") == {a.UseItem("black_letter")}


@pytest.mark.parametrize(("hand", "seals"), [([Power.I_WANT_THAT], True), ([], False)])
def test_the_drops_guard_a_needed_tile_while_she_has_a_power_to_set(hand, seals):
    game = scene(items={"a": ["sacred_drops"]}, held={"a": ["mary"]}, hand=hand)
    assert (a.UseDrops() in may_do(game, "a")) == seals


def test_the_goggles_come_off_where_she_may_be():
    game = scene(visitors={"a": "bathroom"}, items={"a": ["infrared_goggles"]}, expansion=True)
    game.act("a")
    assert does(game, "a") == a.Peek("bathroom/1", goggles=True)
    game.emit(Moved(A, "red_bedroom"))
    show_her(game)
    assert not any(getattr(action, "goggles", False) for action in may_do(game, "a"))


def test_the_mystery_book_leaves_blanks_face_up():
    game = scene(items={"a": ["mystery_book"]})
    game.act("a", a.Peek("entrance_hall/1"))
    assert does(game, "a") == a.ClosePeek(face_up=True)


def test_the_charm_takes_the_power_that_the_smartphone_showed_to_be_deadly():
    game = scene(held={"a": ["charm"]}, slots=[Power.FALSE_ANSWER, Power.BEHIND_YOU])
    game.emit(PowerSpied((A,), 1, Power.BEHIND_YOU))
    game.act("a")
    assert does(game, "a") == a.UseCharm(1)


@pytest.mark.parametrize(("room", "answer"), [("red_bedroom", a.Extinguish()), ("study", a.Decline())])
def test_the_extinguisher_is_kept_for_a_noise_that_kills(room, answer):
    game = scene(visitors={"a": room}, held={"b": ["extinguisher"]}, slots=[Power.BEHIND_YOU], diaries=6)
    game.make_noise("a")
    assert does(game, "b") == answer


def test_the_memory_ring_finds_an_heir():
    game = scene(visitors={"a": "red_bedroom"}, items={"a": ["memory_ring"]}, expansion=True)
    game.act("a", a.Peek("red_bedroom/1"))
    assert does(game, "a") == a.Bequeath(B)


def test_a_hard_visitor_keeps_out_of_a_room_where_she_can_demand_a_peek():
    game = scene("upstairs_hall/1", held={"a": ["key"]}, slots=[Power.OPEN_IT], diaries=5)
    show_her(game)
    game.emit(PowerSpied((A,), 0, Power.OPEN_IT))
    game.say("b", a.Claim("exit", "child_bedroom/1"))
    game.act("a")
    assert does(game, "a") == a.Go("upstairs_hall")
    assert a.Go("upstairs_hall") not in may_do(game, "a", "hard")


# Passing.


@pytest.mark.parametrize(("room", "passes"), [("red_bedroom", True), ("study", False)])
def test_a_visitor_passes_rather_than_make_a_noise_behind_which_she_stands(room, passes):
    game = scene(visitors={"a": room}, slots=[Power.BEHIND_YOU], diaries=6)
    show_her(game)
    game.deal(5, 4, 3, 2, 1, 0, flipped=2)
    assert (a.Pass() in may_do(game, "a")) == passes


# Handing tiles on.


def test_mary_goes_to_the_companion_who_can_reach_the_bones_first():
    game = scene(visitors={"a": "kitchen", "b": "storeroom"}, held={"a": ["mary"]})
    game.say("b", a.Claim("bones", "storeroom/2"))
    game.act("a", a.Go("storeroom"))
    assert does(game, "a") == a.Give("mary", B)


def test_a_visitor_hands_over_what_matters_before_a_risky_peek():
    game = scene(visitors={"a": "upstairs_hall", "b": "upstairs_hall"}, held={"a": ["stake"]})
    game.say("b", a.Claim("mary", "upstairs_hall/1"))
    her_turns_pass(game, 1)
    game.act("a")
    bot = bot_in(game, "a")
    assert teamwork_before(bot, game, a.Peek("upstairs_hall/1")) == a.Give("stake", B)
    show_her(game)
    assert teamwork_before(bot_in(game, "a"), game, a.Peek("upstairs_hall/1")) == a.Peek("upstairs_hall/1")


def teamwork_before(bot, game, peek):
    return carry_out(Outlook(bot.mind, game.view("a"), bot.as_visitor), peek, game.legal("a")).action


def test_mary_is_shown_by_walkie_talkie_where_that_is_safe():
    radios = {"a": ["walkie_talkie"], "b": ["walkie_talkie"]}
    game = scene(items=radios, held={"a": ["mary"]}, expansion=True)
    game.act("a", a.Wait())
    for action in (a.Call(), a.Show("mary", B), a.EndTurn()):
        assert does(game, "a") == action
        game.play("a", action)


# Claims.


def found(tile, **setting):
    game = scene(tiles={"entrance_hall/1": tile}, **setting)
    game.act("a", a.Peek("entrance_hall/1"))
    return game


@pytest.mark.parametrize(
    ("tile", "said"),
    [
        ("number_4", {a.Claim("number_4")}),
        ("not_chain", {a.Claim("not_chain")}),
        ("bones", {a.Claim("bones", "entrance_hall/1")}),
        ("blank", set()),
        ("stake", set()),
    ],
)
def test_a_visitor_tells_what_helps_the_others_and_not_her(tile, said):
    assert says(found(tile), "a") == said


def test_nothing_is_said_twice():
    game = found("number_4")
    game.say("a", a.Claim("number_4"))
    assert says(game, "a") == set()


def test_nothing_is_said_twice_by_a_bot_that_stands_in_for_a_liar():
    game = scene(tiles={"entrance_hall/1": "number_4"})
    game.say("a", a.Claim("exit", "entrance_hall/1"))
    game.act("a", a.Peek("entrance_hall/1"))
    assert says(game, "a") == {a.Claim("number_4")}
    game.say("a", a.Claim("number_4"))
    assert says(game, "a") == set()


def test_the_exit_is_kept_from_her_until_the_safe_is_nearly_open():
    game = found("exit")
    assert says(game, "a") == set()
    game.say("b", a.Claim("number_4"))
    game.say("b", a.Claim("number_5"))
    assert says(game, "a") == {a.Claim("exit", "entrance_hall/1")}


@pytest.mark.parametrize(("slots", "said"), [([], {a.Claim("mary", held=True)}), ([Power.OPEN_IT], set())])
def test_mary_is_kept_secret_while_she_might_be_stolen(slots, said):
    game = scene(held={"a": ["mary"]}, slots=slots)
    game.act("a")
    assert says(game, "a") == said


def test_her_side_is_not_believed():
    game = scene(hakobito={"c": "kitchen/1"})
    game.say("ghost", a.Claim("number_1"))
    game.say("c", a.Claim("number_2"))
    assert len(bot_in(game, "a").mind.codes) == 20


def test_no_claim_is_believed_against_a_visitors_own_eyes():
    game = scene(tiles={"kitchen/1": "exit"})
    saw(game, "kitchen/1")
    game.say("b", a.Claim("exit", "basement/1"))
    game.say("b", a.Claim("blank", "kitchen/1"))
    assert bot_in(game, "a").mind.places() == {"study/1": "safe", "kitchen/1": "exit"}


def test_a_visitor_caught_lying_is_not_believed_again():
    game = scene()
    game.say("b", a.Claim("number_1"))
    game.say("b", a.Claim("exit", "entrance_hall/1"))
    assert len(bot_in(game, "a").mind.codes) == 10
    saw(game, "entrance_hall/1")
    game.say("b", a.Claim("number_2"))
    assert len(bot_in(game, "a").mind.codes) == 20


def test_a_tile_that_she_may_have_moved_is_looked_for_nearby_and_nobody_is_blamed():
    game = scene(tiles={"red_bedroom/2": "bones"}, slots=[Power.MOVING_THINGS])
    saw(game, "red_bedroom/3")
    game.say("b", a.Claim("bones", "red_bedroom/2"))
    game.emit(PowerUsed(0, Power.MOVING_THINGS), sight_of(game.state, "red_bedroom"))
    game.emit(TilesSwapped("red_bedroom/2", "red_bedroom/3"))
    her_turns_pass(game, 1)
    saw(game, "red_bedroom/2")
    mind = bot_in(game, "a").mind
    assert not mind.hearsay.liars
    assert "red_bedroom/3" in Goals(mind).unsearched


def test_claims_that_leave_no_code_are_set_aside():
    game = at_the_safe(held={"a": ["number_4", "number_5", "number_6"]})
    game.say("b", a.Claim("number_1"))
    assert may_do(game, "a") == {a.GuessCode((1, 2, 3))}


def test_a_shadow_known_only_by_hearsay_is_searched_in_the_end():
    game = scene(visitors={"a": "kitchen"}, tiles={"kitchen/1": "mary", "study/1": "blank"})
    game.say("b", a.Claim("blank", "kitchen/1"))
    searched_all_but(game)
    saw(game, "red_bedroom/1")
    game.act("a")
    assert does(game, "a") == a.Peek("kitchen/1")
