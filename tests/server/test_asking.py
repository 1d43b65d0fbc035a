"""Asks in a room: with a spectator, a pause, a reopening, a rematch and a replay."""

import json

import pytest
from msgspec.json import encode

from hako_server.room import PUBLIC, reopen
from hako_server.room import commands as c
from hako_server.room.replay import replaying
from tests.engine.hako_onna.scenes import GHOST, A, B, C, scene
from tests.server.rooms import PureRoom, resynced

HER, ASKER, FRIEND, HAKOBITO = (f"p{seat + 1}" for seat in (GHOST, A, B, C))


def say(table, player, **remark):
    assert table.do(c.Say(player, f"say-{len(table.rows)}", json.dumps(remark).encode())).row


def wants(table, viewer):
    return [ask["want"] for ask in table.frame(viewer)["view"]["game"].get("asks", ())]


@pytest.fixture
def table():
    """Each side has an ask open."""
    events = scene(hakobito={"c": "basement/1"}).events
    table = PureRoom(players=events[0].players).begin(events)
    say(table, ASKER, type="ask", want="know")
    say(table, HER, type="ask", want="search", place="study/2")
    return table


def test_open_asks_outlast_a_pause_and_a_reopening(table):
    table.play(FRIEND, {"type": "pause"})
    reopened = reopen("HAKO", table.rows)
    for viewer in (PUBLIC, FRIEND, HAKOBITO):
        assert resynced(reopened, viewer) == resynced(table.room, viewer)
    table.play(FRIEND, {"type": "resume"})
    assert (wants(table, PUBLIC), wants(table, HAKOBITO)) == (["know"], ["know", "search"])
    say(table, FRIEND, type="respond", to=A, want="know", response="nothing_new")
    assert wants(table, PUBLIC) == []


def test_a_replay_shows_each_seat_the_asks_that_it_heard_and_a_rematch_keeps_none(table):
    for visitor in (ASKER, FRIEND):
        table.play(visitor, *table.offers(visitor, "concede"))
    table.play("p1", {"type": "rematch"}).start()
    assert [wants(table, player.id) for player in table.room.players] == [[]] * 4

    def heard(seat):
        first = table.room.beginnings[0]
        *_, replay = replaying(first, table.rows[first.number :], seat)
        steps = json.loads(encode(replay))["steps"]
        return [event["type"] for step in steps for event in step["events"] if "want" in event]

    assert (heard(None), heard(B), heard(C)) == (["asked"], ["asked"], ["asked", "asked_aside"])
