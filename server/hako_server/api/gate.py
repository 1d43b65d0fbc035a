"""Limits on connections before they reach the application, with refusals in the protocol's shape."""

import asyncio
import logging
import sys
from http import HTTPStatus
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from hako_server.api.bodies import large_headers
from hako_server.api.errors import refusal_response
from hako_server.errors import Code, RefusalError
from hako_server.settings import Settings

advice = logging.getLogger("hako_server.advice")

MOST_WAITING = 16
"""So many connections over the limit may send their request first. Closing sooner resets them, unanswered."""


class Gate(H11Protocol):
    """Built on h11: httptools is quicker, but keeps headers of any size."""

    def __init__(self, settings: Settings, **uvicorn: Any) -> None:
        super().__init__(**uvicorn)
        self._settings = settings
        self._patience: asyncio.TimerHandle | None = None
        self._excess = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._excess = len(self.connections) - self._settings.max_connections
        if self._excess > MOST_WAITING:
            self._turn_away()
        elif self._excess > 0:
            self._patience = self.loop.call_later(1, self._turn_away)
        else:
            self._await_request()

    def data_received(self, data: bytes) -> None:
        """uvicorn's own timer stops at any byte: of half a request, or of the rest of a refused body."""
        if self._excess > 0:
            self._turn_away()
            return
        cycle = self.cycle
        if cycle is None or cycle.response_complete:
            self._await_request()
        super().data_received(data)
        upgraded = self not in self.connections
        if upgraded or self.cycle is not cycle:
            self._stop_waiting()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def send_400_response(self, msg: str) -> None:
        if getattr(sys.exception(), "error_status_hint", None) == HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE:
            self._refuse(large_headers(self._settings))
        else:
            self._refuse(RefusalError(Code.MALFORMED, "That is not an HTTP request."))

    def _turn_away(self) -> None:
        advice.warning(
            "Refusing connections above %d, as HAKO_MAX_CONNECTIONS or the open-file limit demands.",
            self._settings.max_connections,
        )
        self._stop_waiting()
        message = "This server has too many connections. Try again in a moment."
        self._refuse(RefusalError(Code.UNAVAILABLE, message))

    def _await_request(self) -> None:
        self._patience = self._patience or self.loop.call_later(
            self._settings.hello_seconds, self.transport.close
        )

    def _stop_waiting(self) -> None:
        if self._patience:
            self._patience.cancel()
            self._patience = None

    def _refuse(self, refusal: RefusalError) -> None:
        if self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE):
            response = refusal_response(refusal)
            status = HTTPStatus(response.status_code)
            lines = [f"HTTP/1.1 {status.value} {status.phrase}".encode(), b"connection: close"]
            lines += [b": ".join(header) for header in response.raw_headers]
            self.transport.write(b"\r\n".join([*lines, b"", bytes(response.body)]))
        self.transport.close()
