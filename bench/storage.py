"""Long games, a distant database, and two nodes on one database."""

import time
from contextlib import ExitStack
from functools import partial
from statistics import median

from bench.report import CORES, Report, comparison, interleave, middle
from bench.rig import Driver, Figures, Rig
from tests.support.client import Client
from tests.support.proxy import Proxy
from tests.support.server import Server


def _long_rooms(rig: Rig) -> int:
    return max(1, rig.rooms // 5)


def _long_games(rig: Rig) -> dict[str, Figures]:
    stretch = rig.long_game // 10
    with rig.hako() as server:
        with Driver(ports=[server.port], padding=True) as driver:
            with Driver(ports=[server.port]) as warming:
                warming.ask("open", _long_rooms(rig))
                warming.ask("playMore", stretch)
            driver.ask("open", _long_rooms(rig))
            first = median(driver.ask("reachPadding"))
            with rig.watching([server], driver) as early:
                driver.ask("playMore", stretch)
            driver.ask("playMore", rig.long_game - stretch)
            with rig.watching([server], driver) as late:
                driver.ask("playMore", stretch)
            codes = driver.ask("codes")
        server.restart()
        late["reopening"] = median(_opening_ms(server, code) for code in codes)
    return {"At first": early | {"first": first}, f"{rig.long_game:,} moves later": late}


def _opening_ms(server: Server, code: str) -> float:
    with Client(server.url, code) as spectator:
        began = time.perf_counter()
        spectator.hello()
        return 1000 * (time.perf_counter() - began)


def long_game(rig: Rig, report: Report) -> None:
    rounds = [_long_games(rig) for _ in range(rig.runs)]
    runs = {name: [each[name] for each in rounds] for name in rounds[0]}
    early, late = runs.values()
    report.add(
        "A long game",
        f"{_long_rooms(rig)} games repeat a free action from its first offer, at about move "
        f"{middle(early, 'first'):.0f}. Stretches of {rig.long_game // 10} moves are measured.",
        comparison(runs, "server_ms", "postgres_ms", "frame_bytes"),
    )
    for what, figure, bound in (("CPU", "server_ms", 1.2), ("Frame size", "frame_bytes", 1.05)):
        ratio = middle(late, figure) / middle(early, figure)
        report.under(f"{what} per move after {rig.long_game:,} moves, over the first", ratio, bound)
    report.under("Reopening such a game, from connecting to its view, ms", middle(late, "reopening"), 100)


def _saturated(rig: Rig, nodes: int = 1, rooms: int | None = None, round_trip: float = 0) -> Figures:
    with rig.database() as url, ExitStack() as stack:
        if round_trip:
            network = stack.enter_context(Proxy(rig.postgres.port, delay=round_trip / 2))
            url = url.replace(f":{rig.postgres.port}/", f":{network.port}/")
            assert f":{network.port}/" in url, "the database must be behind the proxy"
        servers = [stack.enter_context(Server(url)) for _ in range(nodes)]
        driver = stack.enter_context(Driver(ports=[server.port for server in servers]))
        driver.ask("open", rooms or rig.rooms)
        return rig.measure(servers, driver)


def spread(rig: Rig, report: Report) -> None:
    one, far = f"One node, {rig.rooms} rooms", "Its database 5 ms away"
    pairs = {
        f"Two nodes, {rig.rooms} rooms": partial(_saturated, rig, 2),
        f"Two nodes, {rig.rooms} rooms each": partial(_saturated, rig, 2, 2 * rig.rooms),
    }
    singles = {one: partial(_saturated, rig), far: partial(_saturated, rig, round_trip=0.005)}
    runs = interleave(rig.runs, singles | pairs)
    report.add(
        "A distant database, and two nodes",
        "At full speed. The clients choose the node by room code, as the proxy would.",
        comparison(runs, "moves_per_second", "server_ms", "postgres_ms", "p50", "p99", *CORES),
    )

    def ratio(name: str, figure: str) -> float:
        return middle(runs[name], figure) / middle(runs[one], figure)

    report.at_least("Throughput kept with the database 5 ms away", ratio(far, "moves_per_second"), 0.5)
    for name in pairs:
        report.under(f"{name}: CPU per move over one node's", ratio(name, "server_ms"), 1.2)
