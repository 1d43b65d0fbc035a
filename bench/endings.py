"""What an ending, a replay and a reopening cost, and how long they hold other rooms up."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from random import Random

import psutil
from msgspec.structs import replace

from bench.report import Report, comparison, interleave, middle
from bench.rig import GAME_MOVES, Figures, Rig
from hako_server.room import Row
from tests.server.rooms import PureRoom, store_rows
from tests.support.client import Client, Table, create_room, get, next_to_move
from tests.support.server import Server
from tests.support.store import open_store

GAMES, SEATS, ATTEMPTS = 30, 5, 20


def _cpu_ms(server: Server) -> float:
    """Of the one process, since looking for its children at every move would take longer than the game."""
    return 1000 * sum(psutil.Process(server.pid).cpu_times()[:2])


def _replay(server: Server, code: str, number: int, seat: int) -> None:
    get(f"{server.url}/api/rooms/{code}/games/{number}/replay?seat={seat}").raise_for_status()


def _play(server: Server, table: Table, padding: int, rng: Random) -> Figures:
    """A random game, lengthened by repeating a free action if it offers one."""
    began, moves = _cpu_ms(server), 0
    for _ in range(100 * GAME_MOVES + padding):
        if client := next_to_move(table.clients, rng):
            free = [action for action in client.legal if padding and action["type"] == "show"]
            before_the_last = _cpu_ms(server)
            if client.act(rng.choice(free or client.legal))["type"] == "ack":
                moves, padding = moves + 1, padding - bool(free)
            client.frames.clear()
            if client.outcome:
                break
    lead = next(seat for seat, client in enumerate(table.clients) if client.sync().view["role"] == "ghost")
    for _ in table.clients:
        _replay(server, table.code, 1, lead)
    ending = _cpu_ms(server) - before_the_last
    return {"moves": moves, "moves_ms": before_the_last - began, "ending_ms": ending, "unpadded": padding}


def _game(server: Server, padding: int) -> tuple[Figures, list[Row]]:
    """With the rows of its room, up to the reopening of the lobby."""
    for seed in range(ATTEMPTS):
        with Table(server.url, SEATS).start() as table:
            if not (figures := _play(server, table, padding, Random(seed)))["unpadded"]:
                table.clients[0].play({"type": "rematch"})
                with open_store(server.database) as (_, log, portal):
                    return figures, portal.call(log.rows, table.code)
    raise RuntimeError("no game offered a free action")


def _store(server: Server, code: str, rows: Sequence[Row]) -> None:
    store_rows(server.database, code, [replace(row, number=number) for number, row in enumerate(rows)])


def _many_games(rows: Sequence[Row]) -> Iterator[Row]:
    """The same game again and again, so that only its place in the room differs."""
    opened = b'"game_opened","number":%d'
    at = next(row.number for row in rows if opened % 1 in row.body)
    yield from rows[:at]
    for number in range(1, GAMES + 1):
        yield replace(rows[at], body=rows[at].body.replace(opened % 1, opened % number))
        yield from rows[at + 1 :]


@contextmanager
def _bystander(server: Server) -> Iterator[Callable[[Callable[[], object]], float]]:
    """Yields a function that does some work, and gives the longest wait of another room's pings meanwhile."""
    with Client(server.url, create_room(server.url)).hello() as client, ThreadPoolExecutor(1) as thread:

        def longest_wait(work: Callable[[], object]) -> float:
            working, longest = thread.submit(work), 0.0
            while not working.done():
                began = time.perf_counter()
                client.sync()
                longest = max(longest, time.perf_counter() - began)
                time.sleep(0.002)
            working.result()
            return 1000 * longest

        yield longest_wait


def _measure(rig: Rig, times: int) -> Figures:
    with rig.hako(unload_seconds=3600) as server, _bystander(server) as longest_wait:
        figures, rows = _game(server, (times - 1) * rig.long_game * GAME_MOVES // 2000)
        _store(server, "GAMES", list(_many_games(rows)))
        talk = PureRoom()
        talk.chat("p1", "table", "Is anybody in the attic? I heard something.")
        _store(server, "CHAT", talk.rows + talk.rows[-1:] * (times * 10 * rig.long_game))

        def reopen(code: str) -> None:
            Client(server.url, code).hello().close()

        def replays(number: int, figure: str) -> None:
            began = _cpu_ms(server)
            for seat in range(SEATS):
                _replay(server, "GAMES", number, seat)
            figures[figure] = (_cpu_ms(server) - began) / SEATS

        figures["games_wait"] = longest_wait(partial(reopen, "GAMES"))
        figures["chat_wait"] = longest_wait(partial(reopen, "CHAT"))
        figures["replays_wait"] = longest_wait(partial(replays, GAMES // 2, "middle_ms"))
        replays(1, "first_ms")
        replays(GAMES, "last_ms")
        return figures


def endings(rig: Rig, report: Report) -> None:
    runs = interleave(rig.runs, {"Usual": partial(_measure, rig, 1), "Ten times": partial(_measure, rig, 10)})
    waits = ("replays_wait", "games_wait", "chat_wait")
    report.add(
        "Endings, replays and reopening",
        f"Five clients with whole views play a random game, and each then asks for the ghost's replay. "
        f"One room holds that game {GAMES} times, and another {10 * rig.long_game:,} chat lines. "
        "At ten times, the game is lengthened with a free action, and there are ten times the lines.",
        comparison(runs, "moves", "moves_ms", "ending_ms", "first_ms", "last_ms", *waits),
    )
    for name, each in runs.items():
        ending, last = middle(each, "ending_ms"), middle(each, "last_ms")
        report.under(f"{name}: an ending's CPU over its moves'", ending / middle(each, "moves_ms"), 1)
        report.under(
            f"{name}: a replay's CPU in game {GAMES} over game 1", last / middle(each, "first_ms"), 1.2
        )
        report.under(f"{name}: another room's longest wait, ms", max(middle(each, w) for w in waits), 100)
