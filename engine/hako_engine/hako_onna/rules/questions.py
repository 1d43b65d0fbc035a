"""The items that ask her a question. She is always asked, even when only the truth is allowed (7.2)."""

from typing import assert_never

from hako_engine.hako_onna.actions import Action, Answer
from hako_engine.hako_onna.events.items import Answered, Lied
from hako_engine.hako_onna.events.tiles import DiaryFound
from hako_engine.hako_onna.move import Move
from hako_engine.hako_onna.names import DIARIES, FLOORS, AskingItem, Power, Reply, Room
from hako_engine.hako_onna.phases import Question
from hako_engine.hako_onna.rules import flow, hiding, peeking
from hako_engine.hako_onna.state import State

YES_OR_NO: tuple[Reply, ...] = ("yes", "no")


def ask(move: Move, item: AskingItem, room: Room | None) -> None:
    if item == "doll" and room:
        move.emit(hiding.sight_of(move.state, room))
    move.prompt(Question(item, room))


def true_reply(state: State, question: Question) -> Reply:
    match question.item:
        case "dowsing_rods":
            return state.house.floors[state.her_room]
        case "ouija_board":
            return "yes" if question.room == state.her_room else "no"
        case "doll":
            assert question.room
            return "yes" if "mary" in hiding.sight_of(state, question.room).tiles.values() else "no"
        case _:
            assert_never(question.item)


def offers(state: State, question: Question) -> list[Action]:
    if not state.can_use(Power.FALSE_ANSWER):
        return [Answer(true_reply(state, question))]
    return [Answer(reply) for reply in (FLOORS if question.item == "dowsing_rods" else YES_OR_NO)]


def answer(move: Move, reply: Reply) -> None:
    question = move.phase(Question)
    move.emit(Answered(question.item, question.room, reply))
    if reply != (truth := true_reply(move.state, question)):
        move.emit(Lied(truth))
    if question.item == "doll" and question.room:
        for shadow, tile in hiding.sight_of(move.state, question.room).tiles.items():
            if tile in DIARIES:
                move.emit(DiaryFound(shadow, DIARIES[tile]))
                peeking.refill(move, shadow)
    flow.after_main_action(move)
