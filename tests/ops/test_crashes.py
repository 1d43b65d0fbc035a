"""No game is lost, whatever happens to the server or to Postgres."""

import signal
import time
from contextlib import contextmanager
from random import Random

import pytest
from sqlalchemy import text
from websockets.exceptions import ConnectionClosed

from tests.support.client import Table, get
from tests.support.evening import Evening, connect, query, stored_attempts
from tests.support.postgres import Postgres
from tests.support.scale import amount
from tests.support.server import run_hako
from tests.support.tools import posix_only
from tests.support.waiting import wait_until

QUICK_WINDOWS = {"time_scale": 0.02}


def test_kill_9_at_random_moments_loses_no_move_and_repeats_none(serve, database_url):
    kills, rng = amount(3, 110), Random(0)
    server = serve(database_url, **QUICK_WINDOWS)
    with Evening(server.url) as evening:
        for _ in range(kills):
            evening.go_on(1)
            time.sleep(rng.uniform(0, 0.3))
            server.kill()
            server.start()
        print(f"{kills} kills:", evening.finish(database_url))
    assert run_hako("check", database=database_url).returncode == 0


@posix_only
def test_sigterm_closes_sockets_as_a_restart_and_loses_nothing(serve, database_url):
    server = serve(database_url, **QUICK_WINDOWS)
    with Evening(server.url) as evening, Table(server.url) as lobby:
        evening.go_on()
        assert server.stop() == 0
        assert "Hako has stopped" in server.output
        assert '"level": "error"' not in server.output
        with pytest.raises(ConnectionClosed) as closed:
            lobby.clients[0].expect("nothing more")
        assert closed.value.rcvd.code == 1012
        server.start()
        evening.finish(database_url)


def test_while_postgres_stalls_players_are_told_and_nothing_is_answered(serve, stack, distant):
    network, url = distant
    server = serve(url)
    table = stack.enter_context(Table(server.url).start())
    mover = next(client for client in table.clients if client.sync().legal)
    seen = [client.sync().seq for client in table.clients]

    network.stalled = True
    attempt = mover.attempt(mover.legal[0])
    mover.send(attempt)
    for client in table.clients:
        client.expect("status", database="waiting")
    assert get(f"{server.url}/healthz").status_code == 503
    mover.expect("status", database="waiting")
    assert [client.seq for client in table.clients] == seen
    assert not any(frame.get("id") == attempt["id"] for frame in mover.frames)

    network.stalled = False
    assert mover.expect("ack", "error", id=attempt["id"])["type"] == "ack"
    wait_until(lambda: get(f"{server.url}/healthz").status_code == 200, "health")
    table.play(moves=10)


@posix_only
def test_sigterm_does_not_wait_for_ever_for_a_stalled_database(serve, stack, distant):
    network, url = distant
    server = serve(url, drain_seconds=2)
    host = stack.enter_context(Table(server.url)).clients[0].sync()
    network.stalled = True
    host.send(host.attempt({"type": "start"}))
    host.expect("status", database="waiting")
    assert server.stop() == 0


HOLD_COMMITS = """
    CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NULL; END';
    CREATE CONSTRAINT TRIGGER hold AFTER INSERT ON moves INITIALLY DEFERRED
        FOR EACH ROW EXECUTE FUNCTION hold()
"""
HELD = """SELECT backend_xid::text FROM pg_stat_activity
    WHERE datname = current_database() AND wait_event = 'advisory'"""


@contextmanager
def answer_lost(database, move):
    """Makes a move, and runs the block while Postgres is committing it. That commit succeeds."""
    query(database, HOLD_COMMITS)
    with connect(database) as holder:
        holder.execute(text("SELECT pg_advisory_xact_lock(1)"))
        move()
        [(transaction,)] = wait_until(lambda: query(database, HELD), "the commit to begin")
        yield
    status = f"SELECT pg_xact_status('{transaction}')"
    wait_until(lambda: query(database, status) == [("committed",)], "the commit to succeed")


@pytest.mark.parametrize("lost_by", ["the network", "a crash"])
def test_a_commit_whose_answer_is_lost_counts_once(serve, stack, distant, postgres_url, lost_by):
    network, url = distant
    server = serve(url)
    table = stack.enter_context(Table(server.url, 2, "huhuuh").start())
    roller = next(client for client in table.clients if client.sync().legal)
    attempt = roller.attempt({"type": "roll"})

    with answer_lost(postgres_url, lambda: roller.send(attempt)):
        assert not any(frame.get("id") == attempt["id"] for frame in roller.glance().frames)
        network.cut() if lost_by == "the network" else server.kill()
    if lost_by == "a crash":
        server.start()
        table.reconnect()
        roller.send(attempt)

    assert roller.expect("ack", "error", id=attempt["id"])["type"] == "ack"
    assert stored_attempts(postgres_url)[attempt["id"]] == 1
    for client in table.clients:
        assert client.until(lambda client: client.view["game"]["roll"]).view["game"]["roll"] == 1
    table.play(moves=3)


def test_database_connections_cut_at_random_moments_lose_no_move(serve, distant, postgres_url):
    network, url = distant
    server, rng = serve(url, **QUICK_WINDOWS), Random(0)
    with Evening(server.url) as evening:
        network.delay = 0.005
        for _ in range(amount(5, 100)):
            evening.go_on(1)
            time.sleep(rng.uniform(0, 0.05))
            network.cut()
        network.delay = 0
        evening.finish(postgres_url)


def test_a_database_connection_that_goes_silent_is_replaced(serve, distant):
    network, url = distant
    server = serve(url, database_wait_seconds=2, drain_seconds=1, **QUICK_WINDOWS)
    with Evening(server.url) as evening:
        evening.go_on()
        network.silence()
        evening.go_on(5)


@posix_only
def test_play_resumes_by_itself_after_postgres_restarts_or_crashes(serve, stack, postgres_programs):
    postgres = stack.enter_context(Postgres(postgres_programs))
    url = postgres.create_database()
    server = serve(url, **QUICK_WINDOWS)
    with Evening(server.url) as evening:
        for how in [signal.SIGINT, signal.SIGQUIT] * amount(1, 10):
            evening.go_on()
            postgres.stop(how)
            wait_until(lambda: get(f"{server.url}/healthz").status_code == 503, "the outage to show")
            postgres.start()
        evening.finish(url)


def test_after_a_crash_a_window_runs_again_in_full_and_a_pause_holds(serve, stack, sqlite_url):
    server = serve(sqlite_url, time_scale=1000)
    running, paused = (stack.enter_context(Table(server.url, 2, "huhuuh", pace="timed")) for _ in range(2))
    for table in (running, paused):
        table.start().play(moves=1)
    paused.clients[0].sync().play({"type": "pause"})
    player = running.clients[0].sync()
    window, seq = player.view["room"]["timer"], player.seq
    server.kill()

    server = serve(sqlite_url, port=server.port)
    paused.reconnect()
    clock = player.hello().expect("clock")
    assert clock["number"] == window["number"]
    assert clock["remaining_ms"] > 1000 * window["seconds"] / 2
    player.until(lambda player: player.view["room"]["timer"] is None)
    assert player.sync().seq == seq + 1
    assert paused.clients[1].sync().view["room"]["paused_by"] == paused.clients[0].player
