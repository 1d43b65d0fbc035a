"""The next step of a guided visitor, who is shown the way to lay her to rest."""

from typing import Literal

from msgspec import Struct

from hako_engine.game import Seat
from hako_engine.hako_onna.names import Door, Room, Shadow, room_of
from hako_engine.hako_onna.notebook.notes import Notebook
from hako_engine.hako_onna.ways import ways


class Guide(Struct, frozen=True):
    step: Literal["mary", "back", "carry", "bones_here", "astray"]
    """Open Mary's shadow, walk back to it, carry her, open the bones' shadow, or find one's own way."""
    shadow: Shadow | None
    """The one to head for."""
    room: Room | None
    """The next on the way there, if a way is open."""
    bones: Room
    """Where the guide said that they lie."""


def guide(book: Notebook, seat: Seat, here: Room, barrier: Door | None) -> Guide | None:
    if not book.guided:
        return None
    bones = room_of(book.guided)
    has_mary = "mary" in book.carrying.get(seat, ())
    wanted = "bones" if has_mary else "mary"
    goal = next((shadow for shadow, mark in book.marks.items() if mark.tile == wanted), None)
    if goal is None:
        return Guide("astray", None, None, bones)
    if room_of(goal) == here:
        return Guide("bones_here" if has_mary else "mary", goal, None, bones)
    way = ways(book.house, here, barrier).get(room_of(goal))
    return Guide("carry" if has_mary else "back", goal, way.next if way else None, bones)
