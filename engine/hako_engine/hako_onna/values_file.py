"""Reading and checking `values.toml`."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files

from msgspec import ValidationError, convert

from hako_engine.hako_onna.house import House
from hako_engine.hako_onna.names import FLOORS, Power, room_of
from hako_engine.hako_onna.values import Values, shadows_of, short_night

SHADOWS = 24
"""The rulebook's tiles fill exactly this many, when no diary is found from the start."""


class ValuesError(ValueError):
    pass


def parse_values(text: str) -> Values:
    """Reads house values from TOML, or raises `ValuesError` with the cause."""
    try:
        values = convert(tomllib.loads(text.removeprefix("\ufeff")), Values, str_keys=True)
    except (tomllib.TOMLDecodeError, ValidationError) as error:
        raise ValuesError(f"House values: {error}") from None
    if fault := next(_faults(values), None):
        raise ValuesError(f"House values: {fault}")
    if fault := next(_faults(short_night(values)), None):
        raise ValuesError(f"House values, on a short night: {fault}")
    return values


def _faults(values: Values) -> Iterator[str]:
    rooms = {room: count for board in values.boards.values() for room, count in board.rooms.items()}
    if sum(rooms.values()) != (needed := SHADOWS - values.found_diaries):
        yield f"the rooms have {sum(rooms.values())} shadows, and the tiles need {needed}"
    named = (
        values.entrance,
        values.telephone,
        room_of(values.safe),
        *values.her_rooms,
        *values.short.shadows,
    )
    for room in (*named, *(end for ends in values.stairs for end in ends)):
        if room not in rooms:
            yield f"no board has the room {room!r}"
    if values.safe not in shadows_of(room_of(values.safe), rooms[room_of(values.safe)]):
        yield f"the safe's shadow {values.safe!r} does not exist"
    if not values.her_rooms:
        yield "her_rooms is empty"
    for name, board in values.boards.items():
        if not 1 <= len(board.rooms) <= 2:
            yield f"the board {name!r} needs one room or two"
        if not set(board.doors.values()) <= set(board.rooms):
            yield f"a door of the board {name!r} leads to a room that is not on it"
        if board.founds != "basement" and len(board.doors) < 2:
            yield f"the board {name!r} needs two to four doors"
    founded = sorted(board.founds for board in values.boards.values() if board.founds)
    if founded != sorted(FLOORS) or set(values.floors) != set(FLOORS):
        yield "each of the three floors needs a size, and one board that founds it"
    if sorted(place.board for place in values.classic) != sorted(values.boards):
        yield "the classic house must lay every board once"
    if len(values.sound_cards) != 6 or 0 not in values.sound_cards:
        yield "there must be six sound cards, one of them the 0"
    if len(values.noise_at) != 3:
        yield "noise_at needs regular, hard and nightmare"
    if min(values.noise_at.values()) <= max(values.sound_cards):
        yield "the first flip alone must never be a noise"
    if set(values.powers) != set(Power) - {Power.TIME_OF_DESPAIR}:
        yield f"powers 1 to {max(Power):d} each need a rank and a lock"
    yield from _classic_faults(values)


def _classic_faults(values: Values) -> Iterator[str]:
    if len({(place.floor, place.x, place.y) for place in values.classic}) < len(values.classic):
        yield "two boards of the classic house lie on one cell"
    house = House()
    for place in values.classic:
        house = house.with_board(values, place)
    for room in sorted(house.floors.keys() - house.distances(values.entrance)):
        yield f"nobody can reach {room!r} in the classic house"


HOUSE_VALUES = parse_values(files("hako_engine.hako_onna").joinpath("values.toml").read_text("utf-8"))
