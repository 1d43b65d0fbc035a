"""The shape of the house values in `values.toml`."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from hako_engine.hako_onna.names import DIARIES, Door, Floor, Power, Room, Shadow

Side = Literal["n", "e", "s", "w"]
Difficulty = Literal["regular", "hard", "nightmare"]
Positive = Annotated[int, Meta(gt=0)]
DiaryCount = Annotated[int, Meta(ge=0, le=len(DIARIES))]


class Strict(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Board(Strict, frozen=True):
    rooms: Mapping[Room, Positive]
    doors: Mapping[Side, Room]
    founds: Floor | None = None


class Placement(Strict, frozen=True):
    board: str
    floor: Floor
    x: int
    y: int
    turn: Annotated[int, Meta(ge=0, le=3)]


class Span(Strict, frozen=True):
    columns: Positive
    rows: Positive


class PowerValues(Strict, frozen=True):
    rank: Literal["A", "B", "C"]
    lock: DiaryCount


class ShortNight(Strict, frozen=True):
    """What the short night changes."""

    found_diaries: DiaryCount = 0
    shadows: Mapping[Room, Positive] = {}
    noise_at: Mapping[Difficulty, Positive] = {}
    last_turn: Positive | None = None


class Values(Strict, frozen=True):
    """Stored with every game: a new field needs a default that keeps old games as they were."""

    blanks: Annotated[int, Meta(ge=0)]
    sound_cards: tuple[Annotated[int, Meta(ge=0)], ...]
    last_turn: Positive
    countdown: Positive
    hakobito_kill_at: DiaryCount
    window_seconds: Positive
    hold_seconds: Positive
    entrance: Room
    telephone: Room
    safe: Shadow
    her_rooms: tuple[Room, ...]
    stairs: tuple[Door, ...]
    classic: tuple[Placement, ...]
    noise_at: Mapping[Difficulty, Positive]
    floors: Mapping[Floor, Span]
    boards: Mapping[str, Board]
    powers: Mapping[Power, PowerValues]
    free_step: bool = False
    found_diaries: DiaryCount = 0
    """How many are found from the start."""
    short: ShortNight = ShortNight()


def short_night(values: Values) -> Values:
    """10.2: the values that a short night is played with."""
    short = values.short
    boards = {
        name: replace(board, rooms={room: short.shadows.get(room, n) for room, n in board.rooms.items()})
        for name, board in values.boards.items()
    }
    return replace(
        values,
        free_step=True,
        found_diaries=short.found_diaries,
        boards=boards,
        last_turn=short.last_turn or values.last_turn,
        noise_at={**values.noise_at, **short.noise_at},
    )


@cache
def shadows_of(room: Room, count: int) -> tuple[Shadow, ...]:
    return tuple(f"{room}/{n}" for n in range(1, count + 1))
