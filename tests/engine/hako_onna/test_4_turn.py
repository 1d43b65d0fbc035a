"""Section 4: a visitor's turn."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from hako_engine.game import IllegalError
from hako_engine.hako_onna.actions import (
    Claim,
    Decline,
    Drop,
    EndTurn,
    Give,
    Go,
    Pass,
    Peek,
    Point,
    Show,
    UseItem,
    Wait,
)
from hako_engine.hako_onna.events.powers import (
    PowerShown,
)
from hako_engine.hako_onna.events.tiles import (
    TileGiven,
    TileGivenWas,
    TileShown,
    TileShownWas,
)
from hako_engine.hako_onna.events.turns import Noise, TimedOut
from hako_engine.hako_onna.phases import (
    Acting,
    Flipping,
    HerScream,
    InterruptWindow,
    NoiseWindow,
    Peeking,
    Question,
)
from tests.engine.hako_onna.scenes import GAME, GHOST, A, B, her_turn, scene


def test_the_sound_cards_give_the_odds_in_the_rules():
    start = scene()
    endings = Counter()
    for order in permutations(range(6)):
        game = scene()
        game.state = start.state
        game.deal(*order)
        while isinstance(game.phase, Flipping):
            (who,) = game.waiting_for
            game.flip(who)
            if game.phase == Acting():
                game.play(who, Wait())
        endings[len(game.state.sound.flipped) if game.saw("public", Noise) else "time-out"] += 1
    assert {ending: Fraction(count, 720) for ending, count in endings.items()} == {
        3: Fraction(1, 10),
        4: Fraction(3, 10),
        5: Fraction(13, 30),
        "time-out": Fraction(1, 6),
    }


def test_living_visitors_take_turns_in_seat_order():
    game = scene(visitors={"d": "study"}, hakobito={"c": "basement/1"})
    order = []
    for _ in range(4):
        order += game.waiting_for
        game.act(order[-1], Wait())
    assert order == ["a", "b", "d", "a"]


@pytest.mark.parametrize(("difficulty", "limit"), [("regular", 11), ("hard", 10), ("nightmare", 9)])
def test_4_1_a_noise_comes_at_the_limit_and_not_below(difficulty, limit):
    for total, phase in ((limit - 1, Acting()), (limit, HerScream())):
        game = scene(difficulty=difficulty)
        first = next(
            cards for cards in permutations(range(6)) if sum(cards[:3]) == total and sum(cards[:2]) < 9
        )
        game.deal(*first, flipped=2)
        game.flip("a")
        assert game.phase == phase


def test_the_view_gives_the_total_and_the_chance_of_a_noise():
    game = scene()
    game.deal(5, 2, 0, 1, 3, 4, flipped=2)
    sound = game.view().sound
    assert (sound.cards, sound.total, sound.chance) == ((5, 2, "down", "down", "down", "down"), 7, 25)


def test_4_2_a_pass_removes_a_card_unseen_and_cannot_be_interrupted():
    game = scene(slots=[7], items={"a": ["stethoscope"]})
    game.play("a", Pass())
    assert game.view().sound.cards.count("removed") == 1
    assert (game.view().sound.total, game.waiting_for, game.phase) == (0, ["b"], Flipping())


def test_4_2_nobody_may_pass_while_the_0_is_face_up():
    game = scene()
    game.deal(0, 1, 2, 3, 4, 5, flipped=1)
    assert game.legal("a", Pass) == []
    assert game.view("a").reasons["pass"] == "zero_face_up"


def test_4_3_after_a_time_out_the_next_visitor_goes_on():
    game = scene()
    for who in "ababa":
        game.play(who, Pass())
    assert game.saw("public", TimedOut) and not game.saw("public", Noise)
    game.her_side_does_nothing()
    assert game.waiting_for == ["b"]


def test_4_4_after_a_noise_the_same_visitor_goes_again():
    game = her_turn()
    game.her_side_does_nothing()
    assert (game.waiting_for, game.phase) == (["a"], Flipping())


def test_4_4_power_5_is_shown_then_the_extinguisher_is_asked_for_then_it_kills_then_she_moves():
    game = scene(ghost="study/2", visitors={"a": "study"}, held={"b": ["chain"]}, slots=[5], diaries=6)
    game.make_noise("a")
    assert game.saw("public", PowerShown) and game.phase == NoiseWindow(behind_you=True)
    assert game.role("a") == "visitor"
    game.play("b", Decline())
    assert (game.role("a"), game.phase) == ("hakobito", HerScream())
    game.her_side_does_nothing()
    assert game.waiting_for == ["b"]


def test_4_5_the_cards_are_reshuffled_after_her_turn():
    game = her_turn()
    orders = set()
    for _ in range(5):
        game.her_side_does_nothing()
        assert game.view().sound.cards == ("down",) * 6
        orders.add(game.state.sound.values)
        game.make_noise("a")
    assert len(orders) == 5


def test_4_6_the_main_actions():
    game = scene(items={"a": ["dowsing_rods"]})
    game.act("a")
    assert set(game.legal("a")) == {
        Go("study"),
        Go("kitchen"),
        Go("living_room"),
        Go("upstairs_hall"),
        Peek("entrance_hall/1"),
        UseItem("dowsing_rods"),
        Wait(),
    }
    game.play("a", Go("upstairs_hall"))
    assert (game.view().visitors[0].room, game.waiting_for) == ("upstairs_hall", ["b"])


def together(**setting):
    return scene(visitors={"a": "study", "b": "study", "c": "study", "d": "kitchen"}, **setting)


def test_4_7_all_see_that_a_tile_is_shown_or_given_and_only_those_two_which():
    game = together(held={"a": ["mary"]})
    game.act("a", Show("mary", B), Give("mary", B))
    assert game.held("b") == ("mary",)
    for who in ("a", "b", "c", "ghost", "public"):
        assert game.saw(who, TileShown | TileGiven) == [TileShown(A, B), TileGiven(A, B)]
        assert len(game.saw(who, TileShownWas | TileGivenWas)) == (2 if who in "ab" else 0)


def test_4_7_others_in_the_room_may_show_or_give_to_the_active_visitor_only():
    game = together(held={"b": ["mary"], "d": ["chain"]}, tiles={"study/2": None})
    assert game.controls("b", Show | Give | Drop) == []
    game.act("a")
    assert game.controls("b", Show | Give | Drop) == [Show("mary", A), Give("mary", A)]
    assert game.controls("d", Show | Give | Drop) == []
    game.play("b", Give("mary", A))
    assert (game.held("a"), game.phase) == (("mary",), Acting())


def test_4_7_a_tile_is_dropped_face_down_on_a_bare_shadow():
    game = scene(held={"a": ["mary"]}, tiles={"entrance_hall/1": None})
    game.act("a", Drop("mary", "entrance_hall/1"))
    assert (game.look("entrance_hall/1"), game.state.tiles["entrance_hall/1"]) == (1, "mary")


def test_4_7_there_are_no_free_actions_during_a_window_a_question_or_a_peek():
    for action in (Wait(), UseItem("dowsing_rods"), Peek("study/2")):
        slots = [9] if action == Wait() else []
        game = together(held={"a": ["mary"], "b": ["chain"]}, items={"a": ["dowsing_rods"]}, slots=slots)
        game.act("a", action)
        assert isinstance(game.phase, InterruptWindow | Question | Peeking)
        assert game.legal("a", Show | Give) == game.controls("b", Show | Give) == []


def test_4_7_a_turn_ends_by_itself_only_when_no_free_action_is_possible():
    game = together(held={"b": ["mary"]})
    game.act("a", Wait())
    assert game.legal("a") == [EndTurn()]
    game.play("a", EndTurn())
    game.act("b", Go("entrance_hall"))
    assert (game.waiting_for, game.phase) == (["c"], Flipping())


def test_4_7_dropping_the_last_tile_ends_a_finished_turn():
    game = scene(held={"a": ["mary"]}, tiles={"entrance_hall/1": None})
    game.act("a", Wait(), Drop("mary", "entrance_hall/1"))
    assert game.waiting_for == ["b"]


def test_4_8_visitors_may_say_anything_but_not_during_her_turn():
    game = scene()
    game.say("a", Claim("exit", "basement/1"))
    assert [claim.tile for claim in game.view("ghost").claims] == ["exit"]
    assert GAME.chats(game.state, A).write == ("table",)
    game.make_noise("a")
    assert GAME.chats(game.state, A).write == ()
    assert "table" in GAME.chats(game.state, GHOST).write
    with pytest.raises(IllegalError, match="silent"):
        game.say("a", Point("study"))
