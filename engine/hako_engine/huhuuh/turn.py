"""The course of a turn: a roll, the window for cries, and what follows from both."""

from random import Random
from typing import assert_never

from hako_engine.game import IllegalError, Seat
from hako_engine.huhuuh import rules
from hako_engine.huhuuh.actions import Action, Cry, KeepQuiet, Roll, SendHome, TakeBack
from hako_engine.huhuuh.events import (
    Cried,
    DiePassed,
    DieRolled,
    Event,
    KeptQuiet,
    NightEnded,
    NothingToTake,
    RayLaid,
    SentHome,
    TookBack,
    evolve,
)
from hako_engine.huhuuh.table import FACES, Table


def awaited(table: Table) -> tuple[Seat, ...]:
    match table.phase:
        case "cry":
            return table.listening
        case "roll":
            return (table.roller,)
        case "choose":
            return (table.steps[0].seat,)
        case "over":
            return ()


def legal(table: Table, seat: Seat) -> tuple[Action, ...]:
    if seat not in awaited(table):
        return ()
    if table.phase == "cry":
        return (Cry(table.roll), KeepQuiet(table.roll))
    if table.phase == "roll":
        return (Roll(),)
    step = table.steps[0]
    move = SendHome if step.kind == "send" else TakeBack
    return tuple(move(colour) for colour in rules.open_colours(table, step))


def decide(table: Table, seat: Seat, action: Action, rng: Random, reaction_ms: int | None) -> list[Event]:
    if action not in legal(table, seat):
        raise IllegalError("That is not on offer now.")
    match action:
        case KeepQuiet():
            return _answer(table, KeptQuiet(seat), rng)
        case Cry():
            return _answer(table, Cried(seat, reaction_ms if table.pace == "timed" else None), rng)
        case Roll():
            return [DieRolled(seat, rng.choice(FACES))]
        case SendHome(colour):
            return _play_on(table, SentHome(seat, colour))
        case TakeBack(colour):
            return _play_on(table, TookBack(seat, colour))
        case _:
            assert_never(action)


def close_window(table: Table, rng: Random) -> list[Event]:
    return _play_on(table, rules.judge(table, rng))


def _answer(table: Table, answer: Cried | KeptQuiet, rng: Random) -> list[Event]:
    """A timed window runs its full length whoever has answered, so that its end tells nothing."""
    if table.pace == "timed" or len(table.listening) > 1:
        return [answer]
    return [answer, *close_window(evolve(table, answer), rng)]


def _play_on(table: Table, first: Event) -> list[Event]:
    """`first`, and all that follows from it until somebody has to act."""
    events = [first]
    while (table := evolve(table, events[-1])).steps:
        forced = _forced(table)
        if forced is None:
            return events
        events.append(forced)
    result = rules.result(table)
    return [*events, NightEnded(result) if result else DiePassed(table.others()[0])]


def _forced(table: Table) -> Event | None:
    """The next step, unless it leaves its player a choice of colours."""
    step = table.steps[0]
    if step.kind == "ray":
        return RayLaid()
    match rules.open_colours(table, step):
        case []:
            return NothingToTake(step.seat)
        case [colour]:
            return SentHome(step.seat, colour) if step.kind == "send" else TookBack(step.seat, colour)
        case _:
            return None
