"""Pointing, claims, and what her side does between her turns."""

from collections import Counter

import pytest

from hako_engine.game import IllegalError
from hako_engine.hako_onna.actions import (
    Claim,
    ClosePeek,
    Foretell,
    Haunt,
    Peek,
    Plan,
    Point,
    Wait,
)
from hako_engine.hako_onna.events.remarks import Haunted, Pointed, PointedAside
from tests.engine.hako_onna.scenes import GHOST, A, B, C, scene


def test_her_side_can_point_for_all_or_aside():
    game = scene(hakobito={"c": "basement/1"})
    game.say("c", Point("study"))
    game.say("c", Point("study/2", aside=True))
    assert game.seen["a"] == [Pointed(C, "study")]
    assert game.seen["ghost"] == [Pointed(C, "study"), PointedAside(C, "study/2")]


@pytest.mark.parametrize(
    ("who", "remark", "cause"),
    [
        ("a", Point("study", aside=True), "her side"),
        ("a", Haunt("knock"), "her side"),
        ("a", Plan("study/2"), "her side"),
        ("a", Foretell("study/2"), "her side"),
        ("a", Point("attic"), "no such place"),
        ("a", Claim("exit", "study/4"), "no such place"),
        ("a", Claim("mary", "study/2", held=True), "either"),
        ("ghost", Claim("mary", held=True), "living visitor"),
    ],
)
def test_a_remark_is_refused_with_its_cause(who, remark, cause):
    with pytest.raises(IllegalError, match=cause):
        scene().say(who, remark)


def test_a_new_claim_replaces_the_speakers_old_one_and_a_tile_that_leaves_ends_it():
    game = scene(tiles={"entrance_hall/1": "mary"})
    game.say("a", Claim("exit", "study/2"))
    game.say("b", Claim("exit", "study/2"))
    game.say("a", Claim("exit", "entrance_hall/1"))
    assert [(claim.seat, claim.shadow) for claim in game.view().claims] == [
        (B, "study/2"),
        (A, "entrance_hall/1"),
    ]
    game.act("a", Peek("entrance_hall/1"), ClosePeek(take=True))
    assert [claim.seat for claim in game.view().claims] == [B]


def test_one_seat_cannot_crowd_out_the_claims_of_another():
    game = scene()
    game.say("b", Claim("number_4"))
    for shadow in game.state.house.all_shadows():
        game.say("a", Claim("blank", shadow))
    assert Counter(claim.seat for claim in game.view().claims) == {A: 12, B: 1}


def test_the_house_stirs_once_a_turn_and_names_nobody():
    game = scene(hakobito={"c": "basement/1"})
    game.say("c", Haunt("creak"))
    assert game.seen["a"] == [Haunted("creak")]
    with pytest.raises(IllegalError, match="once a turn"):
        game.say("ghost", Haunt("knock"))
    game.act("a", Wait())
    game.say("ghost", Haunt("knock"))


def test_plans_and_forecasts_are_her_sides_alone():
    game = scene(hakobito={"c": "basement/1"})
    game.say("ghost", Plan("upstairs_hall/1"))
    game.say("ghost", Foretell("bathroom/1"))
    game.say("c", Foretell("entrance_hall/1"))
    assert (game.seen["a"], game.view("c").her_side.plans) == ([], {GHOST: "upstairs_hall/1"})
    game.act("a", Peek("entrance_hall/1"))
    assert (game.view("ghost").her_side.foretold, game.view("ghost").her_side.forecasts) == ({C: 1}, {})
