"""The default limits, against a real process that may use little more memory than it starts with."""

import json
import re
import socket
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import Client, RefusedError, Table, create_room, get, join, post
from tests.support.scale import amount
from tests.support.waiting import LOOPBACK, PATIENCE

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


def send_until_refused(connection, piece):
    with suppress(ConnectionError, TimeoutError):
        for _ in range(FLOOD // len(piece)):
            connection.sendall(piece)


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
    for opening, piece in [
        (b"Content-Length: %d\r\n\r\n" % FLOOD, b" " * MIB),
        (b"Transfer-Encoding: chunked\r\n\r\n", b"100000\r\n" + b" " * MIB + b"\r\n"),
        (b"Cookie: ", b"x" * MIB),
        (b"", (b"Cookie: " + b"x" * 1024 + b"\r\n") * 1024),
    ]:
        with socket.create_connection((LOOPBACK, server.port), PATIENCE) as connection:
            connection.sendall(head + opening)
            send_until_refused(connection, piece)


def test_a_reader_that_stops_reading_is_dropped_and_holds_up_nobody(capped, stack):
    server = capped(max_unsent_bytes=amount(256 * 1024, None))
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
    assert len(sleeper.hello().expect("chat")["lines"]) == 100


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
