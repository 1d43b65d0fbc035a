"""What nodes tell each other beside the moves: presence, and hints. Everything here blocks."""

import logging
import threading
from collections.abc import Callable, Mapping, Sequence

import psycopg
import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from hako_server.store.database import Database
from hako_server.store.schema import presence

logger = logging.getLogger(__name__)

CHANNEL = "hako"
LISTENING = "listening"
"""The topic that `listen` gives each time it has connected: any hint before it may have been missed."""
CODES_PER_HINT = 400
PRESENCE_SECONDS = 8
FORGET_SECONDS = 3600
_NOTIFY = sa.select(sa.func.pg_notify(CHANNEL, sa.bindparam("text", type_=sa.Text)))


class Bulletin:
    def __init__(self, database: Database, node: str, now: Callable[[], float]) -> None:
        self._database = database
        self._node = node
        self._now = now
        self._mine = presence.c.node == node
        insert = database.insert(presence)
        self._post = insert.on_conflict_do_update(
            index_elements=["room", "node"],
            set_={"body": insert.excluded.body, "expires": insert.excluded.expires},
        )
        among = database.among_codes(presence.c.room)
        self._desert = presence.delete().where(self._mine, among)
        self._others = sa.select(presence.c.room, presence.c.node, presence.c.body).where(
            ~self._mine, presence.c.expires >= sa.bindparam("now"), among
        )

    def post(self, changes: Mapping[str, bytes | None]) -> None:
        """Who is connected to this node, by room. `None` is nobody."""
        expires = int(self._now()) + PRESENCE_SECONDS
        values = [
            {"room": code, "node": self._node, "expires": expires, "body": body}
            for code, body in sorted(changes.items())
            if body
        ]
        deserted = [code for code, body in changes.items() if not body]
        with self._database.connect() as connection:
            if values:
                connection.execute(self._post, values)
            if deserted:
                connection.execute(self._desert, self._database.codes(deserted))

    def renew(self) -> None:
        self._execute(presence.update().where(self._mine).values(expires=int(self._now()) + PRESENCE_SECONDS))

    def withdraw(self) -> None:
        self._execute(presence.delete().where(self._mine))

    def forget_dead_nodes(self) -> None:
        self._execute(presence.delete().where(presence.c.expires < int(self._now()) - FORGET_SECONDS))

    def others(self, codes: Sequence[str]) -> dict[str, dict[str, bytes]]:
        """What the other living nodes have posted, by room and node."""
        parameters = {"now": int(self._now()), **self._database.codes(codes)}
        found: dict[str, dict[str, bytes]] = {}
        with self._database.connect() as connection:
            for code, node, body in connection.execute(self._others, parameters):
                found.setdefault(code, {})[node] = body
        return found

    def hint(self, topic: str, codes: Sequence[str]) -> None:
        """Only makes the next poll come sooner. A hint names rooms, so it never grows with a game."""
        for start in range(0, len(codes), CODES_PER_HINT):
            text = " ".join([self._node, topic, *codes[start : start + CODES_PER_HINT]])
            self._execute(_NOTIFY, text=text)

    def listen(self, heard: Callable[[str, list[str]], None], stop: threading.Event) -> None:
        """Passes on the other nodes' hints until `stop`, connecting again whenever it must."""
        while not stop.is_set():
            try:
                self._listen_once(heard, stop)
            except (SQLAlchemyError, psycopg.Error):
                logger.debug("Lost the connection that listens for other nodes.")
                stop.wait(1)

    def _listen_once(self, heard: Callable[[str, list[str]], None], stop: threading.Event) -> None:
        with self._database.own_connection() as connection:
            connection.execute(f"LISTEN {CHANNEL}")
            heard(LISTENING, [])
            while not stop.is_set():
                for notice in connection.notifies(timeout=0.5):
                    match notice.payload.split():
                        case [node, topic, *codes] if node != self._node:
                            heard(topic, codes)

    def _execute(self, statement: sa.Executable, **parameters: str) -> None:
        with self._database.connect() as connection:
            connection.execute(statement, parameters)
