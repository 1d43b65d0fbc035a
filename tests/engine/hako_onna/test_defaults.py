"""What is played for somebody who is absent."""

from hako_engine.hako_onna.actions import (
    Answer,
    ClosePeek,
    Decline,
    Flip,
    Interrupt,
    Pass,
    Peek,
    UseItem,
    Wait,
)
from tests.engine.hako_onna.scenes import GAME, GHOST, SEATS, her_turn, scene


def default(game, who):
    return GAME.safe_default(game.state, SEATS[who], game.rng)


def test_pass_if_allowed_and_else_flip():
    game = scene(items={"a": ["sacred_drops"]})
    assert default(game, "a") == Pass()
    game.deal(0, 1, 2, 3, 4, 5, flipped=1)
    assert {type(default(game, "a")) for _ in range(30)} == {Flip}


def test_wait_decline_and_put_back():
    game = scene(slots=[6], diaries=5, tiles={"entrance_hall/1": "mary"})
    game.act("a")
    assert default(game, "a") == Wait()
    game.play("a", Peek("entrance_hall/1"))
    assert default(game, "ghost") == Decline()
    game.play("ghost", Decline())
    assert default(game, "a") == ClosePeek()


def test_a_ghost_stays_where_she_is():
    game = her_turn(slots=[4], hand=[9])
    her = game.state.her
    game.her_side_does_nothing()
    assert (game.state.hidden, game.state.her) == ({GHOST: "red_bedroom/1"}, her)


def test_a_ghost_tells_the_truth_although_she_might_lie():
    game = scene(slots=[9], items={"a": ["dowsing_rods"]})
    game.act("a", UseItem("dowsing_rods"))
    game.play("ghost", Decline())
    assert {default(game, "ghost") for _ in range(30)} == {Answer("upper")}


def test_a_forced_choice_is_drawn_by_lot_and_gives_nothing_away():
    game = scene(slots=[6], diaries=5, visitors={"a": "kitchen", "b": "kitchen"}, held={"a": ["mary"]})
    game.act("a", Wait())
    game.play("ghost", Interrupt(6))
    assert {default(game, "a") for _ in range(30)} == {Peek("kitchen/1"), Peek("kitchen/2")}
