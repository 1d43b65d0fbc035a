"""A throw-away Postgres cluster on loopback."""

import itertools
import os
import re
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.support.process import Process, unprivileged
from tests.support.waiting import LOOPBACK, free_port

HOW_TO_GET = (
    "needs Postgres: `apt install postgresql`, `brew install postgresql`, "
    "or set HAKO_TEST_POSTGRES to the folder that holds initdb"
)
_USUAL_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "usr/local/pgsql/bin",
    "usr/local/opt/postgresql*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
    "Program Files/PostgreSQL/*/bin",
)


def find_postgres():
    """The folder with Postgres's programs, or `None`."""
    if chosen := os.environ.get("HAKO_TEST_POSTGRES"):
        places = [Path(chosen)]
    else:
        root = Path(Path.home().anchor)
        usual = [place for pattern in _USUAL_PLACES for place in root.glob(pattern)]
        usual.sort(key=lambda place: [int(n) for n in re.findall(r"\d+", str(place))], reverse=True)
        places = [*map(Path, os.get_exec_path()), *usual]
    found = next(filter(None, (shutil.which("initdb", path=place) for place in places)), None)
    return Path(found).resolve().parent if found else None


class Postgres(Process):
    """`durable=False` turns fsync off, which matters only if the whole machine dies."""

    def __init__(self, programs, durable=False):
        self.programs = programs
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="hako-postgres-"))
        self._numbers = itertools.count()
        user = unprivileged(self.folder)
        data = self.folder / "data"
        initdb = [programs / "initdb", "-D", data, "-U", "hako", "-A", "trust", "-E", "UTF8", "--no-locale"]
        made = subprocess.run([*initdb, "--no-sync"], capture_output=True, text=True, **user)
        assert made.returncode == 0, made.stderr
        settings = [f"listen_addresses={LOOPBACK}", f"port={self.port}", "unix_socket_directories="]
        settings.append(f"fsync={'on' if durable else 'off'}")
        super().__init__([programs / "postgres", "-D", data, *(f"--{each}" for each in settings)], **user)

    def url(self, name="postgres"):
        return f"postgresql://hako@{LOOPBACK}:{self.port}/{name}"

    def execute(self, statement, parameters=None):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            cursor = connection.execute(statement, parameters)
            return cursor.fetchall() if cursor.description else None

    def create_database(self):
        """An empty database's URL."""
        name = f"hako_{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def drop_database(self, url):
        self.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def start(self):
        self.launch().wait_for_output("ready to accept connections")
        return self

    def stop(self, how=signal.SIGINT):
        """SIGINT is a fast shutdown. SIGQUIT is a crash: the next start recovers from the log."""
        self.process.send_signal(how if os.name == "posix" else signal.SIGTERM)
        return self.wait()

    def close(self):
        super().close()
        shutil.rmtree(self.folder, ignore_errors=True)
