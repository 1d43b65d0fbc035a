"""What one player can ask of another on their side, and how it can be answered. An ask binds nobody."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from hako_engine.game import Seat
from hako_engine.hako_onna.names import Room, Shadow, Tile

Want = Literal["know", "what_there", "search", "keep_away", "give", "meet"]
"""On her side, `know` asks for a plan and `search` asks a ghost to hide there."""

Response = Literal[
    "will", "forced", "barred",
    "told", "unsure", "nothing_new", "not_seen", "planned", "here",
    "wont", "at_random", "busy", "too_risky", "searched", "would_show", "not_held", "pinned",
]  # fmt: skip

STANDING: tuple[Response, ...] = ("will", "forced", "barred")
"""These leave an ask open. Any other response ends it."""

ERRANDS: tuple[Want, ...] = ("search", "give", "meet")
"""Nobody can run two at once."""

_NO: tuple[Response, ...] = ("wont", "at_random")
RESPONSES: Mapping[Want, tuple[Response, ...]] = {
    "know": ("told", "unsure", "nothing_new", "planned", *_NO),
    "what_there": ("told", "unsure", "not_seen", *_NO),
    "search": (*STANDING, "busy", "too_risky", "searched", "would_show", *_NO),
    "keep_away": ("will", "forced", "busy", *_NO),
    "give": (*STANDING, "busy", "not_held", "pinned", *_NO),
    "meet": (*STANDING, "here", "busy", "too_risky", *_NO),
}


class OpenAsk(Struct, frozen=True):
    seat: Seat
    to: Seat
    want: Want
    place: Room | Shadow | None
    tile: Tile | None
    turns: int
    """It lapses after this many more turns of the one who is asked."""
    response: Response | None = None
