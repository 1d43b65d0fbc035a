"""Section 6: item cards and item tiles."""

import pytest

from hako_engine.hako_onna.actions import (
    Answer,
    ClosePeek,
    Decline,
    Extinguish,
    Flip,
    Listen,
    Pass,
    Peek,
    SetPower,
    Skip,
    Stay,
    Strike,
    UseCharm,
    UseDrops,
    UseItem,
    UsePower,
    Wait,
)
from hako_engine.hako_onna.events.ending import GhostsShown
from hako_engine.hako_onna.events.items import Answered, ItemUsed, Listened, PowerSpied, SpiedOn
from hako_engine.hako_onna.events.tiles import (
    TileDestroyed,
)
from hako_engine.hako_onna.events.turns import Declared, TimedOut
from hako_engine.hako_onna.phases import (
    Acting,
    HerScream,
)
from tests.engine.hako_onna.scenes import GAME, GHOST, A, C, her_turn, scene


@pytest.mark.parametrize(
    "use", [UseItem("ouija_board", room="study"), UseItem("dowsing_rods"), UseItem("smartphone", slot=0)]
)
def test_a_deadly_item_kills_in_her_room_when_declared_and_has_no_effect(use):
    game = scene(ghost="study/2", visitors={"a": "study", "b": "study"}, items={"a": [use.item]}, slots=[7])
    game.act("a", use)
    assert game.role("a") == "hakobito"
    assert game.saw("public", GhostsShown) == [GhostsShown("study/2", (GHOST,))]
    assert game.saw("a", Declared | Answered | PowerSpied) == []


def test_a_hakobito_does_not_make_an_item_deadly():
    game = scene(visitors={"a": "study"}, hakobito={"c": "study/2"}, items={"a": ["dowsing_rods"]})
    game.act("a", UseItem("dowsing_rods"))
    assert game.role("a") == "visitor"


def test_using_a_card_is_public_and_it_can_be_used_again():
    game = scene(items={"a": ["dowsing_rods"]})
    game.act("a", UseItem("dowsing_rods"))
    assert game.saw("public", ItemUsed) == [ItemUsed(A, "dowsing_rods")]
    assert game.items("a") == ("dowsing_rods",)


@pytest.mark.parametrize(("number", "in_code"), [(3, True), (4, False)])
def test_the_stethoscope_tells_everybody_about_one_number(number, in_code):
    game = scene(visitors={"a": "study"}, items={"a": ["stethoscope"]})
    game.act("a", Peek("study/1"), Listen(number))
    assert game.saw("public", Listened) == [Listened(A, "study/1", number, in_code)]
    assert game.waiting_for == ["b"]


def test_the_stethoscope_kills_in_her_room_when_used_and_not_before():
    game = scene(ghost="study/2", visitors={"a": "study"}, items={"a": ["stethoscope"]})
    game.act("a", Peek("study/1"))
    assert game.role("a") == "visitor"
    game.play("a", Listen(1))
    assert (game.role("a"), game.saw("public", Listened)) == ("hakobito", [])


@pytest.mark.parametrize(("tile", "take"), [("blank", False), ("mary", True), ("diary_1", False)])
def test_the_mystery_book_leaves_a_blank_face_up(tile, take):
    game = scene(items={"a": ["mystery_book"]}, tiles={"entrance_hall/1": tile})
    game.act("a", Peek("entrance_hall/1"), ClosePeek(take, face_up=True))
    assert game.look("entrance_hall/1") == "blank"


def test_the_mystery_book_leaves_nothing_else_face_up():
    game = scene(items={"a": ["mystery_book"]}, tiles={"entrance_hall/1": "exit"})
    game.act("a", Peek("entrance_hall/1"))
    assert game.legal("a") == [ClosePeek()]


def with_drops(**setting):
    return scene(items={"a": ["sacred_drops"]}, hand=[3, 7, 5], **setting)


def test_quiet_drops_stop_her_setting_a_rank_b_or_c_power_for_one_turn():
    game = with_drops()
    game.play("a", UseDrops(), Flip(0))
    assert game.legal("a", Pass | UseDrops) == []
    game.play("a", Flip(1), Wait())
    for settable in ([5], [3, 5, 7]):
        game.make_noise("b")
        game.play("ghost", Skip())
        assert game.legal("ghost", SetPower) == [SetPower(power) for power in settable]
        game.her_side_does_nothing()


def test_the_drops_stop_at_a_noise_and_seal_nothing():
    game = with_drops()
    game.deal(5, 4, 3, 2, 1, 0, flipped=2)
    game.play("a", UseDrops(), Flip(2))
    game.play("ghost", Skip())
    assert len(game.legal("ghost", SetPower)) == 3


def test_the_drops_need_two_cards_that_may_be_flipped():
    game = with_drops()
    game.deal(0, 1, 2, 3, 4, 5, flipped=4)
    assert game.legal("a", UseDrops) == []
    assert game.view("a").reasons["sacred_drops"] == "too_few_cards"


def test_the_drops_cannot_seal_two_of_her_turns_running():
    game = with_drops()
    game.play("a", UseDrops(), Flip(0), Flip(1), Wait())
    game.act("b", Wait())
    for offered in ([], [UseDrops()]):
        game.make_noise("a")
        game.her_side_does_nothing()
        assert game.legal("a", UseDrops) == offered


@pytest.mark.parametrize(("room", "reply"), [("red_bedroom", "yes"), ("study", "no")])
def test_the_ouija_board_asks_whether_she_is_in_a_room(room, reply):
    game = scene(visitors={"b": "entrance_hall"}, items={"a": ["ouija_board"]})
    game.act("a", UseItem("ouija_board", room=room))
    assert game.legal("ghost") == [Answer(reply)]
    game.play("ghost", Answer(reply))
    assert game.saw("public", Answered) == [Answered("ouija_board", room, reply)]


def test_the_ouija_board_needs_company():
    game = scene(items={"a": ["ouija_board"]})
    game.act("a")
    assert (game.legal("a", UseItem), game.view("a").reasons["ouija_board"]) == ([], "alone")


@pytest.mark.parametrize(
    ("ghost", "floor"), [("red_bedroom/1", "upper"), ("study/2", "ground"), ("basement/1", "basement")]
)
def test_the_rods_ask_for_her_floor(ghost, floor):
    game = scene(ghost=ghost, items={"a": ["dowsing_rods"]})
    game.act("a", UseItem("dowsing_rods"))
    assert game.legal("ghost") == [Answer(floor)]


@pytest.mark.parametrize(("slot", "power"), [(0, 9), (1, 5), (None, 2)])
def test_the_smartphone_shows_one_power_and_she_learns_which(slot, power):
    game = scene(items={"a": ["smartphone"]}, slots=[9, 5], hand=[2])
    game.act("a", UseItem("smartphone", slot=slot))
    game.play("ghost", Decline())
    assert game.saw("a", PowerSpied) == [PowerSpied((A,), slot, power)]
    assert game.saw("ghost", SpiedOn) == [SpiedOn(A, power)]
    assert game.saw("b", PowerSpied | SpiedOn) == []


def test_the_charm_removes_a_set_power_unseen_and_cannot_be_interrupted():
    game = scene(held={"a": ["charm"]}, slots=[9, 7])
    game.act("a", UseCharm(1))
    assert (game.state.her.slots, game.state.her.hand, game.held("a")) == ((9, None), (), ())
    twin = scene(held={"a": ["charm"]}, slots=[9, 5])
    twin.act("a", UseCharm(1))
    assert (game.seen["a"], game.waiting_for) == (twin.seen["a"], ["b"])


def test_the_charm_does_not_undo_an_effect():
    game = her_turn(held={"a": ["charm"]}, slots=[3, 9])
    game.play("ghost", Skip(), Skip(), UsePower(3, ("entrance_hall", "study")), Stay())
    game.act("a", UseCharm(1))
    assert game.view().table.barrier == ("entrance_hall", "study")


def test_any_holder_of_the_extinguisher_saves_the_table_from_a_noise_and_from_power_5():
    game = scene(ghost="study/2", visitors={"a": "study"}, held={"b": ["extinguisher"]}, slots=[5], diaries=6)
    game.make_noise("a")
    game.play("b", Extinguish())
    assert (game.phase, game.waiting_for, game.held("b")) == (Acting(), ["a"], ())
    assert (game.state.her.slots, game.state.her_turns) == ((5, None), 0)


def test_after_the_extinguisher_even_the_0_is_a_noise():
    game = scene(held={"a": ["extinguisher"]})
    game.make_noise("a")
    game.play("a", Extinguish(), Wait())
    game.play("b", Flip(5))
    assert (game.state.sound.face_up[-1], game.phase) == (0, HerScream())


def test_a_time_out_still_follows_the_extinguisher():
    game = scene(held={"a": ["extinguisher"]})
    game.deal(0, 1, 2, 3, 5, 4, flipped=4)
    game.play("a", Flip(4), Extinguish(), Wait())
    assert game.saw("public", TimedOut)


def test_the_extinguisher_stops_the_drops_which_then_seal_nothing():
    game = with_drops(held={"a": ["extinguisher"]})
    game.deal(5, 4, 3, 2, 1, 0, flipped=2)
    game.play("a", UseDrops(), Flip(2), Extinguish())
    assert (game.phase, game.view().sealed_turn) == (Acting(), -1)


def strike(weapon, **setting):
    game = scene(visitors={"a": "study"}, held={"a": [weapon]}, **setting)
    game.act("a", Strike(weapon, "study/2"))
    return game


def test_6_1_her_weakness_slays_her():
    assert strike("stake", ghost="study/2").result == "slain"


def test_6_1_another_weapon_kills_its_user_and_destroys_a_hakobito_with_her():
    game = strike("chain", ghost="study/2", hakobito={"c": "study/2"})
    assert [visitor.fate for visitor in game.view().visitors] == ["hakobito", "alive", "destroyed"]
    assert game.state.ghosts_in("study/2") == (GHOST, A)


def test_6_1_without_her_the_hakobito_are_destroyed_and_their_tile_is_back():
    game = strike("stake", hakobito={"c": "study/2", "d": "study/2"}, tiles={"study/2": "exit"})
    assert [visitor.fate for visitor in game.view().visitors] == ["alive", "alive", "destroyed", "destroyed"]
    assert (game.look("study/2"), game.state.tiles["study/2"], game.held("a")) == (1, "exit", ())


def test_6_1_with_no_ghost_the_tile_is_shown_and_destroyed():
    game = strike("chain", tiles={"study/2": "exit"})
    assert game.saw("public", TileDestroyed) == [TileDestroyed("study/2", "exit")]
    assert game.look("study/2") == 0


def test_6_1_a_destroyed_diary_counts_as_found():
    game = strike("chain", tiles={"study/2": "diary_4"})
    assert (game.view().diaries, game.look("study/2")) == ((4,), 0)


def test_6_2_a_destroyed_hakobito_watches_and_talks_on_her_side():
    game = strike("chain", hakobito={"c": "study/2"})
    assert game.view("c").her_side == game.view("ghost").her_side
    assert "her_side" in GAME.chats(game.state, C).write
    game.make_noise("b")
    game.play("ghost", Skip())
    assert (game.legal("c"), game.waiting_for) == ([], ["ghost"])
