"""What the story is made of."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from hako_engine.game import Seat
from hako_engine.hako_onna.names import Room, Shadow, Tagged

BeatKind = Literal[
    "began", "crept", "near_her", "near_hakobito", "false_scream", "false_answer", "claim", "logged"
]
"""`logged` is an event told as the log tells it."""

Tone = Literal["plain", "hopeful", "grave"]

Verdict = Literal["lie", "guess", "stale", "gone", "lucky", "never_held", "no_longer_held", "never_seen"]
"""On a claim that was not the plain truth.

Of a shadow: they knew better; they did not know; they believed it, but she had moved the tile; they had
seen it there, and it had gone; they had seen another tile there, and yet were right.
"""


class Moment(Struct, frozen=True, gc=False):
    kind: BeatKind
    event: Tagged
    tone: Tone
    minor: bool
    """A small step, which only a short story has time for."""
    shadow: Shadow | None
    hidden: Mapping[Seat, Shadow]
    rooms: Mapping[Seat, Room]
    """Of the living."""
    lair: Shadow | None = None
    """In a near miss, where the ghost was."""
    truth: str | None = None
    """Her real room, the true reply, or the tile that lay in a claim's shadow."""
    verdict: Verdict | None = None


Story = tuple[Moment, ...]
