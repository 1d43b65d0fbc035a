"""A game against bots, begun in one go, by the same moves that a host would make one by one."""

from random import Random
from typing import NamedTuple

from hako_engine.game import AnyGame, Options
from hako_engine.own_values import OwnValues
from hako_server.room import actions as a
from hako_server.room import commands as c
from hako_server.room import events as e
from hako_server.room import seating, table
from hako_server.room.decide import Move
from hako_server.room.door import advance, open_room
from hako_server.room.events import Draft
from hako_server.room.rows import Row

SOLO_PLAYER = "p1"


class Company(NamedTuple):
    players: int
    level: str
    lead: bool | None
    """Whether the person takes the lead role; `None` draws lots."""
    guided: bool
    rotation: bool = False


def solo_rows(
    code: str,
    game: AnyGame,
    options: Options,
    join: c.Join,
    company: Company,
    rng: Random,
    values: OwnValues | None = None,
) -> list[Row]:
    players, level, lead, guided, rotation = company
    options = {**options, **game.lesson_options} if guided else options
    opened = open_room(code, game, options, values, rotation)
    draft = Draft(opened.room)
    seating.join(draft, join)
    table.settle(draft, rng)
    for _ in range(players - 1):
        seating.add_bot(draft, level)
    if game.lead_role:
        for player in draft.room.players:
            if player.person is lead:
                draft.emit(e.Volunteered(player.id, wanted=True))
    if guided:
        room = draft.room
        table.open_game(draft, room.own_game.start_lesson(players, room.options, 0, bool(lead), rng))
    else:
        table.perform(draft, draft.room.players[0], a.Start(), rng)
    return [taken.row for taken in (opened, advance(opened.room, Move(draft.events))) if taken.row]
