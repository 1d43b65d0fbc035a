"""Faults of the disk and the database, made to happen for real under a real server."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from websockets import InvalidStatus

from hako_server.check import check_rooms
from hako_server.cli.preflight import reach_database
from hako_server.cli.problems import ProblemError
from hako_server.settings import Settings
from hako_server.store.faults import cause
from hako_server.store.url import parse_database_url
from tests.server.rooms import PureRoom, token
from tests.support.client import Client, Table, create_room, get, post
from tests.support.evening import query
from tests.support.server import hako_after, run_hako
from tests.support.waiting import wait_until

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux, to limit another process")

BOUND_BY_FILE_MODES = hako_after(
    "import ctypes; words = ctypes.c_uint32 * 6; "
    "assert ctypes.CDLL(None).capset(words(0x20080522), words()) == 0"
)
"""`hako` with every capability given up, so that root is refused like anybody else."""


def health(server):
    return get(f"{server.url}/healthz").status_code


def new_room(server):
    return post(f"{server.url}/api/rooms", {"game": "huhuuh"}).status_code


def file_of(url):
    return Path(parse_database_url(url).database)


def held_until(table, mend):
    """A move that cannot be saved is not acknowledged until it has been."""
    host = table.clients[0].sync()
    attempt = host.attempt({"type": "add_bot"})
    host.send(attempt)
    assert host.expect("status", "ack")["type"] == "status"
    mend()
    host.expect("ack", id=attempt["id"])


@linux_only
def test_a_file_that_cannot_be_written_is_named_at_the_start(serve, sqlite_url):
    PureRoom().store(sqlite_url)
    file_of(sqlite_url).chmod(0o400)
    server = serve(sqlite_url, command=BOUND_BY_FILE_MODES)
    assert "lacks permission" in server.output
    assert (health(server), new_room(server)) == (503, 503)
    assert server.output.count("lacks permission") == 1


@linux_only
def test_a_disk_with_no_room_is_named_and_play_resumes_when_it_has_some(serve, sqlite_url, stack):
    import resource

    server = serve(sqlite_url)
    table = stack.enter_context(Table(server.url))
    usual = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    full = Path(f"{file_of(sqlite_url)}-wal").stat().st_size
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (full, usual[1]))
    assert (health(server), new_room(server)) == (503, 503)
    assert "Free some space" in server.output
    held_until(table, lambda: resource.prlimit(server.pid, resource.RLIMIT_FSIZE, usual))
    wait_until(lambda: health(server) == 200)


def test_sqlites_own_word_for_a_full_disk_is_understood(tmp_path):
    """A limit on a file's size, as above, is an I/O error to SQLite. A full disk gets this code."""
    with closing(sqlite3.connect(tmp_path / "small")) as database, pytest.raises(sqlite3.Error) as full:
        database.executescript("PRAGMA max_page_count=1; CREATE TABLE rooms (code)")
    assert "Free some space" in cause(full.value)


def test_a_postgres_that_turns_read_only_is_named(serve, postgres, postgres_url):
    server, name = serve(postgres_url), parse_database_url(postgres_url).database
    postgres.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    postgres.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s", [name])
    wait_until(lambda: health(server) == 503 and "it is read-only" in server.output)


@linux_only
def test_a_file_that_goes_from_under_the_server_is_noticed(serve, sqlite_url, stack):
    server, file = serve(sqlite_url), file_of(sqlite_url)
    table = stack.enter_context(Table(server.url))
    moved = Path(f"{file}-wal").rename(file.with_name("elsewhere"))
    held_until(table, lambda: moved.rename(f"{file}-wal"))
    wait_until(lambda: health(server) == 200)

    file.unlink()
    assert (health(server), new_room(server)) == (503, 503)
    assert "has been deleted, moved or replaced" in server.output
    table.close()
    server.stop()
    assert not file.exists()
    assert "Every game is saved" not in server.output


def test_a_second_server_on_one_file_is_refused_but_a_crash_leaves_no_lock(serve, sqlite_url):
    server = serve(sqlite_url)
    second = run_hako("serve", database=sqlite_url, port=0)
    assert (second.returncode, "another Hako is using it" in second.stderr) == (1, True)
    server.kill()
    create_room(server.start().url)


def test_a_damaged_page_stops_only_its_own_room(serve, sqlite_url, stack):
    hurt = PureRoom(code="HURT")
    for line in range(30):
        hurt.chat("p1", "table", f"line {line} " + "x" * 400)
    hurt.store(sqlite_url)
    codes = [PureRoom(code=f"SOUND{n}").store(sqlite_url).room.code for n in range(4)]
    with closing(sqlite3.connect(file := file_of(sqlite_url))) as database:
        [(size,)] = database.execute("PRAGMA page_size")
    pages = bytearray(file.read_bytes())
    at = pages.index(b"line 15 ") // size * size
    pages[at : at + size] = b"\xff" * size
    file.write_bytes(pages)

    problems = dict(check_rooms(Settings(database=sqlite_url)))
    assert problems == {"HURT": "its part of the database is damaged", **dict.fromkeys(codes)}
    server = serve(sqlite_url)
    hosts = [stack.enter_context(Client(server.url, code, token("p1"))).open() for code in (*codes, "HURT")]
    for host in hosts:
        host.send({"type": "hello", "token": host.token})
    assert hosts.pop().expect("error")["code"] == "room_broken"
    for host in hosts:
        host.expect("view")
        host.play({"type": "add_bot"})
    assert health(server) == 200
    assert '"room": "HURT", "problem": "its part of the database is damaged"' in server.output


@pytest.mark.parametrize(
    "theirs",
    [
        ["CREATE TABLE alembic_version (version_num text)", "INSERT INTO alembic_version VALUES ('1975ea8')"],
        ["CREATE TABLE alembic_version (version_num text)", "INSERT INTO alembic_version VALUES ('0001')"],
        ["CREATE TABLE rooms (beds integer)"],
    ],
)
def test_another_programs_tables_are_named_and_left_alone(database_url, theirs):
    for statement in theirs:
        query(database_url, statement)
    with pytest.raises(ProblemError, match=f"its table {theirs[0].split()[2]} is not Hako's"):
        reach_database(parse_database_url(database_url), create=True)


@linux_only
def test_connections_are_refused_clearly_below_the_open_file_limit(serve, sqlite_url, stack):
    limited = hako_after("import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (80, 80))")
    server = serve(sqlite_url, command=limited)
    code = create_room(server.url)
    with pytest.raises(InvalidStatus, match="HTTP 503"):
        for _ in range(40):
            stack.enter_context(Client(server.url, code)).hello()
    assert "open-file limit" in server.output
