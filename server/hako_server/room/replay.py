"""A finished game, move by move, as one seat saw it."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, json

from hako_engine.game import Options, Outcome, Viewer
from hako_server.errors import Code, RefusalError
from hako_server.room.chronicle import seen_from, sightings
from hako_server.room.evolve import unfold
from hako_server.room.patches import Patch, diff
from hako_server.room.rows import Row, moments
from hako_server.room.state import Match, Room
from hako_server.room.views import SPECTATOR, PlayerView, player_views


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


def no_replay() -> RefusalError:
    return RefusalError(Code.NO_REPLAY, "Only a game that was played to its end has a replay.")


def replay(code: str, rows: Sequence[Row], number: int, seat: Viewer) -> Replay:
    room = _at_the_end(code, rows, number)
    if room is None or room.match is None or room.match.outcome is None:
        raise no_replay()
    if seat is not None and seat not in range(len(room.players)):
        raise RefusalError(Code.NO_PLAYER, "That game had no such seat.")
    steps = _steps(room, room.match, seat)
    return Replay(room.game.id, number, seat, room.options, room.match.outcome, player_views(room), steps)


def _at_the_end(code: str, rows: Sequence[Row], number: int) -> Room | None:
    for room in moments(code, rows):
        if room.game_number == number and room.match and room.match.outcome:
            return room
    return None


def _steps(room: Room, match: Match, seat: Viewer) -> list[ReplayStep]:
    game, state, shown = match.game, None, None
    steps = []
    for move in match.log.in_order():
        unfolded = list(unfold(game, state, move))
        state = unfolded[-1][1]
        role = SPECTATOR if seat is None else game.role(state, seat)
        view = json.decode(json.encode({"role": role, "game": game.view(state, seat)}))
        steps.append(ReplayStep(seen_from(sightings(room, unfolded), seat), diff(shown, view)))
        shown = view
    return steps
