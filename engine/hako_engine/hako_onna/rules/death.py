"""Section 8.1: dying, with the deadly items of section 6 and the Memory Ring."""

from collections.abc import Mapping

from hako_engine.game import Seat
from hako_engine.hako_onna.actions import Action, Bequeath
from hako_engine.hako_onna.events.ending import Bequeathed, Died, GhostsShown, Inherited
from hako_engine.hako_onna.events.items import ItemUsed, Spared
from hako_engine.hako_onna.events.powers import CurseLifted
from hako_engine.hako_onna.move import Move
from hako_engine.hako_onna.names import DEADLY_ITEMS, Cause, Shadow
from hako_engine.hako_onna.phases import Afterwards, Dying, Finishing
from hako_engine.hako_onna.rules import ending, flow
from hako_engine.hako_onna.state import State


def show_ghosts(move: Move, shadow: Shadow) -> None:
    move.emit(GhostsShown(shadow, move.state.ghosts_in(shadow)))


def survives_using(move: Move, use: ItemUsed, then: Afterwards = "end_turn") -> bool:
    """A deadly item kills its user, and has no effect, when she is in the same room."""
    move.emit(use)
    state = move.state
    room = state.visitors[use.seat].room
    if use.item not in DEADLY_ITEMS:
        return True
    if room != state.her_room:
        move.emit(Spared(use.seat, room))
        return True
    show_ghosts(move, state.hidden[state.ghost])
    kill(move, {use.seat: state.hidden[state.ghost]}, "item", then)
    return False


def kill(move: Move, victims: Mapping[Seat, Shadow], cause: Cause, then: Afterwards = "end_turn") -> None:
    """Each victim's Hakobito starts in the given shadow. The Memory Ring asks first, if anybody lives on."""
    heirs = [seat for seat in move.state.living if seat not in victims]
    asking = None
    for seat, shadow in victims.items():
        if heirs and "memory_ring" in move.state.visitors[seat].items:
            asking = Dying(seat, cause, shadow, then)
        else:
            _die(move, seat, cause, shadow)
    if asking:
        move.prompt(asking)
    else:
        _go_on(move, then)


def heir_offers(state: State, seat: Seat) -> list[Action]:
    return [Bequeath(), *(Bequeath(heir) for heir in state.living if heir != seat)]


def bequeath(move: Move, heir: Seat | None) -> None:
    dying = move.phase(Dying)
    if heir is not None:
        tiles = move.state.visitors[dying.seat].tiles
        move.emit(Bequeathed(dying.seat, heir), Inherited((dying.seat, heir), heir, tiles))
    _die(move, dying.seat, dying.cause, dying.shadow)
    _go_on(move, dying.then)


def _die(move: Move, seat: Seat, cause: Cause, shadow: Shadow) -> None:
    visitor = move.state.visitors[seat]
    move.emit(Died(seat, cause, shadow, visitor.items, visitor.tiles))
    if move.state.cursed == seat:
        move.emit(CurseLifted(seat))


def _go_on(move: Move, then: Afterwards) -> None:
    if then == "end_turn":
        flow.end_turn(move)
    elif then == "her_turn":
        if not ending.her_side_has_won(move):
            flow.begin_her_turn(move, after_noise=True)
    elif isinstance(then, Finishing):
        flow.after_main_action(move)
    else:
        move.prompt(then)
