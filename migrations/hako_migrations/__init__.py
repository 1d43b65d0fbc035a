"""One history of the schema, for SQLite and Postgres alike."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect


class NewerDatabaseError(RuntimeError):
    def __init__(self) -> None:
        super().__init__("This database was made by a newer version of Hako. Upgrade Hako to open it.")


def revision(connection: Connection) -> str | None:
    """`None` for an empty database."""
    found = {"alembic_version", "rooms", "moves"} & set(inspect(connection).get_table_names())
    if 0 < len(found) < 3:
        raise RuntimeError(
            f"its table {min(found)} is not Hako's, but another program's. "
            "Nothing was changed. Give Hako a database of its own."
        )
    current = MigrationContext.configure(connection).get_current_revision()
    known = {script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()}
    if current is not None and current not in known:
        raise NewerDatabaseError
    return current


def upgrade(connection: Connection, to: str = "head") -> None:
    """The caller holds the transaction, and whatever lock keeps other nodes out."""
    revision(connection)
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, to)


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config
