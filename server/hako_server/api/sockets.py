"""The WebSocket route: one task reads a socket, and another empties its outbox."""

import asyncio
from contextlib import suppress

from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from hako_server.api.bodies import foreign_origin
from hako_server.api.session import Session
from hako_server.limits import address_key
from hako_server.live.node import Node
from hako_server.live.peer import GOING_AWAY, Peer
from hako_server.network.reach import origin_allowed

CLOSING_SECONDS = 3
"""A slow reader never takes its close frame, and is not waited for longer than this."""


class SocketRoute:
    """An ASGI application. Starlette's `WebSocket` would add three calls to each frame."""

    def __init__(self, node: Node) -> None:
        self._node = node

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        await send({"type": "websocket.accept"})
        await _serve(self._node, HTTPConnection(scope), receive, send)


async def _serve(node: Node, socket: HTTPConnection, receive: Receive, send: Send) -> None:
    deadline = asyncio.timeout(None)

    def closing() -> None:
        if deadline.when() is None:
            deadline.reschedule(asyncio.get_running_loop().time() + CLOSING_SECONDS)

    async def write() -> None:
        with suppress(OSError, RuntimeError):  # The socket has closed, as the reader will hear.
            close_code = await peer.deliver(lambda text: send({"type": "websocket.send", "text": text}))
            await send({"type": "websocket.close", "code": close_code})
        closing()

    peer = Peer(node.settings.max_unsent_bytes, closing)
    session = Session(node, peer, socket.path_params["code"], address_key(socket.client))
    with suppress(TimeoutError):
        async with deadline:
            writer = asyncio.create_task(write())
            node.peers.add(peer)
            try:
                if not origin_allowed(node.settings, socket):
                    peer.dismiss(foreign_origin(socket))
                while (message := await receive())["type"] == "websocket.receive":
                    if not peer.close_code:
                        await session.receive(message.get("text"))
            finally:
                writer.cancel()
                peer.close(GOING_AWAY)
                session.end()
                node.peers.discard(peer)
                node.metrics.slow_readers.inc(peer.overflowed)
