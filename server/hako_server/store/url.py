"""Database URLs, as people and hosting services write them."""

import re
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import URL

CONNECT_SECONDS = 5
_FORMS = "write it as sqlite:///FILE or postgresql://USER:PASSWORD@HOST:PORT/NAME"
_SYMBOLS = f"{_FORMS}, with / ? % & in a password written as %2F %3F %25 %26"
_FOR_OTHER_CLIENTS = {
    *("pgbouncer", "schema", "connection_limit", "pool_timeout", "socket_timeout", "statement_cache_size"),
    *("supa", "workaround", "uselibpqcompat"),
}
"""Hosting services add these for Prisma and node-postgres. libpq refuses them."""
_MAY_HOLD_AN_AT = re.compile(r"[?&](user|password|host|options|passfile|ssl\w+|\w+name)=[^&]*")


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
    try:
        from psycopg import ProgrammingError
        from psycopg.conninfo import conninfo_to_dict
    except ImportError:
        raise ValueError("Postgres needs libpq, its client library: install that, or use SQLite") from None
    if (login := re.match("[^/@]*@", rest)) and not _MAY_HOLD_AN_AT.search(login[0]):
        rest = login[0].replace("?", "%3F") + rest[login.end() :]  # To libpq, that begins no query.
    if re.search(r":.*[/?].*@", _MAY_HOLD_AN_AT.sub("", rest), re.DOTALL):
        raise ValueError(_SYMBOLS)  # Part of a password would be read as a host or a name, and be shown.
    address, _, query = rest.partition("?")
    credentials, at, place = address.rpartition("@")
    if "/" not in place:
        place += "/"  # Or libpq would take all up to an @ in the query for the user's name.
    pairs = [pair.partition("=") for pair in query.split("&")]
    ours = "&".join("".join(pair) for pair in pairs if pair[0] not in _FOR_OTHER_CLIENTS)
    try:
        read = conninfo_to_dict(f"postgresql://{credentials.replace('@', '%40')}{at}{place}?{ours}")
    except (ProgrammingError, UnicodeError) as error:
        harmless = str(error).startswith("invalid URI query parameter") and "password=" not in query
        raise ValueError(str(error).strip() if harmless else _SYMBOLS) from None
    given = {key: str(value) for key, value in read.items()}
    if not all(port.isdecimal() for port in given.get("port", "").split(",") if port):
        raise ValueError(f"its port is not a number; {_SYMBOLS}")
    for key, _, schema in pairs:
        if key == "schema" and schema != "public":
            given["options"] = f'{given.get("options", "")} -csearch_path="{schema}"'.strip()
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
