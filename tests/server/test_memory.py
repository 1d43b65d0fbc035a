"""A node seldom runs Python's collector, so what it lets go of must be in no reference cycle."""

import gc
import weakref

import httpx

from hako_server.live.peer import Peer
from hako_server.room import Room
from tests.server.local import received, refusal
from tests.server.rooms import PureRoom


def count(kind):
    return sum(type(found) is kind for found in gc.get_objects())


def test_a_room_with_bots_a_call_timers_and_refusals_is_freed_without_the_collector(local, sqlite_url, stack):
    node = local(sqlite_url)
    table = PureRoom(players=2, pace="timed").play("p1", {"type": "add_bot", "level": "easy"})
    table.store(sqlite_url)
    gc.collect()
    gc.disable()
    stack.callback(gc.enable)
    before = count(Room), count(Peer)

    host, guest = node.seats(table)
    host.send({"type": "voice", "on": True})
    host.play({"type": "start"})
    node.advance(10)
    guest.sync().send({"type": "act", "id": "twice", "seq": 0, "action": {"type": "start"}})
    assert received(guest, "error")
    taken = httpx.post(f"{node.url}/api/rooms/HAKO/players", json={"name": "Aiko"})
    assert refusal(taken) == (409, "started")
    live = weakref.ref(node.node.rooms[table.room.code])
    assert live().room.playing and live().audience.calling
    for client in (host, guest):
        node.hang_up(client)
    node.advance(node.settings.unload_seconds)

    node.until(lambda: live() is None)
    node.until(lambda: (count(Room), count(Peer)) == before)
