"""One room's moves, made one at a time: decide, commit, and only then tell.

Only a command that makes a move waits for the commit before it. Everything else is answered from the last
committed room, because a wait would show that somebody is moving in secret.
"""

import asyncio
import logging
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from hako_server.errors import Code, RefusalError, broken_room, no_room, unavailable
from hako_server.live.peer import Peer
from hako_server.live.services import Services
from hako_server.room import Room, Row, Step, catch_up, step
from hako_server.room.commands import Command
from hako_server.room.decide import keeps_the_game_going
from hako_server.room.door import refuse
from hako_server.room.rows import BrokenRoomError

logger = logging.getLogger(__name__)

NEARLY_FULL = 0.8


@dataclass(slots=True)
class _Commit:
    taken: Step
    asker: Peer | None
    viewers: set[str]
    """Those whose frames `taken` has. Others may connect before it is published."""
    published: bool = False


class MoveQueue:
    """`publish` gets the room before a move, the move, the socket that asked, and whether this node made it.

    `on_close` gets the refusal for a room that is gone or broken, or `None` if it may be opened afresh.
    """

    def __init__(
        self,
        room: Room,
        services: Services,
        viewers: Collection[str],
        publish: Callable[[Room, Step, Peer | None, bool], None],
        on_close: Callable[[RefusalError | None], None],
    ) -> None:
        self.room = room
        """As last committed."""
        self.closed: RefusalError | None = None
        self._services, self._viewers, self._publish, self._on_close = services, viewers, publish, on_close
        self._queue: asyncio.Queue[tuple[Command, Peer | None, asyncio.Future[Step]]] = asyncio.Queue()
        self._unanswered: set[asyncio.Future[Step]] = set()
        self._commit: _Commit | None = None
        self._reads = 0
        self._task = asyncio.create_task(self._run())

    @property
    def busy(self) -> bool:
        return bool(self._unanswered or self._reads)

    def submit(self, command: Command, asker: Peer | None = None) -> asyncio.Future[Step]:
        """A command whose answer is cancelled before its turn is dropped."""
        answer: asyncio.Future[Step] = asyncio.get_running_loop().create_future()
        if (self._unanswered or self.closed) and not (taken := self._decide(command, ())).row:
            answer.set_result(taken)
        else:
            self._unanswered.add(answer)
            self._queue.put_nowait((command, asker, answer))
        return answer

    async def read_stored(self) -> None:
        """Publishes the stored moves that this node has not seen."""
        log, code = self._services.log, self.room.code
        self._reads += 1
        try:
            if (rows := await log.read(code, self.room.number)) is not None:
                self._advance(rows)
            else:  # It has expired, or the database was put back to an earlier day.
                self.close(no_room() if await log.read(code) is None else None)
        except BrokenRoomError as error:
            self.close(report_failure(code, error, self._services))
        finally:
            self._reads -= 1

    def close(self, refusal: RefusalError | None = None) -> None:
        if self.closed:
            return
        self.closed = refusal or unavailable()
        self._task.cancel()
        del self._task  # Its traceback will refer back to this queue.
        for answer in self._unanswered:
            if not answer.done():
                answer.set_result(Step(self.room, None, {}, refusal=self.closed))
        self._on_close(refusal)

    async def _run(self) -> None:
        while not self.closed:
            await self._answer(*await self._queue.get())

    async def _answer(self, command: Command, asker: Peer | None, answer: asyncio.Future[Step]) -> None:
        """Apart from `_run`, so that a waiting room does not keep its last move's frames."""
        if not answer.done():
            try:
                taken = await self._play(command, asker)
            except Exception as error:
                self.close(report_failure(self.room.code, error, self._services))
                return
            if not answer.done():
                answer.set_result(taken)
        self._unanswered.remove(answer)

    async def _play(self, command: Command, asker: Peer | None) -> Step:
        metrics, now = self._services.metrics, self._services.runtime.clock.monotonic
        while row := (taken := self._decide(command, self._viewers)).row:
            commit = self._commit = _Commit(taken, asker, set(self._viewers))
            started = now()
            if await self._services.log.append(self.room.code, row):
                metrics.commit_seconds.observe(now() - started)
                self._advance([row])
            else:
                await self.read_stored()
            self._commit = None
            if commit.published:
                break
            metrics.conflicts.inc()  # Another node took that number.
        return taken

    def _decide(self, command: Command, viewers: Collection[str]) -> Step:
        room, settings = self.room, self._services.settings
        if self.closed:
            return Step(room, None, {}, refusal=self.closed)
        used = max(room.number / settings.max_moves, room.size / settings.max_room_bytes)
        try:
            taken = step(room, command, self._services.runtime.rng, viewers)
            if taken.row and used >= NEARLY_FULL and (used >= 1 or not keeps_the_game_going(command)):
                message = "This room has reached its limit of moves. Open a new one."
                return refuse(room, command, RefusalError(Code.ROOM_EXHAUSTED, message))
        except Exception:
            logger.exception("A move failed, and was refused.", extra={"room": room.code})
            return refuse(room, command, RefusalError(Code.INTERNAL, "The server failed to make that move."))
        return taken

    def _advance(self, stored: Sequence[Row]) -> None:
        """Publishes each row once, whether a commit or a read brings it first."""
        try:
            for row in stored:
                if row.number >= self.room.number and not self.closed:
                    self._take(row)
        except Exception as error:
            self.close(report_failure(self.room.code, error, self._services))

    def _take(self, row: Row) -> None:
        """A stored row with the very same bytes as the one being committed is that commit."""
        before, commit = self.room, self._commit
        if commit and commit.taken.row == row:
            taken, asker, commit.published = commit.taken, commit.asker, True
            if newcomers := set(self._viewers) - commit.viewers:
                taken = replace(taken, frames=taken.frames | catch_up(before, row, newcomers).frames)
        else:
            taken, asker, commit = catch_up(before, row, self._viewers), None, None
        self.room = taken.room
        self._publish(before, taken, asker, commit is not None)


def report_failure(code: str, error: Exception, services: Services) -> RefusalError | None:
    """Rows that do not replay earn a refusal. After any other failure the room may be opened afresh."""
    if isinstance(error, BrokenRoomError):
        logger.error("A stored room does not open.", extra={"room": code, "problem": str(error)})
        services.metrics.broken_rooms.inc()
        return broken_room()
    logger.error("A room failed, and is closed.", exc_info=error, extra={"room": code})
    return None
