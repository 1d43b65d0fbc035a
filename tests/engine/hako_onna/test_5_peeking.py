"""Section 5: peeking."""

import pytest
from msgspec.structs import replace

from hako_engine.hako_onna.actions import (
    ClosePeek,
    GuessCode,
    Peek,
    ShowFind,
    Wait,
)
from hako_engine.hako_onna.events.ending import GhostsShown
from hako_engine.hako_onna.events.tiles import (
    CodeGuessed,
    Saw,
    TileLeft,
)
from hako_engine.hako_onna.phases import (
    Flipping,
    Peeking,
)
from hako_engine.hako_onna.values_file import HOUSE_VALUES
from tests.engine.hako_onna.scenes import CODE, A, B, C, D, scene


def peek_at(tile, **setting):
    setting = {"visitors": {"a": "study"}, **setting}
    game = scene(tiles={"study/1": "blank", "study/2": tile}, **setting)
    game.act("a", Peek("study/2"))
    return game


def test_a_peek_names_a_shadow_in_the_room_that_is_not_bare():
    game = scene(visitors={"a": "study"}, tiles={"study/2": None})
    game.act("a")
    assert game.legal("a", Peek) == [Peek("study/1"), Peek("study/3")]


def test_only_the_visitor_sees_what_is_there():
    game = peek_at("exit", visitors={"a": "study", "b": "study"})
    assert game.view("a").own.found == "exit"
    assert [who for who in game.seen if game.saw(who, Saw)] == ["a"]
    assert game.view("b").own.found is None


def test_any_ghost_is_shown_with_its_whole_stack_and_kills():
    game = peek_at("exit", hakobito={"c": "study/2", "d": "study/2"})
    assert game.saw("public", GhostsShown) == [GhostsShown("study/2", (C, D))]
    assert (game.role("a"), game.look("study/2"), game.saw("a", Saw)) == ("hakobito", 3, [])


def test_a_diary_is_shown_to_all_and_found():
    game = peek_at("diary_7")
    assert game.view().diaries == (7,)
    game.play("a", ClosePeek())
    assert game.state.tiles["study/2"] == "blank"


def test_a_tile_may_be_put_back():
    game = peek_at("mary")
    game.play("a", ClosePeek())
    assert (game.held("a"), game.state.tiles["study/2"]) == ((), "mary")


def test_the_right_code_opens_the_safe_for_good():
    game = peek_at("safe")
    game.play("a", GuessCode(CODE))
    assert (game.held("a"), game.look("study/2")) == (("key",), "safe")
    game.act("b", Wait())
    game.act("a", Peek("study/2"))
    assert game.legal("a") == [ClosePeek()]


def test_a_wrong_code_is_heard_by_all_and_ends_the_turn():
    game = peek_at("safe", visitors={"a": "study", "b": "study"}, held={"a": ["chain"]})
    game.play("a", GuessCode((1, 2, 4)))
    assert game.saw("public", CodeGuessed) == [CodeGuessed(A, "study/2", (1, 2, 4), right=False)]
    assert (game.waiting_for, game.phase, game.look("study/2")) == (["b"], Flipping(), 1)


@pytest.mark.parametrize(
    ("tile", "held", "result"),
    [("exit", "key", "escape"), ("bones", "mary", "peace"), ("exit", "mary", None), ("bones", "key", None)],
)
def test_the_key_wins_at_the_exit_and_mary_at_the_bones(tile, held, result):
    assert peek_at(tile, held={"a": [held]}).result == result


def test_5_1_a_blank_replaces_a_tile_while_blanks_last():
    for blanks, look in ((1, 1), (0, 0)):
        game = peek_at("mary", values=replace(HOUSE_VALUES, blanks=blanks))
        game.play("a", ClosePeek(take=True))
        assert (game.look("study/2"), game.view().blanks) == (look, 0)


@pytest.mark.parametrize("found", ["mary", "diary_1"])
def test_5_1_the_visitor_may_leave_their_own_tile_instead_and_others_see_that(found):
    game = peek_at(found, held={"a": ["chain"]})
    game.play("a", ClosePeek(take=found == "mary", leave="chain"))
    assert (game.state.tiles["study/2"], game.view().blanks) == ("chain", 24)
    assert game.saw("public", TileLeft) == [TileLeft(A, "study/2")]


def test_5_2_the_find_may_be_shown_to_a_visitor_in_the_room():
    game = peek_at("exit", visitors={"a": "study", "b": "study", "c": "study", "d": "kitchen"})
    assert game.legal("a", ShowFind) == [ShowFind(B), ShowFind(C)]
    game.play("a", ShowFind(B))
    assert [who for who in game.seen if game.saw(who, Saw)] == ["a", "b"]
    assert game.phase == Peeking("study/2")


@pytest.mark.parametrize("tile", ["exit", "safe", "bones", "mary"])
def test_5_3_whatever_is_put_back_looks_like_a_blank_to_everybody_else(tile):
    game, blank = peek_at(tile), peek_at("blank")
    for twin in (game, blank):
        assert twin.phase == Peeking("study/2")
        twin.play("a", ClosePeek())
    for who in ("b", "ghost", "public"):
        assert (game.seen[who], game.view(who)) == (blank.seen[who], blank.view(who))
