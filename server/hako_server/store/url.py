"""Database URLs, as people and hosting services write them."""

from pathlib import Path

from platformdirs import user_data_path
from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import URL

CONNECT_SECONDS = 5
_FORMS = "write it as sqlite:///FILE or postgresql://USER:PASSWORD@HOST:PORT/NAME"


def data_folder() -> Path:
    return user_data_path("hako", appauthor=False)


def default_database() -> str:
    return f"sqlite:///{data_folder() / 'hako.sqlite3'}"


def parse_database_url(text: str) -> URL:
    """Raises `ValueError`, which never quotes the URL: it may hold a password."""
    scheme, _, rest = text.strip().partition("://")
    match scheme.lower().partition("+")[0]:
        case "sqlite" if rest.startswith("/"):
            return _sqlite(rest[1:])
        case "postgres" | "postgresql":
            return _postgres(rest)
    raise ValueError(_FORMS)


def _sqlite(file: str) -> URL:
    if file in ("", ":memory:"):
        raise ValueError("name a file, like sqlite:///hako.sqlite3: games held in memory would be lost")
    return URL.create("sqlite", database=str(Path(file).expanduser().absolute()))


def _postgres(rest: str) -> URL:
    """libpq does the reading, so that whatever `psql` accepts means the same here."""
    credentials, at, place = rest.partition("?")[0].rpartition("@")
    typed = credentials.replace("@", "%40") + at + place + "".join(rest.partition("?")[1:])
    try:
        given = {key: str(value) for key, value in conninfo_to_dict(f"postgresql://{typed}").items()}
    except ProgrammingError as error:
        reason = str(error).strip()
        raise ValueError(reason if reason.startswith("invalid URI query parameter") else _FORMS) from None
    if not all(port.isdecimal() for port in given.get("port", "").split(",") if port):
        raise ValueError(f"its port is not a number; {_FORMS}, with / ? # in a password percent-encoded")
    given.setdefault("connect_timeout", str(CONNECT_SECONDS))
    one_host = not {",", "/"} & set(given.get("host", "/"))
    return URL.create(
        "postgresql+psycopg",
        username=given.pop("user", None),
        password=given.pop("password", None),
        host=given.pop("host") if one_host else None,
        port=int(given.pop("port")) if one_host and given.get("port", "").isdecimal() else None,
        database=given.pop("dbname", None),
        query=given,
    )


def describe(url: URL) -> str:
    """Names a database for a person or a log, without its password."""
    if url.drivername == "sqlite":
        return f"the SQLite file {url.database}"
    host = url.host or url.query.get("host", "this computer")
    port = url.port or url.query.get("port", 5432)
    return f'the Postgres database "{url.database or url.username or ""}" at {host}, port {port}'
