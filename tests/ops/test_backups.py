"""The backup and restore commands of docs/operations.md, taken from the page and run during a game."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from hako_server.cli.backup import backup
from hako_server.cli.check import check
from hako_server.cli.problems import ProblemError
from tests.server.rooms import PureRoom
from tests.support.client import Table
from tests.support.evening import query
from tests.support.server import run_hako
from tests.support.tools import ROOT


def documented(program):
    page = (ROOT / "docs/operations.md").read_text(encoding="utf-8")
    return shlex.split(re.search(rf"^{program} .*", page, re.MULTILINE)[0])[1:]


def game_survives(serve, original, back_up_and_restore):
    server = serve(original)
    with Table(server.url).start() as table:
        table.play(moves=25)
        moment = [(client.sync().seq, client.view, client.legal) for client in table.clients]
        restored = back_up_and_restore()
        table.play(moves=5)
        server.stop()
        assert run_hako("check", database=restored).stdout == "Every room opens (1 checked).\n"
        table.reconnect(serve(restored).url)
        assert [(client.seq, client.view, client.legal) for client in table.clients] == moment
        table.play(moves=10)


def test_a_sqlite_backup_restores_a_game_in_progress(serve, sqlite_url, tmp_path, monkeypatch):
    def back_up():
        monkeypatch.chdir(tmp_path)
        shutil.copy("hako.sqlite3", "by hand.sqlite3")
        with pytest.raises(ProblemError, match="none of Hako's tables"):
            check("sqlite:///by hand.sqlite3")
        with pytest.raises(ProblemError, match="the database itself"):
            backup(Path("hako.sqlite3"), sqlite_url)
        with pytest.raises(ProblemError, match="another Hako is using it"):
            backup(Path("hako.sqlite3"), "sqlite:///by hand.sqlite3")

        command = documented("hako backup")
        backup(file := tmp_path / command[-1], sqlite_url)
        file.chmod(0o644)
        assert run_hako(*command, database=sqlite_url).returncode == 0
        assert list(tmp_path.glob(f"{file.name}*")) == [file]
        assert os.name != "posix" or file.stat().st_mode & 0o077 == 0
        return f"sqlite:///{file}"

    game_survives(serve, sqlite_url, back_up)


def test_a_copy_that_fails_its_check_replaces_no_earlier_one(sqlite_url, tmp_path):
    PureRoom().store(sqlite_url)
    backup(file := tmp_path / "copies/hako.sqlite3", sqlite_url)
    earlier = file.read_bytes()
    check(f"sqlite:///{file}")
    query(sqlite_url, "DELETE FROM moves WHERE number = 1")
    with pytest.raises(ProblemError, match="is unchanged"):
        backup(file, sqlite_url)
    assert file.read_bytes() == earlier


@pytest.mark.parametrize("name", ["copy", "copy.unchecked"])
def test_a_backup_overwrites_only_a_copy_that_nobody_has_played_on(sqlite_url, tmp_path, name):
    PureRoom().store(sqlite_url)
    backup(other := tmp_path / name, sqlite_url)
    with pytest.raises(ProblemError, match="the database itself"):
        backup(tmp_path / "copy", f"sqlite:///{other}")
    PureRoom(code="NEWER").store(f"sqlite:///{other}")
    for precious in (other.read_bytes(), b"Somebody's notes"):
        other.write_bytes(precious)
        with pytest.raises(ProblemError, match="may hold newer games"):
            backup(tmp_path / "copy", sqlite_url)
        assert other.read_bytes() == precious


def test_for_postgres_it_gives_a_command_that_works_and_holds_no_password(postgres, postgres_url, tmp_path):
    PureRoom().store(postgres_url)
    with pytest.raises(ProblemError) as told:
        backup(tmp_path / "my games.dump", postgres_url.replace("hako@", "hako:hunter2@"))
    assert "hunter2" not in str(told.value)
    program, *arguments = shlex.split(str(told.value).splitlines()[-1])
    subprocess.run([postgres.programs / program, *arguments], check=True)
    assert b"moves" in (tmp_path / "my games.dump").read_bytes()


def test_a_postgres_backup_restores_a_game_in_progress(serve, postgres, postgres_url, tmp_path):
    def back_up_and_restore():
        urls = {"$HAKO_DATABASE": postgres_url, "$NEW_DATABASE": postgres.create_database()}
        for program in ("pg_dump", "pg_restore"):
            arguments = [urls.get(argument, argument) for argument in documented(program)]
            subprocess.run([postgres.programs / program, *arguments], cwd=tmp_path, check=True)
        return urls["$NEW_DATABASE"]

    game_survives(serve, postgres_url, back_up_and_restore)
