"""The way from one room to each of the others."""

from collections.abc import Mapping

from msgspec import Struct

from hako_engine.hako_onna.house import House
from hako_engine.hako_onna.names import Door, Room


class Way(Struct, frozen=True, gc=False):
    next: Room
    moves: int


def ways(house: House, start: Room, barrier: Door | None) -> Mapping[Room, Way]:
    """A shortest open way to every other room that has one."""
    found = {room: Way(room, 1) for room in house.exits(start, barrier)}
    queue = list(found)
    for room in queue:
        for beyond in house.exits(room, barrier):
            if beyond != start and beyond not in found:
                found[beyond] = Way(found[room].next, found[room].moves + 1)
                queue.append(beyond)
    return found
