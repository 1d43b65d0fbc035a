"""A database as a whole file: locking it, and copying it."""

import shlex
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote, urlencode

from sqlalchemy import URL

PRIVATE = 0o600
"""A database holds every game's secrets."""


@contextmanager
def sole_use(file: Path) -> Iterator[None]:
    """The lock is SQLite's own, on an empty file beside this one, so it ends with its process anywhere."""
    beside = Path(f"{file.resolve()}.lock")
    with closing(sqlite3.connect(beside, timeout=0)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise RuntimeError("another Hako is using it. Stop that one first.") from None
        try:
            yield
        finally:
            with suppress(OSError):
                beside.unlink()


def is_spare(file: Path) -> bool:
    """Whether `file` is absent, or a copy that no server has run on: a server leaves its file in WAL mode."""
    if not file.exists():
        return True
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(file)) as database:
        return bool(database.execute("PRAGMA journal_mode").fetchone() != ("wal",))
    return False


def copy(source: Path, target: Path) -> None:
    """One moment of `source`, its latest moves included, as a single private file."""
    target.unlink(missing_ok=True)
    target.touch(PRIVATE, exist_ok=False)
    try:
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
            old.backup(new)
            new.execute("PRAGMA journal_mode=DELETE")
    except sqlite3.Error:
        target.unlink()  # It may have filled the disk that the games need.
        raise


def pg_dump_command(url: URL, file: Path) -> str:
    """Without the password, which pg_dump asks for."""
    given = {"host": url.host, "port": url.port, "user": url.username, "dbname": url.database, **url.query}
    shown = {key: value for key, value in given.items() if value and "password" not in key}
    address = f"postgresql://?{urlencode(shown, quote_via=quote)}"
    return shlex.join(["pg_dump", "--format=custom", f"--file={file}", address])
