"""One moment of a room, rendered for any viewer."""

from collections.abc import Sequence
from typing import Any

from hako_engine.game import Viewer
from hako_server.room.frames import Shared, Standing, ViewInParts
from hako_server.room.offers import Offers, chats
from hako_server.room.state import Member, Room
from hako_server.room.views import SPECTATOR, room_view


class Scene:
    """Works out once what all viewers share."""

    def __init__(self, room: Room) -> None:
        self._room, self._offers = room, Offers(room)
        self._split = room.game.split_view(room.match.state) if room.match else None
        common = self._split.common if self._split else None
        self._shared = Shared(room_view(room, self._offers.ballots), common)

    def view(
        self, seq: int, member: Member | None, seat: Viewer, legal: Sequence[Any], events: Sequence[Any]
    ) -> ViewInParts:
        room = self._room
        open_to = chats(room, member, seat)
        standing = Standing(
            role=SPECTATOR if seat is None else self._shared.room.players[seat].role,
            outcome=room.match.outcome if room.match else None,
            you=member.id if member else None,
            chats=open_to,
            reasons=self._offers.reasons(member, seat, open_to),
        )
        personal = self._split.personal(seat) if self._split else None
        controls = self._offers.controls(member, seat) if member else []
        return ViewInParts(seq, self._shared, standing, personal, legal, controls, events)
