"""Windows, overdue waits, and the time that a racer is credited with."""

import pytest

from hako_server.api.race import credited_ms
from hako_server.room import PUBLIC
from hako_server.room import commands as c
from tests.server.local import received
from tests.server.rooms import after_a_roll, her_set_up, token
from tests.support.client import get


def window(client):
    return client.sync().view["room"]["timer"]


def test_a_window_runs_in_full_from_the_first_socket_and_expires_once(node, database_url):
    table, *_ = after_a_roll(pace="timed")
    table.store(database_url)
    get(f"{node.url}/api/rooms/HAKO")
    node.advance(30)

    first = node.client("HAKO", token("p1")).hello()
    node.advance(1)
    second = node.client("HAKO", token("p2")).hello()
    assert [[c["remaining_ms"] for c in received(each, "clock")] for each in (first, second)] == [
        [3000],
        [2000],
    ]
    node.advance(1.9)
    assert window(first)
    node.advance(20)
    assert not window(first)
    assert first.seq == table.frame("p1")["seq"] + 1


def test_a_window_whose_expiry_failed_runs_again(node, database_url, monkeypatch, errors_logged):
    table, *_ = after_a_roll(pace="timed")
    client, *_ = node.seats(table.store(database_url))
    with monkeypatch.context() as patched:
        patched.setattr(type(table.room.game), "expire", lambda *_: 1 / 0)
        node.advance(3)
    assert window(client) and errors_logged() == ["A move failed, and was refused."]
    node.advance(3)
    assert not window(client)


def test_a_pause_stops_the_window_which_then_runs_in_full(node, database_url):
    table, *_ = after_a_roll(pace="timed")
    client, *_ = node.seats(table.store(database_url))
    node.advance(2)
    client.play({"type": "pause"})
    node.advance(600)
    assert (window(client), client.view["room"]["waiting"]["overdue"]) == (None, False)
    client.play({"type": "resume"})
    node.advance(2.9)
    assert window(client)
    node.advance(0.1)
    assert not window(client)


def test_pausing_does_not_undo_the_time_already_waited(node, database_url):
    ghost, *_ = node.seats(her_set_up().store(database_url))
    for _ in range(2):
        node.advance(25)
        ghost.sync().play({"type": "pause"})
        node.advance(100)
        ghost.play({"type": "resume"})
    node.advance(9)
    assert not ghost.sync().view["room"]["waiting"]["overdue"]
    node.advance(1)
    assert ghost.sync().view["room"]["waiting"]["overdue"]


def test_her_secret_steps_do_not_put_off_the_overdue_mark(node, database_url):
    ghost, visitor, _ = node.seats(her_set_up().store(database_url))
    node.advance(59)
    ghost.play(ghost.legal[0])
    assert not visitor.sync().view["room"]["waiting"]["overdue"]
    node.advance(1)
    assert visitor.sync().view["room"]["waiting"] == {
        "players": ["p1"],
        "side": "her_side",
        "overdue": True,
        "clocked": False,
    }


def test_the_turn_clock_stops_in_a_pause_and_her_secret_steps_do_not_restart_it(node, database_url):
    ghost, visitor, _ = node.seats(her_set_up(clock="30s").store(database_url))
    node.advance(10)
    visitor.play({"type": "pause"})
    node.advance(600)
    assert not visitor.sync().view["room"]["waiting"]["clocked"]
    visitor.play({"type": "resume"})
    node.advance(49)
    ghost.sync().play(ghost.legal[0])
    assert [clock["remaining_ms"] for clock in received(visitor, "turn_clock")] == [60_000, 50_000]
    assert visitor.view["room"]["waiting"]["side"] == "her_side"
    node.advance(1)
    assert visitor.sync().view["room"]["waiting"]["side"] is None


def test_a_pause_at_the_last_moment_leaves_ten_seconds_on_the_turn_clock(node, database_url):
    ghost, *_ = node.seats(her_set_up(clock="30s").store(database_url))
    node.advance(59)
    ghost.sync().play({"type": "pause"})
    ghost.play({"type": "resume"})
    assert received(ghost.sync(), "turn_clock")[-1]["remaining_ms"] == 10_000


def test_the_turn_clocks_safe_move_does_not_tell_how_far_she_had_got():
    def others_see(steps_taken):
        table = her_set_up(clock="30s")
        for _ in range(steps_taken):
            table.play("p1", table.frame("p1")["legal"][0])
        table.rng.seed(1)
        assert table.do(c.OutOfTime(table.room.prompt)).row
        return table.frames["p2"], table.frames[PUBLIC]

    assert others_see(0) == others_see(1) == others_see(3)


@pytest.mark.parametrize("pace", ["untimed", "swift"])
def test_each_run_of_the_turn_clock_closes_one_prompt_until_the_game_ends(pace):
    table = her_set_up(clock="30s", pace=pace)
    while prompt := table.room.prompt:
        timer = table.room.timer
        assert table.do(c.Expire(1, timer.number) if timer else c.OutOfTime(prompt)).row
        assert table.do(c.OutOfTime(prompt)).row is None


def test_no_turn_clock_runs_by_default_for_bots_alone_or_in_a_deserted_room():
    for_a_bot, deserted = her_set_up(clock="30s").play("p1", {"type": "leave_room"}), her_set_up(clock="30s")
    for player in ("p1", "p2", "p3"):
        deserted.do(c.Attendance(player, away=True))
    for table in (her_set_up(), for_a_bot, deserted):
        assert not table.public()["waiting"]["clocked"]
        assert table.do(c.OutOfTime(table.room.prompt)).row is None


@pytest.mark.parametrize(
    ("claim", "elapsed", "round_trip", "credited"),
    [
        (b"250", 550, 300, 250),
        (b"350.4", 360, 10, 350),
        (b"1", 550, 300, 250),
        (b"0", 2000, 1900, 1500),
        (b"-5", 550, 300, 550),
        (b"9000", 550, 300, 550),
        (b"1e999", 550, 300, 550),
        (b'"NaN"', 550, 300, 550),
        (b"true", 550, 300, 550),
        (b"null", 550, 300, 550),
    ],
)
def test_a_claimed_reaction_is_bounded_by_the_servers_clock(claim, elapsed, round_trip, credited):
    assert credited_ms(claim, elapsed, round_trip) == credited


def test_the_game_is_given_the_credited_time(node, database_url, monkeypatch):
    table, _, far, near = after_a_roll(pace="timed")
    game, given = table.room.game, []
    decide = game.decide
    monkeypatch.setattr(
        type(game), "decide", lambda _, *arguments: given.append(arguments[-1]) or decide(*arguments)
    )
    table.store(database_url)
    far, near = (node.client("HAKO", token(player)).hello() for player in (far, near))
    node.advance(0.3)
    far.send({"type": "echo", "n": far.expect("probe")["n"]})
    far.sync()
    node.advance(0.25)
    for client in (far, near):
        client.sync().play(client.legal[0], reaction_ms=100)
    assert given == [250, 550]
