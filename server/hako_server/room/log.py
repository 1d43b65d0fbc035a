"""A game's moves in memory. All but the latest are packed: as objects, they would be most of a room."""

import zlib
from functools import cache
from typing import Any

from msgspec import Struct, json

MOVES_PER_PAGE = 32

Events = tuple[Any, ...]


class Log(Struct, frozen=True, eq=False):
    event_type: Any
    pages: tuple[bytes, ...] = ()
    latest: tuple[Events, ...] = ()

    @property
    def length(self) -> int:
        return len(self.pages) * MOVES_PER_PAGE + len(self.latest)

    def plus(self, move: Events) -> "Log":
        latest = (*self.latest, move)
        if len(latest) < MOVES_PER_PAGE:
            return Log(self.event_type, self.pages, latest)
        return Log(self.event_type, (*self.pages, zlib.compress(json.encode(latest), level=1)))

    def in_order(self, start: int = 0) -> list[Events]:
        first, skipped = divmod(start, MOVES_PER_PAGE)
        decode = _decoder(self.event_type).decode
        moves = [move for page in self.pages[first:] for move in decode(zlib.decompress(page))]
        return [*moves, *self.latest][skipped:]


@cache
def _decoder(event_type: Any) -> json.Decoder[list[Events]]:
    return json.Decoder(list[tuple[event_type, ...]])
