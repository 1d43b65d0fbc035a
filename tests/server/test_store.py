"""The log, the migrations, rooms that do not open, and expiry."""

import asyncio

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from msgspec.structs import replace

from hako_migrations import NewerDatabaseError
from hako_server.check import check_rooms
from hako_server.live.timers import Timers
from hako_server.room import Row, reopen
from hako_server.room.rows import BrokenRoomError
from hako_server.settings import DAY, Settings
from hako_server.store.batcher import CROWD, Batcher
from hako_server.store.schema import metadata
from hako_server.store.url import parse_database_url
from tests.server.local import closing, refusal
from tests.server.rooms import START, PureRoom, her_set_up, resynced, store_rows
from tests.support.client import create_room, get, post
from tests.support.evening import query
from tests.support.store import open_store
from tests.support.waiting import PATIENCE, wait_until


def test_the_migrations_make_the_schema(database_url):
    with open_store(database_url) as (database, _, portal):
        portal.call(database.migrate)
    with sa.create_engine(parse_database_url(database_url), poolclass=sa.NullPool).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_newer_release_is_refused(database_url):
    with open_store(database_url) as (database, _, portal):
        query(database_url, "UPDATE alembic_version SET version_num = '9999'")
        with pytest.raises(NewerDatabaseError):
            portal.call(database.migrate)


def test_in_a_batch_each_room_wins_or_loses_alone(database_url):
    first, second, large = Row(0, b"\0first"), Row(1, b"second"), Row(1, b"\0" * 3_000_000)

    async def scenario(log):
        assert [await log.create(code, [first]) for code in "ABCA"] == [True, True, True, False]
        assert await log.insert([("B", large)]) == [True]
        batch = [("C", second), ("B", Row(1, b"rival")), ("GONE", second), ("A", second)]
        assert await log.insert(batch) == [True, False, False, True]
        wanted = [("A", 0), ("A", 1), ("B", 1), ("C", 2), ("C", 3), ("GONE", 0)]
        pages = [page and page.rows for page in await log.fetch(wanted)]
        assert pages == [[first, second], [second], [large], [], None, None]
        batch = [("A", Row(2, b"one")), ("A", Row(2, b"other")), ("B", second), ("C", Row(2, b"third"))]
        assert await log.insert(batch) == [True, False, False, True]

    with open_store(database_url) as (_, log, portal):
        portal.call(scenario, log)


def test_damage_fails_only_its_own_part_of_a_batch(sqlite_url, tmp_path):
    store_rows(sqlite_url, "HURT", [Row(0, b"needle" + b"x" * 20_000)])
    store_rows(sqlite_url, "GOOD", [Row(0, b"x" * 4000)])
    pages = bytearray((file := tmp_path / "hako.sqlite3").read_bytes())
    at = pages.index(b"needle") // 4096 * 4096
    pages[at : at + 4096] = b"\xff" * 4096
    file.write_bytes(pages)

    async def scenario(log):
        chores = [asyncio.create_task(chore()) for chore in log.chores]
        found = await asyncio.gather(log.read("HURT"), log.read("GOOD"), return_exceptions=True)
        for chore in chores:
            chore.cancel()
        return [type(each) for each in found]

    with open_store(sqlite_url) as (_, log, portal):
        assert portal.call(scenario, log) == [BrokenRoomError, list]


def test_a_batch_that_fails_answers_all_its_requests_and_the_next_is_served():
    async def invert(batch):
        return [1 / number for number in batch]

    async def scenario():
        batcher = Batcher(invert, largest=2)
        chore = asyncio.create_task(batcher.run())
        async with asyncio.timeout(PATIENCE):
            answers = await asyncio.gather(*map(batcher.submit, (1, 0, 4)), return_exceptions=True)
        chore.cancel()
        return answers

    first, second, third = asyncio.run(scenario())
    assert (type(first), type(second), third) == (ZeroDivisionError, ZeroDivisionError, 0.25)


def test_a_batcher_lingers_only_after_a_crowd():
    async def echo(batch):
        return batch

    async def scenario():
        batcher = Batcher(echo, largest=9, linger=10 * PATIENCE)
        chore = asyncio.create_task(batcher.run())
        async with asyncio.timeout(PATIENCE):
            for size in (1, CROWD - 1, CROWD):
                await asyncio.gather(*map(batcher.submit, range(size)))
        _, waiting = await asyncio.wait([batcher.submit(0)], timeout=0.01)
        chore.cancel()
        return waiting

    assert asyncio.run(scenario())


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

    def stored():
        return [code for (code,) in query(database_url, "SELECT code FROM rooms")]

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
    wait_until(lambda: stored() == [abandoned["code"]])
    node.advance(89 * DAY)
    wait_until(lambda: stored() == [])
    assert query(database_url, "SELECT count(*) FROM moves") == [(0,)]


def test_a_room_that_is_deleted_under_its_sockets_closes_them(local, database_url):
    node = local(database_url, poll_seconds=0.05)
    client = node.client(create_room(node.url)).hello()
    query(database_url, "DELETE FROM rooms")
    assert closing(client) == ("no_room", 4404)
