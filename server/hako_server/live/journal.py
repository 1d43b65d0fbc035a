"""One room's queue. Each job runs to its end before the next: decide, render, commit, and only then tell."""

import logging
from collections import deque
from collections.abc import Callable, Container
from functools import partial
from typing import Protocol

from msgspec import Struct

from hako_server.errors import Code, RefusalError, broken_room, no_room
from hako_server.live.peer import Peer
from hako_server.live.services import Services
from hako_server.room import Room, Row, Step, catch_up, reopen, step
from hako_server.room.commands import Command
from hako_server.room.decide import keeps_the_game_going
from hako_server.room.door import refuse
from hako_server.room.rows import BrokenRoomError
from hako_server.store.ledger import Lane, Request, Result

logger = logging.getLogger(__name__)

NEARLY_FULL = 0.8


class Job(Struct):
    command: Command | None = None
    """Without one, the job only waits its turn."""
    done: Callable[[Step], None] | None = None
    confirm: bool = True
    """Whether to check the stored head before an answer that commits nothing."""
    asker: Peer | None = None
    wanted: bool = True
    """Cleared when its caller gives up. A job that has not begun is then dropped."""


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
        self._services, self._audience, self._listener = services, audience, listener
        self._jobs: deque[Job] = deque()
        self._holds = 0
        self._ask(services.ledger.reads, (code, 0), self._opened)

    @property
    def busy(self) -> bool:
        return self._holds > 0

    def put(self, job: Job) -> None:
        self._jobs.append(job)
        self._pump()

    def _pump(self) -> None:
        while self._jobs and not self._holds and self.room:
            self._holding(self._begin, self.room)

    def _ask(self, lane: Lane[Request, Result], request: Request, then: Callable[[Result], None]) -> None:
        """No job begins until the database has answered."""

        def answered(result: Result) -> None:
            self._holds -= 1
            self._holding(then, result)
            self._pump()

        self._holds += 1
        lane.submit(request, answered)

    def _holding(self, work: Callable[[Result], None], argument: Result) -> None:
        """After a failure, memory is not trusted: the room ends here, and opens afresh from its rows."""
        self._holds += 1
        try:
            work(argument)
        except BrokenRoomError as error:
            logger.error("A stored room does not open.", extra={"room": self.code, "problem": str(error)})
            self._services.metrics.broken_rooms.inc()
            self._end(broken_room())
        except Exception:
            logger.exception("A room failed, and is closed.", extra={"room": self.code})
            self._end(None)
        self._holds -= 1

    def _begin(self, room: Room) -> None:
        job = self._jobs[0]
        taken = self._decide(room, job)
        if taken.row:
            started = self._services.runtime.clock.monotonic()
            written = partial(self._written, room, taken, started)
            self._ask(self._services.ledger.writes, (self.code, taken.row), written)
        elif job.confirm and job.wanted:
            self._read_on(room, taken)
        else:
            self._finish(room, taken)

    def _decide(self, room: Room, job: Job) -> Step:
        command, settings = job.command, self._services.settings
        if command is None or not job.wanted:
            return Step(room, None, {})
        try:
            taken = step(room, command, self._services.runtime.rng, self._audience)
        except Exception:
            logger.exception("A move failed, and was refused.", extra={"room": self.code})
            return refuse(room, command, RefusalError(Code.INTERNAL, "The server failed to make that move."))
        used = max(room.number / settings.max_moves, room.size / settings.max_room_bytes)
        if taken.row and used >= NEARLY_FULL and (used >= 1 or not keeps_the_game_going(command)):
            message = "This room has reached its limit of moves. Open a new one."
            return refuse(room, command, RefusalError(Code.ROOM_EXHAUSTED, message))
        return taken

    def _written(self, room: Room, taken: Step, started: float, stored: bool) -> None:
        if stored:
            self._services.metrics.commit_seconds.observe(self._services.runtime.clock.monotonic() - started)
            self._finish(room, taken)
        else:
            self._read_on(room, taken)

    def _read_on(self, room: Room, taken: Step) -> None:
        self._ask(self._services.ledger.reads, (self.code, room.number), partial(self._read, room, taken))

    def _read(self, room: Room, taken: Step, rows: list[Row] | None) -> None:
        if rows is None:
            self._ask(self._services.ledger.reads, (self.code, 0), self._lost)
        elif self._jobs[0].command is None:
            room = self._follow(room, rows)
            self._finish(room, Step(room, None, {}))
        elif taken.row == (rows[0] if rows else None):
            # A refusal that stands; or the row in the way is our own, from a commit whose answer was lost.
            self._finish(room, taken)
            self._follow(taken.room, rows[1:])
        else:
            self._services.metrics.conflicts.inc(taken.row is not None)
            self._follow(room, rows)  # The job is still first in the queue, and so is decided again.

    def _follow(self, room: Room, rows: list[Row]) -> Room:
        for row in rows:
            taken = catch_up(room, row, self._audience)
            self.room = taken.room
            self._listener.moved(room, taken, None)
            room = taken.room
        return room

    def _finish(self, room: Room, taken: Step) -> None:
        job = self._jobs.popleft()
        if taken.row:
            self.room = taken.room
            self._listener.moved(room, taken, job)
        elif taken.refusal and job.confirm:
            self._services.metrics.refusals.labels(taken.refusal.code).inc()
        if job.done and job.wanted:
            job.done(taken)

    def _opened(self, rows: list[Row] | None) -> None:
        if rows is None:
            self._end(no_room())
        else:
            self.room = reopen(self.code, rows)

    def _lost(self, rows: list[Row] | None) -> None:
        """The room has expired, or the database was put back to an earlier day."""
        self._end(no_room() if rows is None else None)

    def _end(self, refusal: RefusalError | None) -> None:
        self.room = None
        self._listener.ended(refusal)
