"""Whose turn it is: sections 4.3 to 4.5, and the ends of turns at which 8.3 is checked."""

from hako_engine.game import Seat
from hako_engine.hako_onna.events.her_turn import EyesOpened, HerTurnBegan
from hako_engine.hako_onna.events.turns import CardsShuffled, TimedOut, TurnBegan
from hako_engine.hako_onna.move import Move
from hako_engine.hako_onna.phases import Finishing, Flipping, HerScream
from hako_engine.hako_onna.rules import ending, free_actions


def begin_turn(move: Move, seat: Seat, again: bool = False) -> None:
    move.emit(TurnBegan(seat, again))
    move.prompt(Flipping())


def after_main_action(move: Move) -> None:
    """4.7: a turn with no free action possible ends by itself."""
    if free_actions.any_possible(move.state):
        move.prompt(Finishing())
    else:
        end_turn(move)


def end_turn(move: Move) -> None:
    if ending.her_side_has_won(move):
        return
    if move.state.sound.flips_left:
        begin_turn(move, move.state.next_visitor(move.state.turn.seat))
    else:
        move.emit(TimedOut())
        begin_her_turn(move, after_noise=False)


def begin_her_turn(move: Move, after_noise: bool) -> None:
    move.emit(HerTurnBegan(move.state.her_turns + 1, after_noise))
    move.prompt(HerScream())


def end_her_turn(move: Move) -> None:
    """Also the end of her set-up, which counts as turn 0."""
    before, table = move.state.curtain, move.state.table()
    was_bare = (
        [s for s, look in before.shadows.items() if look == 0] if before and move.state.her_turns else []
    )
    move.emit(EyesOpened(table, appeared=tuple(shadow for shadow in was_bare if table.shadows[shadow])))
    state = move.state
    if ending.her_side_has_won(move):
        return
    if state.her_turns >= state.values.last_turn:
        ending.end(move, "too_late")
        return
    cards = state.values.sound_cards
    move.emit(CardsShuffled(tuple(move.rng.sample(cards, len(cards)))))
    seat = state.turn.seat
    again = state.turn.again and state.is_alive(seat)
    begin_turn(move, seat if again or state.her_turns == 0 else state.next_visitor(seat), again)
