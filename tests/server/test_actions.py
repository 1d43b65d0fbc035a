"""How an action is checked: repeated, stale, illegal."""

import json
from typing import get_args

import pytest

from hako_engine.registry import GAMES
from hako_server.room import PUBLIC, actions, events
from hako_server.room import commands as c
from tests.server.rooms import PureRoom, after_a_roll

ROLL, PAUSE, RESUME = {"type": "roll"}, {"type": "pause"}, {"type": "resume"}


def answer(table, player):
    return table.offers(player, "keep_quiet")[0]


def test_the_sender_gets_one_view_and_then_the_ack():
    table, _, first, _ = after_a_roll()
    frames = table.act(first, answer(table, first), id="x").frames[first]
    assert [json.loads(frame)["type"] for frame in frames] == ["view", "ack"]


def test_the_latest_id_is_acknowledged_again_with_no_second_effect():
    table, _, first, _ = after_a_roll()
    action, seq = answer(table, first), table.frame(first)["seq"]
    table.act(first, action, seq, id="once")
    again = table.act(first, action, seq, id="once")
    assert (again.row, again.frames) == (None, {first: [b'{"type":"ack","id":"once"}']})


def test_a_refused_id_is_not_remembered():
    table, _, first, _ = after_a_roll()
    assert table.act(first, ROLL, id="x").refusal.code == "illegal"
    assert table.act(first, answer(table, first), id="x").row


def test_a_double_tap_is_stale_and_so_is_a_seq_from_the_future():
    table = PureRoom()
    seq = table.frame("p1")["seq"]
    assert table.act("p1", {"type": "add_bot"}, seq + 1).refusal.code == "stale"
    assert table.act("p1", {"type": "add_bot"}, seq).row
    assert table.act("p1", {"type": "add_bot"}, seq).refusal.code == "stale"


def test_other_seats_moves_alone_make_nothing_stale():
    table, roller, first, second = after_a_roll()
    action, seq = answer(table, second), table.frame(second)["seq"]
    table.play(roller, {"type": "nudge"}).play(first, answer(table, first))
    assert table.frame(second)["seq"] > seq
    assert table.act(second, action, seq).row


def test_an_answer_to_a_window_that_has_closed_is_stale():
    table, _, late, _ = after_a_roll(pace="timed")
    frame = table.frame(late)
    expiry = c.Expire(1, table.room.timer.number)
    assert table.do(expiry).row
    assert table.do(expiry).row is None
    assert table.act(late, frame["legal"][0], frame["seq"]).refusal.code == "stale"


@pytest.mark.parametrize(
    "action",
    [
        {"type": "volunteer", "player": "p1", "wanted": 1},
        {"type": "volunteer", "player": "p1", "wanted": True, "and": "more"},
        {"type": "volunteer", "player": "p1"},
        {"type": "volunteer", "player": "p2", "wanted": True},
        {"type": "set_option", "name": "expansion", "value": 1},
        {"type": "add_bot", "level": None},
        {"type": ["start"]},
        {"type": "flip"},
        "start",
        None,
    ],
)
def test_only_a_verbatim_offer_is_accepted(action):
    taken = PureRoom().act("p1", action)
    assert (taken.refusal.code, taken.row, list(taken.frames)) == ("illegal", None, ["p1"])


def test_a_game_action_is_matched_as_strictly():
    table, _, first, _ = after_a_roll()
    action = answer(table, first)
    for twisted in ({**action, "roll": float(action["roll"])}, {**action, "roll": True}, {**action, "x": 0}):
        assert table.act(first, twisted).refusal.code == "illegal"


def test_a_spectator_can_do_nothing():
    table = PureRoom().start()
    assert (table.frame()["legal"], table.frame()["controls"]) == ([], [])
    assert table.act(PUBLIC, PAUSE).refusal.code == "illegal"


def test_anybody_can_pause_which_empties_legal_until_anybody_resumes():
    table, roller, first, second = after_a_roll()
    before = table.frame(first)
    table.play(roller, PAUSE)
    assert table.frame(first)["legal"] == []
    assert table.act(first, before["legal"][0]).refusal.message == "The game is paused."
    table.play(second, RESUME)
    assert table.frame(first)["legal"] == before["legal"]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_game_uses_a_type_of_the_rooms(game):
    def tags(*kinds):
        return {kind.__struct_config__.tag for kind in kinds}

    assert not tags(*get_args(game.action_type)) & tags(*get_args(actions.Action))
    assert not tags(*get_args(game.event_type)) & tags(*events.Notice.__subclasses__())
