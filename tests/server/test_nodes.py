"""Two nodes on one Postgres that hear nothing of each other: the unique key alone must keep them right."""

import asyncio
from contextlib import asynccontextmanager

import psycopg
import pytest

from hako_server.room import reopen
from hako_server.store.hints import Hints
from hako_server.store.presence import PresenceTable
from tests.server.local import received
from tests.server.rooms import START, PureRoom, after_a_roll, token
from tests.support.client import join
from tests.support.waiting import PATIENCE, wait_until


@pytest.fixture
def nodes(local, postgres_url, monkeypatch):
    monkeypatch.setattr(Hints, "send", lambda *_: asyncio.sleep(0))
    return [local(postgres_url, poll_seconds=3600) for _ in range(2)]


def stored(node):
    return node.rows("HAKO")


def test_the_loser_of_a_race_catches_up_and_decides_again(nodes, postgres_url):
    table, _, *players = after_a_roll()
    table.store(postgres_url)
    first, second = (node.client("HAKO", token(id)).hello() for node, id in zip(nodes, players, strict=True))
    seq = second.seq
    first.play(first.legal[-1])
    second.play(second.legal[-1])
    assert len(stored(nodes[0])) == len(table.rows) + 2
    assert [frame["seq"] for frame in received(second, "view")] == [seq, seq + 1, seq + 2]


def test_an_action_sent_to_both_nodes_counts_once(nodes, postgres_url):
    table = PureRoom().store(postgres_url)
    first, second = (node.client("HAKO", token("p1")).hello() for node in nodes)
    attempt = first.attempt(START)
    assert first.submit(attempt) == second.submit(attempt) == {"type": "ack", "id": attempt["id"]}
    assert (first.view, len(stored(nodes[0]))) == (second.view, len(table.rows) + 1)


def test_a_node_checks_the_head_before_it_answers_hello_or_refuses(nodes, postgres_url):
    PureRoom(players=2).store(postgres_url)
    host = nodes[0].client("HAKO", token("p1")).hello()
    carla = join(nodes[1].url, "HAKO", "Carla")
    host.play(START)
    assert nodes[1].client("HAKO", carla["token"]).hello().view["room"]["phase"] == "playing"


def test_a_window_that_both_nodes_time_expires_once(nodes, postgres_url):
    table, *_ = after_a_roll(pace="timed")
    table.store(postgres_url)
    clients = [node.client("HAKO").hello() for node in nodes]
    for node in nodes:
        node.advance(3)
    assert len(stored(nodes[0])) == len(table.rows) + 1
    assert clients[0].sync().view == clients[1].sync().view


def test_a_hint_alone_brings_a_move_across_and_names_only_the_room(local, postgres_url):
    PureRoom().store(postgres_url)
    nodes = [local(postgres_url, poll_seconds=3600) for _ in range(2)]
    with psycopg.connect(postgres_url, autocommit=True) as spy:
        listeners = """SELECT count(*) FROM pg_stat_activity
            WHERE query = 'LISTEN hako' AND datname = current_database()"""
        wait_until(lambda: spy.execute(listeners).fetchone() == (2,))
        host, ben = (
            node.client("HAKO", token(id)).hello() for node, id in zip(nodes, ("p1", "p2"), strict=True)
        )
        host.expect("presence", online=["p1", "p2"])
        spy.execute("LISTEN hako")
        host.play(START)
        assert ben.expect("view")["view"]["room"]["phase"] == "playing"
        hints = (notice.payload.split()[1:] for notice in spy.notifies(timeout=PATIENCE))
        assert next(hint for hint in hints if hint[0] == "moves") == ["moves", "HAKO"]
        hints.close()


def test_a_dead_nodes_presence_expires(local, postgres_url):
    PureRoom().store(postgres_url)
    node = local(postgres_url, poll_seconds=0.05)
    node.call(PresenceTable(node.node.database, "dead", node.clock.now).post, {"HAKO": b'{"online": ["p2"]}'})
    client = node.client("HAKO", token("p1")).hello()
    client.expect("presence", online=["p1", "p2"])
    node.advance(10)
    client.expect("presence", online=["p1"])


def test_a_bot_moves_once_though_both_nodes_run_it(nodes, postgres_url, monkeypatch):
    table = PureRoom(players=2, house="classic", items="dealt").play(
        "p1", {"type": "add_bot", "level": "random"}
    )
    table.play("p1", {"type": "volunteer", "player": "p3", "wanted": True}).start().store(postgres_url)
    monkeypatch.setattr(PresenceTable, "others", lambda *_: asyncio.sleep(0, {}))
    clients = [node.client("HAKO", token(id)).hello() for node, id in zip(nodes, ("p1", "p2"), strict=True)]
    for node, client in zip(nodes, clients, strict=True):
        node.advance(3)
        client.until(lambda client: client.view["room"]["waiting"]["side"] is None)
        assert client.seq == table.frame(client.view["you"])["seq"] + 1
    assert reopen("HAKO", stored(nodes[0])).prompt != table.room.prompt


def test_a_node_that_goes_silent_in_its_health_check_leaves_the_other_healthy(nodes, monkeypatch):
    silent, other = nodes
    transaction, seen = silent.node.database.transaction, []

    @asynccontextmanager
    async def slow_to_commit():
        async with transaction() as connection:
            yield connection
            seen.append(await asyncio.to_thread(other.call, other.node.log.writable))

    monkeypatch.setattr(silent.node.database, "transaction", slow_to_commit)
    assert silent.call(silent.node.log.writable)
    assert seen == [True]
