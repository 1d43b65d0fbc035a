"""Section 2: tiles, and ghosts that cover them."""

import pytest

from hako_engine.hako_onna.actions import (
    ClosePeek,
    Drop,
    Enter,
    Hide,
    Peek,
    Skip,
)
from hako_engine.hako_onna.events.her_turn import RoomSeen
from hako_engine.hako_onna.names import TAKEABLE
from tests.engine.hako_onna.scenes import her_turn, scene


def test_2_1_a_shadow_holds_one_tile_at_most_and_with_none_is_bare():
    game = scene(visitors={"a": "study"}, held={"a": ["chain"]}, tiles={"study/2": None})
    game.act("a")
    assert (game.look("study/2"), game.look("study/3")) == (0, 1)
    assert game.legal("a", Drop) == [Drop("chain", "study/2")]


def test_2_2_a_ghost_looks_like_one_face_down_tile_even_in_a_bare_shadow():
    assert scene(ghost="study/2", tiles={"study/2": None}).look("study/2") == 1
    assert scene(ghost="study/2", tiles={"study/2": "exit"}).look("study/2") == 1


def test_2_2_ghosts_that_share_a_shadow_show_as_a_stack():
    game = scene(ghost="study/2", hakobito={"c": "study/2", "d": "study/2"})
    assert game.look("study/2") == 3


def test_2_2_a_face_up_tile_is_covered_and_comes_back_face_down():
    game = scene(ghost="study/3", visitors={"a": "study"}, items={"a": ["mystery_book"]})
    game.act("a", Peek("study/2"), ClosePeek(face_up=True))
    assert game.look("study/2") == "blank"
    for shadow in ("study/2", "study/3"):
        game.make_noise("b")
        game.play("ghost", Skip(), Enter("study"), Hide(shadow))
        assert game.look("study/2") == 1
    assert game.state.tiles["study/2"] == "blank"


def test_2_2_a_tile_under_another_ghost_cannot_be_seen():
    game = her_turn(ghost="study/2", hakobito={"c": "study/3"}, tiles={"study/2": "exit", "study/3": "mary"})
    game.play("ghost", Skip(), Enter("study"))
    assert game.saw("ghost", RoomSeen) == [RoomSeen("study", {"study/1": "safe", "study/2": "exit"})]


def test_2_3_how_many_tiles_a_visitor_holds_is_public_and_which_is_not():
    game = scene(held={"a": ["mary", "chain"]})
    assert game.view("a").own.tiles == ("chain", "mary")
    assert game.view("ghost").visitors[0].tiles == 2
    assert game.view("ghost") == scene(held={"a": ["key", "stake"]}).view("ghost")


@pytest.mark.parametrize("tile", sorted(TAKEABLE))
def test_these_tiles_may_be_taken(tile):
    game = scene(tiles={"entrance_hall/1": tile})
    game.act("a", Peek("entrance_hall/1"), ClosePeek(take=True))
    assert game.held("a") == (tile,)


@pytest.mark.parametrize("tile", ["exit", "safe", "bones", "blank"])
def test_these_tiles_may_not(tile):
    game = scene(tiles={"entrance_hall/1": tile})
    game.act("a", Peek("entrance_hall/1"))
    assert game.legal("a", ClosePeek) == [ClosePeek()]
