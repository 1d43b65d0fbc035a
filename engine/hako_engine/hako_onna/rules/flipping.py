"""Sections 4.1 and 4.2: the start of a turn, with the Sacred Drops and My Mary's second card."""

from hako_engine.hako_onna.actions import Action, Flip, Pass, UseDrops
from hako_engine.hako_onna.events.items import ItemUsed, Sealed
from hako_engine.hako_onna.events.turns import CardFlipped, Passed
from hako_engine.hako_onna.move import Move
from hako_engine.hako_onna.names import Reason
from hako_engine.hako_onna.phases import Acting, Flipping
from hako_engine.hako_onna.rules import flow, noise
from hako_engine.hako_onna.state import State

UNBEGUN = Flipping()


def offers(state: State) -> list[Action]:
    actions: list[Action] = [Flip(card) for card in state.sound.face_down]
    if not why_not_pass(state):
        actions.append(Pass())
    if "sacred_drops" in state.active.items and not why_not_drops(state):
        actions.append(UseDrops())
    return actions


def why_not_pass(state: State) -> Reason | None:
    """Nobody may pass while the 0 is face up."""
    if state.phase != UNBEGUN:
        return "already_flipping"
    return "zero_face_up" if 0 in state.sound.face_up else None


def why_not_drops(state: State) -> Reason | None:
    """The Drops need two cards that may be flipped, and cannot seal two of her turns running."""
    if state.phase != UNBEGUN:
        return "already_flipping"
    if state.sealed_turn == state.her_turns + 1:
        return "already_sealed"
    if state.sealed_turn == state.her_turns:
        return "just_sealed"
    return "too_few_cards" if state.sound.flips_left < 2 else None


def pass_turn(move: Move) -> None:
    move.emit(Passed(move.state.turn.seat, move.state.sound.face_down[0]))
    flow.end_turn(move)


def use_drops(move: Move) -> None:
    move.emit(ItemUsed(move.state.turn.seat, "sacred_drops"))
    move.prompt(Flipping(drops=True))


def flip(move: Move, card: int) -> None:
    phase = move.phase(Flipping)
    seat, sound = move.state.turn.seat, move.state.sound
    move.emit(CardFlipped(seat, card, sound.values[card], sound.total + sound.values[card]))
    state = move.state
    two_cards = phase.drops or state.cursed == seat
    if state.sound.total >= state.noise_at:
        noise.make_noise(move)
    elif two_cards and not phase.flipped and state.sound.flips_left:
        move.prompt(Flipping(1, phase.drops))
    else:
        if phase.drops:
            move.emit(Sealed(state.her_turns + 1))
        move.prompt(Acting())
