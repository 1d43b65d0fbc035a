"""`hako serve` and `hako check` from outside, when things go right and wrong."""

import re
import socket

import pytest

from tests.support.client import Client, RefusedError, Table, get
from tests.support.evening import query
from tests.support.server import run_hako
from tests.support.tools import posix_only
from tests.support.waiting import LOOPBACK, free_port


def refusal(*arguments, **settings):
    ended = run_hako(*arguments, **settings)
    assert ended.returncode == 1
    assert "Traceback" not in ended.stderr
    assert "Hako is running" not in ended.stdout
    return ended.stderr


@posix_only
def test_with_no_flags_games_go_to_a_private_file_in_the_data_folder(serve, tmp_path):
    server = serve(None, "--port", "0", env={"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path / "data")})
    url = re.search(rf"running at (http://{LOOPBACK}:\d+)", server.output)[1]
    assert get(f"{url}/healthz").status_code == 200
    assert "this computer only" in server.output
    [file] = tmp_path.rglob("hako.sqlite3")
    assert file.stat().st_mode & 0o077 == 0


def test_a_port_in_use_is_named(sqlite_url):
    with socket.create_server((LOOPBACK, 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is already in use" in refusal("serve", "--port", port, database=sqlite_url)


@pytest.mark.parametrize("command", ["serve", "check"])
def test_an_unreachable_database_is_named_without_its_password(command):
    port = free_port()
    message = refusal(command, "--database", f"postgres://hako:hunter2@{LOOPBACK}:{port}/games", port=0)
    assert f'Cannot use the Postgres database "games" at {LOOPBACK}, port {port}' in message
    assert "hunter2" not in message


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    file = tmp_path / "letter.txt"
    file.write_text("Dear Aiko, " * 100)
    assert "not a database" in refusal("serve", "--database", f"sqlite:///{file}", port=0)
    assert file.read_text() == "Dear Aiko, " * 100


def test_check_does_not_pass_a_database_that_is_not_there(tmp_path):
    assert "typo.db" in refusal("check", "--database", f"sqlite:///{tmp_path / 'typo.db'}")
    assert not list(tmp_path.iterdir())


def test_a_database_from_a_newer_release_is_refused(serve, sqlite_url):
    serve(sqlite_url).stop()
    query(sqlite_url, "UPDATE alembic_version SET version_num = '9999'")
    assert "newer" in refusal("serve", database=sqlite_url, port=0)


def test_check_names_a_broken_room_and_the_others_play_on(serve, stack, database_url):
    server = serve(database_url)
    broken, sound = (stack.enter_context(Table(server.url).start()) for _ in range(2))
    broken.play(moves=10)
    healthy = run_hako("check", "--database", database_url)
    assert (healthy.returncode, healthy.stdout) == (0, "Every room opens (2 checked).\n")

    server.stop()
    query(database_url, "UPDATE moves SET body = :b WHERE room = :r AND number = 7", b=b"?", r=broken.code)
    checked = run_hako("check", "--database", database_url)
    assert checked.returncode == 1
    assert f"Room {broken.code} does not open" in checked.stdout
    assert sound.code not in checked.stdout + checked.stderr

    server.start()
    with Client(server.url, broken.code) as spectator, pytest.raises(RefusedError, match="room_broken"):
        spectator.hello()
    sound.reconnect()
    sound.play(moves=10)
