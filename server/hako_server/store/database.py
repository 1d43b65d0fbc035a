"""Connections, and the few things that SQLite and Postgres spell differently. Everything here blocks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import psycopg
import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

import hako_migrations

MIGRATION_LOCK = 0x68616B6F
_DEAD_PEER = {
    "keepalives_idle": 10,
    "keepalives_interval": 3,
    "keepalives_count": 3,
    "tcp_user_timeout": 20_000,
}
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON")


class Database:
    """Each statement commits by itself, in one round trip, unless it runs in a `transaction`."""

    def __init__(self, url: sa.URL) -> None:
        self.is_postgres = url.get_backend_name() == "postgresql"
        arguments: dict[str, Any] = {"timeout": 5}
        if self.is_postgres:
            arguments = {key: value for key, value in _DEAD_PEER.items() if key not in url.query}
            arguments["prepare_threshold"] = None  # PgBouncer hands each transaction another session.
        self.engine = sa.create_engine(
            url,
            connect_args=arguments,
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
            pool_size=5,
            max_overflow=5,
            pool_timeout=5,
        )
        if not self.is_postgres:
            sa.event.listen(self.engine, "connect", _set_pragmas)

    def connect(self) -> sa.Connection:
        return self.engine.connect()

    def own_connection(self) -> psycopg.Connection[Any]:
        """For Postgres only. It leaves the pool, and its caller closes it."""
        pooled = self.engine.raw_connection()
        connection = pooled.driver_connection
        assert isinstance(connection, psycopg.Connection)
        pooled.detach()
        return connection

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        """After an error, the pool rolls it back."""
        with self.connect() as connection:
            connection.exec_driver_sql("BEGIN" if self.is_postgres else "BEGIN IMMEDIATE")
            yield connection
            connection.exec_driver_sql("COMMIT")

    def insert(self, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
        return postgresql.insert(table) if self.is_postgres else sqlite.insert(table)

    def among_codes(self, column: sa.ColumnElement[Any]) -> sa.ColumnElement[bool]:
        """For a statement that is built once, and run with the parameters that `codes` gives."""
        if self.is_postgres:
            return column == sa.any_(sa.func.string_to_array(sa.bindparam("codes", type_=sa.Text), ","))
        return column.in_(sa.bindparam("codes", expanding=True))

    def codes(self, codes: Sequence[str]) -> dict[str, Any]:
        """Postgres takes a thousand codes far more cheaply as one parameter."""
        return {"codes": ",".join(codes) if self.is_postgres else codes}

    def migrate(self) -> None:
        with self.transaction() as connection:
            if self.is_postgres:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(MIGRATION_LOCK)))
            hako_migrations.upgrade(connection)

    def ping(self) -> None:
        with self.connect() as connection:
            connection.execute(sa.select(1))

    def close(self) -> None:
        self.engine.dispose()


def _set_pragmas(connection: Any, _: object) -> None:
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
