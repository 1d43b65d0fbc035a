"""What the notebook concludes. That it never concludes too much is in `test_properties.py`."""

import pytest

from hako_engine.hako_onna.actions import (
    Answer,
    Claim,
    ClosePeek,
    Decline,
    Enter,
    Give,
    GuessCode,
    Hide,
    Peek,
    Scream,
    SetPower,
    Show,
    Skip,
    Stay,
    Strike,
    Swap,
    UseItem,
    UsePower,
    Wait,
)
from hako_engine.hako_onna.goals import InRoom
from hako_engine.hako_onna.story.verdicts import verdict
from tests.engine.hako_onna.scenes import GAME, GHOST, SEATS, A, B, C, her_turn, scene


def rooms(game, who="a", ghost=GHOST):
    return game.state.notebooks[SEATS[who]].rooms_of(ghost)


def test_she_starts_in_a_bedroom_and_spreads_a_room_a_turn():
    game = scene()
    assert rooms(game) == {"red_bedroom", "child_bedroom"}
    game.make_noise("a")
    game.her_side_does_nothing()
    assert rooms(game) == {"red_bedroom", "child_bedroom", "upstairs_hall"}
    assert rooms(game, "ghost") == {"red_bedroom"}


def test_a_scream_places_her_unless_it_may_be_fake():
    for expansion, expected in ((False, {"red_bedroom"}), (True, {"red_bedroom", "child_bedroom"})):
        game = her_turn(expansion=expansion, slots=[9])
        game.play("ghost", Scream("red_bedroom"))
        assert rooms(game) == expected


@pytest.mark.parametrize(
    ("slots", "expected"), [([], {"red_bedroom"}), ([5], {"red_bedroom", "child_bedroom"})]
)
def test_an_answer_counts_only_while_power_9_cannot_be_set(slots, expected):
    game = scene(visitors={"b": "entrance_hall"}, items={"a": ["ouija_board"]}, slots=slots)
    game.act("a", UseItem("ouija_board", room="child_bedroom"))
    game.play("ghost", *[Decline()] * len(slots), Answer("no"))
    assert rooms(game) == expected


def test_a_tile_that_appears_in_a_bare_shadow_is_a_ghost():
    game = scene(visitors={"a": "upstairs_hall"}, held={"a": ["chain"]})
    game.act("a", Strike("chain", "upstairs_hall/1"))
    game.make_noise("b")
    game.play("ghost", Skip(), Enter("upstairs_hall"), Hide("upstairs_hall/1"))
    assert rooms(game, "b") == {"upstairs_hall"}


def test_tiles_and_wrong_guesses_rule_out_codes_and_weaknesses_for_those_who_saw_them():
    game = scene(visitors={"a": "study"}, held={"a": ["number_4", "not_chain"]})
    game.act("a", Peek("study/1"), GuessCode((1, 2, 5)))
    assert (len(game.view("a").notes.codes), game.view("a").notes.weaknesses) == (9, ("stake", "gasoline"))
    assert (len(game.view("b").notes.codes), len(game.view("b").notes.weaknesses)) == (19, 3)


def test_a_mark_turns_doubtful_whether_or_not_she_really_moved_the_tile():
    views = []
    for swaps in ([], [Swap("red_bedroom/2", "red_bedroom/3")]):
        game = scene(visitors={"a": "red_bedroom"}, tiles={"red_bedroom/2": "exit"}, hand=[4])
        game.act("a", Peek("red_bedroom/2"), ClosePeek())
        game.make_noise("b")
        game.play("ghost", Skip(), SetPower(4), UsePower(4), *swaps, Skip(), Stay())
        views.append((game.view("a"), game.seen["a"]))
    marks = game.view("a").notes.marks
    assert (marks["red_bedroom/2"].doubtful, marks["study/1"].doubtful) == (True, False)
    assert views[0] == views[1]


def test_a_tile_that_may_have_moved_is_not_lost_with_a_blank():
    exit_lies = {"red_bedroom/2": "exit"}
    game = scene(visitors={"a": "red_bedroom"}, tiles=exit_lies, held={"a": ["chain"]}, hand=[4])
    game.act("a", Peek("red_bedroom/2"), ClosePeek())
    game.make_noise("b")
    game.play("a", Decline())
    game.play("ghost", Skip(), SetPower(4), UsePower(4), Skip(), Stay())
    game.act("b", Wait())
    game.act("a", Strike("chain", "red_bedroom/3"))
    assert game.view("a").goals[0].needs[0].places == (InRoom("red_bedroom"),)


def test_she_knows_what_a_visitor_took_from_a_room_that_she_has_seen():
    game = her_turn(visitors={"a": "red_bedroom"}, tiles={"red_bedroom/2": "mary"})
    game.play("ghost", Skip(), Enter("red_bedroom"), Hide("red_bedroom/1"))
    game.act("a", Peek("red_bedroom/2"), ClosePeek(take=True))
    assert (game.view("ghost").notes.carrying, game.view("b").notes.carrying) == ({A: ("mary",)}, {})


def test_whereabouts_are_in_the_view_only_by_option():
    assert scene().view("a").notes.whereabouts is None
    assert len(scene(whereabouts=True).view("a").notes.whereabouts[GHOST]) == 6


def test_who_sees_which_tile_is_given_stays_sure_of_the_rest():
    visitors = {"b": "entrance_hall", "c": "entrance_hall"}
    game = scene(visitors=visitors, held={"a": ["mary", "charm"]})
    game.act("a", Show("mary", B), Show("mary", C), Give("charm", B))
    assert game.view("b").notes.carrying == {A: ("mary",), B: ("charm",)}
    assert game.view("c").notes.carrying == {}


def test_a_hakobito_remembers_their_peeks_and_she_does_not_get_them():
    game = scene(ghost="study/3", visitors={"a": "study"}, tiles={"study/2": "exit"})
    game.act("a", Peek("study/2"), ClosePeek())
    game.act("b", Wait())
    game.act("a", Peek("study/3"))
    assert ["study/2" in game.view(who).notes.marks for who in ("a", "ghost")] == [True, False]


@pytest.mark.parametrize(("diary", "expected"), [("diary_2", "lie"), ("diary_3", "guess")])
def test_everybody_knows_that_a_found_diary_lies_in_no_shadow(diary, expected):
    state = scene(diaries=2).state
    [claimed] = GAME.remark(state, A, Claim(diary, "kitchen/1"))
    assert verdict(state, claimed) == expected
