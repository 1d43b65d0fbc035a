"""Section 7.1: declaring, and the four powers that interrupt."""

from collections.abc import Iterator

from hako_engine.game import Seat
from hako_engine.hako_onna.actions import (
    Action,
    Decline,
    Drop,
    Give,
    Interrupt,
    MainAction,
    UseCharm,
    UseItem,
)
from hako_engine.hako_onna.events.items import ItemUsed
from hako_engine.hako_onna.events.powers import (
    CurseLifted,
    Interrupted,
    LootSeen,
    MaryNotHeld,
    MaryShown,
    PeekDemanded,
    PhoneRang,
    PowerPlayed,
    Robbed,
    RobbedOf,
)
from hako_engine.hako_onna.events.tiles import TileOffered
from hako_engine.hako_onna.events.turns import Declared
from hako_engine.hako_onna.move import Move
from hako_engine.hako_onna.names import Item, Power
from hako_engine.hako_onna.phases import Acting, Dropping, Finishing, Giving, Intent, InterruptWindow
from hako_engine.hako_onna.rules import death, flow, free_actions, main_actions, powers, windows
from hako_engine.hako_onna.state import State


def _she_might_interrupt(state: State) -> bool:
    """7.2: whenever she has any power set, whichever it is."""
    return state.any_power_set and not state.turn.interrupted


def _ask_her(move: Move, seat: Seat, intent: Intent) -> None:
    move.emit(Declared(seat, intent))
    windows.open_window(move, InterruptWindow(intent), (move.state.ghost,))


def declare(move: Move, seat: Seat, action: MainAction) -> None:
    """A deadly item kills when declared, before any interrupt. The Charm cannot be interrupted."""
    if isinstance(action, UseItem):
        use = ItemUsed(seat, action.item, action.room, action.slot)
        if not death.survives_using(move, use):
            return
    if _she_might_interrupt(move.state) and not isinstance(action, UseCharm):
        _ask_her(move, seat, action)
    else:
        main_actions.perform(move, action)


def declare_handover(move: Move, seat: Seat, action: Give | Drop) -> None:
    """Ahead of the main action, the receiver or the shadow is declared, and never the tile."""
    intent = Giving(seat, action.to) if isinstance(action, Give) else Dropping(action.shadow)
    if isinstance(move.state.phase, Acting) and _she_might_interrupt(move.state):
        move.emit(TileOffered((seat,), action.tile))
        _ask_her(move, seat, intent)
        return
    free_actions.hand_over(move, intent, action.tile)
    if isinstance(move.state.phase, Finishing) and not free_actions.any_possible(move.state):
        flow.end_turn(move)


def let_it_happen(move: Move, intent: Intent | None) -> None:
    """If she does not interrupt, the declaration binds."""
    if intent is None:
        move.prompt(Acting())
    elif isinstance(intent, Giving | Dropping):
        assert move.state.offered_tile
        free_actions.hand_over(move, intent, move.state.offered_tile)
        move.prompt(Acting())
    else:
        main_actions.perform(move, intent)


def offers(state: State) -> Iterator[Action]:
    for power in powers.usable(state, powers.INTERRUPTS):
        if power == Power.I_WANT_THAT:
            yield from (Interrupt(power, item) for item in dict.fromkeys(state.active.items))
        if power != Power.I_WANT_THAT or state.active.tiles:
            yield Interrupt(power)
    yield Decline()


def interrupt(move: Move, action: Interrupt) -> None:
    seat = move.state.turn.seat
    if not move.state.turn.interrupted:
        move.emit(Interrupted(seat))
    move.emit(PowerPlayed(move.state.her.slots.index(action.power), action.power))
    match action.power:
        case Power.OPEN_IT:
            move.emit(PeekDemanded(seat))
        case Power.I_WANT_THAT:
            _rob(move, seat, action.item)
        case Power.MY_MARY:
            holders = [other for other, visitor in move.state.visitors.items() if "mary" in visitor.tiles]
            move.emit(MaryShown(holders[0]) if holders else MaryNotHeld())
        case Power.THE_PHONE_RINGS:
            move.emit(PhoneRang())
        case _:
            raise AssertionError(f"{action.power!r} is listed as an interrupt, and has no effect")
    if move.state.any_power_set:
        windows.open_window(move, InterruptWindow(None), (move.state.ghost,), held=True)
    else:
        move.prompt(Acting())


def _rob(move: Move, seat: Seat, item: Item | None) -> None:
    her = move.state.her
    tile = None if item else move.rng.choice(move.state.visitors[seat].tiles)
    move.emit(
        Robbed(seat, item, her.loot_item, her.loot_tile is not None),
        RobbedOf((seat,), seat, item, tile, her.loot_tile),
        LootSeen(seat, tile, her.loot_tile),
    )
    if tile == "mary" and move.state.cursed == seat:
        move.emit(CurseLifted(seat))
