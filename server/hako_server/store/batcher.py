import asyncio
from collections.abc import Awaitable, Callable, Sequence
from itertools import zip_longest
from typing import Generic, TypeVar

Request = TypeVar("Request")
Result = TypeVar("Result")

CROWD = 4
"""On a quiet node nothing lingers: the delay would help one room to time another's secret moves."""


class Batcher(Generic[Request, Result]):
    """Serves in one call all the requests that arrived during the call before.

    `serve` returns a result or an error for each request, in order, or `None` if nobody needs one.
    An error that it raises is every request's answer. Once requests crowd, it rests for `linger` seconds
    between calls, because a call costs about as much for one as for ten.
    """

    def __init__(
        self,
        serve: Callable[[list[Request]], Awaitable[Sequence[Result | Exception] | None]],
        largest: int,
        linger: float = 0,
    ) -> None:
        self._serve, self._largest, self._linger = serve, largest, linger
        self._waiting: list[tuple[Request, asyncio.Future[Result]]] = []
        self._filled = asyncio.Event()

    def submit(self, request: Request) -> asyncio.Future[Result]:
        answer: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((request, answer))
        self._filled.set()
        return answer

    async def run(self) -> None:
        while await self._filled.wait():
            batch, self._waiting = self._waiting[: self._largest], self._waiting[self._largest :]
            if not self._waiting:
                self._filled.clear()
            try:
                results = await self._serve([request for request, _ in batch])
            except Exception as error:
                results = [error] * len(batch)
            for (_, answer), result in zip_longest(batch, results or ()):
                if answer.cancelled():
                    continue
                if isinstance(result, Exception):
                    answer.set_exception(result)
                else:
                    answer.set_result(result)
            if self._linger and CROWD <= len(batch) + len(self._waiting) < self._largest:
                await asyncio.sleep(self._linger)
