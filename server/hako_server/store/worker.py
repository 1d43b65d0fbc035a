"""Threads for what blocks. A call that hangs can be given up, and does not keep the process from ending."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, Self, TypeVar, TypeVarTuple

from anyio import to_thread

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


async def in_thread(work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    return await to_thread.run_sync(work, *arguments, abandon_on_cancel=True)


class Worker:
    """A thread that stays with one caller. Handing it a call costs a fraction of what `in_thread` does."""

    def __enter__(self) -> Self:
        self._loop = asyncio.get_running_loop()
        self._calls: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]] | None] = SimpleQueue()
        threading.Thread(target=self._serve, daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        self._calls.put(None)

    def call(self, work: Callable[[], Result]) -> asyncio.Future[Result]:
        answer: asyncio.Future[Result] = self._loop.create_future()
        self._calls.put((work, answer))
        return answer

    def _serve(self) -> None:
        outcome: tuple[Callable[[Any], None], Any]
        while call := self._calls.get():
            work, answer = call
            try:
                outcome = (answer.set_result, work())
            except Exception as error:
                outcome = (answer.set_exception, error)
            with suppress(RuntimeError):  # The loop may have closed meanwhile.
                self._loop.call_soon_threadsafe(_settle, answer, *outcome)


def _settle(answer: asyncio.Future[Any], settle: Callable[[Any], None], value: Any) -> None:
    if not answer.done():
        settle(value)
