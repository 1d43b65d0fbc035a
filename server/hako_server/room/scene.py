"""One moment of a room, rendered for any viewer."""

from collections.abc import Sequence
from typing import Any

from hako_engine.game import Viewer
from hako_server.room.offers import Offers, chats
from hako_server.room.parts import NO_PART
from hako_server.room.state import Member, Room
from hako_server.room.view_frames import NO_SIGHT, Offered, Sight, Standing
from hako_server.room.views import SPECTATOR, room_view


class Scene:
    """Works out once what all viewers share. A `last` sight only saves work: see `Part.then`."""

    def __init__(self, room: Room, last: Sight = NO_SIGHT) -> None:
        self._room, self._offers = room, Offers(room)
        shown = room_view(room, self._offers.ballots)
        self._players, self._room_part = shown.players, last.room.then(shown)
        self._outcome, self._personal, self._common = None, None, NO_PART
        if match := room.match:
            split = match.game.split_view(match.state)
            self._outcome, self._personal = match.outcome, split.personal
            self._common = last.common.then(split.common)

    def sight(
        self, member: Member | None, seat: Viewer, legal: Sequence[Any], last: Sight = NO_SIGHT
    ) -> Sight:
        role = SPECTATOR if seat is None else self._players[seat].role
        you, controls = (member.id, self._offers.controls(member, seat)) if member else (None, [])
        return Sight(
            last.standing.then(Standing(role, self._outcome, you, chats(self._room, member, seat))),
            self._room_part,
            self._common,
            last.personal.then(self._personal(seat)) if self._personal else NO_PART,
            last.offered.then(Offered(legal, controls)),
        )
