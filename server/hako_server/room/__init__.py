"""A room as a pure, event-sourced state machine around a game: no I/O, clock or global randomness.

`step` turns a command into the row to store and the frames to send once that row is committed. Every row
and every frame about a move is made by `advance`, in door.py; `resync` and `history` say the same things
again to a socket that has just arrived.
"""

from hako_server.room.door import Step, advance, catch_up, history, open_room, resync, step
from hako_server.room.rows import Row, reopen
from hako_server.room.state import PUBLIC, Room

__all__ = [
    "PUBLIC",
    "Room",
    "Row",
    "Step",
    "advance",
    "catch_up",
    "history",
    "open_room",
    "reopen",
    "resync",
    "step",
]
