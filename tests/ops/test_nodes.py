"""Several `hako serve` processes on one Postgres behave as one."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx
import psycopg
import pytest

from hako_server.store.database import MIGRATION_LOCK
from hako_server.store.hints import CHANNEL
from tests.support.client import Client, Table, create_room, get, join, play_randomly
from tests.support.evening import Evening, query
from tests.support.gateways import Caddy, PgBouncer
from tests.support.scale import amount
from tests.support.server import READY, Server
from tests.support.waiting import PATIENCE, free_port, wait_until


@pytest.fixture
def start_nodes(stack):
    """Starts nodes all at once."""

    def start(url, *each, **settings):
        nodes = [Server(url, **{"time_scale": 0.02, **settings, **own}) for own in each or ({}, {})]
        for node in nodes:
            stack.callback(node.launch().close)
        for node in nodes:
            node.wait_for_output(READY)
        return nodes

    return start


@pytest.fixture(params=["direct", "pgbouncer"])
def shared_url(request, postgres, postgres_url, stack):
    if request.param == "direct":
        return postgres_url
    return stack.enter_context(PgBouncer(postgres)).url(postgres_url)


def start_at_the_same_instant(start_nodes, url, direct_url):
    """Holds the migration lock until both nodes wait for it, with nothing migrated."""
    waiting = "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    with ThreadPoolExecutor() as pool, psycopg.connect(direct_url) as holder:
        holder.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        starting = pool.submit(start_nodes, url, poll_seconds=amount(0.1, None))
        wait_until(lambda: len(query(direct_url, waiting)) == 2, "both nodes to wait for the lock")
        assert query(direct_url, "SELECT * FROM pg_tables WHERE schemaname = 'public'") == []
    return starting.result()


def test_nodes_migrate_once_then_share_moves_chat_and_presence(start_nodes, shared_url, postgres_url, stack):
    urls = [node.url for node in start_at_the_same_instant(start_nodes, shared_url, postgres_url)]
    assert len(query(shared_url, "SELECT * FROM alembic_version")) == 1

    table = stack.enter_context(Table(urls))
    aiko, ben, carla = table.clients
    aiko.expect("presence", online=[client.player for client in table.clients])
    for speaker, listener in ((aiko, ben), (ben, aiko)):
        speaker.send({"type": "chat", "id": "hello", "channel": "table", "text": speaker.player})
        while listener.expect("chat")["lines"][-1]["text"] != speaker.player:
            pass
    ben.close()
    aiko.expect("presence", online=[aiko.player, carla.player])

    # After a roll both of the others may cry. They do so at once, often on different nodes.
    race = stack.enter_context(Table(urls, 3, "huhuuh").start())
    simultaneous = 0
    for _ in range(amount(12, 100)):
        ready = [client for client in settled(race) if client.legal]
        attempts = [(client, client.attempt(client.legal[0])) for client in ready]
        for client, attempt in attempts:
            client.send(attempt)
        for client, attempt in attempts:
            assert client.expect("ack", "error", id=attempt["id"])["type"] == "ack"
        simultaneous += len(attempts) > 1
    assert simultaneous
    for client in settled(race):
        seqs = [frame["seq"] for frame in client.frames if frame["type"] == "view"]
        assert seqs == list(range(seqs[0], client.seq + 1))


def settled(table):
    """Waits until each seat's own socket has been pushed the view that a new socket gets."""
    for client in table.clients:
        with Client(client.url, table.code, client.token).hello() as fresh:
            client.until(lambda client: client.seq >= fresh.seq)
            assert (client.seq, client.view, client.legal) == (fresh.seq, fresh.view, fresh.legal)
    return table.clients


def test_when_a_node_is_killed_its_players_finish_on_another(start_nodes, shared_url, postgres_url):
    first, second = start_nodes(shared_url, poll_seconds=0.05)
    with Evening(first.url, second.url) as evening:
        for _ in range(amount(0, 10)):
            evening.go_on(10)
            first.kill()
            first.start()
        evening.go_on(15)
        second.kill()
        evening.finish(shared_url, play_out=amount(shared_url == postgres_url, True))


@pytest.mark.parametrize("polling", [True, False], ids=["catches up", "listens again"])
def test_a_node_whose_listen_is_ended(polling, start_nodes, postgres_url, stack):
    """Polls bridge the gap. With them off, only listening again can carry a move to the other node."""

    def listeners():
        active = (
            "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND query ILIKE 'LISTEN%'"
        )
        return {pid for (pid,) in query(postgres_url, active)}

    nodes = start_nodes(postgres_url, poll_seconds=1 if polling else 3600)
    wait_until(lambda: len(listeners()) == 2, "both nodes to listen")
    table = stack.enter_context(Table([node.url for node in nodes]).start())
    overhearing = stack.enter_context(psycopg.connect(postgres_url, autocommit=True))
    ended = listeners()
    overhearing.execute(f"/* not a node */ LISTEN {CHANNEL}")
    for pid in ended:
        query(postgres_url, "SELECT pg_terminate_backend(:pid)", pid=pid)
    table.play(moves=6 if polling else 0)
    wait_until(lambda: len(listeners() - ended) == 2, "both nodes to listen again")
    table.play(moves=40)
    settled(table)
    sizes = [len(notice.payload) for notice in overhearing.notifies(timeout=0.1)]
    assert len(sizes) > 20
    assert max(sizes) < 40


def test_caddy_routes_each_room_to_one_node_over_https_and_fails_over(start_nodes, postgres_url, stack):
    metrics = [free_port(), free_port()]
    nodes = start_nodes(postgres_url, *({"metrics_port": p} for p in metrics), trusted_proxies="127.0.0.1")
    caddy = stack.enter_context(Caddy([node.port for node in nodes]))
    https = stack.enter_context(httpx.Client(verify=caddy.context, trust_env=False, timeout=PATIENCE))
    room = https.post(f"{caddy.url}/api/rooms", json={"game": "huhuuh"}).json()
    assert room["join_url"] == f"{caddy.url}/r/{room['code']}"

    def sockets():
        pages = [get(f"http://127.0.0.1:{port}/metrics").text for port in metrics]
        return Counter(
            {n: float(page.split("\nhako_sockets ")[1].split()[0]) for n, page in enumerate(pages)}
        )

    tables = {}
    while len(tables) < 2:
        before = sockets()
        assert before.total() < 120, "every room goes to the same node"
        code = create_room(nodes[0].url, "huhuuh", pace="untimed")
        tokens = [join(nodes[0].url, code, name)["token"] for name in ("Aiko", "Ben", "Carla", "Dev")]
        clients = [Client(caddy.url, code, token, ssl=caddy.context, origin=caddy.url) for token in tokens]
        for client in clients:
            stack.enter_context(client).hello()
        [(node, gained)] = (sockets() - before).items()
        assert gained == 4
        tables[node] = clients

    play_randomly(tables[0], moves=10)
    nodes[0].kill()
    assert play_randomly([client.hello() for client in tables[0]])["result"]
