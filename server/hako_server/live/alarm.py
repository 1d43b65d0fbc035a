from collections.abc import Callable, Hashable

from hako_server.runtime import Cancellable, Clock


class Alarm:
    """Rings once for each thing that it is set for. Setting it for the same thing again changes nothing."""

    __slots__ = ("_clock", "_handle", "since", "subject")

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._handle: Cancellable | None = None
        self.subject: Hashable = None
        self.since = 0.0

    def set(self, subject: Hashable, seconds: float, ring: Callable[[], None]) -> None:
        if subject != self.subject:
            self.clear()
            self.subject, self.since = subject, self._clock.monotonic()
            self._handle = self._clock.call_later(seconds, ring)

    def clear(self) -> None:
        if self._handle:
            self._handle.cancel()
        self._handle = self.subject = None

    @property
    def elapsed(self) -> float:
        return self._clock.monotonic() - self.since
