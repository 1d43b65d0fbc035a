"""The processes of a run, and what they use of the machine."""

import json
import os
import select
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from tests.support.postgres import Postgres
from tests.support.process import Process
from tests.support.server import Server
from tests.support.waiting import free_port

NODE = Path(__file__).parent / "node"
MB = 1e6
GAME_MOVES = 700
"""About as long as a random game of Hako Onna."""
Figures = dict[str, float]


class Driver:
    """node/driver.js: the same clients for both servers."""

    def __init__(self, **plan: Any) -> None:
        # With its usual threads, Node's collector would take the server's core too.
        command = ["node", "--single-threaded-gc", str(NODE / "driver.js"), json.dumps(plan)]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.pid = self._process.pid

    def ask(self, command: str, argument: int | None = None) -> Any:
        assert self._process.stdin and self._process.stdout
        print(json.dumps([command, argument]), file=self._process.stdin, flush=True)
        answered = select.select([self._process.stdout], [], [], 1800)[0]
        if not (line := answered and self._process.stdout.readline()):
            raise RuntimeError(f"the driver did not finish {command!r}")
        return json.loads(line)

    def __enter__(self) -> "Driver":
        return self

    def __exit__(self, *error: object) -> None:
        self._process.kill()
        self._process.communicate()


class Peer(Process):
    def __init__(self, **settings: Any) -> None:
        self.port = free_port()
        command = ["node", NODE / "peer.js", json.dumps({"port": self.port, **settings})]
        super().__init__(command, env={**os.environ, "NODE_ENV": "production"})

    def start(self) -> "Peer":
        self.launch().wait_for_output("The peer is running")
        return self


def _family(pid: int) -> list[psutil.Process]:
    process = psutil.Process(pid)
    return [process, *process.children(recursive=True)]


def cpu_seconds(pids: Sequence[int]) -> float:
    """User and system time of these processes and all their children, living or ended."""
    total = 0.0
    for member in (member for pid in pids for member in _family(pid)):
        with suppress(psutil.NoSuchProcess):
            total += sum(member.cpu_times()[:4])
    return total


def resident_bytes(pid: int) -> int:
    return sum(member.memory_info().rss for member in _family(pid))


@dataclass
class Rig:
    postgres: Postgres
    runs: int
    seconds: float
    warm_up: float
    rooms: int
    many_rooms: int
    age: int
    middle_age: int
    long_game: int
    against: str

    @contextmanager
    def database(self) -> Iterator[str]:
        url = self.postgres.create_database()
        yield url
        self.postgres.drop_database(url)

    @contextmanager
    def hako(self, **settings: Any) -> Iterator[Server]:
        with self.database() as url, Server(url, **settings) as server:
            yield server

    @contextmanager
    def watching(self, servers: Sequence[Process], driver: Driver) -> Iterator[Figures]:
        """Yields figures that are filled in when the block ends."""
        groups = {"server": [s.pid for s in servers], "postgres": [self.postgres.pid], "driver": [driver.pid]}
        figures: Figures = {}
        driver.ask("reset")
        began, before = time.monotonic(), {name: cpu_seconds(pids) for name, pids in groups.items()}
        yield figures
        used = {name: cpu_seconds(pids) - before[name] for name, pids in groups.items()}
        seconds = time.monotonic() - began
        figures |= _figures(driver.ask("report"), used, seconds)
        figures["megabytes"] = sum(resident_bytes(server.pid) for server in servers) / MB

    def measure(self, servers: Sequence[Process], driver: Driver, longer: float = 1) -> Figures:
        driver.ask("play")
        time.sleep(self.warm_up)
        with self.watching(servers, driver) as figures:
            time.sleep(self.seconds * longer)
        return figures


def _figures(counts: Mapping[str, float], used: Mapping[str, float], seconds: float) -> Figures:
    moves = counts["moves"]
    if not (moves and counts["timed"] and used["server"]):
        raise RuntimeError("too few moves to measure: run for longer")
    if counts["stale"] > moves / 20:
        raise RuntimeError(f"{counts['stale']} moves were refused, and only {moves} made")
    return {
        **counts,
        **{f"{name}_cores": cpu / seconds for name, cpu in used.items()},
        "moves_per_second": moves / seconds,
        "moves_per_cpu": moves / used["server"],
        "views_per_cpu": counts["views"] / used["server"],
        "server_ms": 1000 * used["server"] / moves,
        "postgres_ms": 1000 * used["postgres"] / moves,
        "views_per_move": counts["views"] / moves,
        "frame_bytes": counts["viewBytes"] / counts["views"],
        "wire_bytes": counts["wireBytes"] / moves,
        "phone_bytes": counts["wireBytes"] / moves / 5,
    }
