"""What each seat has observed of a game so far."""

from collections.abc import Iterable
from typing import Any

from hako_engine.game import AnyGame, Viewer
from hako_server.room.evolve import Moment, unfold
from hako_server.room.state import Room


def observe(game: AnyGame, moments: Iterable[Moment], seat: Viewer) -> list[Any]:
    """The one filter: for live frames, history, bots and replays."""
    return [seen for event, state in moments if (seen := game.observe(state, event, seat)) is not None]


class Chronicle:
    """Keeps its place, so that a game is folded once however many sockets ask for its history."""

    def __init__(self) -> None:
        self._game_number = 0
        self._place = 0
        self._state: Any = None
        self._observed: dict[Viewer, list[Any]] = {}

    def events(self, room: Room, seat: Viewer) -> list[Any]:
        """`room` is never older than the one that it was last given."""
        if room.match is None:
            return []
        if room.game_number != self._game_number:
            self._game_number, self._place, self._state = room.game_number, 0, None
            self._observed = {viewer: [] for viewer in (None, *range(len(room.players)))}
        for move in room.match.log.in_order(self._place):
            moments = list(unfold(room.game, self._state, move))
            self._state = moments[-1][1]
            for viewer, observed in self._observed.items():
                observed += observe(room.game, moments, viewer)
        self._place = room.match.log.length
        return list(self._observed[seat])
