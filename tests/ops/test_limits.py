"""The default limits, against a real process that may use little more memory than it starts with."""

import json
import re
import socket
import sys
from contextlib import suppress
from http.client import HTTPResponse
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.client import Client, RefusedError, Table, create_room, get, join, post
from tests.support.scale import amount
from tests.support.waiting import LOOPBACK, PATIENCE, free_port

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux, to cap a process's memory")
MIB = 1 << 20
HEADROOM = 128 * MIB
FLOOD = 2 * HEADROOM


@pytest.fixture
def capped(serve, sqlite_url, stack):
    """Starts the server beside a table of bystanders, who must be able to play on afterwards."""
    import resource

    started = []

    def start(**settings):
        server = serve(sqlite_url, **settings)
        table = stack.enter_context(Table(server.url).start())
        used = int(re.search(r"VmData:\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]) * 1024
        resource.prlimit(server.pid, resource.RLIMIT_DATA, (used + HEADROOM,) * 2)
        started.append((server, table))
        return server

    yield start
    for server, table in started:
        table.play(moves=3)
        assert get(f"{server.url}/healthz").status_code == 200
        assert '"level": "error"' not in server.output


def close_code(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.expect("nothing more")
    return closed.value.rcvd and closed.value.rcvd.code


def refusal(connection):
    response = HTTPResponse(connection)
    response.begin()
    return response.status, json.loads(response.read())["error"]["code"]


def dial(server, opening):
    connection = socket.create_connection((LOOPBACK, server.port), PATIENCE)
    connection.sendall(opening)
    return connection


def test_oversize_frames_bodies_and_headers_are_refused_without_being_held(capped):
    server = capped()
    code = create_room(server.url)
    with Client(server.url, code).hello() as client:
        client.send({"type": "ping", "padding": "x" * 16 * 1024})
        assert close_code(client) == 1009
    with Client(server.url, code).hello() as client, pytest.raises(ConnectionClosed):
        client.socket.send("x" * 8192 for _ in range(FLOOD // 8192))

    assert post(f"{server.url}/api/rooms", {"game": "x" * 16 * 1024}).status_code == 413
    head = b"POST /api/rooms HTTP/1.1\r\nHost: hako.test\r\nContent-Type: application/json\r\n"
    chunk = b"8000\r\n" + b" " * 0x8000 + b"\r\n"
    for framing in (b"Content-Length: %d\r\n\r\n" % (2 * FLOOD), b"Transfer-Encoding: chunked\r\n\r\n"):
        with dial(server, head + framing + chunk) as connection:
            assert refusal(connection) == (413, "too_large")
            with suppress(ConnectionError):  # The rest is thrown away; holding it would break the cap.
                for _ in range(FLOOD // len(chunk)):
                    connection.sendall(chunk)
    with dial(server, (head + b"Cookie: ").ljust(64 * 1024 + 1, b"x")) as connection:
        assert refusal(connection) == (413, "too_large")
    with dial(server, b"Boo!\r\n\r\n") as connection:
        assert refusal(connection) == (400, "malformed")


def test_pages_and_sockets_have_one_header_limit_and_a_rewritten_host_is_logged(serve, sqlite_url):
    server = serve(sqlite_url)
    code = create_room(server.url)
    fits, too_large = ({"Cookie": "x" * size} for size in (60_000, 70_000))
    assert [get(f"{server.url}/r/{code}", headers=h).status_code for h in (fits, too_large)] == [200, 413]
    Client(server.url, code, additional_headers=fits).hello().close()
    with pytest.raises(InvalidStatus, match="413"):
        Client(server.url, code, additional_headers=too_large).open()
    assert '"level": "error"' not in server.output

    for _ in range(2):
        post(f"{server.url}/api/rooms", {"game": "huhuuh"}, headers={"Origin": "https://hako.test"})
    [line] = (line for line in server.output.splitlines() if "HAKO_PUBLIC_URL" in line)
    assert json.loads(line)["origin"] == "https://hako.test"


def test_connections_are_counted_and_half_a_request_is_not_waited_for(serve, sqlite_url, stack):
    server = serve(sqlite_url, hello_seconds=5, max_connections=4)
    player = stack.enter_context(Table(server.url, 1)).clients[0]
    half = b"GET /healthz HTTP/1.1\r\nHo"
    reused = stack.enter_context(dial(server, b"GET /api/rooms/0 HTTP/1.1\r\nHost: hako.test\r\n\r\n"))
    assert refusal(reused) == (404, "no_room")
    reused.sendall(half)
    idlers = [reused, *(stack.enter_context(dial(server, opening)) for opening in (b"", half))]
    with dial(server, b"") as one_more:
        assert refusal(one_more) == (503, "unavailable")
    assert [idler.recv(1) for idler in idlers] == [b""] * 3
    assert player.sync().view["room"]["phase"] == "lobby"
    assert get(f"{server.url}/healthz").status_code == 200


def test_a_reader_that_stops_reading_is_dropped_and_holds_up_nobody(capped, stack):
    server = capped(metrics_port=(port := free_port()))
    table = stack.enter_context(Table(server.url))
    speaker, sleeper = table.clients[:2]
    speaker.expect("presence", online=[client.player for client in table.clients])
    table.clients[2].close()
    sleeper.close()
    speaker.expect("presence", online=[speaker.player])
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect((LOOPBACK, server.port))
    stack.enter_context(Client(server.url, table.code, sleeper.token, sock=narrow, max_queue=1)).hello()
    speaker.expect("presence", online=[speaker.player, sleeper.player])

    dropped = {"type": "presence", "online": [speaker.player]}.items()
    for number in range(20_000):
        speaker.frames.clear()
        line = {"type": "chat", "id": str(number), "channel": "table", "text": "👍🏽" * 500}
        assert speaker.submit(line)["type"] == "ack"
        if any(dropped <= frame.items() for frame in speaker.frames):
            break
    else:
        pytest.fail("the sleeper was never dropped")
    metrics = get(f"http://{LOOPBACK}:{port}/metrics").text
    assert "hako_slow_readers_total 1.0" in metrics, "its outbox dropped it, and no timeout did"
    assert len(sleeper.hello().expect("chat")["lines"]) == 12


def test_rates_and_counts_have_ceilings(capped, stack):
    server = capped(no_rate_limits=False, hello_seconds=3)
    code = create_room(server.url)
    silent = stack.enter_context(Client(server.url, code)).open()

    with pytest.raises(RefusedError, match="bad_name"):
        join(server.url, code, "x" * 25)
    with Client(server.url, code).hello() as chatterbox:
        with suppress(ConnectionClosed):
            for _ in range(amount(2_000, 200_000)):
                chatterbox.socket.send(json.dumps({"type": "ping"}))
        assert chatterbox.expect("error")["code"] == "rate_limited"

    crowded = create_room(server.url)
    for _ in range(50):
        stack.enter_context(Client(server.url, crowded)).hello()
    with Client(server.url, crowded) as one_more, pytest.raises(RefusedError, match="too_many_watchers"):
        one_more.hello()

    rooms = [post(f"{server.url}/api/rooms", {"game": "huhuuh"}).status_code for _ in range(100)]
    assert (set(rooms[:50]), 429 in rooms) == ({201}, True)
    assert close_code(silent) == 4408
    guesses = [get(f"{server.url}/api/rooms/0").status_code for _ in range(200)]
    assert (set(guesses[:100]), 429 in guesses) == ({404}, True)
