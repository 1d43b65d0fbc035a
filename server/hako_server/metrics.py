"""Prometheus figures. A move counter counts secret steps too, so they are served on a private port only."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.rooms = Gauge("hako_rooms", "Rooms held in memory.", registry=registry)
        self.sockets = Gauge("hako_sockets", "Sockets in rooms.", registry=registry)
        self.stalled = Gauge(
            "hako_database_stalled", "1 while the database does not answer.", registry=registry
        )
        self.commit_seconds = Histogram(
            "hako_commit_seconds", "From deciding a move to its commit.", buckets=_SECONDS, registry=registry
        )
        self.repeated_commits = Gauge(
            "hako_repeated_commits", "Batches that Postgres did not take at the first try.", registry=registry
        )
        self.conflicts = Counter(
            "hako_conflicts", "Moves that lost a race to another node.", registry=registry
        )
        self.refusals = Counter("hako_refusals", "Refused commands.", ["code"], registry=registry)
        self.slow_readers = Counter(
            "hako_slow_readers", "Sockets dropped for not reading.", registry=registry
        )
        self.broken_rooms = Counter("hako_broken_rooms", "Failures to open a stored room.", registry=registry)
        self.expired_rooms = Counter("hako_expired_rooms", "Rooms removed for their age.", registry=registry)
