"""Work that is as long as a room: it is done once, on no more rows than it needs, and in pieces."""

import asyncio
from itertools import pairwise

import pytest

from hako_server.api import routes
from hako_server.live import pacing
from hako_server.store import log
from tests.server.rooms import PureRoom, resynced, token
from tests.support.client import get, post


def evening(games, code="HAKO"):
    table = PureRoom("huhuuh", code=code).start().play_randomly()
    for _ in range(games - 1):
        table.play("p1", {"type": "rematch"}).start().play_randomly()
    return table


@pytest.mark.parametrize("page", [1, 7])
def test_a_room_read_in_pages_opens_whole(node, database_url, monkeypatch, page):
    monkeypatch.setattr(log, "PAGE", page)
    table = PureRoom("huhuuh").start().play_randomly(until=lambda table: len(table.rows) == 14)
    table.store(database_url)
    assert resynced(node.call(node.node.room, "HAKO", "here").room, "p1") == resynced(table.room, "p1")


def test_a_replay_is_worked_out_once_from_its_own_games_rows(local, sqlite_url, monkeypatch):
    table, given, replaying = evening(3).store(sqlite_url), [], routes.replaying
    monkeypatch.setattr(routes, "replaying", lambda *work: given.append(work[1]) or replaying(*work))
    url = f"{local(sqlite_url).url}/api/rooms/HAKO/games/3/replay"
    first, again = get(url).json(), get(url).json()
    assert (first, first["number"], first["outcome"]) == (again, 3, table.frame()["view"]["outcome"])
    [rows] = given
    assert [b"game_opened" in row.body for row in rows] == [True] + [False] * (len(rows) - 1)


def test_one_rooms_replays_cost_its_neighbours_nothing(local, sqlite_url):
    for code in ("ONE", "TWO"):
        evening(1, code).store(sqlite_url)
    node = local(sqlite_url, no_rate_limits=False, errand_burst=4)
    for code in ("ONE", "TWO"):
        answers = [get(f"{node.url}/api/rooms/{code}/games/1/replay").status_code for _ in range(3)]
        assert answers == [200, 200, 429]
    assert post(f"{node.url}/api/rooms/ONE/tickets", {"token": token("p1")}).status_code == 201


def test_long_work_takes_turns_with_other_work_and_with_the_loop(monkeypatch):
    monkeypatch.setattr(pacing, "SLICE_SECONDS", -1)
    order = []

    def work(name, pieces):
        yield
        for _ in range(pieces):
            order.append(name)
            yield name

    async def scenario():
        pacer = pacing.Pacer()
        both = asyncio.gather(pacer.last(work("long", 5)), pacer.last(work("short", 1)))
        while not both.done():
            order.append("loop")
            await asyncio.sleep(0)
        return both.result()

    assert asyncio.run(scenario()) == ["long", "short"]
    assert [name for name in order if name != "loop"][:3] == ["long", "short", "long"]
    assert all("loop" in pair for pair in pairwise(order))


def test_more_tabs_than_an_address_has_guesses_all_return_after_a_restart(local, sqlite_url):
    codes = [PureRoom(code=f"ROOM{n}").store(sqlite_url).room.code for n in range(5)] * 30
    node = local(sqlite_url, no_rate_limits=False, wrong_code_burst=3)

    async def all_at_once():
        return [live.code for live in await asyncio.gather(*(node.node.room(code, "home") for code in codes))]

    assert node.call(all_at_once) == codes
