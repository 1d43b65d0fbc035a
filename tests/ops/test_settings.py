import re
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from sqlalchemy import create_engine, text

from hako_server.cli.preflight import read_settings
from hako_server.cli.problems import ProblemError
from hako_server.settings import Settings
from hako_server.store.url import describe, parse_database_url
from tests.support.client import create_room
from tests.support.evening import query
from tests.support.server import hako_after
from tests.support.tools import ROOT


def test_the_settings_page_lists_every_setting_with_its_default():
    page = (ROOT / "docs/settings.md").read_text(encoding="utf-8")
    documented = dict(re.findall(r"^\| `HAKO_(\w+)` \| (.*?) ?\|", page, re.MULTILINE))
    assert set(documented) == {name.upper() for name in Settings.model_fields}
    for name, field in Settings.model_fields.items():
        if not field.default_factory:
            default = str(field.default).lower().removesuffix(".0") if name != "host" else field.default
            assert documented[name.upper()] == ("none" if default in ("", "none") else f"`{default}`"), name


def test_a_flag_wins_over_the_environment(monkeypatch):
    monkeypatch.setenv("HAKO_PORT", "8123")
    assert read_settings(port=None).port == 8123
    assert read_settings(port=8124).port == 8124


@pytest.mark.parametrize("saved", ["{}\r", " {} ", '"{}"\r', "'{}'"])
def test_values_work_as_files_and_shells_leave_them(monkeypatch, saved):
    meant = {"host": "::1", "port": 8123, "share": True, "database": "sqlite:///a b.db", "log_format": "json"}
    for name, value in {**meant, "log_level": "INFO", "metrics_port": "", "public_url": ""}.items():
        monkeypatch.setenv(f"HAKO_{name.upper()}", saved.format(value))
    meant |= {"log_level": "info", "metrics_port": None, "public_url": None}
    assert meant.items() <= read_settings().model_dump().items()


def test_variables_that_are_not_read_are_pointed_out_without_their_values(monkeypatch, capsys):
    for name in ("HAKO_DATABSE", "DATABASE_URL", "PORT", "HAKO_TEST_SIZES"):
        monkeypatch.setenv(name, "hunter2")
    assert read_settings().port == 8000
    notices = capsys.readouterr().err
    assert [line.split()[0] for line in notices.splitlines()] == ["HAKO_DATABSE", "PORT", "DATABASE_URL"]
    assert ("Did you mean HAKO_DATABASE?" in notices, "hunter2" in notices) == (True, False)
    monkeypatch.setenv("HAKO_PORT", "8123")
    read_settings(database="sqlite:///games.db")
    assert len(capsys.readouterr().err.splitlines()) == 1


@pytest.mark.parametrize("flag", ["database", "host"])
def test_an_empty_flag_does_not_become_the_default(flag):
    with pytest.raises(ProblemError, match=f"--{flag} is empty"):
        read_settings(**{flag: ""})


def test_a_bad_value_is_named_as_it_was_given(monkeypatch):
    monkeypatch.setenv("HAKO_MAX_SPECTATORS", "many")
    monkeypatch.setenv("HAKO_TRUSTED_PROXIES", "caddy")
    with pytest.raises(ProblemError) as problem:
        read_settings(port=70000)
    named = {line.split()[0] for line in str(problem.value).splitlines()}
    assert named == {"--port", "HAKO_MAX_SPECTATORS", "HAKO_TRUSTED_PROXIES"}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("https://Hako.Example.org/", "https://hako.example.org"),
        ("https://hako.example.org:443", "https://hako.example.org"),
        ("http://hako.test:8443", "http://hako.test:8443"),
        ("http://[fd00::1]:80/", "http://[fd00::1]"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_a_public_url_is_spelled_as_browsers_spell_an_origin(typed, meant):
    assert Settings(public_url=typed).public_url == meant


@pytest.mark.parametrize("typed", ["hako.example", "ftp://a.example", "https://a.example/hako", "http://a:b"])
def test_a_public_url_that_cannot_work_is_refused(typed):
    with pytest.raises(ProblemError, match="--public-url cannot be used"):
        read_settings(public_url=typed)


def connection_arguments(typed):
    engine = create_engine(parse_database_url(typed))
    return engine.dialect.create_connect_args(engine.url)[1]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("postgres://u:p@db.example:6543/n", {"user": "u", "password": "p", "port": 6543, "dbname": "n"}),
        ("postgresql+asyncpg://u@db.example/n", {"host": "db.example", "connect_timeout": "5"}),
        ("postgresql://u:p%2F%25+w@h/n", {"password": "p/%+w"}),
        ("postgresql://u:p@ss@h/n", {"password": "p@ss", "host": "h"}),
        ("postgresql://u:12?p=w@h/n?sslmode=require", {"password": "12?p=w", "sslmode": "require"}),
        ("postgresql://h:5433?password=p@ss", {"password": "p@ss", "host": "h", "port": 5433}),
        ("postgresql://u@[::1]:5433/n", {"host": "::1", "port": 5433}),
        ("postgresql:///n?host=/run/postgresql&port=5433", {"host": "/run/postgresql", "dbname": "n"}),
        ("postgresql://u:p#[&=:@h/n?application_name=a@b", {"password": "p#[&=:", "application_name": "a@b"}),
        ("postgres://u@h:6543/n?pgbouncer=true&sslmode=require&supa=base-pooler.x", {"sslmode": "require"}),
        ("postgresql://a:1,b:2/n", {"host": "a,b", "port": "1,2"}),
        (
            "postgresql://u:p@h/n?sslmode=require&channel_binding=require&connect_timeout=15",
            {"sslmode": "require", "channel_binding": "require", "connect_timeout": "15"},
        ),
    ],
)
def test_postgres_urls_mean_what_they_mean_to_psql(typed, meant):
    assert meant.items() <= connection_arguments(typed).items()


@pytest.mark.parametrize("schema", ["public", "Games"])
def test_a_hosting_service_s_url_connects(postgres_url, schema):
    query(postgres_url, f'CREATE SCHEMA IF NOT EXISTS "{schema}"')
    typed = postgres_url.replace("postgresql:", "postgres:") + "?sslmode=prefer&channel_binding=prefer"
    engine = create_engine(parse_database_url(f"{typed}&pgbouncer=true&schema={schema}"))
    with engine.connect() as connection:
        assert connection.scalar(text("SELECT current_schema")) == schema
    engine.dispose()


def test_a_sqlite_file_may_be_relative_or_in_the_home_folder():
    assert parse_database_url("sqlite:///my games.db").database == str(Path.cwd() / "my games.db")
    assert parse_database_url("sqlite:///~/games.db").database == str(Path.home() / "games.db")


@pytest.mark.parametrize(
    "typed",
    [
        "games.db",
        "sqlite://",
        "sqlite:///:memory:",
        "mysql://u:hunter2@h/n",
        "postgresql://u:hunter2/x@h/n",
        "postgresql://u:hunter2%@h/n",
        "postgresql://u:123/hunter2@h/n",
        "postgresql://u:/hunter2@h/n",
        "postgresql://u:x@hunter2/y@h/n",
        "postgresql://u:x@hunter2?y@h/n",
        "postgresql://u@h/n?password=x&hunter2=y",
        "postgresql://u:hunter2@h/n?colour=red",
    ],
)
def test_an_unusable_database_url_is_refused_without_its_password(typed):
    with pytest.raises(ProblemError, match="--database cannot be used") as problem:
        read_settings(database=typed)
    assert "hunter2" not in str(problem.value)


def test_sqlite_needs_no_postgres_driver(serve, sqlite_url):
    create_room(serve(sqlite_url, command=hako_after("import sys; sys.modules['psycopg'] = None")).url)


@pytest.mark.parametrize(
    ("system", "machine", "has_wheel"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("win32", "AMD64", True),
        ("win32", "ARM64", False),
        ("linux", "armv7l", False),
    ],
)
def test_the_binary_driver_is_asked_for_only_where_it_exists(system, machine, has_wheel):
    for file, line in (
        ("pyproject.toml", r'"(psycopg\[binary.*)"'),
        ("requirements.txt", "(psycopg-binary.*)"),
    ):
        marker = Requirement(re.search(line, (ROOT / file).read_text())[1]).marker
        assert marker.evaluate({"sys_platform": system, "platform_machine": machine}) is has_wheel


def test_a_database_is_described_without_its_password():
    settings = Settings(database="postgresql://u:hunter2@h/n")
    assert describe(settings.database_url) == 'the Postgres database "n" at h, port 5432'
    assert "hunter2" not in repr(settings)
