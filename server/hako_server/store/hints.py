"""Postgres's NOTIFY, which only saves waiting for the next poll. A hint names rooms, and nothing in them."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from typing import Any

import sqlalchemy as sa

from hako_server.store.database import Database

logger = logging.getLogger(__name__)

CHANNEL = "hako"
LISTENING = "listening"
"""The topic that `listen` gives each time it has connected: any hint before it may have been missed."""
CODES_PER_HINT = 400
_NOTIFY = sa.select(sa.func.pg_notify(CHANNEL, sa.bindparam("text", type_=sa.Text)))


class Hints:
    def __init__(self, database: Database, node: str) -> None:
        self._database, self._node = database, node

    async def send(self, topic: str, codes: Sequence[str]) -> None:
        """At most `CODES_PER_HINT` codes fit."""
        await self._database.execute(_NOTIFY, {"text": " ".join([self._node, topic, *codes])})

    async def listen(self, heard: Callable[[str, list[str]], None]) -> None:
        """Passes on the other nodes' hints for ever, connecting again whenever it must."""
        while True:
            try:
                await self._listen_once(heard)
            except Exception:
                logger.debug("Lost the connection that listens for other nodes.", exc_info=True)
                await asyncio.sleep(1)

    async def _listen_once(self, heard: Callable[[str, list[str]], None]) -> None:
        async with self._database.engine.connect() as connection:
            try:
                driver: Any = (await connection.get_raw_connection()).driver_connection
                await driver.execute(f"LISTEN {CHANNEL}")
                heard(LISTENING, [])
                async for notice in driver.notifies():
                    match notice.payload.split():
                        case [node, topic, *codes] if node != self._node:
                            heard(topic, codes)
            finally:
                await connection.invalidate()  # It must not go back to the pool still listening.
