"""What the image, the compose file and the install script do, with no container engine and no network."""

import json
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest

from tests.support.client import Table, post
from tests.support.postgres import Postgres
from tests.support.process import Process
from tests.support.server import READY, environment
from tests.support.tools import ROOT, posix_only
from tests.support.waiting import LOOPBACK, free_port, wait_until

DOCKERFILE = (ROOT / "Dockerfile").read_text()
HEALTH_CHECK, COMMAND = map(json.loads, re.findall(r"CMD (\[.*\])", DOCKERFILE))


def in_the_image(**variables):
    """The image's `hako` comes first on the PATH, and then its Python."""
    path = os.pathsep.join([str(ROOT / "deploy"), str(Path(sys.executable).parent), os.defpath])
    return environment(find_address=False) | {"PATH": path, **variables}


@posix_only
def test_the_image_runs_with_the_variables_of_a_hosting_service(postgres_url, stack):
    assert "key: DATABASE_URL" in (ROOT / "render.yaml").read_text()
    port = free_port()
    env = in_the_image(PORT=str(port), DATABASE_URL=postgres_url)
    assert subprocess.run(HEALTH_CHECK, env=env, capture_output=True).returncode == 1
    server = stack.enter_context(Process(COMMAND, env=env))
    server.wait_for_output(READY)
    assert subprocess.run(HEALTH_CHECK, env=env).returncode == 0

    url, public = f"http://{LOOPBACK}:{port}", "https://hako.example.org"
    by_its_proxy = {"host": "hako.example.org", "origin": public, "x-forwarded-proto": "https"}
    room = post(f"{url}/api/rooms", {"game": "huhuuh"}, headers=by_its_proxy).json()
    assert room["join_url"] == f"{public}/r/{room['code']}"
    with Table(url, 2, "huhuuh").start() as table:
        table.play(moves=3)
    with psycopg.connect(postgres_url) as database:
        assert database.execute("SELECT count(*) FROM rooms").fetchone() == (2,)
        database.execute("DROP TABLE moves")
    assert subprocess.run(HEALTH_CHECK, env=env).returncode == 1
    assert "ignored" not in server.output
    assert server.stop() == 0


@posix_only
@pytest.mark.parametrize(
    ("given", "used"),
    [
        ({}, "8000 sqlite:////data/hako.sqlite3"),
        ({"PORT": "1", "HAKO_PORT": "2", "DATABASE_URL": "theirs", "HAKO_DATABASE": "ours"}, "2 ours"),
    ],
)
def test_the_image_has_defaults_and_hakos_own_names_win(tmp_path, given, used):
    for name, body in {"python": 'echo "$HAKO_PORT $HAKO_DATABASE"', "mountpoint": "exit 1"}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    ended = subprocess.run(
        ROOT / "deploy/hako", env={"PATH": tmp_path, **given}, capture_output=True, text=True
    )
    assert ended.stdout.strip() == used
    assert ("Games will be lost" in ended.stderr) == (not given)


@posix_only
def test_the_image_stays_with_the_games_in_its_volume(tmp_path):
    (file := tmp_path / "hako.sqlite3").touch()
    script = (ROOT / "deploy/hako").read_text().replace("/data", str(tmp_path))
    script = script.replace("exec python", 'echo "$HAKO_DATABASE" #')
    ended = subprocess.run(
        ["sh", "-c", script], env={"DATABASE_URL": "theirs"}, capture_output=True, text=True
    )
    assert (ended.stdout.strip(), "is ignored" in ended.stderr) == (f"sqlite:///{file}", True)


@posix_only
def test_composes_postgres_takes_a_password_that_was_changed_later(postgres_programs, stack):
    """As in its image, the local socket needs no password, and the network does."""
    postgres = Postgres(postgres_programs)
    postgres.command.append(f"--unix_socket_directories={postgres.folder}")
    rules = f"local all all trust\nhost all all {LOOPBACK}/32 scram-sha-256\n"
    (postgres.folder / "data/pg_hba.conf").write_text(rules)
    stack.enter_context(postgres)
    env = {"PATH": postgres_programs, "PGHOST": postgres.folder, "PGPORT": str(postgres.port)}

    def healthy(password):
        variables = env | {"PGDATABASE": "postgres", "POSTGRES_PASSWORD": password}
        check = subprocess.run([ROOT / "deploy/postgres-ready", LOOPBACK], env=variables, capture_output=True)
        return check.returncode == 0

    for password in ("hako", 'it\'s $my "own" \\ one'):
        assert not healthy(password)
        wait_until(lambda password=password: healthy(password), "the check to pass")
        psycopg.connect(postgres.url(), password=password).close()


@pytest.mark.parametrize(
    ("source", "cause"), [("unreachable", "internet connection"), ("empty", "is not made for Python")]
)
def test_the_install_script_names_the_cause(source, cause, monkeypatch, capsys):
    install = runpy.run_path(str(ROOT / "scripts/environment.py"))["_install"]
    monkeypatch.setitem(install.__globals__, "PYTHON", Path(sys.executable))
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("no_proxy", "*")
    for name in ("PIP_EXTRA_INDEX_URL", "PIP_FIND_LINKS", "PIP_PROXY"):
        monkeypatch.delenv(name, raising=False)
    index = "--no-index" if source == "empty" else f"--index-url=http://{LOOPBACK}:{free_port()}"
    with pytest.raises(SystemExit, match=cause):
        install(index, "--retries=1", "--dry-run", "no-such-library")
    assert "no-such-library" in capsys.readouterr().err
