"""The backup and restore commands of docs/operations.md, taken from the page and run during a game."""

import re
import shlex
import sqlite3
import subprocess
from contextlib import closing

from tests.support.client import Table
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
        file, statement = documented("sqlite3")
        with closing(sqlite3.connect(file)) as database:
            database.execute(statement)
        return f"sqlite:///{tmp_path / 'backup.sqlite3'}"

    game_survives(serve, sqlite_url, back_up)


def test_a_postgres_backup_restores_a_game_in_progress(serve, postgres, postgres_url, tmp_path):
    def back_up_and_restore():
        urls = {"$HAKO_DATABASE": postgres_url, "$NEW_DATABASE": postgres.create_database()}
        for program in ("pg_dump", "pg_restore"):
            arguments = [urls.get(argument, argument) for argument in documented(program)]
            subprocess.run([postgres.programs / program, *arguments], cwd=tmp_path, check=True)
        return urls["$NEW_DATABASE"]

    game_survives(serve, postgres_url, back_up_and_restore)
