"""How quickly a player reacted, as far as the server can believe it."""

from msgspec import MsgspecError, Raw, json

MOST_TRAVEL_MS = 500


def credited_ms(claim: Raw | bytes, elapsed_ms: float, round_trip_ms: float) -> int:
    """A claim is raised to the time that passed on the server, less the round trip, of which 500 ms count."""
    try:
        claimed = json.decode(claim, type=float)
    except MsgspecError:
        claimed = elapsed_ms
    if not 0 <= claimed <= elapsed_ms:
        claimed = elapsed_ms
    return round(max(claimed, elapsed_ms - min(round_trip_ms, MOST_TRAVEL_MS)))


class RoundTrip:
    """The slowest of the last few, so that jitter never costs an honest player."""

    def __init__(self) -> None:
        self._probe = 0
        self._sent: float | None = None
        self._samples: tuple[float, ...] = ()

    def probe(self, now: float) -> int:
        self._probe += 1
        self._sent = now
        return self._probe

    def echo(self, probe: int, now: float) -> None:
        if probe == self._probe and self._sent is not None:
            self._samples = (*self._samples[-2:], (now - self._sent) * 1000)
            self._sent = None

    @property
    def ms(self) -> float:
        return max(self._samples, default=0)
