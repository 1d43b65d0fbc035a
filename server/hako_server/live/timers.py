"""A room's countdowns. No deadline is stored: each starts in full when this node first sees its subject."""

from collections.abc import Callable, Container, Mapping
from functools import partial

from hako_server.live.alarm import Alarm
from hako_server.room import Room, frames
from hako_server.room import commands as c
from hako_server.room.motions import countdowns
from hako_server.room.state import Prompt
from hako_server.runtime import Cancellable, Clock
from hako_server.settings import Settings

SECONDS_AFTER_A_PAUSE = 10
"""The least that the turn clock goes on with: anybody may resume, and the player has to find their place."""


class Timers:
    def __init__(self, settings: Settings, clock: Clock, submit: Callable[[c.Command], None]) -> None:
        self._settings, self._clock, self._submit = settings, clock, submit
        self.window = Alarm(clock)
        """The game's own timer, or else the turn clock."""
        self._overdue = Alarm(clock)
        self._prompt: Prompt | None = None
        self._waited = 0.0
        self._absences: dict[c.Command, Cancellable] = {}
        self._motions: dict[c.Command, Cancellable] = {}

    def follow_game(self, room: Room) -> bool:
        """Whether `window` has just been started."""
        self._follow_wait(room)
        self._count_down(self._motions, {due: self._seconds_for(due) for due in countdowns(room)})
        expiry, seconds = self._window_of(room)
        if expiry is None:
            self.window.clear()
        elif expiry != self.window.subject:
            self.window.set(expiry, seconds, partial(self._submit, expiry))
            return True
        return False

    def _window_of(self, room: Room) -> tuple[c.Command | None, float]:
        if timer := room.timer:
            return c.Expire(room.game_number, timer.number), timer.seconds * self._settings.time_scale
        if (seconds := room.turn_seconds) and room.prompt:
            scale = self._settings.time_scale
            return c.OutOfTime(room.prompt), max(
                seconds * scale - self._waited, SECONDS_AFTER_A_PAUSE * scale
            )
        return None, 0

    def _follow_wait(self, room: Room) -> None:
        """A pause stops this count without undoing it, or pausing would be a way never to run out of time."""
        prompt = room.prompt
        if prompt == self._overdue.subject:
            return
        if room.paused_by:
            self._waited += self._overdue.elapsed
        elif prompt != self._prompt:
            self._prompt, self._waited = prompt, 0
        self._overdue.clear()
        if prompt:
            seconds = max(0, self._settings.overdue_seconds - self._waited)
            self._overdue.set(prompt, seconds, partial(self._submit, c.Overdue(prompt)))

    def follow_people(self, room: Room, online: Container[str]) -> None:
        missing = (m.id for m in room.members if m.person and not m.away and m.id not in online)
        seconds = self._settings.absence_seconds
        self._count_down(self._absences, {c.Attendance(id, away=True): seconds for id in missing})

    def _seconds_for(self, due: c.TimeUp) -> float:
        return self._settings.vote_seconds if due.motion == "end_game" else self._settings.objection_seconds

    def _count_down(self, running: dict[c.Command, Cancellable], wanted: Mapping[c.Command, float]) -> None:
        """Submits each command once it has been wanted, without a break, for its number of seconds."""

        def ring(command: c.Command) -> None:
            del running[command]  # If it is still wanted afterwards, it is counted again.
            self._submit(command)

        for command in running.keys() - wanted.keys():
            running.pop(command).cancel()
        for command, seconds in wanted.items():
            if command not in running:
                running[command] = self._clock.call_later(seconds, partial(ring, command))

    def clock_frame(self, room: Room, elapsed: float = 0) -> frames.Frame | None:
        expiry, seconds = self._window_of(room)
        left = max(0, round((seconds - elapsed) * 1000))
        if isinstance(expiry, c.Expire):
            return frames.Clock(expiry.timer, seconds, left)
        return frames.TurnClock(seconds, left) if expiry else None

    def stop(self) -> None:
        self.window.clear()
        self._overdue.clear()
        self._count_down(self._absences, {})
        self._count_down(self._motions, {})
