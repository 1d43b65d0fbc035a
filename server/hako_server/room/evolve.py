"""How a game's own events change its room."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from hako_engine.game import AnyGame
from hako_server.room.chronicle import Chronicle, Moment, Observation, observe
from hako_server.room.state import Match, Room


def unfold(game: AnyGame, state: Any, events: Iterable[Any]) -> Iterator[Moment]:
    """A `state` of `None` is the one before the game's first event."""
    for event in events:
        state = game.begin(event) if state is None else game.evolve(state, event)
        yield event, state


def play(room: Room, events: Iterable[Any]) -> tuple[Room, list[Observation]]:
    game, match = room.game, room.match
    moments = list(unfold(game, match.state if match else None, events))
    if not moments:
        return room, []
    observations = observe(game, len(room.players), moments)
    chronicle = (match.chronicle if match else Chronicle()).plus(observations)
    return replace(room, match=Match.at(game, moments[-1][1], chronicle)), observations
