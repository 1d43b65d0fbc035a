"""The WebSocket route, as plain ASGI on a `Wire`."""

import asyncio
from contextlib import suppress

from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from hako_server.api.bodies import foreign_origin
from hako_server.api.session import Session
from hako_server.api.wire import EXTENSION, Wire
from hako_server.limits import address_key
from hako_server.live.node import Node
from hako_server.live.peer import Peer
from hako_server.network.reach import origin_allowed

CLOSING_SECONDS = 3
"""A slow reader never takes its close frame, and is not waited for longer than this."""
MOST_OWED = 32
"""With this many frames unanswered, a socket is not read until the room has caught up."""
GOING_AWAY = 1001


class SocketRoute:
    def __init__(self, node: Node) -> None:
        self._node = node

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        await send({"type": "websocket.accept"})
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as deadline:
                await self._serve(HTTPConnection(scope), receive, send, deadline)

    async def _serve(
        self, connection: HTTPConnection, receive: Receive, send: Send, deadline: asyncio.Timeout
    ) -> None:
        node, loop = self._node, asyncio.get_running_loop()
        wire: Wire = connection.scope["extensions"].pop(EXTENSION)
        farewells: list[asyncio.Task[None]] = []

        def close(code: int) -> None:
            deadline.reschedule(loop.time() + CLOSING_SECONDS)
            farewells.append(loop.create_task(_close(send, code)))

        peer = Peer(wire, node.settings.max_unsent_bytes, close)
        session = Session(
            node, peer, connection.scope["path"].removeprefix("/ws/"), address_key(connection.client)
        )
        node.peers.add(peer)
        try:
            if not origin_allowed(node.settings, connection):
                peer.dismiss(foreign_origin())
            await _read(wire, peer, session, receive)
        finally:
            wire.shortcut = None
            peer.close(GOING_AWAY)
            farewells.pop().cancel()
            session.end()
            node.peers.discard(peer)
            if peer.overflowed:
                node.metrics.slow_readers.inc()
                wire.transport.abort()  # Closing would keep its backlog for as long as it does not read.


async def _read(wire: Wire, peer: Peer, session: Session, receive: Receive) -> None:
    def take(text: str | None) -> bool:
        if peer.close_code:
            return True
        if session.admitting or session.owed >= MOST_OWED:
            return False
        session.receive(text)
        return True

    wire.shortcut = take
    while (message := await receive())["type"] == "websocket.receive":
        wire.shortcut = None  # No frame may overtake this one.
        while not take(message.get("text")):
            await peer.next_answer()
        wire.shortcut = take


async def _close(send: Send, code: int) -> None:
    """The ASGI server raises one of these errors if the socket has closed, which the reader hears too."""
    with suppress(OSError, RuntimeError):
        await send({"type": "websocket.close", "code": code})
