"""Section 3: set-up."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec.structs import replace

from hako_engine.game import Seat
from hako_engine.hako_onna.actions import (
    Action,
    ChooseCode,
    ChooseWeakness,
    KeepPower,
    LayBoard,
    PickItem,
    PlaceBones,
)
from hako_engine.hako_onna.events.base import Event
from hako_engine.hako_onna.events.her_turn import EyesClosed, StepBegan
from hako_engine.hako_onna.events.setup import (
    Began,
    BoardLaid,
    BonesPlaced,
    CodeChosen,
    DeckShuffled,
    DiariesDrawn,
    ItemTaken,
    PowerKept,
    PowersOffered,
    TilesDealt,
    WeaknessChosen,
)
from hako_engine.hako_onna.move import Move, begin
from hako_engine.hako_onna.names import (
    BASE_ITEMS,
    CODES,
    DIARIES,
    EXPANSION_ITEMS,
    EXPANSION_POWERS,
    NOT_HER_WEAKNESS,
    NOT_IN_THE_CODE,
    WEAPONS,
    Code,
    Item,
    Power,
    Shadow,
    Tile,
    Weapon,
)
from hako_engine.hako_onna.options import GameOptions
from hako_engine.hako_onna.phases import Building, Drafting, HerSetup
from hako_engine.hako_onna.rules import building
from hako_engine.hako_onna.state import Mover, State
from hako_engine.hako_onna.values import Values, short_night


def start(
    values: Values, options: GameOptions, players: int, volunteers: Sequence[Seat], rng: Random
) -> list[Event]:
    ghost = rng.choice(volunteers or range(players))
    first = rng.choice([seat for seat in range(players) if seat != ghost])
    return open_game(values, options, players, ghost, first, rng).events


def open_game(
    values: Values, options: GameOptions, players: int, ghost: Seat, first: Seat, rng: Random
) -> Move:
    items = (*BASE_ITEMS, *EXPANSION_ITEMS) if options.expansion else BASE_ITEMS
    if options.night == "short":
        values = short_night(values)
    if not options.expansion:
        values = replace(values, powers={p: v for p, v in values.powers.items() if p not in EXPANSION_POWERS})
    began = Began(values, options, players, ghost, first, items)
    move = Move(begin(began), rng)
    move.events.append(began)
    if values.found_diaries:
        move.emit(DiariesDrawn(tuple(sorted(rng.sample(list(DIARIES.values()), values.found_diaries)))))
    if options.house == "classic":
        move.emit(*map(BoardLaid, values.classic))
        _lay_next(move, first, ())
    else:
        move.emit(*map(BoardLaid, building.fixed_boards(values)))
        _lay_next(move, first, building.shuffled_boards(values, rng))
    return move


# Step 1: the house.


def _lay_next(move: Move, seat: Seat, to_lay: Sequence[str]) -> None:
    values, house = move.state.values, move.state.house.boards
    if not to_lay:
        _hand_out_item(move, move.state.turn.seat)
    elif move.state.options.house == "build":
        places = tuple(LayBoard(p.floor, p.x, p.y, p.turn) for p in building.offered(values, house, to_lay))
        move.prompt(Building(seat, tuple(to_lay), places))
    else:
        move.emit(BoardLaid(building.random_place(values, house, to_lay, move.rng)))
        _lay_next(move, seat, to_lay[1:])


def lay_board(move: Move, seat: Seat, action: LayBoard) -> None:
    phase = move.phase(Building)
    move.emit(BoardLaid(building.placement(phase.boards[0], action)))
    _lay_next(move, move.state.next_visitor(seat), phase.boards[1:])


# Step 2: item cards.


def item_offers(state: State) -> list[Action]:
    return [PickItem(item) for item in dict.fromkeys(state.spare_items)]


def _hand_out_item(move: Move, seat: Seat) -> None:
    if move.state.visitors[seat].items:
        move.emit(EyesClosed(), StepBegan("code"))
        move.prompt(HerSetup())
    elif move.state.options.items == "draft":
        move.prompt(Drafting(seat))
    else:
        draft(move, seat, move.rng.choice(move.state.spare_items))


def draft(move: Move, seat: Seat, item: Item) -> None:
    move.emit(ItemTaken(seat, item))
    _hand_out_item(move, move.state.next_visitor(seat))


# Steps 3 to 6: her secrets. Step 7 is a move like any other of hers.


def her_offers(state: State) -> list[Action]:
    match state.her.step:
        case "code":
            return [ChooseCode(code) for code in CODES]
        case "weakness":
            return [ChooseWeakness(weapon) for weapon in WEAPONS]
        case "power":
            return [KeepPower(power) for power in state.her.offered if power != Power.MOVING_THINGS]
        case _:
            return [PlaceBones(shadow) for shadow in state.house.all_shadows() if shadow != state.values.safe]


def choose_code(move: Move, code: Code) -> None:
    move.emit(CodeChosen(code), StepBegan("weakness"))


def choose_weakness(move: Move, weapon: Weapon) -> None:
    move.emit(WeaknessChosen(weapon))
    deal_tiles(move, {})
    offered = tuple(sorted(move.rng.sample(list(move.state.values.powers), 3)))
    move.emit(PowersOffered(offered), StepBegan("power"))


def deal_tiles(move: Move, placed: Mapping[Shadow, Tile]) -> None:
    """At random, but for the safe and those already `placed`."""
    state = move.state
    assert state.her.weakness
    dealt: dict[Shadow, Tile] = {**placed, state.values.safe: "safe"}
    tiles = [
        tile
        for tile in tiles_to_deal(state.her.code, state.her.weakness)
        if tile not in dealt.values() and not state.is_found_diary(tile)
    ]
    shadows = [shadow for shadow in state.house.all_shadows() if shadow not in dealt]
    dealt.update(zip(move.rng.sample(shadows, len(tiles)), tiles, strict=True))
    move.emit(TilesDealt(dict(sorted(dealt.items()))))


def tiles_to_deal(code: Code, weakness: Weapon) -> list[Tile]:
    return [
        *DIARIES,
        *(tile for tile, number in NOT_IN_THE_CODE.items() if number not in code),
        *(tile for tile, weapon in NOT_HER_WEAKNESS.items() if weapon != weakness),
        *WEAPONS,
        "charm",
        "extinguisher",
        "mary",
        "exit",
    ]


def keep_power(move: Move, power: Power) -> None:
    deck = [other for other in move.state.values.powers if other != power]
    move.rng.shuffle(deck)
    move.emit(PowerKept(power), DeckShuffled((*deck, Power.TIME_OF_DESPAIR)), StepBegan("bones"))


def bare_shadow(state: State) -> Shadow:
    return next(shadow for shadow in state.house.all_shadows() if shadow not in state.tiles)


def place_bones(move: Move, shadow: Shadow) -> None:
    move.emit(BonesPlaced(shadow, bare_shadow(move.state)), StepBegan("move", {move.state.ghost: Mover()}))
