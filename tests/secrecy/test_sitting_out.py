"""Whoever gives up a seat keeps nothing of what it could see."""

import json

from hako_server.room import PUBLIC, history
from tests.server.rooms import PureRoom


def public_part(frame):
    frame = json.loads(frame)
    if frame["type"] != "view":
        return frame
    return frame["view"]["room"], frame["view"]["game"], frame["events"]


def test_the_last_ghost_watches_the_next_game_as_any_spectator_does():
    table = PureRoom(players=5, items="dealt")
    table.join("Fay", max_watchers=1)
    table.play("p1", {"type": "set_rotation", "on": True}).start(lead="p5")
    for player in ("p1", "p2", "p3"):
        table.play(player, {"type": "agree", "motion": "end_game", "player": None})
    assert table.room.seat("p5") is None
    table.frames.clear()
    assert table.start().chat("p1", "her_side", "I am in the wardrobe").row
    assert table.chat("p5", "her_side", "Where are you?").refusal
    table.frames["p5"].pop()
    table.play_randomly(until=lambda table: len(table.rows) > 100)
    assert list(map(public_part, table.frames["p5"])) == list(map(public_part, table.frames[PUBLIC]))
    assert len({str(json.loads(history(table.room, id))["events"]) for id in ("p5", PUBLIC)}) == 1
