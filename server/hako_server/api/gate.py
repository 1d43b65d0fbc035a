"""Limits on connections before they reach the application, with refusals in the protocol's shape."""

import asyncio
import sys
from http import HTTPStatus
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from hako_server.api.errors import refusal_response
from hako_server.errors import Code, RefusalError
from hako_server.settings import Settings


class Gate(H11Protocol):
    """Built on h11: httptools is quicker, but keeps headers of any size."""

    def __init__(self, settings: Settings, **uvicorn: Any) -> None:
        super().__init__(**uvicorn)
        self._settings = settings
        self._patience: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > self._settings.max_connections:
            self._refuse(Code.UNAVAILABLE, "This server has too many connections. Try again in a moment.")
        else:
            self._await_request()

    def data_received(self, data: bytes) -> None:
        """uvicorn's own timer stops at any byte: of half a request, or of the rest of a refused body."""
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
            self._refuse(Code.TOO_LARGE, f"Headers may have {self._settings.max_header_bytes} bytes in all.")
        else:
            self._refuse(Code.MALFORMED, "That is not an HTTP request.")

    def _await_request(self) -> None:
        self._patience = self._patience or self.loop.call_later(
            self._settings.hello_seconds, self.transport.close
        )

    def _stop_waiting(self) -> None:
        if self._patience:
            self._patience.cancel()
            self._patience = None

    def _refuse(self, code: Code, message: str) -> None:
        if self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE):
            response = refusal_response(RefusalError(code, message))
            status = HTTPStatus(response.status_code)
            lines = [f"HTTP/1.1 {status.value} {status.phrase}".encode(), b"connection: close"]
            lines += [b": ".join(header) for header in response.raw_headers]
            self.transport.write(b"\r\n".join([*lines, b"", bytes(response.body)]))
        self.transport.close()
