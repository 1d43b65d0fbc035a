import asyncio
import time
from collections.abc import Iterator
from typing import TypeVar

Result = TypeVar("Result")

SLICE_SECONDS = 0.01


class Pacer:
    """Long work takes turns, one slice in each round of the event loop, so that live rooms keep moving."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def last(self, work: Iterator[Result]) -> Result:
        """The last thing that `work` yields."""
        result = next(work)
        while True:
            async with self._turn:
                await asyncio.sleep(0)
                until = time.perf_counter() + SLICE_SECONDS
                for result in work:  # noqa: B007
                    if time.perf_counter() > until:
                        break
                else:
                    return result
