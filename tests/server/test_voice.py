"""The call's frames. What is really heard is measured in tests/browser/voice."""

import pytest

from hako_engine.game import Earshot, Game
from hako_engine.hako_onna.actions import Call, Skip
from hako_engine.hako_onna.game import HakoOnna
from hako_engine.hako_onna.names import Power
from hako_server.room.voice import hearings
from tests.engine.hako_onna.scenes import her_turn, scene
from tests.server.local import LocalNode, closing, received
from tests.server.rooms import PureRoom, her_set_up, token
from tests.server.test_seats import claimant

ON, OFF = {"type": "voice", "on": True}, {"type": "voice", "on": False}
HAKOBITO = {"c": "basement/1"}


def heard_by(table):
    """Each speaker's listeners, by the digits of their ids. `p5` watches."""
    found = hearings(table.room, [member.id for member in table.room.members])
    for id, hearing in found.items():
        assert set(hearing.hears) == {other for other in found if id in found[other].heard_by}
    return {id[1]: "".join(other[1] for other in hearing.heard_by) for id, hearing in found.items()}


def watched(game):
    table = PureRoom(players=4).begin(game.events)
    table.join("Wes", max_watchers=1)
    return table


EVERYBODY = {"1": "2345", "2": "1345", "3": "1245", "4": "1235", "5": "1234"}


def test_her_turn_silences_visitors_and_watchers_and_then_hides_her_side():
    table = watched(her_turn(hakobito=HAKOBITO))
    silent = {"2": "", "3": "", "5": ""}
    assert heard_by(table) == EVERYBODY | silent
    assert hearings(table.room, ["p1", "p2", "p4"])["p1"].after["skip"] == ("p4",)
    table.play("p1", Skip())
    assert heard_by(table) == {"1": "4", "4": "1"} | silent
    table.play("p2", {"type": "pause"})
    assert heard_by(table) == EVERYBODY
    assert hearings(table.room, ["p1", "p2", "p4"])["p4"].after == {"resume": ("p1",)}


@pytest.mark.parametrize("held", ["hand", "slots"])
def test_her_scream_is_not_cut_short_when_her_setting_is_sure_to_follow(held):
    table = watched(her_turn(hakobito=HAKOBITO, **{held: [Power.LOCKED_DOOR]}))
    assert hearings(table.room, ["p1", "p2", "p4"])["p1"].after == {}
    table.play("p1", Skip())
    assert heard_by(table)["1"] == EVERYBODY["1"]
    assert hearings(table.room, ["p1", "p2", "p4"])["p1"].after["skip"] == ("p4",)


def test_only_her_side_can_whisper_and_the_walkie_talkies_are_heard_by_each_other_alone():
    game = scene(hakobito=HAKOBITO, items={"a": ["walkie_talkie"], "b": ["walkie_talkie"]}, expansion=True)
    game.act("a")
    table = watched(game)
    assert heard_by(table) == EVERYBODY
    found = hearings(table.room, ["p1", "p2", "p3", "p4", "p5"])
    assert [hearing.side for hearing in found.values()] == [("p4",), (), (), ("p1",), ()]
    assert (found["p2"].after, found["p5"].after) == ({"call": ("p3",)}, {})
    assert heard_by(table.play("p2", Call())) == EVERYBODY | {"2": "3", "3": "2"}


def test_a_game_that_knows_nothing_of_calls_lets_everybody_hear(monkeypatch):
    monkeypatch.setattr(HakoOnna, "earshot", Game.earshot)
    assert HakoOnna().earshot(None, 0) == Earshot()
    assert heard_by(watched(her_turn(hakobito=HAKOBITO))) == EVERYBODY


@pytest.fixture
def serving(sqlite_url, stack):
    def serving(table, **settings):
        table.store(sqlite_url)
        node = stack.enter_context(LocalNode(sqlite_url, **settings))
        return node, *node.seats(table)

    return serving


def join(*clients):
    for client in clients:
        client.send(ON)
        client.expect("voice")


def latest(client):
    return received(client, "voice")[-1]


def signal(client, to, data="hello"):
    client.send({"type": "signal", "to": to, "data": data})


def refused(client, frame):
    client.send(frame)
    error = client.expect("error")
    return error["code"], error["message"]


def test_signals_pass_between_members_alone_and_nothing_is_stored(serving):
    node, aiko, ben, carla = serving(PureRoom())
    rows, seq = node.rows("HAKO"), aiko.seq
    other_tab = node.client("HAKO", token("p2")).hello()
    join(aiko, ben)
    assert (
        latest(aiko).items() >= {"hears": ["p2"], "heard_by": ["p2"], "side": [], "ice_servers": []}.items()
    )
    signal(aiko, "p2")
    assert ben.expect("signal") == {"type": "signal", "from": "p1", "data": "hello"}
    for sender, to in ((aiko, "p3"), (aiko, "p1"), (aiko, "p99"), (carla, "p1"), (other_tab, "p1")):
        assert refused(sender, {"type": "signal", "to": to, "data": ""})[0] == "illegal"
    assert refused(node.client("HAKO").hello(), ON) == (
        "illegal",
        "Only players and watchers can join the call.",
    )
    assert received(carla, "presence")[-1]["calling"] == ["p1", "p2"]
    ben.send(OFF)
    assert (latest(ben)["state"], latest(aiko)["members"]) == ("off", ["p1"])
    for outsider in (carla, other_tab):
        assert received(outsider, "voice") == received(outsider, "signal") == []
    assert (node.rows("HAKO"), aiko.seq) == (rows, seq)


def test_a_narrower_audience_comes_before_the_view_that_shows_why(serving):
    _, ghost, visitor, _ = serving(PureRoom().begin(her_turn().events))
    join(ghost, visitor)
    before = len(ghost.sync().frames)
    ghost.play({"type": "skip"})
    assert [frame["type"] for frame in ghost.frames[before:]] == ["voice", "view", "ack"]
    assert latest(ghost)["heard_by"] == latest(visitor)["hears"] == []


def test_a_call_holds_eight_and_a_watcher_gives_way_to_a_seat(serving):
    table = her_set_up()
    for number in range(6):
        table.join(f"Watcher {number}", max_watchers=6)
    node, *players = serving(table)
    watchers = [node.client("HAKO", token(watcher.id)).hello() for watcher in table.room.watchers]
    join(*watchers, *players)
    assert latest(players[0])["members"] == ["p4", "p5", "p6", "p7", "p8", "p1", "p2", "p3"]
    assert (latest(watchers[-1])["state"], latest(watchers[-1])["hears"]) == ("full", [])
    assert refused(watchers[-1], {"type": "signal", "to": "p1", "data": ""})[0] == "illegal"
    players[0].play({"type": "remove_player", "player": "p4"})
    assert latest(watchers[-1])["members"] == ["p5", "p6", "p7", "p8", "p9", "p1", "p2", "p3"]


def test_the_call_follows_a_seat_to_its_next_socket(serving):
    node, aiko, ben, _ = serving(PureRoom())
    join(aiko, ben)
    tablet = node.client("HAKO", token("p2")).hello()
    join(tablet)
    assert latest(ben)["state"] == "moved"
    assert [frame["members"] for frame in received(aiko, "voice")[-2:]] == [["p1"], ["p1", "p2"]]
    ben.send(OFF)
    node.hang_up(ben.sync())
    assert latest(aiko)["members"] == ["p1", "p2"]
    node.hang_up(tablet)
    assert latest(aiko)["members"] == ["p1"]
    assert received(ben.hello(), "presence")[-1]["calling"] == ["p1", "p2"]


def test_whoever_is_given_a_seat_is_not_put_in_its_call_unasked(serving):
    node, aiko, ben, _ = serving(her_set_up())
    join(aiko, ben)
    stranger = claimant(node, "p1")
    aiko.sync().play(stranger.approval)
    assert closing(stranger) == (None, 4409)
    presence = received(stranger.hello(), "presence")[-1]
    assert ("p1" in presence["online"], presence["calling"]) == (True, ["p2"])


def test_a_game_for_children_has_no_call_until_the_host_allows_it(serving):
    _, host, child, _ = serving(PureRoom("huhuuh"))
    assert refused(child, ON) == ("illegal", "Voice is off in this room until the host turns it on.")
    assert child.act({"type": "set_voice", "on": True})["code"] == "illegal"
    host.play({"type": "set_voice", "on": True})
    host.play({"type": "start"})
    join(host, child)
    assert latest(child)["hears"] == latest(child)["heard_by"] == ["p1"]
    host.play({"type": "set_voice", "on": False})
    assert (latest(child)["state"], received(child, "presence")[-1]["calling"]) == ("off", [])


def test_an_operator_can_turn_voice_off(serving):
    _, aiko, *_ = serving(PureRoom(), voice=False)
    assert refused(aiko, ON) == ("illegal", "Voice is turned off on this server.")


def test_signals_have_limits_of_their_own(serving):
    _, aiko, ben, _ = serving(PureRoom(), no_rate_limits=False, frame_burst=10, signal_burst=30)
    join(aiko, ben)
    assert refused(aiko, {"type": "signal", "to": "p2", "data": "é" * 1000 + "x" * 6193})[0] == "too_large"
    for _ in range(30):
        signal(aiko, "p2")
    code, message = refused(aiko, {"type": "signal", "to": "p2", "data": ""})
    assert (code, "signals" in message) == ("rate_limited", True)
    assert len(received(ben, "signal")) == 30
    aiko.play({"type": "start"})


def test_the_relays_credentials_are_short_lived_and_renewed(serving):
    node, aiko, ben, _ = serving(PureRoom(), turn_urls="turn:127.0.0.1:9", turn_secret="never sent")
    join(aiko, ben)

    def life(client):
        return int(latest(client)["ice_servers"][0]["username"].split(":")[0]) - node.clock.now()

    assert life(aiko) == 3600
    assert latest(aiko)["ice_servers"] != latest(ben)["ice_servers"]
    node.advance(1801)
    assert life(aiko) == 3599
    assert not any(word in str(latest(aiko)) for word in ("never sent", "HAKO"))


def test_a_caller_is_told_who_is_on_another_node(postgres_url, stack):
    PureRoom().store(postgres_url)
    nodes = [stack.enter_context(LocalNode(postgres_url)) for _ in range(2)]
    aiko, ben = (node.client("HAKO", token(id)).hello() for node, id in zip(nodes, ("p1", "p2"), strict=True))
    for client, me, other in ((aiko, "p1", "p2"), (ben, "p2", "p1")):
        client.send(ON)
        client.expect("voice", members=[me], elsewhere=[other])
