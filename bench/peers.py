"""Hako against boardgame.io, with every room playing as fast as it can."""

import time
from functools import partial
from typing import Any

from bench.report import CORES, Report, bar_chart, comparison, interleave, middle
from bench.rig import GAME_MOVES, Driver, Figures, Peer, Rig, resident_bytes
from tests.support.process import Process

OURS, LEAN = "Hako", "Hako, lean frames"
MEMORY, STORED = "boardgame.io in memory", "boardgame.io with Postgres"
FIGURES = ("moves_per_cpu", "views_per_cpu", "moves_per_second", "postgres_ms", "p50", "p99", "games")
SIZES = ("views_per_move", "frame_bytes", "wire_bytes")

_PEER_FRAME_BYTES, _PEER_CELL_BYTES = 718, 40
"""A frame of node/peer.js with no cells, and what each cell adds."""


def at_full_speed(rig: Rig, server: Process, **plan: Any) -> Figures:
    """The games are of every age, as on a server that has run for a while: a move's cost can depend on it."""
    with Driver(ports=[server.port], **plan) as driver:
        driver.ask("open", rig.rooms)
        driver.ask("age", rig.middle_age)
        return rig.measure([server], driver, longer=2)


def _idle(rig: Rig, server: Process, **plan: Any) -> Figures:
    with Driver(ports=[server.port], **plan) as driver:
        driver.ask("open", 10)
        driver.ask("playMore", 1)
        before = resident_bytes(server.pid)
        driver.ask("open", rig.rooms * 3)
        driver.ask("playMore", 1)
        time.sleep(1)
        return {"idle_kb": (resident_bytes(server.pid) - before) / (rig.rooms * 3 * 5) / 1000}


def _ours(rig: Rig, measure: Any, lean: bool) -> Figures:
    with rig.hako() as server:
        return measure(rig, server, lean=lean)


def _theirs(rig: Rig, measure: Any, stored: bool, game: dict[str, int]) -> Figures:
    with rig.database() as url, Peer(database=url if stored else None, **game) as peer:
        return measure(rig, peer, peer=True, **game)


def quick(rig: Rig, report: Report) -> None:
    """Hako alone, for trying a change."""
    runs = interleave(
        rig.runs, {name: partial(_ours, rig, at_full_speed, name == LEAN) for name in (OURS, LEAN)}
    )
    report.add("Hako alone", comparison(runs, *FIGURES, *SIZES, *CORES))


def peers(rig: Rig, report: Report) -> None:
    """A first run, not counted, gives the peer's game frames as large as ours."""
    trial = _ours(rig, at_full_speed, lean=False)
    game = {
        "cells": max(1, round((trial["frame_bytes"] - _PEER_FRAME_BYTES) / _PEER_CELL_BYTES)),
        "moves": GAME_MOVES,
    }

    def contenders(measure: Any) -> Any:
        ours = {name: partial(_ours, rig, measure, name == LEAN) for name in (OURS, LEAN)}
        return ours | {
            name: partial(_theirs, rig, measure, name == STORED, game) for name in (MEMORY, STORED)
        }

    busy, idle = interleave(rig.runs, contenders(at_full_speed)), interleave(rig.runs, contenders(_idle))
    runs = {name: [a | b for a, b in zip(busy[name], idle[name], strict=True)] for name in busy}
    report.add(
        "Against boardgame.io",
        f"{rig.rooms} rooms of 5 clients at full speed. The peer's games last {game['moves']} moves. "
        f"At the start, games are 0 to {2 * rig.middle_age} moves old.",
        comparison(runs, *FIGURES, *SIZES, "idle_kb", *CORES),
    )
    report.under("Bytes to a phone per move, lean frames", middle(runs[LEAN], "phone_bytes"), 1000)
    bars = {name: middle(each, "moves_per_cpu") for name, each in runs.items()}
    report.chart = bar_chart("Moves per server CPU-second", bars)
