"""Section 7.1: declaring, and the four powers that interrupt."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from hako_engine.game import Seat
from hako_engine.hako_onna.actions import (
    Action,
    Decline,
    Drop,
    Give,
    Interrupt,
    MainAction,
    Step,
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
from hako_engine.hako_onna.names import INTERRUPTS, InterruptPower, Item, Power
from hako_engine.hako_onna.phases import Acting, Dropping, Finishing, Giving, Intent, InterruptWindow, Robbing
from hako_engine.hako_onna.rules import death, flow, free_actions, main_actions, powers, traps, windows
from hako_engine.hako_onna.state import State


def _is_held_up(state: State, seat: Seat, intent: Intent) -> bool:
    """7.2: whenever she has any power set, whichever it is. 10.1: at the swift pace, only by a trap."""
    if state.turn.interrupted or isinstance(intent, UseCharm):
        return False
    return (
        bool(traps.sprung_by(state, seat, intent)) if state.options.pace == "swift" else state.any_power_set
    )


def _hold_up(move: Move, seat: Seat, intent: Intent) -> None:
    move.emit(Declared(seat, intent))
    if sprung := traps.sprung_by(move.state, seat, intent):
        move.emit(Interrupted(seat, by_trap=True))
        move.emit(*(PowerPlayed(move.state.her.slots.index(power), power) for power in sprung))
        _spring(move, sprung)
    else:
        windows.open_window(move, InterruptWindow(intent), (move.state.ghost,))


def declare(move: Move, seat: Seat, action: MainAction | Step) -> None:
    """A deadly item kills when declared, before any interrupt."""
    if isinstance(action, UseItem):
        use = ItemUsed(seat, action.item, action.room, action.slot)
        if not death.survives_using(move, use):
            return
    if _is_held_up(move.state, seat, action):
        _hold_up(move, seat, action)
    else:
        main_actions.perform(move, action)


def declare_handover(move: Move, seat: Seat, action: Give | Drop) -> None:
    """Ahead of the main action, the receiver or the shadow is declared, and never the tile."""
    intent = Giving(seat, action.to) if isinstance(action, Give) else Dropping(action.shadow)
    if isinstance(move.state.phase, Acting) and _is_held_up(move.state, seat, intent):
        move.emit(TileOffered((seat,), action.tile))
        _hold_up(move, seat, intent)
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
    for power in powers.usable(state, INTERRUPTS):
        yield from uses(state, power)
    yield Decline()


def uses(state: State, power: InterruptPower) -> list[Interrupt]:
    """They follow from public facts."""
    match power:
        case Power.I_WANT_THAT:
            cards = [Interrupt(power, item) for item in dict.fromkeys(state.active.items)]
            return [*cards, Interrupt(power)] if state.active.tiles else cards
        case Power.OPEN_IT | Power.MY_MARY | Power.THE_PHONE_RINGS:
            return [Interrupt(power)]
        case _:
            assert_never(power)


def interrupt(move: Move, action: Interrupt) -> None:
    """In a window, or to say what a sprung I Want That takes."""
    if isinstance(phase := move.state.phase, Robbing):
        _take_effect(move, action)
        _spring(move, phase.then)
        return
    if not move.state.turn.interrupted:
        move.emit(Interrupted(move.state.turn.seat))
    move.emit(PowerPlayed(move.state.her.slots.index(action.power), action.power))
    _take_effect(move, action)
    if move.state.any_power_set:
        windows.open_window(move, InterruptWindow(None), (move.state.ghost,), held=True)
    else:
        move.prompt(Acting())


def _spring(move: Move, shown: Sequence[Power]) -> None:
    """10.1: each takes effect in turn, and she is asked only for what one leaves open."""
    for done, power in enumerate(shown, 1):
        assert power in INTERRUPTS
        use, *others = uses(move.state, power)
        if others:
            move.prompt(Robbing(tuple(shown[done:])))
            return
        _take_effect(move, use)
    move.prompt(Acting())


def _take_effect(move: Move, use: Interrupt) -> None:
    seat, power = move.state.turn.seat, use.power
    assert power in INTERRUPTS
    match power:
        case Power.OPEN_IT:
            move.emit(PeekDemanded(seat))
        case Power.I_WANT_THAT:
            _rob(move, seat, use.item)
        case Power.MY_MARY:
            holders = [other for other, visitor in move.state.visitors.items() if "mary" in visitor.tiles]
            move.emit(MaryShown(holders[0]) if holders else MaryNotHeld())
        case Power.THE_PHONE_RINGS:
            move.emit(PhoneRang())
        case _:
            assert_never(power)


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
