"""Races over real sockets. With `-s`, the first test prints the figure in docs/huhuuh.md."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from statistics import median

import pytest

from tests.support.client import Client, create_room, join
from tests.support.scale import amount
from tests.support.waiting import PATIENCE

FAR, NEAR = 0, 1
ROUND_TRIP = {FAR: 0.300, NEAR: 0.010}
REACTION = {FAR: 0.250, NEAR: 0.350}
ROOMS_AT_ONCE = 4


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


def start_game(stack, server, urls, echo_delay=0):
    code = create_room(server.url, "huhuuh", pace="timed")
    clients = []
    for url, name in zip(urls, ["Aiko", "Ben", "Carla", "Dev"], strict=False):
        client = stack.enter_context(Echoing(url, code, join(server.url, code, name)["token"]))
        client.echo_delay = echo_delay
        client.hello().expect("probe")
        clients.append(client.sync())
    clients[0].sync().play({"type": "start"})
    return [client.until(lambda client: client.view["game"]) for client in clients]


def play_seat(client, seat, enough):
    """The two racers cry whenever somebody else rolls. Their mistakes keep ghosts in their hands."""
    while not client.outcome and not enough.is_set():
        if not client.legal:
            with suppress(TimeoutError):
                client.receive(timeout=0.5)
            continue
        shown, game = time.monotonic(), client.view["game"]
        if game["phase"] != "cry":
            hand = game["hands"][seat]
            sign = -1 if client.legal[0]["type"] == "send_home" else 1
            client.act(min(client.legal, key=lambda action: sign * hand.get(action.get("colour"), 0)))
        elif seat in REACTION and game["roller"] not in REACTION:
            time.sleep(REACTION[seat])
            client.act(
                {"type": "cry", "roll": game["roll"]}, reaction_ms=round(1000 * (time.monotonic() - shown))
            )
        else:
            client.act({"type": "keep_quiet", "roll": game["roll"]})


def races(client):
    """Each race that both were right to run: who won, whose cry arrived first, and the times credited."""
    cries = {}
    for frame in list(client.frames):
        for event in frame.get("events", ()):
            if event["type"] == "cried":
                cries[event["seat"]] = event["reaction_ms"]
            elif event["type"] == "cries_judged":
                if event["slower"]:
                    yield event["winner"], next(iter(cries)), cries
                cries = {}


def test_the_quicker_reaction_beats_the_quicker_connection(serve, sqlite_url, proxy):
    wanted, needed = amount((6, 4), (100, 95))
    server = serve(sqlite_url)
    urls = [*(proxy(server.port, delay=trip / 2).url for trip in ROUND_TRIP.values()), server.url, server.url]
    witnesses, enough = [], threading.Event()

    def results():
        return [race for witness in list(witnesses) for race in races(witness)]

    def play_games():
        for _ in range(wanted):
            if enough.is_set():
                return
            with ExitStack() as stack, ThreadPoolExecutor(len(urls)) as seats:
                clients = start_game(stack, server, urls)
                witnesses.append(clients[-1])
                playing = [
                    seats.submit(play_seat, client, seat, enough) for seat, client in enumerate(clients)
                ]
                while not all(seat.done() for seat in playing):
                    if len(results()) >= wanted:
                        enough.set()
                    time.sleep(0.2)
                for seat in playing:
                    seat.result()

    with ThreadPoolExecutor(ROOMS_AT_ONCE) as rooms:
        for room in [rooms.submit(play_games) for _ in range(ROOMS_AT_ONCE)]:
            room.result()

    winners, first_arrivals, credited = zip(*results()[:wanted], strict=True)
    medians = [median(times[seat] for times in credited) for seat in (FAR, NEAR)]
    print(f"Of {len(winners)} races the far player won {winners.count(FAR)}", end=" ")
    print(f"and arrived first in {first_arrivals.count(FAR)}; median ms credited: {medians}")
    assert len(winners) == wanted
    assert first_arrivals.count(NEAR) >= needed
    assert winners.count(FAR) >= needed


@pytest.mark.parametrize("echo_delay", [0, 0.9], ids=["honest echo", "slow echo"])
def test_a_false_claim_gains_at_most_half_a_second(serve, sqlite_url, echo_delay):
    server, dawdle = serve(sqlite_url), 0.8
    claims = [0, -400, 1e308, "0", None, True, float("nan"), float("-inf")]

    def credited(claim):
        with ExitStack() as own:
            clients = start_game(own, server, [server.url] * 2, echo_delay)
            roller = clients.pop(clients[0].view["game"]["roller"])
            roller.play({"type": "roll"})
            cheat = clients[0].until(lambda cheat: cheat.legal)
            time.sleep(dawdle)
            cheat.send(cheat.attempt(cheat.legal[0], reaction_ms=claim))
            answer = cheat.expect("ack", "error")
            assert answer["type"] == "ack" or answer["code"] == "malformed"
            return [cry["reaction_ms"] for cry in cheat.events("cried")]

    with ThreadPoolExecutor(len(claims)) as pool:
        zero, *others = pool.map(credited, claims)
    assert zero
    assert all(ms >= 1000 * dawdle - 500 for ms in [*zero, *(ms for times in others for ms in times)])
