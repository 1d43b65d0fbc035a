"""One room's queue. Each job runs to its end before the next: decide, render, commit, and only then tell."""

import logging
from collections import deque
from collections.abc import Callable, Container
from functools import partial
from typing import Protocol

from msgspec import Struct

from hako_server.errors import Code, RefusalError
from hako_server.live.peer import Peer
from hako_server.live.services import Services
from hako_server.room import Room, Row, Step, catch_up, reopen, step
from hako_server.room.commands import Command
from hako_server.room.door import refuse
from hako_server.room.rows import BrokenRoomError

logger = logging.getLogger(__name__)


def no_room() -> RefusalError:
    return RefusalError(Code.NO_ROOM, "No room has that code. Check the letters; or the room has expired.")


def broken_room() -> RefusalError:
    return RefusalError(
        Code.ROOM_BROKEN, "This room's saved game does not open. Tell whoever runs the server."
    )


class Job(Struct):
    command: Command | None = None
    """Without one, the job only waits its turn."""
    done: Callable[[Step], None] | None = None
    confirm: bool = True
    """Whether to check the stored head before an answer that commits nothing."""
    asker: Peer | None = None
    wanted: bool = True


class Listener(Protocol):
    def moved(self, before: Room, taken: Step, job: Job | None) -> None:
        """A move is committed: for this job, or with none, by another node."""

    def ended(self, refusal: RefusalError | None) -> None:
        """The room is gone or does not open; with no refusal, it has to be opened afresh to know.

        No job will be done after this.
        """


class Journal:
    def __init__(self, code: str, services: Services, audience: Container[str], listener: Listener) -> None:
        self.code = code
        self.room: Room | None = None
        self.busy = True
        self._services, self._audience, self._listener = services, audience, listener
        self._jobs: deque[Job] = deque()
        services.ledger.reads.submit((code, 0), self._opened)

    def put(self, job: Job) -> None:
        self._jobs.append(job)
        self._pump()

    def _pump(self) -> None:
        while self._jobs and not self.busy and self.room:
            self.busy = True
            job = self._jobs[0]
            taken = self._decide(self.room, job)
            if taken.row:
                started = self._services.runtime.clock.monotonic()
                self._services.ledger.writes.submit(
                    (self.code, taken.row), partial(self._written, taken, started)
                )
            elif job.confirm and job.wanted:
                self._read_on(taken)
            else:
                self._finish(taken)

    def _decide(self, room: Room, job: Job) -> Step:
        if job.command is None or not job.wanted:
            return Step(room, None, {})
        try:
            taken = step(room, job.command, self._services.runtime.rng, self._audience)
        except Exception:
            logger.exception("A move failed, and was refused.", extra={"room": self.code})
            return refuse(
                room, job.command, RefusalError(Code.INTERNAL, "The server failed to make that move.")
            )
        if taken.row and room.number >= self._services.settings.max_moves:
            message = "This room has reached its limit of moves. Open a new one."
            return refuse(room, job.command, RefusalError(Code.ROOM_EXHAUSTED, message))
        return taken

    def _written(self, taken: Step, started: float, stored: bool) -> None:
        if not stored:
            self._read_on(taken)
            return
        self._services.metrics.commit_seconds.observe(self._services.runtime.clock.monotonic() - started)
        self._finish(taken)
        self._pump()

    def _read_on(self, taken: Step) -> None:
        assert self.room
        self._services.ledger.reads.submit((self.code, self.room.number), partial(self._read, taken))

    def _read(self, taken: Step, rows: list[Row] | None) -> None:
        """The row that was in the way may be our own, from a commit whose answer was lost."""
        if rows is None:
            self._services.ledger.reads.submit((self.code, 0), self._lost)
            return
        if taken.row is None and (not rows or self._jobs[0].command is None):
            if self._follow(rows) and self.room:
                self._finish(Step(self.room, None, taken.frames, refusal=taken.refusal))
        elif rows[:1] == [taken.row]:
            self._finish(taken)
            self.busy = not self._follow(rows[1:])
        else:
            self._services.metrics.conflicts.inc(taken.row is not None)
            self.busy = not self._follow(rows)
        self._pump()

    def _lost(self, rows: list[Row] | None) -> None:
        """The room has expired, or the database was put back to an earlier day."""
        self._listener.ended(no_room() if rows is None else None)

    def _follow(self, rows: list[Row]) -> bool:
        self.busy = True
        for row in rows:
            assert self.room
            try:
                taken = catch_up(self.room, row, self._audience)
            except Exception as error:
                self._break(error)
                return False
            self._adopt(taken, None)
        return True

    def _finish(self, taken: Step) -> None:
        job = self._jobs.popleft()
        try:
            if taken.row:
                self._adopt(taken, job)
            elif taken.refusal and job.confirm:
                self._services.metrics.refusals.labels(taken.refusal.code).inc()
            if job.done and job.wanted:
                job.done(taken)
        except Exception:
            logger.exception("A room failed to pass on a move.", extra={"room": self.code})
            self._listener.ended(None)
            return
        self.busy = False

    def _adopt(self, taken: Step, job: Job | None) -> None:
        before, self.room = self.room, taken.room
        assert before
        self._listener.moved(before, taken, job)

    def _opened(self, rows: list[Row] | None) -> None:
        if rows is None:
            self._listener.ended(no_room())
            return
        try:
            self.room = reopen(self.code, rows)
        except BrokenRoomError as error:
            self._break(error)
            return
        self.busy = False
        self._pump()

    def _break(self, error: Exception) -> None:
        problem = str(error) if isinstance(error, BrokenRoomError) else type(error).__name__
        logger.error("A stored room does not open.", extra={"room": self.code, "problem": problem})
        self._services.metrics.broken_rooms.inc()
        self._listener.ended(broken_room())
