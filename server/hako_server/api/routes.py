"""The HTTP routes."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import cache, partial
from typing import TypeVar

from fastapi import FastAPI, Request
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection
from starlette.routing import Route

from hako_server.api import answers, bodies
from hako_server.api.bodies import one_of
from hako_server.api.operations import Operation, openapi
from hako_server.errors import Code, RefusalError, broken_room, no_room, too_many, unavailable
from hako_server.limits import Buckets, address_key
from hako_server.live.node import Node
from hako_server.live.room import LiveRoom
from hako_server.network.reach import address_for
from hako_server.room import Room, Row, open_room
from hako_server.room import commands as c
from hako_server.room.motions import ballots
from hako_server.room.own_values import accepted
from hako_server.room.replay import Replay, no_replay, replaying
from hako_server.room.rows import BrokenRoomError
from hako_server.room.solo import SOLO_PLAYER, Company, solo_rows
from hako_server.room.state import Ticket
from hako_server.room.views import RoomView, room_view
from hako_server.runtime import digest
from hako_server.text import clean_name

Result = TypeVar("Result")

HEALTH_SECONDS = 2
REPLAY_COST = 2


class Routes:
    def __init__(self, node: Node) -> None:
        self._node, self._settings = node, node.settings

    def add_to(self, app: FastAPI) -> None:
        operations = [
            Operation("/healthz", self.health),
            Operation("/api/rooms", self.create),
            Operation("/api/solo", self.solo),
            Operation("/api/rooms/{code}", self.describe),
            Operation("/api/rooms/{code}/players", self.join),
            Operation("/api/rooms/{code}/watchers", self.watch),
            Operation("/api/rooms/{code}/claims", self.claim),
            Operation("/api/rooms/{code}/tickets", self.ticket),
            Operation("/api/rooms/{code}/values", self.set_values),
            Operation("/api/rooms/{code}/transfers", self.transfer),
            Operation("/api/rooms/{code}/games/{number}/replay", self.replay),
        ]
        gzip = [Middleware(GZipMiddleware, minimum_size=4096, compresslevel=5)]
        for each in operations:
            endpoint = partial(each.serve, self._settings)
            app.routes.append(Route(each.path, endpoint, methods=[each.method], middleware=gzip))
        app.openapi = cache(partial(openapi, operations))  # type: ignore[method-assign]

    async def health(self, request: Request) -> answers.Health:
        """Succeeds while the database can be written."""
        if self._node.database.stalled or not await _within(HEALTH_SECONDS, self._node.log.writable()):
            raise unavailable()
        return answers.Health("ok")

    async def create(self, request: Request, body: bodies.NewRoom) -> answers.Invitation:
        """Opens an empty room."""
        game, options = body.chosen()
        values = accepted(game, body.values or {})
        _spend(self._node.limits.rooms, request, "new rooms")
        code = await self._node.create(
            lambda code: [row for row in [open_room(code, game, options, values, body.rotation).row] if row]
        )
        return answers.Invitation(code, self._join_url(request, code))

    async def solo(self, request: Request, body: bodies.Solo) -> answers.SoloGame:
        """Begins a game against bots."""
        game, options = body.chosen()
        values = accepted(game, body.values or {})
        name = self._name(body.name)
        usual = game.players[0 if body.guided else len(game.players) // 2]
        players = one_of(
            "number of players", usual if body.players is None else body.players, tuple(game.seats(options))
        )
        level = one_of("bot level", body.level or game.default_bot_level, game.bot_levels)
        key = body.key or self._node.runtime.new_secret()
        _spend(self._node.limits.rooms, request, "new rooms")

        def rows(code: str) -> list[Row]:
            join = c.Join(name, _keys(code, key, body.device)[1])
            company = Company(players, level, body.lead, body.guided, body.rotation)
            return solo_rows(code, game, options, join, company, self._node.runtime.rng, values)

        code = await self._node.create(rows)
        return answers.SoloGame(code, self._join_url(request, code), _keys(code, key, None)[0], SOLO_PLAYER)

    async def find_room(self, request: HTTPConnection, code: str) -> RoomView:
        """What the public may know, for the pages."""
        room = await self._read(request, code)
        return room_view(room, ballots(room))

    async def describe(self, request: Request, code: str) -> answers.About:
        """What anybody with its code may know of a room."""
        room, reach = await self._read(request, code), address_for(self._settings, request).reach
        view = room_view(room, ballots(room))
        return answers.About(room.code, self._join_url(request, room.code), reach, room.has_free_seat, view)

    async def join(self, request: Request, code: str, body: bodies.Arrival) -> answers.Admission:
        """Takes a seat. The first to join is the host."""
        return await self._let_in(request, code, body, partial(c.Join, self._name(body.name)))

    async def watch(self, request: Request, code: str, body: bodies.Arrival) -> answers.Admission:
        """Takes a seat if one is free, and otherwise watches until one is."""
        join = partial(c.Join, self._name(body.name), max_watchers=self._settings.max_watchers)
        return await self._let_in(request, code, body, join)

    async def claim(self, request: Request, code: str, body: bodies.ClaimRequest) -> answers.Admission:
        """Asks the table for a seat back."""
        return await self._let_in(request, code, body, partial(c.Claim, body.player))

    async def transfer(self, request: Request, code: str, body: bodies.TransferRequest) -> answers.Admission:
        """Opens a ticket's seat on this device too."""
        now = int(self._node.runtime.clock.now())
        return await self._let_in(
            request, code, body, lambda keys: c.Transfer(digest(body.ticket), keys, now)
        )

    async def ticket(self, request: Request, code: str, body: bodies.TicketRequest) -> answers.TicketLink:
        """Makes a private link that opens a seat on another device, once."""
        _spend(self._node.limits.errands, request, "requests")
        live, secret = await self._open(request, code), self._node.runtime.new_secret()
        expires = int(self._node.runtime.clock.now() + self._settings.ticket_seconds)
        await self._play(live, c.IssueTicket(digest(body.token), Ticket(digest(secret), expires)))
        return answers.TicketLink(secret, f"{self._join_url(request, live.code)}#ticket={secret}")

    async def set_values(self, request: Request, code: str, body: bodies.ValuesRequest) -> answers.RoomValues:
        """Replaces the room's own values. For the host, in the lobby."""
        _spend(self._node.limits.errands, request, "requests")
        room = await self._play(await self._open(request, code), c.SetValues(digest(body.token), body.values))
        return answers.RoomValues(dict(room.values))

    async def replay(self, request: Request, code: str, number: int, seat: int | None = None) -> Replay:
        """A finished game, as one seat or the spectators saw it."""
        live, wait = await self._open(request, code), self._settings.database_wait_seconds
        asker = f"{address_key(request.client)}/{live.code}/replays"
        if not self._node.limits.errands.take(asker, REPLAY_COST):
            raise too_many("replays of this room")
        room = await _within(wait, live.refresh())
        if not 0 < number <= room.game_number - bool(room.playing):
            raise no_replay()
        if seat is not None and seat >= len(room.beginnings[number - 1].players):
            raise RefusalError(Code.NO_PLAYER, "That game had no such seat.")
        async with live.replaying:
            if (number, seat) not in live.replays:
                if await request.is_disconnected():
                    raise unavailable()
                live.replays = {key: kept for key, kept in live.replays.items() if key[0] == number}
                live.replays[number, seat] = await self._work_out(room, number, seat)
            return live.replays[number, seat]

    async def _work_out(self, room: Room, number: int, seat: int | None) -> Replay:
        beginning, following, *_ = *room.beginnings[number - 1 : number + 1], room
        try:
            reading = self._node.log.read(room.code, beginning.number, following.number)
            if not (rows := await _within(self._settings.database_wait_seconds, reading)):
                raise no_room()
            if replay := await self._node.pacer.last(replaying(beginning, rows, seat)):
                return replay
        except BrokenRoomError:
            raise broken_room() from None
        raise no_replay()

    async def _open(self, request: HTTPConnection, code: str) -> LiveRoom:
        return await _within(
            self._settings.database_wait_seconds, self._node.room(code, address_key(request.client))
        )

    async def _read(self, request: HTTPConnection, code: str) -> Room:
        live = await self._open(request, code)
        return await _within(self._settings.database_wait_seconds, live.refresh())

    async def _play(self, live: LiveRoom, command: c.Command) -> Room:
        taken = await _within(self._settings.database_wait_seconds, live.play(command))
        if taken.refusal:
            raise taken.refusal.copy()
        return taken.room

    async def _let_in(
        self, request: Request, code: str, body: bodies.Browser, command: Callable[[c.Keys], c.Command]
    ) -> answers.Admission:
        live = await self._open(request, code)
        if not self._node.limits.errands.take(f"{address_key(request.client)}/{live.code}"):
            raise too_many("attempts to get into this room")
        token, keys = _keys(live.code, body.key or self._node.runtime.new_secret(), body.device)
        member = (await self._play(live, command(keys))).holder(keys.token)
        if member is None:
            raise RefusalError(Code.NO_PLAYER, "That seat is no longer there.")
        return answers.Admission(token, member.id)

    def _name(self, name: str) -> str:
        return clean_name(name, self._settings.max_name_characters, self._settings.max_name_bytes)

    def _join_url(self, request: Request, code: str) -> str:
        return f"{address_for(self._settings, request).url}/r/{code}"


async def _within(seconds: float, work: Awaitable[Result]) -> Result:
    try:
        async with asyncio.timeout(seconds):
            return await work
    except TimeoutError:
        raise unavailable() from None


def _keys(code: str, key: str, device: str | None) -> tuple[str, c.Keys]:
    """The token follows from the key, so a repeated request finds its seat with no token kept in clear."""
    token = digest("token", code, key)
    return token, c.Keys(digest(token), digest("device", code, device) if device else None)


def _spend(buckets: Buckets, request: HTTPConnection, what: str) -> None:
    if not buckets.take(address_key(request.client)):
        raise too_many(f"{what} from this address")
