"""What the routes answer."""

from typing import Any, Literal

from msgspec import Struct

from hako_server.network.reach import Reach
from hako_server.room.views import RoomView


class Health(Struct):
    status: Literal["ok"]


class Invitation(Struct):
    code: str
    join_url: str


class SoloGame(Invitation):
    token: str
    player: str


class About(Invitation):
    reach: Reach
    open: bool
    room: RoomView


class Admission(Struct):
    token: str
    player: str


class RoomValues(Struct):
    values: dict[str, Any]


class TicketLink(Struct):
    ticket: str
    url: str
