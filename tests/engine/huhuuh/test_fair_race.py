"""Races over real sockets. With `-s`, the first test prints the figure in docs/huhuuh.md."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import product
from statistics import median

import pytest

from tests.engine.huhuuh.nursery import Scene
from tests.server.rooms import PureRoom, token
from tests.support.client import Client
from tests.support.scale import amount
from tests.support.waiting import PATIENCE

FAR, NEAR, ROLLER = 0, 1, 2
ROUND_TRIP = {FAR: 0.300, NEAR: 0.010}
REACTION = {FAR: 0.250, NEAR: 0.350}
ROOMS_AT_ONCE = 6


class Echoing(Client):
    """Answers the server's probes, as the page does."""

    echo_delay = 0

    def receive(self, timeout=PATIENCE):
        frame = super().receive(timeout)
        if frame["type"] == "probe":
            time.sleep(self.echo_delay)
            self.send({"type": "echo", "n": frame["n"]})
        return frame

    def events(self, kind):
        views = (frame for frame in self.frames if frame["type"] == "view")
        return [event for view in views for event in view["events"] if event["type"] == kind]


def new_rooms(database):
    """The roller holds nothing and the others hold every colour, so four faces in six start a race."""
    for letters in product("BCDFGHKM", repeat=5):
        room = PureRoom("huhuuh", 3, code="".join(letters), pace="timed")
        yield room.begin(Scene("rrggbb", "rrggbb", "", roller=ROLLER).events).store(database).room.code


def sit(stack, url, code, seat, echo_delay=0):
    client = stack.enter_context(Echoing(url, code, token(f"p{seat + 1}")))
    client.echo_delay = echo_delay
    client.hello().expect("probe")
    return client.sync()


def react(client, seconds):
    cry = client.until(lambda client: client.legal).legal[0]
    shown = time.monotonic()
    time.sleep(seconds)
    client.act(cry, reaction_ms=round(1000 * (time.monotonic() - shown)))


def run_race(urls, code):
    """Who won and the times credited, in order of arrival; `None` if the roll was no race."""
    with ExitStack() as stack, ThreadPoolExecutor(len(REACTION)) as racers:
        clients = [sit(stack, url, code, seat) for seat, url in enumerate(urls)]
        reacting = [racers.submit(react, clients[seat], seconds) for seat, seconds in REACTION.items()]
        roller = clients[ROLLER]
        roller.play({"type": "roll"})
        [verdict] = roller.until(lambda roller: roller.events("cries_judged")).events("cries_judged")
        for racer in reacting:
            racer.result()
    credited = {cry["seat"]: cry["reaction_ms"] for cry in roller.events("cried")}
    return (verdict["winner"], credited) if verdict["race"] else None


def test_the_quicker_reaction_beats_the_quicker_connection(serve, sqlite_url, proxy):
    wanted, needed = amount((6, 4), (100, 95))
    server = serve(sqlite_url)
    urls = [*(proxy(server.port, delay=trip / 2).url for trip in ROUND_TRIP.values()), server.url]
    rooms, races = new_rooms(sqlite_url), []
    with ThreadPoolExecutor(ROOMS_AT_ONCE) as pool:
        for _ in range(wanted):
            codes = [next(rooms) for _ in range(ROOMS_AT_ONCE)]
            races += filter(None, pool.map(lambda code: run_race(urls, code), codes))
            if len(races) >= wanted:
                break

    winners, credited = zip(*races[:wanted], strict=True)
    first_arrivals = [next(iter(times), None) for times in credited]
    medians = [median(times[seat] for times in credited if seat in times) for seat in (FAR, NEAR)]
    print(f"Of {len(winners)} races the far player won {winners.count(FAR)}", end=" ")
    print(f"and arrived first in {first_arrivals.count(FAR)}; median ms credited: {medians}")
    assert len(winners) == wanted
    assert first_arrivals.count(NEAR) >= needed
    assert winners.count(FAR) >= needed


@pytest.mark.parametrize("echo_delay", [0, 0.9], ids=["honest echo", "slow echo"])
def test_a_false_claim_gains_at_most_half_a_second(serve, sqlite_url, echo_delay):
    server, dawdle = serve(sqlite_url, time_scale=100), 0.8
    claims = [0, -400, 1e308, "0", None, True, float("nan"), float("-inf")]

    def credited(claim, code):
        with ExitStack() as own:
            cheat = sit(own, server.url, code, NEAR, echo_delay)
            sit(own, server.url, code, ROLLER).play({"type": "roll"})
            cheat.until(lambda cheat: cheat.legal)
            time.sleep(dawdle)
            cheat.send(cheat.attempt(cheat.legal[0], reaction_ms=claim))
            answer = cheat.expect("ack", "error")
            assert answer["type"] == "ack" or answer["code"] == "malformed"
            return [cry["reaction_ms"] for cry in cheat.events("cried")]

    with ThreadPoolExecutor(len(claims)) as pool:
        zero, *others = pool.map(credited, claims, new_rooms(sqlite_url))
    assert zero
    assert all(ms >= 1000 * dawdle - 500 for ms in [*zero, *(ms for times in others for ms in times)])
