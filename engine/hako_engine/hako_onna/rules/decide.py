"""From an action on offer to the rule that carries it out."""

from typing import assert_never

from hako_engine.game import Seat
from hako_engine.hako_onna import actions as a
from hako_engine.hako_onna.events.her_turn import TurnedDown
from hako_engine.hako_onna.events.items import OrderLeft
from hako_engine.hako_onna.events.powers import TilesSwapped, TrapLaid, TrapLifted
from hako_engine.hako_onna.events.turns import HoldAsked, WindowHeld
from hako_engine.hako_onna.move import Move
from hako_engine.hako_onna.phases import Drafting, HerSetup, InterruptWindow, NoiseWindow
from hako_engine.hako_onna.rules import (
    death,
    ending,
    flipping,
    flow,
    free_actions,
    her_turn,
    hiding,
    interrupts,
    items,
    noise,
    offers,
    peeking,
    questions,
    setup,
    windows,
)


def shut_window(move: Move) -> None:
    """Nobody used it."""
    phase = move.state.phase
    if isinstance(phase, NoiseWindow):
        noise.she_hears(move, phase.behind_you)
    else:
        assert isinstance(phase, InterruptWindow)
        interrupts.let_it_happen(move, phase.intent)


def carry_out(move: Move, seat: Seat, action: a.Action) -> None:
    match action:
        # A visitor's turn.
        case a.Flip(card):
            flipping.flip(move, card)
        case a.Pass():
            flipping.pass_turn(move)
        case a.UseDrops():
            flipping.use_drops(move)
        case a.Go() | a.Peek() | a.Wait() | a.UseItem() | a.Strike() | a.UseCharm() | a.Step():
            interrupts.declare(move, seat, action)
        case a.ClosePeek():
            peeking.close(move, action)
        case a.GuessCode(code):
            peeking.guess(move, code)
        case a.Listen(number):
            peeking.listen(move, number)
        case a.ShowFind(to):
            peeking.show_find(move, to)
        case a.Show():
            free_actions.show(move, seat, action)
        case a.Give() | a.Drop():
            interrupts.declare_handover(move, seat, action)
        case a.Call():
            items.call(move, seat)
        case a.EndTurn():
            flow.end_turn(move)
        case a.Bequeath(to):
            death.bequeath(move, to)
        case a.Concede(on):
            ending.concede(move, seat, on)

        # Windows and questions.
        case a.Decline():
            if windows.decline(move, seat):
                shut_window(move)
        case a.Interrupt():
            interrupts.interrupt(move, action)
        case a.Extinguish():
            noise.extinguish(move, seat)
        case a.Hold():
            move.emit(WindowHeld(seat))
        case a.HoldNext(on):
            move.emit(HoldAsked((seat,), on))
        case a.Answer(reply):
            questions.answer(move, reply)

        # The swift pace.
        case a.LayTrap():
            move.emit(TrapLaid(action))
        case a.LiftTrap(power):
            move.emit(TrapLifted(power))
        case a.StandingOrder(on):
            move.emit(OrderLeft((seat,), on))

        # Her turn.
        case a.Scream(room):
            her_turn.scream(move, room)
        case a.SetPower(power):
            her_turn.set_power(move, power)
        case a.WithdrawPower(slot):
            her_turn.withdraw(move, slot)
        case a.UsePower():
            her_turn.use(move, action)
        case a.Swap(one, other):
            move.emit(TilesSwapped(one, other))
        case a.TurnDown(shadow):
            move.emit(TurnedDown(shadow))
        case a.Skip():
            her_turn.skip(move)
        case a.Enter(room):
            hiding.enter(move, seat, room)
        case a.Hide() | a.Stay():
            hiding.settle(move, seat, action)

        # Set-up.
        case a.LayBoard():
            setup.lay_board(move, seat, action)
        case a.PickItem(item) if isinstance(move.state.phase, Drafting):
            setup.draft(move, seat, item)
        case a.PickItem(item):
            peeking.take_prize(move, item)
        case a.ChooseCode(code):
            setup.choose_code(move, code)
        case a.ChooseWeakness(weapon):
            setup.choose_weakness(move, weapon)
        case a.KeepPower(power):
            setup.keep_power(move, power)
        case a.PlaceBones(shadow):
            setup.place_bones(move, shadow)
        case a.DrawSetup():
            while isinstance(move.state.phase, HerSetup):
                carry_out(move, seat, offers.safe_default(move.state, seat, move.rng))
        case _:
            assert_never(action)
