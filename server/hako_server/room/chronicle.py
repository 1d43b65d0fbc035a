"""What each seat has observed of a game so far."""

import zlib
from collections.abc import Iterable, Sequence
from typing import Any, Final

from msgspec import Raw, json

from hako_engine.game import Viewer
from hako_server.room.evolve import Moment, unfold
from hako_server.room.state import Room

EVERYBODY: Final = -1
SIGHTINGS_PER_PAGE = 256

Sighting = tuple[Viewer, Any]
"""A viewer or `EVERYBODY`, and an event as they observe it."""

_read_page = json.Decoder(list[tuple[Viewer, Raw]]).decode


def sightings(room: Room, moments: Iterable[Moment]) -> list[Sighting]:
    """The one filter: for live frames, history, bots and replays."""
    game = room.game
    found: list[Sighting] = []
    for event, state in moments:
        if game.is_public(event):
            found.append((EVERYBODY, event))
            continue
        for viewer in (None, *range(len(room.players))):
            if (seen := game.observe(state, event, viewer)) is not None:
                found.append((viewer, seen))
    return found


def seen_from(told: Iterable[Sighting], viewer: Viewer) -> list[Any]:
    mine = (EVERYBODY, viewer)
    return [event for witness, event in told if witness in mine]


class Chronicle:
    """Keeps its place, so that a game is folded once however many sockets ask for its history.

    All but the latest sightings are packed: as objects, they would be most of a room.
    """

    def __init__(self) -> None:
        self._state: Any = None
        self._begin(0)

    def note(self, room: Room, move: Sequence[Moment]) -> None:
        """Takes in the next move of the room's game, from somebody who has folded it anyway."""
        if room.game_number != self._game_number:
            self._begin(room.game_number)
        self._place += 1
        self._state = move[-1][1]
        self._latest += sightings(room, move)
        if len(self._latest) >= SIGHTINGS_PER_PAGE:
            self._pack()

    def encoded(self, room: Room, seat: Viewer) -> list[Raw]:
        """`room` is never older than the one that it was last given."""
        if room.match is None:
            return []
        if room.game_number != self._game_number:
            self._begin(room.game_number)
        for move in room.match.log.in_order(self._place):
            self.note(room, list(unfold(room.game, self._state, move)))
        self._state = room.match.state  # An equal one, which the room holds anyway.
        self._pack()
        return [event for page in self._pages for event in seen_from(_read_page(zlib.decompress(page)), seat)]

    def events(self, room: Room, seat: Viewer) -> list[Any]:
        kind: Any = room.game.event_type
        return json.decode(json.encode(self.encoded(room, seat)), type=list[kind])

    def _begin(self, game_number: int) -> None:
        self._game_number, self._place = game_number, 0
        self._state = None
        self._pages: list[bytes] = []
        self._latest: list[Sighting] = []

    def _pack(self) -> None:
        if self._latest:
            self._pages.append(zlib.compress(json.encode(self._latest), level=1))
            self._latest = []
