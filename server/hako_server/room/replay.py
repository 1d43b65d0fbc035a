"""A finished game, move by move, as one seat saw it."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile
from typing import Any, cast

from msgspec import Raw, Struct, json
from msgspec.structs import replace

from hako_engine.game import Options, Outcome, Viewer
from hako_engine.own_values import OwnValues
from hako_server.errors import Code, RefusalError
from hako_server.room.chronicle import Chronicle, observe, seen_from
from hako_server.room.events import GameOpened, LobbyReopened, Played
from hako_server.room.evolve import unfold
from hako_server.room.patches import Patch, diff
from hako_server.room.rows import Row, read
from hako_server.room.state import Match, Room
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
    players: tuple[PlayerView, ...]
    steps: list[ReplayStep]
    values: OwnValues = {}


def no_replay() -> RefusalError:
    return RefusalError(Code.NO_REPLAY, "Only a game that was played to its end has a replay.")


def replaying(room: Room, rows: Sequence[Row], seat: Viewer) -> Iterator[Replay | None]:
    """In small pieces, of which the last is the replay, if the game was played to its end.

    `room` is one of a room's `beginnings`, and `rows` start with its number.
    """
    game, first, state, shown = room.game, room.number, None, None
    steps: list[Raw] = []
    """Encoded one by one: a long game's would take a while, and take far more memory as objects."""
    for row in rows:
        yield None
        events = read(room, row).events
        if row.number == first:
            _, *events = dropwhile(lambda event: not isinstance(event, GameOpened), events)
        for event in events:
            if isinstance(event, LobbyReopened):
                return
            if not isinstance(event, Played):
                room = event.apply(room)
            elif moments := list(unfold(game, state, event.events)):
                state = moments[-1][1]
                role = SPECTATOR if seat is None else game.role(state, seat)
                view = ReplayView(role, game.view(state, seat))
                seen = seen_from(observe(game, len(room.players), moments), seat)
                steps.append(Raw(json.encode(ReplayStep(seen, diff(shown, view)))))
                shown = view
        room = replace(room, number=room.number + 1)
        if state is not None and (outcome := game.outcome(state)):
            players = player_views(replace(room, match=Match.at(game, state, Chronicle())))
            number, encoded = room.game_number, cast(list[ReplayStep], steps)
            yield Replay(game.id, number, seat, room.options, outcome, players, encoded, room.values)
            return
