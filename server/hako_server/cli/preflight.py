"""What can go wrong before the first request, each with a message of its own."""

import errno
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from sqlalchemy import URL, NullPool, create_engine, inspect
from sqlalchemy.exc import DBAPIError

from hako_server.cli.problems import ProblemError
from hako_server.settings import Settings
from hako_server.store.url import describe

BACKLOG = 4096
"""Everybody reconnects at once after a restart."""
UNREAD_SECONDS = 60
"""A connection that has been closed still waits to send its last bytes. Linux can be told to give up."""


def read_settings(**flags: Any) -> Settings:
    """A flag that was given wins over the environment."""
    given = {name: value for name, value in flags.items() if value is not None}
    try:
        return Settings(**given)
    except ValidationError as invalid:
        lines = []
        for error in invalid.errors():
            name = str(error["loc"][0])
            source = f"--{name.replace('_', '-')}" if name in given else f"HAKO_{name.upper()}"
            lines.append(f"{source} cannot be used: {error['msg'].removeprefix('Value error, ')}.")
        raise ProblemError("\n".join(lines)) from None


def listen(host: str, port: int, flag: str) -> socket.socket:
    """`flag` is how to choose another port."""
    try:
        places = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, proto=socket.IPPROTO_TCP)
    except (OSError, UnicodeError):
        raise ProblemError(f"--host {host} is not a known name or address.") from None
    family, kind, protocol, _, address = min(places, key=lambda place: place[0] != socket.AF_INET)
    try:
        bound = socket.create_server(address, family=family, backlog=BACKLOG, dualstack_ipv6=host == "::")
    except (OSError, ValueError) as error:
        raise ProblemError(_cannot_listen(host, port, flag, error)) from None
    if sys.platform == "linux":
        bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * UNREAD_SECONDS)
    # asyncio turns Nagle's delay off only for a socket that names its protocol.
    return socket.socket(family, kind, protocol, bound.detach())


def _cannot_listen(host: str, port: int, flag: str, error: Exception) -> str:
    match getattr(error, "errno", None):
        case errno.EADDRINUSE:
            other = port + 1 if port < 65535 else 8000
            return f"Port {port} is already in use, perhaps by another Hako. Stop that, or use {flag}{other}."
        case errno.EACCES:
            return f"You are not allowed to use port {port}. Choose another, such as {flag}8080."
        case errno.EADDRNOTAVAIL:
            return f"--host {host} is not an address of this computer. Leave it out to use all of them."
    return f"Cannot listen on {host}, port {port}: {error}"


@contextmanager
def database_problems(url: URL) -> Iterator[None]:
    """The store raises `RuntimeError`, with a plain sentence, for a database that it must not open."""
    try:
        yield
    except (DBAPIError, RuntimeError) as error:
        reason = str(error.orig if isinstance(error, DBAPIError) else error).strip().partition("\n")[0]
        raise ProblemError(
            f"Cannot use {describe(url)}: {reason}\n"
            "Check that the database is available, and that --database (or HAKO_DATABASE) is right."
        ) from None


def reach_database(url: URL, *, create: bool) -> None:
    if url.drivername == "sqlite":
        _find_file(url, create)
    with database_problems(url), create_engine(url, poolclass=NullPool).connect() as connection:
        inspect(connection).get_table_names()


def _find_file(url: URL, create: bool) -> None:
    file = Path(str(url.database))
    try:
        if create and not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            os.close(os.open(file, os.O_CREAT, 0o600))  # It holds every game's secrets.
        file.stat()
    except OSError as error:
        raise ProblemError(f"Cannot use {describe(url)}: {error.strerror}.") from None
