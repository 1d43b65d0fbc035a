"""Section 7: the four steps of her turn, and what her side knows."""

import pytest

from hako_engine.hako_onna.actions import (
    ClosePeek,
    Enter,
    Hide,
    Peek,
    Scream,
    SetPower,
    Skip,
    Stay,
    Swap,
    TurnDown,
    UsePower,
    WithdrawPower,
)
from hako_engine.hako_onna.events.powers import (
    PowerDrawn,
    Screamed,
)
from hako_engine.hako_onna.phases import (
    Flipping,
    HerScream,
    HerSecretSteps,
    HerSetting,
)
from tests.engine.hako_onna.scenes import GAME, SEATS, her_turn, scene


def test_every_step_is_optional_and_they_come_in_order():
    game = her_turn(slots=[4], hand=[9])
    steps = []
    for action in (Skip(), Skip(), Skip(), Stay()):
        steps.append((game.phase, game.state.her.step))
        game.play("ghost", action)
    assert steps == [
        (HerScream(), None),
        (HerSetting(), None),
        (HerSecretSteps(), "use"),
        (HerSecretSteps(), "move"),
    ]
    assert game.phase == Flipping()


def test_a_scream_names_her_true_room_and_keeps_a_power_whose_diary_is_found():
    game = her_turn(deck=[2, 9], diaries=2)
    assert game.legal("ghost") == [Scream("red_bedroom"), Skip()]
    game.play("ghost", Scream("red_bedroom"))
    assert game.saw("public", Screamed | PowerDrawn) == [Screamed("red_bedroom", kept=1)]
    assert game.state.her.hand == (2,)


def test_without_its_diary_the_power_goes_under_the_deck():
    game = her_turn(deck=[3, 9], diaries=2)
    game.play("ghost", Scream("red_bedroom"))
    assert (game.state.her.hand, game.state.her.deck) == ((), (9, 0, 3))


@pytest.mark.parametrize(
    ("deck", "hand", "left"), [([0, 9, 5, 3], (5, 9), (3, 0)), ([0, 9], (9,), (0,)), ([0], (), (0,))]
)
def test_time_of_despair_gives_her_the_next_two_or_what_there_is(deck, hand, left):
    game = her_turn(deck=deck)
    game.play("ghost", Scream("red_bedroom"))
    assert (game.state.her.hand, game.state.her.deck) == (hand, left)


def test_she_sets_one_power_face_down_even_a_locked_one():
    game = her_turn(hand=[5, 9])
    game.play("ghost", Skip(), SetPower(5))
    assert (game.view().table.slots, game.view().table.hand) == ((True, False), 1)
    assert game.legal("ghost", SetPower | WithdrawPower) == []


def test_with_both_slots_filled_she_can_only_withdraw():
    game = her_turn(slots=[5, 9], hand=[7])
    game.play("ghost", Skip())
    assert game.legal("ghost") == [WithdrawPower(0), WithdrawPower(1), Skip()]
    game.play("ghost", WithdrawPower(0))
    assert (game.state.her.slots, game.state.her.hand) == ((None, 9), (5, 7))


def test_only_a_set_power_can_be_used_and_it_returns_to_her_hand():
    game = her_turn(hand=[3, 4])
    game.play("ghost", Skip(), SetPower(4))
    assert game.legal("ghost") == [UsePower(4), Skip()]
    game.play("ghost", UsePower(4))
    assert (game.state.her.slots, game.state.her.hand) == ((None, None), (3, 4))


def test_she_enters_her_own_room_or_the_next_sees_its_tiles_and_must_hide_there():
    game = her_turn(tiles={"upstairs_hall/1": "mary"})
    game.play("ghost", Skip())
    assert game.legal("ghost") == [Enter("red_bedroom"), Enter("upstairs_hall"), Stay()]
    game.play("ghost", Enter("upstairs_hall"))
    assert game.view("ghost").notes.marks["upstairs_hall/1"].tile == "mary"
    assert game.legal("ghost") == [Hide("upstairs_hall/1")]


def test_she_may_turn_face_up_tiles_face_down():
    game = scene(ghost="entrance_hall/1", visitors={"a": "study"}, items={"a": ["mystery_book"]})
    game.act("a", Peek("study/2"), ClosePeek(face_up=True))
    game.make_noise("b")
    game.play("ghost", Skip(), Enter("study"), TurnDown("study/2"))
    assert game.look("study/2") == "blank"
    game.play("ghost", Hide("study/3"))
    assert game.look("study/2") == 1


def test_hakobito_move_at_the_same_time_and_can_do_nothing_else():
    game = her_turn(hakobito={"c": "basement/1"}, slots=[4])
    for _ in range(3):
        assert game.legal("c") == []
        game.play("ghost", Skip())
    assert game.legal("c") == [Enter("basement"), Enter("storeroom"), Stay()]
    game.play("c", Enter("storeroom"))
    game.play("ghost", Stay())
    assert game.phase == HerSecretSteps()
    game.play("c", Hide("storeroom/2"))
    assert game.phase == Flipping()


def test_visitors_see_her_secret_steps_as_one_wait_and_then_only_the_table():
    game = her_turn(ghost="study/2", hakobito={"c": "basement/1"}, slots=[3, 4], tiles={"study/2": None})
    game.play("ghost", Skip(), Skip())
    game.forget()
    before = (game.view("a"), GAME.wait(game.state))
    game.play(
        "ghost", UsePower(3, ("entrance_hall", "study")), UsePower(4), Swap("study/1", "study/3"), Skip()
    )
    game.play("ghost", Enter("entrance_hall"), Hide("entrance_hall/1"))
    assert (game.view("a"), GAME.wait(game.state)) == before and game.seen["a"] == []
    game.play("c", Stay())
    table = game.view("a").table
    assert (table.shadows["study/2"], table.slots, table.hand) == (0, (False, False), 2)


def test_7_3_hakobito_know_what_she_knows_and_nobody_on_her_side_knows_more():
    game = her_turn(hakobito={"c": "basement/1"}, held={"a": ["mary"]}, tiles={"red_bedroom/2": "exit"})
    game.play("ghost", Skip(), Enter("red_bedroom"), Hide("red_bedroom/3"))
    hers, theirs = game.view("ghost"), game.view("c")
    assert (theirs.her_side, theirs.notes) == (hers.her_side, hers.notes)
    assert set(hers.notes.marks) == {"study/1", "red_bedroom/1", "red_bedroom/2", "red_bedroom/3"}
    assert (hers.own, hers.notes.carrying) == (None, {})
    assert game.view("a").her_side is None


def test_7_3_her_side_has_a_private_chat():
    game = scene(hakobito={"c": "basement/1"})
    readers = [who for who in game.seen if "her_side" in GAME.chats(game.state, SEATS[who]).read]
    assert readers == ["ghost", "c"]
