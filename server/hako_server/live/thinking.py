"""Where bots think: in other processes, so that no person's move waits for them."""

import asyncio
import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from random import Random
from typing import Any

from msgspec import Struct

from hako_engine.game import Choice
from hako_engine.registry import GAMES


class Question(Struct, frozen=True):
    """All that a bot is given: one seat's events, view and `legal`."""

    game: str
    level: str
    seat: int
    memory: bytes | None
    """The bot as it was after its last answer. It only ever comes from our own worker."""
    events: Sequence[Any]
    view: Any
    legal: Sequence[Any]
    seed: int
    people: Sequence[int] = ()
    """The seats that no bot plays."""


def think(question: Question) -> tuple[Choice[Any], bytes]:
    bot = (
        pickle.loads(question.memory)
        if question.memory
        else GAMES[question.game].bot(question.level, question.seat)
    )
    for event in question.events:
        bot.observe(event)
    bot.play_with(question.people)
    return bot.choose(question.view, question.legal, Random(question.seed)), pickle.dumps(bot)


class Thinkers:
    """The workers start when a bot first needs one. With none, bots think on the event loop."""

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._pool: ProcessPoolExecutor | None = None

    async def ask(self, question: Question) -> tuple[Choice[Any], bytes]:
        if not self._workers:
            return think(question)
        try:
            return await self._ask_a_worker(question)
        except BrokenExecutor:
            return await self._ask_a_worker(question)

    async def _ask_a_worker(self, question: Question) -> tuple[Choice[Any], bytes]:
        pool = self._pool = self._pool or ProcessPoolExecutor(
            self._workers, multiprocessing.get_context("spawn"), initializer=_settle_in
        )
        try:
            return await asyncio.wrap_future(pool.submit(think, question))
        except BrokenExecutor:
            if self._pool is pool:
                self.close()
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None


def _settle_in() -> None:
    """A worker gives way to the server, leaves Ctrl-C to it, and does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
