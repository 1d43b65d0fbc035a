from pathlib import Path
from typing import Annotated

from typer import Argument

from hako_server.cli.check import check
from hako_server.cli.problems import ProblemError
from hako_server.cli.serve import DatabaseOption


def backup(
    file: Annotated[Path, Argument(metavar="FILE", help="The copy to make, or to replace.")],
    database: DatabaseOption = None,
) -> None:
    """Make a checked copy of a SQLite database, even during play. For Postgres, give the pg_dump command."""
    from hako_server.cli.preflight import database_problems, reach_database, read_settings
    from hako_server.store.files import copy, is_spare, pg_dump_command, sole_use

    url, file = read_settings(database=database).database_url, file.expanduser().resolve()
    if url.drivername != "sqlite":
        raise ProblemError(f"Nothing was copied. Postgres has its own tool:\n{pg_dump_command(url, file)}")
    reach_database(url, create=False)
    source, draft = Path(str(url.database)).resolve(), Path(f"{file}.unchecked")
    if file.is_dir() or str(source) in (str(draft), str(file).removesuffix("-wal").removesuffix("-shm")):
        raise ProblemError(f"{file} is a folder, or would overwrite the database itself. Name another file.")
    with database_problems(url.set(database=str(file))):
        file.parent.mkdir(parents=True, exist_ok=True)
        with sole_use(file):
            for each in (file, draft):
                if not is_spare(each):
                    raise ProblemError(
                        f"Nothing was copied. {each} is not a backup, or Hako has run on it since, "
                        "so it may hold newer games. Name another file, or delete that one."
                    )
            copy(source, draft)
            try:
                check(f"sqlite:///{draft}")
            except ProblemError as problem:
                raise ProblemError(f"{problem}\nThe copy is left as {draft}; {file} is unchanged.") from None
            for suffix in ("-wal", "-shm"):  # Left by a server that ran on an earlier copy.
                Path(f"{file}{suffix}").unlink(missing_ok=True)
            draft.replace(file)
    print(f"Copied to {file}. It holds every game's secrets, so keep it private.")
