"""Many rooms at a human pace, a restart under them, and bots thinking beside them."""

import time
from functools import partial
from math import ceil

from bench.report import CORES, Report, comparison, interleave, middle, number, table
from bench.rig import MB, Driver, Figures, Rig, resident_bytes

PACE_MS = 2000
BOT_ROOMS = 20
STRETCHES = 5
"""One stall of the machine decides a single stretch's p99."""
_LONGER = 4
"""Moves are few at this pace, and a run has to take in every socket's heartbeat."""


def _live_rooms(rig: Rig, rooms: int, age: int, stretches: int = 1) -> list[Figures]:
    with rig.hako() as server, Driver(ports=[server.port], pace=PACE_MS, lean=True, reconnect=True) as driver:
        empty = resident_bytes(server.pid)
        driver.ask("open", rooms)
        driver.ask("age", age)
        measured = [rig.measure([server], driver, _LONGER)]
        while len(measured) < stretches:
            with rig.watching([server], driver) as figures:
                time.sleep(rig.seconds * _LONGER)
            measured.append(figures)
        stopped = time.monotonic()
        server.stop()
        server.launch()
        driver.ask("recover")
        recovery = time.monotonic() - stopped
    return [
        figures | {"recovery": recovery, "room_kb": (figures["megabytes"] * MB - empty) / rooms / 1000}
        for figures in measured
    ]


def _young_rooms(rig: Rig, rooms: int) -> Figures:
    return _live_rooms(rig, rooms, rig.age)[0]


def rooms(rig: Rig, report: Report) -> None:
    """Playing every room into the middle of its game takes minutes, so that is done once."""
    counts = (rig.many_rooms // 10, rig.many_rooms)
    runs = interleave(rig.runs, {f"{n:,} rooms": partial(_young_rooms, rig, n) for n in counts})
    (few_name, few), (name, many) = runs.items()
    old_name, old = f"{name} in mid-game", _live_rooms(rig, rig.many_rooms, rig.middle_age, STRETCHES)
    figures = ("moves_per_second", "p50", "p99", "server_ms", "postgres_ms", "megabytes", "room_kb", *CORES)
    report.add(
        "Many rooms",
        f"One move per room every 2 s, with lean frames, in games about {rig.age} moves old at the start. "
        f"In mid-game they are 0 to {2 * rig.middle_age} moves old, and the figures are the median and "
        f"range of {STRETCHES} stretches in a row.",
        comparison({**runs, old_name: old}, *figures, "recovery"),
    )
    for what, figure in (("CPU per move", "server_ms"), ("Memory per room", "room_kb")):
        report.under(f"{what}, {name} over {few_name}", middle(many, figure) / middle(few, figure), 1.2)
    for which, measured in ((name, many), (old_name, old)):
        report.under(f"p99 with {which}, ms", middle(measured, "p99"), 100)
        report.under(f"Memory with {which}, MB", middle(measured, "megabytes"), 500)
        report.under(f"From SIGTERM until {which} are playing again, s", middle(measured, "recovery"), 15)
    report.add(
        "A million players at once", *_million({name: middle(old, name) for name in old[0]}, rig.many_rooms)
    )


def _million(measured: Figures, measured_rooms: int) -> list[str]:
    rooms, cores_per_shard = 200_000, 16
    moves = rooms * 1000 / PACE_MS
    nodes = ceil(moves * measured["server_ms"] / 1000 / 0.5)
    database_cores = moves * measured["postgres_ms"] / 1000
    memory = rooms * measured["room_kb"] / 1e6
    rows = [
        ["Nodes of one core, half busy", f"{nodes:,}, of {rooms // nodes:,} rooms each"],
        ["Memory for rooms and sockets", f"{number(memory)} GB in all"],
        [
            f"Postgres shards of {cores_per_shard} cores, half busy",
            str(ceil(database_cores / 0.5 / cores_per_shard)),
        ],
        [
            "Bandwidth out, before TLS and TCP headers",
            f"{number(moves * measured['wire_bytes'] * 8 / 1e9)} Gbit/s",
        ],
    ]
    basis = (
        f"Not measured: {rooms:,} rooms, {moves:,.0f} moves a second, scaled up from {measured_rooms:,} in "
        "mid-game. A shard is a separate deployment with its own address: nothing routes between databases."
    )
    return [basis, table(["Need", "Amount"], rows)]


def _beside_bots(rig: Rig) -> Figures:
    """Bots are not slowed to a human pace, so they think all the time."""
    with (
        rig.hako(bot_seconds=0.01) as server,
        Driver(ports=[server.port], pace=PACE_MS, lean=True) as people,
        Driver(ports=[server.port], bots="hard", lean=True) as bots,
    ):
        people.ask("open", rig.many_rooms // 10)
        bots.ask("open", BOT_ROOMS)
        bots.ask("play")
        began = time.monotonic()
        figures = rig.measure([server], people, _LONGER)
        return figures | {"bot_views": bots.ask("report")["views"] / (time.monotonic() - began)}


def bots(rig: Rig, report: Report) -> None:
    busy = f"{BOT_ROOMS} rooms of hard bots"
    runs = interleave(rig.runs, {busy: partial(_beside_bots, rig)})
    report.add(
        "Beside thinking bots",
        f"The delay in {rig.many_rooms // 10} rooms of people. The server's cores include the bots'.",
        comparison(runs, "p50", "p99", "bot_views", *CORES),
    )
    report.under(f"p99 beside {busy}, ms", middle(runs[busy], "p99"), 100)
