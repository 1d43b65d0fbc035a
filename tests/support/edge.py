"""Cloudflare's edge, as a quick tunnel's visitors meet it: a proxy that reads each request's head."""

import asyncio
import re
from contextlib import suppress
from http import HTTPStatus

from tests.support.proxy import Proxy

MOST_IN_FLIGHT = 200


class Edge(Proxy):
    """Above 200 requests in flight, open websockets included, it answers 429.

    connected: while false, it answers 530, as for a tunnel that has no connection.
    upgrades: while false, it drops the `Upgrade` header, as a badly set up proxy does.
    fate: is given each request's path. It may return a status to answer with, "cut", or "silence".
    """

    def __init__(self, target_port, **options):
        self.connected = self.upgrades = True
        self.most_allowed = MOST_IN_FLIGHT
        self.fate = lambda path: None
        self.in_flight = self.most_in_flight = self.refused = 0
        super().__init__(target_port, **options)

    async def _accept(self, reader, writer):
        with suppress(OSError, EOFError, asyncio.CancelledError):
            head = await reader.readuntil(b"\r\n\r\n")
            self.in_flight += 1
            self.most_in_flight = max(self.most_in_flight, self.in_flight)
            try:
                await self._answer(head, reader, writer)
            finally:
                self.in_flight -= 1
        writer.close()

    async def _answer(self, head, reader, writer):
        if self.dropping:
            return
        fate = self.fate(head.split()[1].decode()) if self.connected else 530
        if self.in_flight > self.most_allowed:
            self.refused += 1
            fate = HTTPStatus.TOO_MANY_REQUESTS
        if fate is None:
            if not (self.upgrades and re.search(rb"(?i)\nupgrade:", head)):
                # One request a connection, so that the next one's head is read too.
                head = re.sub(rb"(?i)\r\n(connection|upgrade):[^\r]*", b"", head)
                head = head[:-2] + b"Connection: close\r\n\r\n"
            await super()._accept(reader, writer, head)
        elif fate == "silence":
            await reader.read()
        elif fate != "cut":
            writer.write(b"HTTP/1.1 %d Refused\r\nConnection: close\r\nContent-Length: 0\r\n\r\n" % fate)
