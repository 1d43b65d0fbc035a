"""The players' vocabulary: tiles, items, powers, places and results."""

import re
from enum import IntEnum
from itertools import combinations
from typing import Literal, assert_never, get_args

from msgspec import Struct


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Tagged(Struct, frozen=True, gc=False, tag_field="type", tag=_snake_case):
    """Stored and sent under its class's name in snake case, so a class is never renamed."""


Room = str
Shadow = str
"""A hiding place, named after its room: `study/2`."""
Door = tuple[Room, Room]
Floor = Literal["ground", "upper", "basement"]
FLOORS: tuple[Floor, ...] = get_args(Floor)


def room_of(shadow: Shadow) -> Room:
    return shadow.partition("/")[0]


Weapon = Literal["stake", "chain", "gasoline"]
Weakness = Literal["not_stake", "not_chain", "not_gasoline"]
Number = Literal["number_1", "number_2", "number_3", "number_4", "number_5", "number_6"]
Diary = Literal[
    "diary_1", "diary_2", "diary_3", "diary_4", "diary_5",
    "diary_6", "diary_7", "diary_8", "diary_9", "diary_10",
]  # fmt: skip
Tile = Literal[
    Weapon, Weakness, Number, Diary, "charm", "extinguisher", "mary", "key", "exit", "safe", "bones", "blank"
]

WEAPONS: tuple[Weapon, ...] = get_args(Weapon)
NOT_HER_WEAKNESS: dict[Tile, Weapon] = dict(zip(get_args(Weakness), WEAPONS, strict=True))
NOT_IN_THE_CODE: dict[Tile, int] = {tile: n for n, tile in enumerate(get_args(Number), 1)}
DIARIES: dict[Tile, int] = {tile: n for n, tile in enumerate(get_args(Diary), 1)}
TAKEABLE: frozenset[Tile] = frozenset(
    (*WEAPONS, *NOT_HER_WEAKNESS, *NOT_IN_THE_CODE, "charm", "extinguisher", "mary", "key")
)

Code = tuple[int, ...]
"""Three numbers, in rising order."""
CODES: tuple[Code, ...] = tuple(combinations(NOT_IN_THE_CODE.values(), 3))

BaseItem = Literal["stethoscope", "mystery_book", "sacred_drops", "ouija_board", "dowsing_rods", "smartphone"]
ExpansionItem = Literal[
    "black_letter", "walkie_talkie", "memory_ring", "infrared_goggles", "travel_bag", "doll"
]
Item = Literal[BaseItem, ExpansionItem]
MainItem = Literal["ouija_board", "dowsing_rods", "smartphone", "black_letter", "travel_bag", "doll"]
"""The item cards whose use is a main action."""
AskingItem = Literal["ouija_board", "dowsing_rods", "doll"]
Reply = Literal["yes", "no", Floor]

BASE_ITEMS: tuple[Item, ...] = get_args(BaseItem)
EXPANSION_ITEMS: tuple[Item, ...] = (*get_args(ExpansionItem), "walkie_talkie")
MAIN_ITEMS: tuple[MainItem, ...] = get_args(MainItem)


def _is_deadly(item: Item) -> bool:
    """Whether it kills its user in her room."""
    match item:
        case "stethoscope" | "ouija_board" | "dowsing_rods" | "smartphone":
            return True
        case "black_letter" | "walkie_talkie" | "infrared_goggles" | "doll":
            return True
        case "mystery_book" | "sacred_drops" | "memory_ring" | "travel_bag":
            return False
        case _:
            assert_never(item)


DEADLY_ITEMS: tuple[Item, ...] = tuple(filter(_is_deadly, get_args(Item)))


class Power(IntEnum):
    """Powers 1 to 10 share their numbers with their diaries."""

    TIME_OF_DESPAIR = 0
    CLOSE_TO_YOU = 1
    COMING_FOR_YOU = 2
    LOCKED_DOOR = 3
    MOVING_THINGS = 4
    BEHIND_YOU = 5
    OPEN_IT = 6
    I_WANT_THAT = 7
    MY_MARY = 8
    FALSE_ANSWER = 9
    THE_PHONE_RINGS = 10
    FAKE_SCREAM = 11


TurnPower = Literal[Power.CLOSE_TO_YOU, Power.COMING_FOR_YOU, Power.LOCKED_DOOR, Power.MOVING_THINGS]
InterruptPower = Literal[Power.OPEN_IT, Power.I_WANT_THAT, Power.MY_MARY, Power.THE_PHONE_RINGS]
PassivePower = Literal[Power.BEHIND_YOU, Power.FALSE_ANSWER, Power.FAKE_SCREAM, Power.TIME_OF_DESPAIR]
"""Never used by choice: the rule that it changes asks `State.can_use`."""

TURN_POWERS: tuple[TurnPower, ...] = get_args(TurnPower)
INTERRUPTS: tuple[InterruptPower, ...] = get_args(InterruptPower)
EXPANSION_POWERS = frozenset((Power.FAKE_SCREAM,))


def _of_some_kind(power: Power) -> TurnPower | InterruptPower | PassivePower:
    """The type checker refuses this until a new power is listed in one of the three kinds."""
    return power


Route = Literal["escape", "slain", "peace"]
Result = Literal[Route, "all_dead", "conceded", "too_late", "no_way_out"]
ROUTES: tuple[Route, ...] = get_args(Route)

Cause = Literal["peek", "weapon", "item", "behind_you"]
"""What a visitor died of."""

Reason = Literal[
    "zero_face_up",
    "already_flipping",
    "too_few_cards",
    "already_sealed",
    "just_sealed",
    "must_peek",
    "must_answer_phone",
    "alone",
    "no_powers",
    "no_power_set",
    "no_partner",
    "already_calling",
    "pinned",
    "sealed",
    "slots_full",
    "spent",
    "locked",
    "barred_last_turn",
    "holds_nothing",
    "living_room_occupied",
    "deck_spent",
]
"""Why something is not on offer. The page has a message for each."""
