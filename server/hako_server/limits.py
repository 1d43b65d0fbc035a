"""Rates, as token buckets."""

from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from ipaddress import IPv6Address, ip_address, ip_network

from hako_server.settings import Settings

REMEMBERED = 20_000


class Bucket:
    __slots__ = ("_at", "_burst", "_level", "_now", "_rate")

    def __init__(self, per_second: float, burst: int, now: Callable[[], float]) -> None:
        self._rate, self._burst, self._now = per_second, burst, now
        self._level, self._at = float(burst), now()

    def take(self, cost: float = 1) -> bool:
        """A negative cost is a refund."""
        now = self._now()
        self._level = min(self._burst, self._level + (now - self._at) * self._rate)
        self._at = now
        cost = min(cost, self._burst)
        if self._level < cost:
            return False
        self._level -= cost
        return True


class Buckets:
    """One bucket for each key, forgetting the least recently used."""

    def __init__(self, per_second: float, burst: int, now: Callable[[], float], lifted: bool) -> None:
        self._new = partial(Bucket, per_second, burst, now)
        self._lifted = lifted
        self._buckets: OrderedDict[str, Bucket] = OrderedDict()

    def single(self) -> Bucket | None:
        """A bucket for its caller to keep, unless rates are lifted."""
        return None if self._lifted else self._new()

    def take(self, key: str, cost: float = 1) -> bool:
        if self._lifted:
            return True
        bucket = self._buckets[key] = self._buckets.pop(key) if key in self._buckets else self._new()
        if len(self._buckets) > REMEMBERED:
            self._buckets.popitem(last=False)
        return bucket.take(cost)


class Guesses:
    """A code is charged before it is looked up, so that guessing in parallel gains nothing.

    A right one is refunded, and free to that address from then on: a neighbour's guessing locks nobody out.
    """

    def __init__(self, buckets: Buckets) -> None:
        self._buckets = buckets
        self._right: OrderedDict[tuple[str, str], None] = OrderedDict()

    def is_known(self, address: str, code: str) -> bool:
        return (address, code) in self._right

    def charge(self, address: str) -> bool:
        return self._buckets.take(address)

    def was_right(self, address: str, code: str) -> None:
        self._buckets.take(address, -1)
        self._right[address, code] = None
        if len(self._right) > REMEMBERED:
            self._right.popitem(last=False)


class Limits:
    def __init__(self, settings: Settings, now: Callable[[], float]) -> None:
        lifted = settings.no_rate_limits
        self.frames = Buckets(settings.frames_per_second, settings.frame_burst, now, lifted)
        self.remarks = Buckets(settings.remarks_per_second, settings.remark_burst, now, lifted)
        self.signals = Buckets(settings.signals_per_second, settings.signal_burst, now, lifted)
        self.rooms = Buckets(settings.rooms_per_minute / 60, settings.room_burst, now, lifted)
        self.guesses = Guesses(
            Buckets(settings.wrong_codes_per_minute / 60, settings.wrong_code_burst, now, lifted)
        )
        self.errands = Buckets(settings.errands_per_minute / 60, settings.errand_burst, now, lifted)


def address_key(client: tuple[str, int] | None) -> str:
    """One IPv6 subscriber has a whole /64."""
    host = client[0] if client else ""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return host
