"""A finished game, move by move, as one seat saw it."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from hako_engine.game import Options, Outcome, Viewer
from hako_engine.own_values import OwnValues
from hako_server.errors import Code, RefusalError
from hako_server.room.chronicle import observe, seen_from
from hako_server.room.events import Played
from hako_server.room.evolve import unfold
from hako_server.room.patches import Patch, diff
from hako_server.room.rows import Row, stages
from hako_server.room.state import Room
from hako_server.room.views import SPECTATOR, PlayerView, player_views


class ReplayView(Struct, frozen=True):
    """What the steps' patches add up to."""

    role: str
    game: Any


class ReplayStep(Struct, frozen=True):
    events: list[Any]
    patch: Patch


class Replay(Struct, frozen=True):
    game: str
    number: int
    seat: Viewer
    options: Options
    outcome: Outcome
    players: list[PlayerView]
    steps: list[ReplayStep]
    values: OwnValues = {}


def no_replay() -> RefusalError:
    return RefusalError(Code.NO_REPLAY, "Only a game that was played to its end has a replay.")


def replay(code: str, rows: Sequence[Row], number: int, seat: Viewer) -> Replay:
    moves: list[Played[Any]] = []
    for room, body in stages(code, rows):
        if room.game_number != number or room.match is None:
            continue
        moves += [event for event in body.events if isinstance(event, Played) and event.events]
        if outcome := room.match.outcome:
            if seat is not None and seat not in range(len(room.players)):
                raise RefusalError(Code.NO_PLAYER, "That game had no such seat.")
            players, steps = player_views(room), _steps(room, moves, seat)
            return Replay(room.game.id, number, seat, room.options, outcome, players, steps, room.values)
    raise no_replay()


def _steps(room: Room, moves: Sequence[Played[Any]], seat: Viewer) -> list[ReplayStep]:
    game, state, shown = room.game, None, None
    steps = []
    for move in moves:
        moments = list(unfold(game, state, move.events))
        state = moments[-1][1]
        role = SPECTATOR if seat is None else game.role(state, seat)
        view = ReplayView(role, game.view(state, seat))
        events = seen_from(observe(game, len(room.players), moments), seat)
        steps.append(ReplayStep(events, diff(shown, view)))
        shown = view
    return steps
