"""Chat and remarks."""

import json

import pytest

from hako_server.room import PUBLIC
from hako_server.room import commands as c
from tests.server.local import received
from tests.server.rooms import PureRoom, her_set_up, resynced, token


def chats(frames):
    found = [frame for frame in map(json.loads, frames) if frame["type"] == "chat"]
    return [(f["channel"], [line["text"] for line in f["lines"]], f["history"]) for f in found]


def test_a_line_reaches_its_channel_and_moves_no_seq():
    table = PureRoom()
    cursors = table.room.cursors
    taken = table.chat("p2", "table", "boo")
    assert {viewer: chats(sent) for viewer, sent in taken.frames.items()} == {
        viewer: [("table", ["boo"], False)] for viewer in (PUBLIC, "p1", "p2", "p3")
    }
    assert table.room.cursors == cursors


def test_her_sides_chat_leaves_no_trace_for_anybody_else():
    def others_see(her_lines):
        table = her_set_up()
        for line in her_lines:
            table.chat("p1", "her_side", line)
        table.chat("p1", "table", "hello")
        return [
            (table.frames[viewer][-1], len(table.frames[viewer]), resynced(table.room, viewer))
            for viewer in ("p2", PUBLIC)
        ]

    assert others_see([]) == others_see(["under", "the bed"])


def test_nobody_writes_where_the_game_does_not_let_them():
    assert her_set_up().chat("p2", "her_side", "hello").refusal.code == "illegal"
    assert PureRoom().chat(PUBLIC, "table", "hello").refusal.code == "illegal"
    assert PureRoom("huhuuh").chat("p1", "table", "hello").refusal.code == "illegal"


@pytest.mark.parametrize("halt", ["pause", "absence"])
def test_visitors_are_told_why_they_must_keep_silent_and_may_talk_while_the_game_is_halted(halt):
    table = her_set_up()
    table.play_randomly(until=lambda table: not table.frame("p2")["view"]["chats"]["write"])
    reasons = [table.frame(viewer)["view"]["reasons"]["chat"] for viewer in ("p1", "p2", PUBLIC)]
    assert reasons == [None, "silence", "spectator"]
    table.do(c.Attendance("p3", away=True))
    assert table.chat("p2", "table", "psst").refusal

    table.act("p2", {"type": "pause"}) if halt == "pause" else table.do(c.Attendance("p1", away=True))
    assert table.chat("p2", "table", "tea?").row
    assert table.chat("p2", "her_side", "hello").refusal
    assert table.frame("p2")["view"]["reasons"]["chat"] is None


def test_a_new_hakobito_gets_her_sides_history_and_the_next_game_gets_none_of_it():
    def hakobito(table):
        return [player["id"] for player in table.public()["players"] if player["role"] == "hakobito"]

    table = her_set_up()
    table.chat("p1", "table", "welcome")
    table.chat("p1", "her_side", "under the bed")
    dead, *_ = hakobito(table.play_randomly(until=hakobito))
    assert chats(table.frames[dead])[-1] == ("her_side", ["under the bed"], True)

    table.play_randomly().play("p1", {"type": "rematch"}).start()
    for player in ("p1", "p2", "p3"):
        assert chats(resynced(table.room, player)) == [("table", ["welcome"], True)]


def test_history_is_bounded():
    table = PureRoom()
    for number in range(150):
        table.chat("p1", "table", str(number))
    assert chats(resynced(table.room, "p2")) == [("table", [str(n) for n in range(50, 150)], True)]
    longest = "x" * 4096
    for _ in range(20):
        table.chat("p1", "table", longest)
    assert chats(resynced(table.room, "p2")) == [("table", [longest] * 12, True)]


def test_a_remark_is_observed_like_a_move_but_makes_nothing_stale():
    table = her_set_up()
    before = table.frame("p1")
    aside = table.do(c.Say("p1", "a", b'{"type": "point", "place": "study", "aside": true}'))
    aloud = table.do(c.Say("p1", "b", b'{"type": "point", "place": "study", "aside": false}'))
    assert (set(aside.frames), set(aloud.frames)) == ({"p1"}, {PUBLIC, "p1", "p2", "p3"})
    assert table.do(c.Say("p1", "c", b'{"type": "sing"}')).refusal.code == "illegal"
    assert table.act("p1", before["legal"][0], before["seq"]).row


def test_a_line_stays_text_counts_once_and_survives_a_restart(local, database_url):
    table = PureRoom().store(database_url)
    node = local(database_url)
    aiko, *_ = node.seats(table)
    line = {"type": "chat", "id": "a", "channel": "table", "text": "<b>'; -- \U0001f47b"}
    assert aiko.submit(line)["type"] == aiko.submit(line)["type"] == "ack"
    assert aiko.submit({**line, "id": "b", "text": "x" * 501})["code"] == "bad_text"
    node.stop()

    ben = local(database_url).client("HAKO", token("p2")).hello()
    assert received(ben, "chat")[0]["lines"] == [{"player": "p1", "name": "Aiko", "text": line["text"]}]
