"""Points and awards. Nobody gains by dying, or by throwing a game."""

from hako_engine.game import Award
from hako_engine.hako_onna.actions import (
    Answer,
    Bequeath,
    Claim,
    ClosePeek,
    Concede,
    Decline,
    Peek,
    UseItem,
)
from hako_engine.hako_onna.events.turns import Noise
from tests.engine.hako_onna.random_play import random_game
from tests.engine.hako_onna.scenes import GAME, GHOST, A, B, scene
from tests.support.scale import amount


def about_to_win(**setting):
    """b has the key at the exit, and a stands by her shadow."""
    return scene("study/2", {"a": "study"}, held={"b": ["key"]}, tiles={"bathroom/1": "exit"}, **setting)


def points(game):
    return GAME.points(game.state)


def awards(game):
    return GAME.awards(game.state, game.seen["public"])


def give_up(game, *visitors):
    for who in visitors:
        game.play(who, Concede(True))
    return game


def test_a_survivor_gets_the_same_point_whether_a_friend_lives_or_dies():
    careful, reckless = about_to_win(), about_to_win()
    careful.act("a", Peek("study/3"), ClosePeek())
    reckless.act("a", Peek("study/2"))
    for game in (careful, reckless):
        game.act("b", Peek("bathroom/1"))
    assert (points(careful), points(reckless)) == ({A: 1, B: 1}, {B: 1})


def test_dying_to_join_her_win_gains_no_more_than_losing_alive_or_conceding():
    turncoat = about_to_win()
    turncoat.act("a", Peek("study/2"))
    assert give_up(turncoat, "b").state.outcome.winners == (GHOST, A)
    assert points(turncoat) == points(give_up(about_to_win(), "a", "b")) == {GHOST: 1}


def test_dying_to_hand_on_a_tile_by_the_memory_ring_shares_the_win_but_not_the_point():
    game = about_to_win(items={"a": ["memory_ring"]}, expansion=True)
    game.act("a", Peek("study/2"), Bequeath(B))
    game.act("b", Peek("bathroom/1"))
    assert (game.state.outcome.winners, points(game)) == ((A, B), {B: 1})


def test_in_any_game_the_dead_and_the_losers_get_the_least_that_there_is():
    met = set()
    for seed in range(amount(12, 300)):
        *_, last = random_game(seed)
        state = last[-1]
        for seat in range(len(state.visitors) + 1):
            role, won = GAME.role(state, seat), seat in state.outcome.winners
            assert GAME.points(state).get(seat, 0) == (won and role != "hakobito")
            met.add((role, won))
    assert met >= {("ghost", True), ("hakobito", True), ("visitor", False)}


def test_the_awards_tell_of_the_closest_call_the_boldest_lie_and_the_winning_move():
    game = about_to_win()
    game.act("a", Peek("study/3"), ClosePeek())
    game.say("a", Claim("exit", "study/3"))
    game.say("b", Claim("key", held=True))
    game.say("b", Claim("mary", "kitchen/1"))
    game.act("b", Peek("bathroom/1"))
    assert awards(game) == [
        Award("closest_call", (A,), 1, {"room": "study"}),
        Award("boldest_lie", (A,), 1),
        Award("last_move", (B,)),
    ]


def test_her_false_answer_is_a_lie_and_equals_share_an_award():
    game = scene(slots=[9], items={"a": ["dowsing_rods"]})
    game.act("a", UseItem("dowsing_rods"))
    game.play("ghost", Decline(), Answer("basement"))
    game.emit(*map(Noise, (A, B, B, A)))
    assert awards(give_up(game, "a", "b")) == [Award("boldest_lie", (GHOST,), 1), Award("loudest", (A, B), 2)]


def test_a_death_earns_the_dead_no_award_and_an_empty_game_has_none():
    game = about_to_win()
    game.act("a", Peek("study/2"))
    assert awards(give_up(game, "b")) == [Award("hunter", (GHOST,), 1)]
    assert awards(give_up(scene(), "a", "b")) == []
