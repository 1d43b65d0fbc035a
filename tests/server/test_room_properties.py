"""Evenings of random play, with every control, arrival and absence mixed in."""

import json
from collections import defaultdict

import msgspec
import pytest

from hako_engine.registry import GAMES
from hako_server.live.deltas import Deltas
from hako_server.room import PUBLIC, catch_up, history, reopen
from hako_server.room import commands as c
from hako_server.room.motions import countdowns
from tests.server.patching import apply
from tests.server.rooms import PureRoom, as_sent, keys, resynced
from tests.support.scale import amount

SEEDS = range(amount(2, 100))


def anything(table):
    room, rng = table.room, table.rng
    people = [member.id for member in room.members if member.person]
    person = rng.choice(people) if people else None
    chance = rng.random()
    if person is None or chance < 0.03:
        return table.join(f"Guest {'i' * (room.arrivals % 20)}", max_watchers=2)
    if chance < 0.05:
        return table.do(c.Claim(person, keys(room.next_id)))
    if chance < 0.06:
        return table.do(c.Restore(keys(person).token))
    if chance < 0.08 and (due := list(countdowns(room))):
        return table.do(rng.choice(due))
    if chance < 0.15:
        return table.do(c.Attendance(person, away=rng.random() < 0.3))
    if chance < 0.18 and room.prompt:
        return table.do(c.Overdue(room.prompt))
    if chance < 0.2 and room.turn_seconds:
        return table.do(c.OutOfTime(room.prompt))
    if chance < 0.25 and room.timer:
        return table.do(c.Expire(room.game_number, room.timer.number))
    if chance < 0.3:
        return table.chat(person, rng.choice(["table", "her_side"]), "boo")
    frames = {id: table.frame(id) for id in people}
    ready = [id for id in people if frames[id]["legal"]]
    person, among = (rng.choice(ready), "legal") if ready and chance > 0.4 else (person, "controls")
    taken = table.act(person, rng.choice(frames[person][among]))
    assert taken.refusal is None
    return taken


def shown(room):
    viewers = [PUBLIC, *(member.id for member in room.members if member.person)]
    return {viewer: resynced(room, viewer)[0] for viewer in viewers}


class LeanPage:
    def __init__(self):
        self.deltas, self.shown = Deltas(), None

    def take(self, frame):
        got = json.loads(self.deltas.shrink(frame))
        if self.shown:
            got = {**apply(self.shown, got["patch"]), "seq": got["seq"], "events": got["events"]}
        self.shown = got
        return got


def without_acks(frames):
    kept = {viewer: [f for f in sent if json.loads(f)["type"] != "ack"] for viewer, sent in frames.items()}
    return {viewer: sent for viewer, sent in kept.items() if sent}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_a_room_keeps_its_promises(game, seed):
    options = {name: values[seed % len(values)] for name, values in GAMES[game].options.items()}
    table, lean = PureRoom(game, seed=seed, **options), defaultdict(LeanPage)
    for turn in range(400):
        before = table.room
        was = shown(before)
        taken = anything(table)
        room = table.room
        if taken.row is None:
            assert room is before
            continue

        other_node = catch_up(before, taken.row)
        assert (other_node.row, as_sent(other_node).frames) == (taken.row, without_acks(taken.frames))

        for viewer, now in shown(room).items():
            views = [f for f in map(json.loads, taken.frames.get(viewer, ())) if f["type"] == "view"]
            if not views:
                assert now == was[viewer], "a view changed with no frame"
                continue
            (view,) = views
            assert view["seq"] == (before.cursors[viewer].seq if viewer in was else 0) + 1
            assert {**view, "events": []} == json.loads(now)
            assert lean[viewer].take(other_node.frames[viewer][0]) == view
            if room.match and turn % 10 == 0:
                whole = room.game.view(room.match.state, room.seat(viewer))
                assert view["view"]["game"] == json.loads(msgspec.json.encode(whole))

        if any(player.attends for player in room.players):
            assert room.member(room.host).attends

    reopened = reopen(room.code, table.rows)
    assert all(history(reopened, id) == history(room, id) for id in room.cursors)
    assert (shown(reopened), reopened.receipts, reopened.chat) == (shown(room), room.receipts, room.chat)


@pytest.mark.parametrize("game", GAMES)
def test_history_is_exactly_what_the_live_frames_held(game):
    table = PureRoom(game).start()
    table.play_randomly(until=lambda table: len(table.rows) > 120)
    for viewer in (PUBLIC, "p1", "p2", "p3"):
        live = [event for frame in table.frames[viewer] for event in json.loads(frame).get("events", ())]
        since_the_start = live[[event["type"] for event in live].index("game_opened") + 1 :]
        assert json.loads(history(reopen("HAKO", table.rows), viewer))["events"] == since_the_start


def test_no_frame_holds_a_credential():
    table = PureRoom().start()
    table.do(c.Claim("p1", keys("p4")))
    sent = b"".join(frame for frames in table.frames.values() for frame in frames)
    secrets = [secret for member in table.room.members for secret in member.tokens + member.devices]
    assert len(secrets) == 8
    assert [secret for secret in secrets if secret.encode() in sent] == []
