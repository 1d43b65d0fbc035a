"""What a database's errors mean to whoever runs the server. Their own text may quote a row."""

DAMAGED = "The database is damaged. `hako check` names the rooms that are lost; a backup brings them back."
DAMAGED_ROOM = "its part of the database is damaged"
_NO_SPACE = "The database cannot be written: its disk is full, or failing. Free some space."
_NO_PERMISSION = (
    "The database cannot be written: Hako lacks permission, or it is read-only. "
    "For SQLite, make the folder and the files in it writable, and restart Hako."
)
_CAUSES = {
    ("SQLITE_FULL", "SQLITE_IOERR", "53100"): _NO_SPACE,
    ("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM", "25006", "42501"): _NO_PERMISSION,
    ("SQLITE_CORRUPT", "XX001", "XX002"): DAMAGED,
    ("SQLITE_BUSY",): "Another program has locked the database. Close it.",
    ("42P01",): "Hako's tables have gone from the database. Restore a backup, or restart Hako.",
}
"""By SQLite's error names and Postgres's SQLSTATE codes."""


class FileGoneError(RuntimeError):
    def __init__(self) -> None:
        super().__init__(
            "The database's file, or the -wal file beside it, has been deleted, moved or replaced. "
            "No move can be saved. Put it back before you stop Hako, or its games may be lost."
        )


def cause(error: Exception) -> str | None:
    """The cause and the cure, if the error tells them."""
    if isinstance(error, FileGoneError):
        return str(error)
    original = getattr(error, "orig", error)
    code = str(getattr(original, "sqlite_errorname", None) or getattr(original, "sqlstate", None))
    return next((sentence for codes, sentence in _CAUSES.items() if code.startswith(codes)), None)
