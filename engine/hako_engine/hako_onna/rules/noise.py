"""Section 4.4: a noise, with Behind You and the extinguisher."""

from hako_engine.game import Seat
from hako_engine.hako_onna.actions import Action, Decline, Extinguish, StandingOrder
from hako_engine.hako_onna.events.items import Extinguished
from hako_engine.hako_onna.events.powers import PowerPlayed, PowerShown
from hako_engine.hako_onna.events.turns import Noise
from hako_engine.hako_onna.move import Move
from hako_engine.hako_onna.names import Power, Room, Shadow, room_of
from hako_engine.hako_onna.phases import Acting, NoiseWindow
from hako_engine.hako_onna.rules import death, flow, windows
from hako_engine.hako_onna.state import State


def make_noise(move: Move) -> None:
    state = move.state
    move.emit(Noise(state.turn.seat))
    fires = state.can_use(Power.BEHIND_YOU) and bool(_killers(state, state.active.room))
    if fires:
        move.emit(PowerShown(state.her.slots.index(Power.BEHIND_YOU), Power.BEHIND_YOU))
    holders = [seat for seat in state.living if state.visitors[seat].tiles]
    if state.standing_order is not None:
        extinguish(move, state.standing_order, by_order=True)
    elif holders and (fires or state.options.pace != "swift"):
        windows.open_window(move, NoiseWindow(fires), holders)
    else:
        she_hears(move, fires)


def offers(state: State, seat: Seat) -> list[Action]:
    return [Extinguish(), Decline()] if "extinguisher" in state.visitors[seat].tiles else [Decline()]


def controls(state: State, seat: Seat) -> list[Action]:
    """10.1: the extinguisher's holder may leave a standing order. In a window, they use it or not."""
    if state.options.pace != "swift" or state.window or "extinguisher" not in state.visitors[seat].tiles:
        return []
    return [StandingOrder(state.standing_order is None)]


def extinguish(move: Move, seat: Seat, by_order: bool = False) -> None:
    """The cards stay as they are, and the noisy visitor goes on as after a quiet flip."""
    move.emit(Extinguished(seat, by_order))
    move.prompt(Acting())


def she_hears(move: Move, behind_you: bool) -> None:
    if not behind_you:
        flow.begin_her_turn(move, after_noise=True)
        return
    state = move.state
    killers = {seat: found for seat in state.living if (found := _killers(state, state.visitors[seat].room))}
    move.emit(PowerPlayed(state.her.slots.index(Power.BEHIND_YOU), Power.BEHIND_YOU))
    for shadow in sorted({shadow for shadows in killers.values() for shadow in shadows}):
        death.show_ghosts(move, shadow)
    her_shadow = state.hidden[state.ghost]
    victims = {seat: her_shadow if her_shadow in by else move.rng.choice(by) for seat, by in killers.items()}
    death.kill(move, victims, "behind_you", "her_turn")


def _killers(state: State, room: Room) -> list[Shadow]:
    """The shadows from which Behind You reaches this room: hers, and with enough diaries a Hakobito's."""
    all_kill = len(state.diaries) >= state.values.hakobito_kill_at
    return [
        shadow
        for ghost, shadow in state.hidden.items()
        if room_of(shadow) == room and (all_kill or ghost == state.ghost)
    ]
