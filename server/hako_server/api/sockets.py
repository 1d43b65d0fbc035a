"""The WebSocket route, as plain ASGI: one task reads, and one writes."""

import asyncio
from contextlib import suppress

from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from hako_server.api.bodies import foreign_origin
from hako_server.api.session import Session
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
        peer = Peer(
            node.settings.max_unsent_bytes, lambda: deadline.reschedule(loop.time() + CLOSING_SECONDS)
        )
        session = Session(
            node, peer, connection.scope["path"].removeprefix("/ws/"), address_key(connection.client)
        )
        writer = asyncio.create_task(_write(peer, send))
        node.peers.add(peer)
        try:
            if not origin_allowed(node.settings, connection):
                peer.dismiss(foreign_origin())
            await _read(peer, session, receive)
        finally:
            peer.close(GOING_AWAY)
            writer.cancel()
            session.end()
            node.peers.discard(peer)
            node.metrics.slow_readers.inc(peer.overflowed)


async def _read(peer: Peer, session: Session, receive: Receive) -> None:
    while (message := await receive())["type"] == "websocket.receive":
        while (session.admitting or session.owed >= MOST_OWED) and not peer.close_code:
            await peer.next_answer()
        if not peer.close_code:
            session.receive(message.get("text"))


async def _write(peer: Peer, send: Send) -> None:
    """The ASGI server raises one of these errors once the socket has closed, which the reader hears too."""
    with suppress(OSError, RuntimeError):
        while True:
            if frame := peer.take():
                await send({"type": "websocket.send", "text": frame.decode()})
            elif peer.close_code:
                await send({"type": "websocket.close", "code": peer.close_code})
                return
            else:
                await peer.more_to_send()
