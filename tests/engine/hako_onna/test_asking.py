"""Who can ask what of whom, who hears it, and when an ask ends."""

import pytest

from hako_engine.game import IllegalError
from hako_engine.hako_onna.actions import Ask, Claim, ClaimPower, Give, Go, Peek, Respond, Wait
from hako_engine.hako_onna.names import Power
from tests.engine.hako_onna.scenes import GHOST, A, B, C, her_turn, new_game, scene


def open_asks(game, who="public"):
    return [(ask.to, ask.want, ask.place, ask.response) for ask in game.view(who).asks]


@pytest.mark.parametrize(
    ("who", "remark", "cause"),
    [
        ("a", Ask("know", GHOST), "on your side"),
        ("a", Ask("know", C), "on your side"),
        ("a", Ask("know", A), "on your side"),
        ("a", Ask("know", 99), "on your side"),
        ("c", Ask("know", A), "on your side"),
        ("c", Ask("give"), "holds no tiles"),
        ("a", Ask("search"), "needs a room or a shadow"),
        ("a", Ask("search", place="attic"), "no such place"),
        ("a", Ask("know", place="study"), "names no place"),
        ("a", Ask("meet", place="study", tile="key"), "Only a gift"),
        ("a", Respond(B, "know", "told"), "Nobody is asking"),
        ("a", Respond(B, "know", "too_risky"), "no answer to this"),
        ("a", ClaimPower(Power.OPEN_IT, 2), "no such slot"),
        ("a", ClaimPower(Power.TIME_OF_DESPAIR), "no such power"),
    ],
)
def test_an_ask_is_refused_with_its_cause(who, remark, cause):
    with pytest.raises(IllegalError, match=cause):
        scene(hakobito={"c": "basement/1"}).say(who, remark)


def test_nobody_asks_before_the_first_turn_and_no_visitor_during_hers():
    with pytest.raises(IllegalError, match="first turn"):
        new_game().say("a", Ask("know"))
    with pytest.raises(IllegalError, match="silent"):
        her_turn().say("a", Ask("know"))


def test_she_hears_the_visitors_and_they_do_not_hear_her_side():
    game = scene(hakobito={"c": "basement/1"})
    game.say("ghost", Ask("search", place="study/2"))
    game.say("c", Respond(GHOST, "search", "will", "study/2"))
    assert (game.seen["a"], game.seen["public"], open_asks(game, "a")) == ([], [], [])
    game.say("a", Ask("know"))
    assert open_asks(game) == [(B, "know", None, None)]
    assert open_asks(game, "ghost") == [(B, "know", None, None), (C, "search", "study/2", "will")]


def test_an_errand_replaces_the_last_and_one_seat_has_few_asks_of_another():
    game = scene()
    game.say("a", Ask("search", B, "study/2"))
    game.say("a", Ask("meet", B, "kitchen/1"))
    assert open_asks(game) == [(B, "meet", "kitchen", None)]
    game.say("a", Ask("keep_away", B, "kitchen"))
    assert open_asks(game) == [(B, "keep_away", "kitchen", None)]
    for shadow in game.state.house.all_shadows():
        game.say("a", Ask("what_there", B, shadow))
    assert len(open_asks(game)) == 4


@pytest.mark.parametrize(
    ("ask", "deed"),
    [
        (Ask("search", A, "entrance_hall/1"), Peek("entrance_hall/1")),
        (Ask("search", A, "entrance_hall"), Peek("entrance_hall/1")),
        (Ask("meet", A, "study"), Go("study")),
        (Ask("give", A), Give("stake", B)),
    ],
)
def test_doing_it_ends_an_ask(ask, deed):
    game = scene(visitors={"b": ask.place if ask.want == "meet" else "entrance_hall"}, held={"a": ["stake"]})
    game.say("b", ask)
    game.act("a")
    assert open_asks(game)
    game.play("a", deed)
    assert not open_asks(game)


def test_a_claim_a_refusal_or_a_death_ends_an_ask():
    game = scene("entrance_hall/1", {"c": "study"})
    game.say("a", Ask("what_there", place="study/2"))
    game.say("b", Claim("exit", "study/2"))
    assert [to for to, *_ in open_asks(game)] == [C]
    game.say("c", Respond(A, "what_there", "not_seen", "study/2"))
    assert not open_asks(game)
    game.say("a", Ask("know"))
    game.act("a", Peek("entrance_hall/1"))
    assert not open_asks(game)


def test_an_ask_lapses():
    game = scene()
    game.say("a", Ask("keep_away", B, "study"))
    for _ in range(3):
        game.act("a", Wait())
        assert open_asks(game)
        game.act("b", Wait())
    game.act("a", Wait())
    assert not open_asks(game)
