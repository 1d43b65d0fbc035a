"""The HTTP routes."""

import asyncio
import gzip
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from fastapi import FastAPI, Request, Response
from starlette.requests import HTTPConnection

from hako_server.api import bodies
from hako_server.api.bodies import one_of, read_body
from hako_server.api.errors import answer
from hako_server.errors import Code, RefusalError, broken_room, no_room, too_many, unavailable
from hako_server.limits import Buckets, address_key
from hako_server.live.node import Node
from hako_server.live.room import LiveRoom
from hako_server.network.reach import address_for
from hako_server.room import Room, Row, open_room
from hako_server.room import commands as c
from hako_server.room.frames import encode
from hako_server.room.motions import ballots
from hako_server.room.replay import no_replay, replay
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
        self._replaying = asyncio.Lock()
        """Each replay reads a whole log and competes with live rooms for the interpreter."""

    def add_to(self, app: FastAPI) -> None:
        app.add_route("/healthz", self.health)
        app.add_route("/api/rooms", self.create, ["POST"])
        app.add_route("/api/solo", self.solo, ["POST"])
        app.add_route("/api/rooms/{code}", self.describe)
        app.add_route("/api/rooms/{code}/players", self.join, ["POST"])
        app.add_route("/api/rooms/{code}/watchers", self.watch, ["POST"])
        app.add_route("/api/rooms/{code}/claims", self.claim, ["POST"])
        app.add_route("/api/rooms/{code}/tickets", self.ticket, ["POST"])
        app.add_route("/api/rooms/{code}/transfers", self.transfer, ["POST"])
        app.add_route("/api/rooms/{code}/games/{number}/replay", self.replay)

    async def health(self, _: Request) -> Response:
        database = self._node.database
        await _within(HEALTH_SECONDS, database.attempt(database.ping))
        if database.stalled:
            raise unavailable()
        return answer({"status": "ok"})

    async def create(self, request: Request) -> Response:
        game, options = (await read_body(request, bodies.NewRoom, self._settings)).chosen()
        _spend(self._node.limits.rooms, request, "new rooms")
        code = await self._node.create(
            lambda code: [row for row in [open_room(code, game, options).row] if row]
        )
        return answer({"code": code, "join_url": self._join_url(request, code)}, 201)

    async def solo(self, request: Request) -> Response:
        body = await read_body(request, bodies.Solo, self._settings)
        game, options = body.chosen()
        name = self._name(body.name)
        usual = game.players[0 if body.guided else len(game.players) // 2]
        players = one_of(
            "number of players", usual if body.players is None else body.players, tuple(game.players)
        )
        level = one_of("bot level", body.level or game.default_bot_level, game.bot_levels)
        key = body.key or self._node.runtime.new_secret()
        _spend(self._node.limits.rooms, request, "new rooms")

        def rows(code: str) -> list[Row]:
            join = c.Join(name, _keys(code, key, body.device)[1])
            rng = self._node.runtime.rng
            return solo_rows(code, game, options, join, Company(players, level, body.lead, body.guided), rng)

        code = await self._node.create(rows)
        token, url = _keys(code, key, None)[0], self._join_url(request, code)
        return answer({"code": code, "join_url": url, "token": token, "player": SOLO_PLAYER}, 201)

    async def find_room(self, request: HTTPConnection, code: str) -> RoomView:
        """What the public may know, for the pages."""
        room = await self._read(request, code)
        return room_view(room, ballots(room))

    async def describe(self, request: Request) -> Response:
        room = await self._read(request, request.path_params["code"])
        return answer(
            {
                "code": room.code,
                "join_url": self._join_url(request, room.code),
                "reach": address_for(self._settings, request).reach,
                "open": room.has_free_seat,
                "room": room_view(room, ballots(room)),
            }
        )

    async def join(self, request: Request, max_watchers: int = 0) -> Response:
        body = await read_body(request, bodies.Arrival, self._settings)
        return await self._let_in(
            request, body, lambda keys: c.Join(self._name(body.name), keys, max_watchers)
        )

    async def watch(self, request: Request) -> Response:
        return await self.join(request, self._settings.max_watchers)

    async def claim(self, request: Request) -> Response:
        body = await read_body(request, bodies.ClaimRequest, self._settings)
        return await self._let_in(request, body, lambda keys: c.Claim(body.player, keys))

    async def transfer(self, request: Request) -> Response:
        body = await read_body(request, bodies.TransferRequest, self._settings)
        now = int(self._node.runtime.clock.now())
        return await self._let_in(request, body, lambda keys: c.Transfer(digest(body.ticket), keys, now))

    async def ticket(self, request: Request) -> Response:
        body = await read_body(request, bodies.TicketRequest, self._settings)
        _spend(self._node.limits.errands, request, "requests")
        live, secret = await self._open(request, request.path_params["code"]), self._node.runtime.new_secret()
        expires = int(self._node.runtime.clock.now() + self._settings.ticket_seconds)
        await self._play(live, c.IssueTicket(digest(body.token), Ticket(digest(secret), expires)))
        return answer({"ticket": secret, "url": f"{self._join_url(request, live.code)}#ticket={secret}"}, 201)

    async def replay(self, request: Request) -> Response:
        number = _number(request.path_params["number"])
        seat = _number(request.query_params["seat"]) if "seat" in request.query_params else None
        _spend(self._node.limits.errands, request, "requests", REPLAY_COST)
        room = await self._read(request, request.path_params["code"])
        if not 0 < number <= room.game_number - bool(room.playing):
            raise no_replay()
        async with self._replaying:
            rows = await self._node.database.attempt(partial(self._node.log.rows, room.code))
            if rows is None:
                raise no_room()
            try:
                found = await asyncio.to_thread(replay, room.code, rows, number, seat)
            except BrokenRoomError:
                raise broken_room() from None
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return answer(found)
        headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
        return Response(gzip.compress(encode(found), 5, mtime=0), 200, headers, "application/json")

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
            raise taken.refusal
        return taken.room

    async def _let_in(
        self, request: Request, body: bodies.Browser, command: Callable[[c.Keys], c.Command]
    ) -> Response:
        live = await self._open(request, request.path_params["code"])
        if not self._node.limits.errands.take(f"{address_key(request.client)}/{live.code}"):
            raise too_many("attempts to get into this room")
        token, keys = _keys(live.code, body.key or self._node.runtime.new_secret(), body.device)
        member = (await self._play(live, command(keys))).holder(keys.token)
        if member is None:
            raise RefusalError(Code.NO_PLAYER, "That seat is no longer there.")
        return answer({"token": token, "player": member.id}, 201)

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


def _spend(buckets: Buckets, request: HTTPConnection, what: str, cost: float = 1) -> None:
    if not buckets.take(address_key(request.client), cost):
        raise too_many(f"{what} from this address")


def _number(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 9):
        raise RefusalError(Code.MALFORMED, "A game's number and a seat are whole numbers.")
    return int(text)
