"""Races over real sockets, on a server whose clock moves only when the test says so."""

import pytest

from tests.engine.huhuuh.nursery import Scene
from tests.server.local import LocalNode
from tests.server.rooms import PureRoom

FAR, NEAR, ROLLER = 0, 1, 2


class Race:
    """The roller holds nothing, and has rolled a colour that both others hold. Times are in milliseconds."""

    def __init__(self, node, database, round_trips):
        room = PureRoom("huhuuh", 3, pace="timed")
        room.begin(Scene("rrggbb", "rrggbb", "", roller=ROLLER).roll("red").events)
        room.play("p1", {"type": "pause"}).store(database)
        self._node, self._now = node, 0
        self._clients = node.seats(room)
        probes = [client.expect("probe") for client in self._clients]
        for seat in sorted(round_trips, key=round_trips.get):
            self._wait_until(round_trips[seat])
            self._clients[seat].send({"type": "echo", "n": probes[seat]["n"]})
            self._clients[seat].sync()
        self._clients[0].sync().play({"type": "resume"})
        self._now = 0

    def _wait_until(self, moment):
        self._node.advance((moment - self._now) / 1000)
        self._now = moment

    def cry(self, seat, claim, arrives):
        """A refused cry fails the test."""
        self._wait_until(arrives)
        self._clients[seat].sync().play({"type": "cry", "roll": 1}, reaction_ms=claim)

    def result(self):
        """The winner, and the time credited to each who cried."""
        self._wait_until(3001)
        views = [frame for frame in self._clients[ROLLER].sync().frames if frame["type"] == "view"]
        events = [event for view in views for event in view["events"]]
        [winner] = [event["winner"] for event in events if event["type"] == "cries_judged"]
        return winner, {event["seat"]: event["reaction_ms"] for event in events if event["type"] == "cried"}


@pytest.fixture
def start(sqlite_url):
    with LocalNode(sqlite_url) as node:
        yield lambda round_trips: Race(node, sqlite_url, round_trips)


@pytest.mark.parametrize(("reaction", "winner"), [(250, FAR), (349, FAR), (351, NEAR)])
def test_the_quicker_reaction_beats_the_quicker_connection(start, reaction, winner):
    race = start({FAR: 300, NEAR: 10})
    race.cry(NEAR, 350, arrives=350 + 10)
    race.cry(FAR, reaction, arrives=reaction + 300)
    assert race.result() == (winner, {FAR: reaction, NEAR: 350})


@pytest.mark.parametrize(("round_trip", "gain"), [(0, 0), (40, 40), (900, 500)])
def test_a_false_claim_gains_the_round_trip_and_at_most_half_a_second(start, round_trip, gain):
    race = start({NEAR: round_trip})
    race.cry(NEAR, 0, arrives=800)
    assert race.result() == (NEAR, {NEAR: 800 - gain})


@pytest.mark.parametrize("claim", [-400, 801, 1e308, "0", None, True])
def test_an_impossible_claim_counts_as_the_time_of_arrival(start, claim):
    race = start({NEAR: 300})
    race.cry(NEAR, claim, arrives=800)
    assert race.result() == (NEAR, {NEAR: 800})
