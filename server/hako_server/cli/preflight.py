"""What can go wrong before the first request, each with a message of its own."""

import errno
import os
import socket
import sqlite3
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from sqlalchemy import URL, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

import hako_migrations
from hako_server.cli.problems import ProblemError
from hako_server.settings import Settings
from hako_server.store.faults import cause
from hako_server.store.files import PRIVATE
from hako_server.store.url import describe

BACKLOG = 4096
"""Everybody reconnects at once after a restart."""
UNREAD_SECONDS = 60
"""A connection that has been closed still waits to send its last bytes. Linux can be told to give up."""


def read_settings(**flags: Any) -> Settings:
    """A flag that was given wins over the environment."""
    given = {name: value for name, value in flags.items() if value is not None}
    for name, value in given.items():
        if not str(value).strip():  # As from an unset shell variable. The default may be another database.
            raise ProblemError(f"--{name.replace('_', '-')} is empty. Give it a value, or leave it out.")
    for notice in _unread_variables(given):
        print(notice, file=sys.stderr)
    try:
        return Settings(**given)
    except ValidationError as invalid:
        lines = []
        for error in invalid.errors():
            name = str(error["loc"][0])
            source = f"--{name.replace('_', '-')}" if name in given else f"HAKO_{name.upper()}"
            lines.append(f"{source} cannot be used: {error['msg'].removeprefix('Value error, ')}.")
        raise ProblemError("\n".join(lines)) from None


def _unread_variables(flags: Collection[str]) -> Iterator[str]:
    """Never with their values, which may be passwords."""
    present = {name.upper() for name, value in os.environ.items() if value.strip()}
    known = [name.upper() for name in Settings.model_fields]
    for name in sorted(name.removeprefix("HAKO_") for name in present if name.startswith("HAKO_")):
        if name not in known and not name.startswith("TEST_"):
            guess = "".join(f" Did you mean HAKO_{near}?" for near in get_close_matches(name, known, 1))
            yield f"HAKO_{name} is not a setting, and is ignored.{guess}"
    for theirs, ours in (("PORT", "PORT"), ("DATABASE_URL", "DATABASE")):
        if theirs in present and f"HAKO_{ours}" not in present and ours.lower() not in flags:
            yield f"{theirs} is ignored, as it may be another program's. If it is for Hako, set HAKO_{ours}."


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
    except (DBAPIError, sqlite3.Error, OSError, RuntimeError) as error:
        reason = str(error.orig if isinstance(error, DBAPIError) else error).strip().partition("\n")[0]
        usual = "Check that the database is available, and that --database (or HAKO_DATABASE) is right."
        raise ProblemError(f"Cannot use {describe(url)}: {reason}\n{cause(error) or usual}") from None


def reach_database(url: URL, *, create: bool) -> None:
    with database_problems(url):
        if url.drivername == "sqlite":
            file = Path(str(url.database))
            if create and not file.exists():
                file.parent.mkdir(parents=True, exist_ok=True)
                file.touch(PRIVATE)
            file.stat()
        with create_engine(url, poolclass=NullPool).connect() as connection:
            hako_migrations.revision(connection)
