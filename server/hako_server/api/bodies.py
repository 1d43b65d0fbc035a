"""What a request may carry."""

import asyncio
import logging
from contextlib import suppress
from typing import Annotated, Any, TypeVar

from fastapi import Request
from msgspec import Meta, MsgspecError, Struct, json
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hako_engine.game import AnyGame, Options
from hako_engine.registry import GAMES
from hako_server.api.errors import refusal_response
from hako_server.api.values_schema import values_schema
from hako_server.errors import Code, RefusalError
from hako_server.network.reach import origin_allowed
from hako_server.settings import Settings

advice = logging.getLogger("hako_server.advice")

Body = TypeVar("Body")
Secret = Annotated[str, Meta(min_length=16, max_length=256)]
Values = Annotated[dict[str, Any], Meta(extra_json_schema=values_schema(GAMES.values()))]


class Browser(Struct, kw_only=True):
    key: Secret | None = None
    device: Secret | None = None


class NewRoom(Browser, kw_only=True):
    game: str
    options: dict[str, Any] | None = None
    preset: str | None = None
    values: Values | None = None
    rotation: bool = False

    def chosen(self) -> tuple[AnyGame, Options]:
        game = GAMES.get(self.game)
        if game is None:
            message = f"There is no game {self.game[:40]!r} here. The games are: {', '.join(GAMES)}."
            raise RefusalError(Code.UNKNOWN_GAME, message)
        options = game.default_options()
        if self.preset is not None:
            options.update(game.presets[one_of("preset", self.preset, tuple(game.presets))])
        for name, value in (self.options or {}).items():
            one_of("option", name, tuple(game.options))
            options[name] = one_of(f"value for the option {name}", value, game.options[name])
        return game, options


class Solo(NewRoom, kw_only=True):
    name: str
    lead: bool | None = None
    level: str | None = None
    players: int | None = None
    guided: bool = False


class Arrival(Browser, kw_only=True):
    name: str


class ClaimRequest(Browser, kw_only=True):
    player: str


class TicketRequest(Struct):
    token: str


class ValuesRequest(Struct):
    token: str
    values: Values


class TransferRequest(Browser, kw_only=True):
    ticket: str


def one_of(what: str, value: Body, allowed: tuple[Any, ...]) -> Body:
    if not any(value == known and type(value) is type(known) for known in allowed):
        given, *choices = (json.encode(item).decode()[:60] for item in (value, *allowed))
        raise RefusalError(Code.BAD_OPTION, f"Unknown {what}: {given}. Choose from: {', '.join(choices)}.")
    return value


async def read_body(request: Request, shape: type[Body], settings: Settings) -> Body:
    if not origin_allowed(settings, request):
        raise foreign_origin(request)
    return decode(json.Decoder(shape), await request.body(), "request")


class BoundedBodies:
    """Middleware: headers and bodies are of bounded size, and a body comes in bounded time, or is refused."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._settings = app, settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        lines = (len(name) + len(value) + 4 for name, value in scope.get("headers", ()))
        address = len(scope.get("raw_path") or "") + len(scope.get("query_string", ""))
        if address + sum(lines) > self._settings.max_header_bytes:  # h11 counts only unfinished heads.
            return await refusal_response(large_headers(self._settings))(scope, receive, send)
        if scope["type"] != "http" or scope["method"] in ("GET", "HEAD"):
            return await self._app(scope, receive, send)
        limit, size = self._settings.max_body_bytes, 0
        deadline = asyncio.get_running_loop().time() + self._settings.hello_seconds

        async def bounded() -> Message:
            nonlocal size
            with suppress(TimeoutError):
                async with asyncio.timeout_at(deadline):
                    message = await receive()
                size += len(message.get("body", b""))
                if size > limit:
                    raise RefusalError(Code.TOO_LARGE, f"A request can be at most {limit} bytes.")
                if message["type"] == "http.request":
                    return message
            raise RefusalError(Code.MALFORMED, "The request's body did not arrive.")

        return await self._app(scope, bounded, send)


def decode(decoder: json.Decoder[Body], text: bytes | str, what: str) -> Body:
    try:
        return decoder.decode(text)
    except (MsgspecError, UnicodeError) as error:
        raise RefusalError(Code.MALFORMED, f"That {what} cannot be read: {str(error)[:200]}") from None
    except RecursionError:
        raise RefusalError(Code.MALFORMED, f"That {what} is nested too deeply.") from None


def large_headers(settings: Settings) -> RefusalError:
    return RefusalError(Code.TOO_LARGE, f"Headers may have {settings.max_header_bytes} bytes in all.")


def foreign_origin(connection: HTTPConnection) -> RefusalError:
    advice.warning(
        "Refused a page from another address. If that origin is yours, a proxy has rewritten Host: "
        "start Hako with --public-url (HAKO_PUBLIC_URL) set to the origin.",
        extra={name: connection.headers.get(name, "")[:200] for name in ("origin", "host")},
    )
    return RefusalError(
        Code.BAD_ORIGIN, "This server only answers its own pages. Behind a proxy, start it with --public-url."
    )
