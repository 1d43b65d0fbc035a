"""Section 1: laying the house."""

from collections.abc import Iterator, Sequence
from random import Random

from hako_engine.hako_onna.actions import LayBoard
from hako_engine.hako_onna.house import STEP, LaidBoard, doors_that_meet, laid, turned, turned_doors
from hako_engine.hako_onna.values import Placement, Values

LOOP_WEIGHT = 12
"""How much a random house prefers a placement that closes a loop."""


def placement(board: str, lay: LayBoard) -> Placement:
    return Placement(board, lay.floor, lay.x, lay.y, lay.turn)


def fixed_boards(values: Values) -> list[Placement]:
    """1.1: the Entrance Hall is laid first, and the Basement stands alone."""
    return [
        Placement(name, board.founds, 0, 0, 0)
        for name, board in values.boards.items()
        if board.founds in ("ground", "basement")
    ]


def shuffled_boards(values: Values, rng: Random) -> list[str]:
    names = [name for name, board in values.boards.items() if board.founds in (None, "upper")]
    rng.shuffle(names)
    return names


def offered(values: Values, house: Sequence[LaidBoard], to_lay: Sequence[str]) -> Iterator[Placement]:
    """1.2: the places for the next board that leave every later board a place too."""
    return (
        place for place in _places(values, house, to_lay[0]) if _leaves_room(values, house, place, to_lay)
    )


def random_place(values: Values, house: Sequence[LaidBoard], to_lay: Sequence[str], rng: Random) -> Placement:
    places = list(_places(values, house, to_lay[0]))
    weights = [LOOP_WEIGHT if len(doors_that_meet(house, laid(values, p))) > 1 else 1 for p in places]
    while True:
        (pick,) = rng.choices(range(len(places)), weights)
        if _leaves_room(values, house, places[pick], to_lay):
            return places[pick]
        del places[pick], weights[pick]


def _leaves_room(values: Values, house: Sequence[LaidBoard], place: Placement, to_lay: Sequence[str]) -> bool:
    return len(to_lay) == 1 or any(offered(values, (*house, laid(values, place)), to_lay[1:]))


def _places(values: Values, house: Sequence[LaidBoard], name: str) -> Iterator[Placement]:
    """1.1: turned so that one of its doors meets a door already laid, and within the map."""
    board = values.boards[name]
    turns = range(4) if len(board.doors) < 4 or len(board.rooms) > 1 else range(1)
    if board.founds:
        yield from (Placement(name, board.founds, 0, 0, turn) for turn in turns)
        return
    found = set()
    for old in house:
        floor = [other for other in house if other.floor == old.floor]
        for side in old.doors:
            x, y = old.x + STEP[side][0], old.y + STEP[side][1]
            if not _is_free(values, floor, x, y):
                continue
            for turn in turns:
                place = Placement(name, old.floor, x, y, turn)
                if turned(side, 2) in turned_doors(board, turn) and place not in found:
                    found.add(place)
                    yield place


def _is_free(values: Values, floor: Sequence[LaidBoard], x: int, y: int) -> bool:
    span = values.floors[floor[0].floor]
    return all(
        (board.x, board.y) != (x, y) and abs(board.x - x) < span.columns and abs(board.y - y) < span.rows
        for board in floor
    )
