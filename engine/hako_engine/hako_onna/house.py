"""The house as laid so far: its boards, and the rooms, doors and shadows that follow from them."""

from collections.abc import Iterable, Mapping
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from hako_engine.hako_onna.names import Door, Floor, Room, Shadow
from hako_engine.hako_onna.values import Board, Placement, Side, Values, shadows_of

SIDES: tuple[Side, ...] = ("n", "e", "s", "w")
STEP: Mapping[Side, tuple[int, int]] = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}


def turned(side: Side, quarters: int) -> Side:
    return SIDES[(SIDES.index(side) + quarters) % 4]


def turned_doors(board: Board, quarters: int) -> dict[Side, Room]:
    return {turned(side, quarters): room for side, room in board.doors.items()}


def door_between(one: Room, other: Room) -> Door:
    return (one, other) if one < other else (other, one)


class LaidBoard(Struct, frozen=True):
    board: str
    floor: Floor
    x: int
    y: int
    rooms: tuple[Room, ...]
    annex: Side | None
    """The side on which a second room lies."""
    doors: Mapping[Side, Room]
    """Every door, whether or not it leads anywhere."""


def laid(values: Values, place: Placement) -> LaidBoard:
    board = values.boards[place.board]
    annex = turned("e", place.turn) if len(board.rooms) > 1 else None
    doors = turned_doors(board, place.turn)
    return LaidBoard(place.board, place.floor, place.x, place.y, tuple(board.rooms), annex, doors)


def doors_that_meet(boards: Iterable[LaidBoard], new: LaidBoard) -> list[Door]:
    """1.2: a door that faces a wall or nothing is no passage."""
    cells = {(board.x, board.y): board for board in boards if board.floor == new.floor}
    doors = []
    for side, room in new.doors.items():
        dx, dy = STEP[side]
        beyond = cells.get((new.x + dx, new.y + dy))
        if beyond and (other := beyond.doors.get(turned(side, 2))):
            doors.append(door_between(room, other))
    return doors


class House(Struct, frozen=True):
    boards: tuple[LaidBoard, ...] = ()
    doors: tuple[Door, ...] = ()
    stairs: tuple[Door, ...] = ()
    floors: Mapping[Room, Floor] = {}
    neighbours: Mapping[Room, tuple[Room, ...]] = {}
    shadows: Mapping[Room, tuple[Shadow, ...]] = {}

    def with_board(self, values: Values, place: Placement) -> "House":
        new = laid(values, place)
        inner = [door_between(*new.rooms)] if new.annex else []
        doors = (*self.doors, *inner, *doors_that_meet(self.boards, new))
        floors = {**self.floors, **dict.fromkeys(new.rooms, new.floor)}
        stairs = tuple(ends for ends in values.stairs if ends[0] in floors and ends[1] in floors)
        neighbours: dict[Room, tuple[Room, ...]] = dict.fromkeys(floors, ())
        for one, other in (*doors, *stairs):
            neighbours[one] += (other,)
            neighbours[other] += (one,)
        shadows = {room: shadows_of(room, n) for room, n in values.boards[place.board].rooms.items()}
        return House((*self.boards, new), doors, stairs, floors, neighbours, {**self.shadows, **shadows})

    def with_shadow(self, room: Room) -> "House":
        return replace(self, shadows={**self.shadows, room: shadows_of(room, len(self.shadows[room]) + 1)})

    def all_shadows(self) -> list[Shadow]:
        return list(chain.from_iterable(self.shadows.values()))

    def rooms_on(self, floor: Floor) -> list[Room]:
        return [room for room, its_floor in self.floors.items() if its_floor == floor]

    def exits(self, room: Room, barrier: Door | None = None) -> tuple[Room, ...]:
        if barrier is None or room not in barrier:
            return self.neighbours[room]
        return tuple(other for other in self.neighbours[room] if other not in barrier)

    def distances(self, goal: Room, barrier: Door | None = None) -> dict[Room, int]:
        """Moves to `goal` from every room that has an open path to it."""
        found = {goal: 0}
        queue = [goal]
        for room in queue:
            for other in self.exits(room, barrier):
                if other not in found:
                    found[other] = found[room] + 1
                    queue.append(other)
        return found
