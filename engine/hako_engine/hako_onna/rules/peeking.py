"""Section 5: peeking, with the Stethoscope, the Mystery Book and the Infrared Goggles."""

from collections.abc import Iterator

from hako_engine.game import Seat
from hako_engine.hako_onna.actions import Action, ClosePeek, GuessCode, Listen, Peek, ShowFind
from hako_engine.hako_onna.events.items import ItemUsed, Listened
from hako_engine.hako_onna.events.remarks import ForecastsSettled
from hako_engine.hako_onna.events.setup import ItemTaken
from hako_engine.hako_onna.events.tiles import (
    BlankLaid,
    CodeGuessed,
    DiaryFound,
    FindShown,
    LeftFaceUp,
    Peeked,
    PutBack,
    Saw,
    TileRevealed,
    TileTaken,
)
from hako_engine.hako_onna.move import Move
from hako_engine.hako_onna.names import CODES, DIARIES, NOT_IN_THE_CODE, TAKEABLE, Code, Item, Shadow
from hako_engine.hako_onna.phases import Peeking
from hako_engine.hako_onna.rules import death, ending, flow, free_actions
from hako_engine.hako_onna.state import State


def peeks(state: State) -> Iterator[Peek]:
    for shadow in state.house.shadows[state.active.room]:
        if not state.is_bare(shadow):
            yield Peek(shadow)
            if "infrared_goggles" in state.active.items:
                yield Peek(shadow, goggles=True)


def peek(move: Move, action: Peek) -> None:
    seat, shadow = move.state.turn.seat, action.shadow
    if forecasts := move.state.her.forecasts:
        move.emit(ForecastsSettled(shadow, tuple(who for who, place in forecasts.items() if place == shadow)))
    if action.goggles and not death.survives_using(move, ItemUsed(seat, "infrared_goggles")):
        return
    if move.state.ghosts_in(shadow):
        death.show_ghosts(move, shadow)
        death.kill(move, {seat: shadow}, "peek")
        return
    tile, held = move.state.tiles[shadow], move.state.active.tiles
    move.emit(
        Peeked(seat, shadow), TileRevealed(shadow, tile) if action.goggles else Saw((seat,), shadow, tile)
    )
    if tile == "exit" and "key" in held:
        ending.end(move, "escape")
    elif tile == "bones" and "mary" in held:
        ending.end(move, "peace")
    elif tile in DIARIES:
        move.emit(DiaryFound(shadow, DIARIES[tile]))
        move.prompt(Peeking(shadow, diary=True, prize=action.goggles and bool(move.state.spare_items)))
    else:
        move.prompt(Peeking(shadow))


def closing_offers(state: State, phase: Peeking) -> Iterator[Action]:
    """5.3: whatever was found, the peek ends with one explicit step."""
    if phase.diary:
        yield from _refills(state, take=False)
        return
    tile, items = state.tiles[phase.shadow], state.active.items
    yield ClosePeek()
    if tile in TAKEABLE:
        yield from _refills(state, take=True)
    elif tile == "blank" and "mystery_book" in items and phase.shadow not in state.face_up:
        yield ClosePeek(face_up=True)
    elif tile == "safe" and not state.safe_open:
        yield from map(GuessCode, CODES)
        if "stethoscope" in items:
            yield from map(Listen, NOT_IN_THE_CODE.values())
    yield from map(ShowFind, state.company(state.turn.seat))


def _refills(state: State, take: bool) -> Iterator[ClosePeek]:
    """5.1: a tile that leaves is replaced by a blank, or by one of the visitor's own."""
    yield ClosePeek(take)
    if state.blanks and "mystery_book" in state.active.items:
        yield ClosePeek(take, face_up=True)
    yield from (ClosePeek(take, leave=tile) for tile in state.loose_tiles(state.turn.seat))


def refill(move: Move, shadow: Shadow) -> None:
    if move.state.blanks:
        move.emit(BlankLaid(shadow))


def _open_peek(move: Move) -> tuple[Seat, Peeking]:
    return move.state.turn.seat, move.phase(Peeking)


def close(move: Move, action: ClosePeek) -> None:
    seat, phase = _open_peek(move)
    if action.take:
        move.emit(TileTaken(seat, phase.shadow))
    if action.leave:
        free_actions.leave(move, phase.shadow, action.leave)
    elif action.take or phase.diary:
        refill(move, phase.shadow)
    else:
        move.emit(PutBack(seat, phase.shadow))
    if action.face_up:
        move.emit(ItemUsed(seat, "mystery_book"), LeftFaceUp(phase.shadow, "blank"))
    flow.after_main_action(move)


def guess(move: Move, code: Code) -> None:
    seat, phase = _open_peek(move)
    right = code == move.state.her.code
    move.emit(CodeGuessed(seat, phase.shadow, code, right))
    if right:
        move.emit(LeftFaceUp(phase.shadow, "safe"))
        flow.after_main_action(move)
    else:
        flow.end_turn(move)


def listen(move: Move, number: int) -> None:
    seat, phase = _open_peek(move)
    if death.survives_using(move, ItemUsed(seat, "stethoscope")):
        move.emit(Listened(seat, phase.shadow, number, number in move.state.her.code))
        flow.after_main_action(move)


def show_find(move: Move, to: Seat) -> None:
    seat, phase = _open_peek(move)
    move.emit(FindShown(seat, to), Saw((to,), phase.shadow, move.state.tiles[phase.shadow]))


def take_prize(move: Move, item: Item) -> None:
    seat, phase = _open_peek(move)
    move.emit(ItemTaken(seat, item))
    move.prompt(Peeking(phase.shadow, diary=True))
