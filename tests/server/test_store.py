"""The log, the migrations, rooms that do not open, and expiry."""

import asyncio
import time
from contextlib import closing as closed
from contextlib import contextmanager

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from msgspec.structs import replace

from hako_migrations import NewerDatabaseError
from hako_server.check import check_rooms
from hako_server.live.timers import Timers
from hako_server.network.database_url import parse_database_url
from hako_server.room import Row, reopen
from hako_server.settings import DAY, Settings
from hako_server.store.database import Database
from hako_server.store.express import Express
from hako_server.store.log import MoveLog
from hako_server.store.schema import metadata
from tests.server.local import closing, refusal
from tests.server.rooms import START, PureRoom, her_set_up, resynced, store_rows
from tests.support.client import create_room, get, join, post
from tests.support.waiting import PATIENCE


@pytest.fixture
def database(database_url):
    database = Database(parse_database_url(database_url))
    database.migrate()
    yield database
    database.close()


def test_the_migrations_make_the_schema(database):
    database.migrate()
    with database.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_newer_release_is_refused(database):
    with database.connect() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(NewerDatabaseError):
        database.migrate()


def test_in_a_batch_each_room_wins_or_loses_alone(database):
    log = MoveLog(database, time.time)
    first, second = Row(0, b"\0first"), Row(1, b"second")
    assert [log.create(code, [first]) for code in "ABCA"] == [True, True, True, False]
    assert log.append([("B", second)]) == [True]
    assert log.append([("C", second), ("B", Row(1, b"rival")), ("GONE", second), ("A", second)]) == [
        True,
        False,
        False,
        True,
    ]
    wanted = [("A", 0), ("A", 1), ("B", 1), ("C", 2), ("C", 3), ("GONE", 0)]
    assert log.fetch(wanted) == [[first, second], [second], [second], [], None, None]
    assert log.append([("A", Row(2, b"one")), ("A", Row(2, b"other"))]) == [True, False]


def test_the_express_stores_a_batch_or_says_that_it_does_not_know(distant):
    network, url = distant
    large, small = Row(1, b"\0" * 3_000_000), Row(2, b"small")

    async def append_all(express):
        assert await express.append([("B", large), ("A", Row(0, b"rival"))]) == [True, False]
        assert await express.append([("B", small), ("GONE", small)]) is None
        assert await express.append([("B", small), ("B", small)]) is None
        assert await express.append([("B", small)]) == [True]
        network.silence()
        with database.connect() as pooled:
            pooled.invalidate()
        database.engine.dispose()
        assert await express.append([("A", Row(1, b"on a new connection"))]) == [True]
        assert express.failures == 1

    with closed(Database(parse_database_url(url))) as database:
        database.migrate()
        log = MoveLog(database, time.time)
        assert all(log.create(code, [Row(0, b"first")]) for code in "AB")
        with closed(Express(database, log, PATIENCE)) as express:
            asyncio.run(append_all(express))
        assert log.fetch([("B", 1)]) == [[large, small]]


def test_reopening_needs_no_rule(monkeypatch):
    table = her_set_up().play_randomly(until=lambda table: len(table.rows) > 60)
    for rule in ("start", "decide", "legal", "view", "split_view"):
        monkeypatch.setattr(type(table.room.game), rule, None)
    assert reopen("HAKO", table.rows).match.state == table.room.match.state


def test_reopening_replays_only_the_latest_game(monkeypatch):
    table = PureRoom("huhuuh").start().play_randomly().play("p1", {"type": "rematch"}).start()
    game, begun = table.room.game, []
    begin = game.begin
    monkeypatch.setattr(type(game), "begin", lambda _, event: begun.append(event) or begin(event))
    assert resynced(reopen("HAKO", table.rows), "p1") == resynced(table.room, "p1")
    assert len(begun) == 1


def test_a_room_that_fails_after_a_commit_opens_afresh(node, database_url, monkeypatch, errors_logged):
    host, *_ = node.seats(PureRoom().store(database_url))
    attempt = host.attempt(START)
    with monkeypatch.context() as patched:
        patched.setattr(Timers, "follow_game", lambda *_: 1 / 0)
        host.send(attempt)
        assert closing(host) == (None, 1012)
    assert errors_logged() == ["A room failed, and is closed."]
    assert host.hello().view["room"]["phase"] == "playing"
    assert host.submit(attempt)["type"] == "ack"


@contextmanager
def holding_commits(database):
    with database.transaction() as connection:
        if database.is_postgres:
            connection.exec_driver_sql("LOCK TABLE moves IN EXCLUSIVE MODE")
        yield


def test_nobody_hears_of_a_move_before_its_commit(node, database, database_url):
    aiko, ben, _ = node.seats(PureRoom().store(database_url))
    seq = ben.seq
    with holding_commits(database):
        aiko.send(aiko.attempt(START))
        node.until(lambda: not node.node.ledger.writes.idle)
        assert ben.sync().seq == seq, "nor does Ben's pong wait, which would betray a secret move"
    aiko.expect("ack")
    assert ben.sync().seq == seq + 1
    assert node.node.ledger.express.failures == 0


def test_a_join_that_waits_too_long_is_unavailable_and_its_key_finds_the_seat(local, database, database_url):
    node = local(database_url, database_wait_seconds=1)
    PureRoom().store(database_url)
    body = {"name": "Dev", "key": "a-long-and-random-key"}
    with holding_commits(database):
        assert refusal(post(f"{node.url}/api/rooms/HAKO/players", body)) == (503, "unavailable")
        node.until(lambda: node.node.ledger.stalled)
        assert refusal(get(f"{node.url}/healthz")) == (503, "unavailable")
    node.settings.database_wait_seconds = PATIENCE
    assert join(node.url, "HAKO", **body)["player"] == "p4"


def test_a_room_that_does_not_open_is_named_and_harms_no_other(node, database_url, errors_logged):
    good = her_set_up(code="GOOD").store(database_url)
    *rows, last = good.rows
    store_rows(database_url, "GARBLED", [*rows, replace(last, body=last.body[:-9])])
    store_rows(database_url, "GAP", [*rows[:-1], last])
    store_rows(database_url, "NEWER", [*rows, replace(last, format=2)])

    problems = dict(check_rooms(Settings(database=database_url)))
    assert problems.pop("GOOD") is None
    assert problems == {
        "GARBLED": f"move {last.number} does not replay (DecodeError)",
        "GAP": f"move {last.number - 1} is missing",
        "NEWER": f"move {last.number} was stored by a newer version of Hako (format 2)",
    }
    for code in problems:
        client = node.client(code).open()
        client.send({"type": "hello"})
        assert closing(client) == ("room_broken", 4404)
        assert refusal(get(f"{node.url}/api/rooms/{code}")) == (409, "room_broken")
    assert set(errors_logged()) == {"A stored room does not open."}
    ghost, *_ = node.seats(good)
    ghost.play(ghost.legal[0])


def test_after_expiry_rooms_tasks_and_timers_are_back_at_their_baseline(local, database_url):
    node = local(database_url, sweep_seconds=0.05)
    stored = node.node.ledger.log.codes

    def in_memory():
        return len(node.node.rooms), len(asyncio.all_tasks()), node.clock.pending

    node.until(lambda: node.node.rooms == {})
    baseline = node.call(in_memory)
    for _ in range(40):
        get(f"{node.url}/api/rooms/{create_room(node.url)}")
    abandoned = post(f"{node.url}/api/solo", {"game": "hako-onna", "name": "Aiko", "level": "random"}).json()
    node.hang_up(node.client(abandoned["code"], abandoned["token"]).hello())
    assert len(node.node.rooms) == len(stored()) == 41

    node.advance(DAY - 1)
    node.until(lambda: in_memory() == (baseline[0], min(baseline[1], in_memory()[1]), baseline[2]))
    assert len(stored()) == 41
    node.advance(2)
    node.until(lambda: stored() == [abandoned["code"]])
    node.advance(89 * DAY)
    node.until(lambda: stored() == [])
    with node.node.database.connect() as connection:
        assert connection.execute(sa.text("SELECT count(*) FROM moves")).scalar() == 0


def test_a_room_that_expires_under_its_sockets_closes_them(local, database_url):
    node = local(database_url, poll_seconds=0.05)
    client = node.client(create_room(node.url)).hello()
    assert node.node.ledger.log.sweep(-1, -1) == 1
    assert closing(client) == ("no_room", 4404)
