"""Tries a public link as a player would: with a websocket, all the way to this server."""

import asyncio
import json
import socket
import ssl
from contextlib import suppress
from functools import cache
from http import HTTPStatus

import certifi
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus, WebSocketException

UNKNOWN_NAME = "this computer cannot look up its name"
_ANSWER_SECONDS = 10


@cache
def _authorities() -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # Some builds of Python come with no certificates.
    return context


async def try_link(url: str) -> str | None:
    """Asks for a room that cannot exist. Returns what went wrong, unless Hako's refusal came back."""
    context = await asyncio.to_thread(_authorities) if url.startswith("https:") else None
    address = f"ws{url.removeprefix('http')}/ws/0"
    try:
        async with asyncio.timeout(_ANSWER_SECONDS), connect(address, ssl=context) as websocket:
            with suppress(WebSocketException):
                await websocket.send('{"type": "hello"}')
            frame = json.loads(await websocket.recv())
    except socket.gaierror:
        return UNKNOWN_NAME
    except InvalidStatus as error:
        # Only a tunnel that carries many requests can be full.
        return None if error.response.status_code == HTTPStatus.TOO_MANY_REQUESTS else str(error)
    except (OSError, ValueError, ImportError, WebSocketException) as error:
        return str(error) or type(error).__name__
    return None if isinstance(frame, dict) and frame.get("type") == "error" else "something else answered"
