"""The socket: hello, bad frames, tabs and presence."""

import pytest

from tests.server.local import closing, received
from tests.server.rooms import START, PureRoom, token
from tests.support.client import create_room, join

ADD_BOT = {"type": "add_bot"}


@pytest.fixture
def lobby(database_url):
    return PureRoom().store(database_url)


def greeted(node, code, hello, **socket_options):
    client = node.client(code, **socket_options).open()
    client.send(hello)
    return client


def test_a_socket_that_cannot_come_in_is_told_why(node, lobby):
    elsewhere = join(node.url, create_room(node.url), "Aiko")["token"]
    for code, hello, expected in [
        ("NONE", {"type": "hello"}, ("no_room", 4404)),
        ("not/a%00code", {"type": "hello"}, ("no_room", 4404)),
        ("HAKO", {"type": "hello", "token": "wrong"}, ("bad_token", 4401)),
        ("HAKO", {"type": "hello", "token": 123}, ("bad_token", 4401)),
        ("HAKO", {"type": "hello", "token": ""}, ("bad_token", 4401)),
        ("HAKO", {"type": "hello", "token": elsewhere}, ("bad_token", 4401)),
        ("HAKO", {"type": "hello", "token": lobby.room.players[0].tokens[0]}, ("bad_token", 4401)),
        ("HAKO", {"type": "ping"}, ("malformed", 4400)),
    ]:
        assert closing(greeted(node, code, hello)) == expected


def test_a_browser_must_come_from_our_own_page(node, lobby):
    assert closing(node.client("HAKO", origin="https://elsewhere.example").open()) == ("bad_origin", 4403)
    assert node.client("ha-ko", origin=node.url).hello().view["role"] == "spectator"


def test_hello_must_come_in_time(node, lobby):
    prompt, silent = node.client("HAKO").hello(), node.client("HAKO").open()
    node.until(lambda: len(node.node.peers) == 2)
    node.advance(10)
    assert closing(silent) == ("hello_timeout", 4408)
    prompt.sync()


def test_an_unknown_room_is_named_even_to_a_socket_that_says_nothing(node):
    silent = node.client("NONE").open()
    node.until(lambda: node.node.peers)
    node.advance(1)
    assert closing(silent) == ("no_room", 4404)


def test_a_malformed_frame_is_refused_and_the_socket_lives_on(node, lobby):
    host, *_ = node.seats(lobby)
    seq = host.seq
    for text, id in [
        ("{", None),
        (b"{}", None),
        ('{"type": "dance"}', None),
        ('{"type": "hello"}', None),
        ('{"type": "act", "id": "a", "seq": true, "action": {"type": "start"}}', "a"),
        ('{"type": "act", "id": "b", "seq": 1}', "b"),
        ('{"type": "act", "id": "%s", "seq": 1, "action": {}}' % ("x" * 65), None),
        ('{"type": "chat", "id": "c", "channel": "table", "text": "\\ud800"}', None),
        ('{"type": "act", "action": ' + "[" * 16000, None),
    ]:
        host.socket.send(text)
        error = host.expect("error")
        assert (error["code"], error["id"]) == ("malformed", id)
    assert host.sync().seq == seq
    host.play(START)


def test_an_oversize_frame_closes_the_socket(node, lobby):
    client = node.client("HAKO").hello()
    client.send({"type": "ping", "padding": "x" * 17000})
    assert closing(client) == (None, 1009)


def test_frames_sent_right_behind_hello_are_answered_in_order(node, lobby):
    client = greeted(node, "HAKO", {"type": "hello", "token": token("p1")})
    client.send({"type": "act", "id": "a", "seq": lobby.frame("p1")["seq"], "action": START})
    client.send({"type": "history"})
    types = [frame["type"] for frame in client.sync().frames if frame["type"] not in ("presence", "probe")]
    assert types == ["view", "view", "ack", "history", "pong"]
    assert received(client, "history")[0]["seq"] == client.seq


def test_two_tabs_both_work_and_closing_one_leaves_the_player_present(node, lobby):
    first, ben, _ = node.seats(lobby)
    second = node.client("HAKO", token("p1")).hello()
    late_tap = second.attempt(ADD_BOT)
    first.play(ADD_BOT)
    assert second.submit(late_tap)["code"] == "stale"
    assert (second.view, received(second, "ack")) == (first.view, [])

    node.hang_up(first)
    node.advance(120)
    second.play(ADD_BOT)
    assert received(ben, "presence")[-1]["online"] == ["p1", "p2", "p3"]
    assert ben.view["room"]["host"] == "p1"


def test_a_silent_connection_neither_locks_its_player_out_nor_marks_them_away(node, lobby, proxy):
    network = proxy(node.port)
    ben = node.client("HAKO", token("p2")).hello()
    node.client("HAKO", token("p1")).hello(network.url)
    network.silence()
    again = node.client("HAKO", token("p1")).hello()
    again.play(ADD_BOT)

    network.cut()
    node.until(lambda: len(node.node.peers) == 2)
    node.advance(120)
    assert received(ben, "presence")[-1]["online"] == ["p1", "p2"]
    assert [player["away"] for player in ben.view["room"]["players"]] == [False, False, True, False]


def test_presence_is_told_at_once_but_absence_counts_only_after_a_minute(node, lobby):
    aiko, ben, _ = node.seats(lobby)
    node.client("HAKO").hello(screen=True)
    seq = ben.seq
    node.hang_up(aiko)
    node.advance(59)
    assert received(ben, "presence")[-1] == {
        "type": "presence",
        "online": ["p2", "p3"],
        "spectators": 1,
        "screens": 1,
        "calling": [],
    }
    assert ben.seq == seq

    node.advance(1)
    assert [event["type"] for event in received(ben, "view")[-1]["events"]] == ["player_away", "host_changed"]
    assert ben.legal == [START]
    aiko.hello()
    assert ben.expect("view")["events"] == [{"type": "player_back", "player": "p1"}]


def test_a_quiet_socket_hears_a_heartbeat_and_need_not_answer(node, lobby):
    client = node.client("HAKO").hello().sync()
    node.advance(60)
    assert [probe["n"] for probe in received(client, "probe")] == [1, 2, 3, 4]


def test_whoever_is_removed_or_leaves_is_told_and_closed(node, lobby):
    aiko, ben, carla = node.seats(lobby)
    aiko.play({"type": "remove_player", "player": "p2"})
    carla.sync().play({"type": "leave_room"})
    assert closing(ben) == closing(carla) == ("removed", 4401)
    assert received(aiko, "presence")[-1]["online"] == ["p1"]


def test_a_bug_refuses_one_move_and_poisons_nothing(node, lobby, monkeypatch, errors_logged):
    host, *_ = node.seats(lobby)
    with monkeypatch.context() as patched:
        patched.setattr(type(lobby.room.game), "split_view", lambda *_: 1 / 0)
        assert host.act(START)["code"] == "internal"
    assert errors_logged() == ["A move failed, and was refused."]
    assert node.rows("HAKO") == lobby.rows
    host.play(START)


def test_a_restart_closes_with_1012(node, lobby):
    client = node.client("HAKO").hello()
    node.halt()
    assert closing(client) == (None, 1012)
