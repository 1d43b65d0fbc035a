"""Tables that keep playing whatever happens to the server, and remember what they were promised."""

import random
import re
import threading
import time
from collections import Counter

import httpx
from sqlalchemy import NullPool, create_engine, text
from websockets.exceptions import WebSocketException

from hako_server.store.url import parse_database_url
from tests.support.client import RefusedError, Table, next_to_move
from tests.support.scale import FULL
from tests.support.waiting import PATIENCE, wait_until

_OUTAGE = (OSError, WebSocketException, httpx.TransportError)
_ATTEMPT_ID = re.compile("act-[0-9a-f]{32}")


def connect(database):
    """One transaction, as a context manager."""
    return create_engine(parse_database_url(database), poolclass=NullPool).begin()


def query(database, statement, **parameters):
    with connect(database) as connection:
        result = connection.execute(text(statement), parameters)
        return result.all() if result.returns_rows else None


def stored_attempts(database):
    """How often the id of each of `Client`'s attempts is stored."""
    bodies = (bytes(body).decode("latin-1") for (body,) in query(database, "SELECT body FROM moves"))
    return Counter(attempt for body in bodies for attempt in _ATTEMPT_ID.findall(body))


class StubbornTable(threading.Thread):
    """Plays game after game as the page does: it reconnects, and resends an unanswered move unchanged."""

    def __init__(self, urls, seed, **table):
        super().__init__(daemon=True)
        self.urls, self.rng, self.options = urls, random.Random(seed), table
        self.table = self.unanswered = self.failure = None
        self.acknowledged = []
        self.resent = self.finished = 0
        self.enough = lambda table: False

    def run(self):
        connected, self.progressed = True, time.monotonic()
        try:
            while not self.enough(self):
                assert time.monotonic() - self.progressed < 2 * PATIENCE, "the table is stuck"
                try:
                    if not connected:
                        self._reconnect()
                    connected = True
                    self._step()
                except (*_OUTAGE, RefusedError) as error:
                    if isinstance(error, RefusedError) and error.code != "unavailable":
                        raise
                    connected = False
                    time.sleep(0.05)
        except BaseException as failure:
            self.failure = failure
        finally:
            if self.table:
                self.table.close()

    def _reconnect(self):
        for client in self.table.clients if self.table else ():
            seq, seen = client.seq, (client.view, client.legal, client.controls)
            client.hello(self.rng.choice(self.urls))
            assert client.seq >= seq, "a view was shown and then lost"
            assert client.seq > seq or (client.view, client.legal, client.controls) == seen
        self.resent += self.unanswered is not None

    def _step(self):
        if self.table is None:
            self.table = Table(self.rng.choices(self.urls, k=5), **self.options)
        if self.unanswered is None:
            self._choose()
        else:
            client, attempt = self.unanswered
            answer = client.submit(attempt)
            assert answer["type"] == "ack" or answer["code"] == "stale", answer
            if answer["type"] == "ack":
                self.acknowledged.append(attempt["id"])
            self.unanswered, self.progressed = None, time.monotonic()

    def _choose(self):
        clients = self.table.clients
        if client := next_to_move(clients, self.rng):
            self.unanswered = client, client.attempt(self.rng.choice(client.legal))
        elif all(client.outcome for client in clients):
            self.table.close()
            self.table, self.finished = None, self.finished + 1


class Evening:
    """Both games at both paces. Give the server a small `time_scale`, or the timed games are slow."""

    TABLES = (
        {"game": "hako-onna", "players": 4, "pace": "untimed"},
        {"game": "hako-onna", "players": 3, "pace": "timed"},
        {"game": "huhuuh", "players": 3, "pace": "timed"},
    )

    def __init__(self, *urls):
        self.tables = [StubbornTable(urls, seed, **table) for seed, table in enumerate(self.TABLES)]

    def __enter__(self):
        for table in self.tables:
            table.start()
        return self

    def __exit__(self, *error):
        for table in self.tables:
            table.enough = lambda table: True

    def _wait(self, condition, what, timeout):
        wait_until(lambda: any(table.failure for table in self.tables) or condition(), what, timeout)
        for table in self.tables:
            if table.failure:
                raise table.failure

    def go_on(self, moves=3):
        """Waits until every table has made so many more moves."""
        goals = {table: len(table.acknowledged) + moves for table in self.tables}
        self._wait(lambda: all(len(t.acknowledged) >= n for t, n in goals.items()), "more moves", PATIENCE)

    def finish(self, database, play_out=FULL):
        """Plays on. Then each acknowledged move must be stored once, and each refused one never."""
        self.go_on(10)
        for table in self.tables:
            table.enough = lambda table: (table.table if play_out else table.unanswered) is None
        self._wait(lambda: not any(table.is_alive() for table in self.tables), "the games", 4 * PATIENCE)
        stored = stored_attempts(database)
        assert stored == Counter(attempt for table in self.tables for attempt in table.acknowledged)
        return {
            "moves": stored.total(),
            "resent": sum(table.resent for table in self.tables),
            "games": sum(table.finished for table in self.tables),
        }
