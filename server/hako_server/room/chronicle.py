"""Who has observed what of a game."""

import zlib
from collections.abc import Iterable
from typing import Any, Final

from msgspec import Raw, Struct, json

from hako_engine.game import AnyGame, Viewer

EVERYBODY: Final = -1
OBSERVATIONS_PER_PAGE = 128

Moment = tuple[Any, Any]
"""A game's event, and its state right after that event."""

Observation = tuple[Viewer, Any]
"""A viewer or `EVERYBODY`, and an event as they observe it."""

_read_page = json.Decoder(list[tuple[Viewer, Raw]]).decode


def observe(game: AnyGame, seats: int, moments: Iterable[Moment]) -> list[Observation]:
    """The one filter: for live frames, history, bots and replays."""
    found: list[Observation] = []
    for event, state in moments:
        if game.is_public(event):
            found.append((EVERYBODY, event))
            continue
        for viewer in (None, *range(seats)):
            if (seen := game.observe(state, event, viewer)) is not None:
                found.append((viewer, seen))
    return found


def seen_from(observations: Iterable[Observation], viewer: Viewer) -> list[Any]:
    mine = (EVERYBODY, viewer)
    return [event for witness, event in observations if witness in mine]


class Chronicle(Struct, frozen=True, eq=False):
    """All but the latest observations are packed: as objects, they would be most of a room."""

    pages: tuple[bytes, ...] = ()
    latest: tuple[Observation, ...] = ()

    def plus(self, observations: Iterable[Observation]) -> "Chronicle":
        latest = (*self.latest, *observations)
        if len(latest) < OBSERVATIONS_PER_PAGE:
            return Chronicle(self.pages, latest)
        return Chronicle((*self.pages, zlib.compress(json.encode(latest), level=1)))

    def text(self, viewer: Viewer) -> bytes:
        """The viewer's events, as a JSON list."""
        packed = [entry for page in self.pages for entry in _read_page(zlib.decompress(page))]
        return json.encode(seen_from((*packed, *self.latest), viewer))

    def events(self, viewer: Viewer, event_type: Any) -> list[Any]:
        return json.decode(self.text(viewer), type=list[event_type])
