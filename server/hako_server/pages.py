"""The routes that browsers visit. What they show is in `hako_web`."""

import re
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Annotated

import msgspec
import segno
from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from starlette.exceptions import HTTPException

from hako_engine.game import AnyGame
from hako_engine.registry import GAMES
from hako_server.api.bodies import decode, read_body
from hako_server.api.errors import STATUS, answer, http_error
from hako_server.errors import Code, RefusalError
from hako_server.network.reach import address_for
from hako_server.room.own_values import accepted
from hako_server.room.replay import no_replay
from hako_server.room.views import RoomView
from hako_server.settings import Settings
from hako_web.catalogues import LANGUAGES, choose_language
from hako_web.renderer import Renderer

FindRoom = Callable[[Request, str], Awaitable[RoomView]]
Page = Callable[[Request], Awaitable[Response]]

LANGUAGE_COOKIE = "hako_language"
_YEAR = 365 * 24 * 60 * 60
_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    "x-content-type-options": "nosniff",
    # Behind a proxy, the Referer is what tells `address_for` the scheme and the port.
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
}
_LINK_WITH_TAIL = re.compile(r"(/(?:r|games)(?:/[\w-]++)++|/join|/screen)[^\w-].*", re.ASCII | re.DOTALL)
"""A chat app may take the punctuation or the words after a link for a part of it."""
_VALUES = msgspec.json.Decoder(dict[str, object])


class _Ticket(msgspec.Struct):
    ticket: Annotated[str, msgspec.Meta(pattern=r"^[\w.~-]+$", max_length=256)]


class Pages:
    def __init__(self, settings: Settings, find_room: FindRoom) -> None:
        self._settings = settings
        self._find_room = find_room
        self._renderer = Renderer(GAMES)

    async def home(self, request: Request) -> Response:
        return self._render(request, "home", games=GAMES.values())

    async def game(self, request: Request) -> Response:
        return self._render_with_values(request, "game")

    async def rules(self, request: Request) -> Response:
        return self._render_with_values(request, "rules")

    async def credits(self, request: Request) -> Response:
        return self._render(request, "credits", games=GAMES.values())

    async def game_credits(self, request: Request) -> Response:
        game = _game(request)
        return self._render(request, "credits", game.id, games=[game])

    async def join(self, request: Request) -> Response:
        """`/join` leads to a room's door, and `/screen` to its shared screen."""
        screen = request.url.path == "/screen"
        code, game = request.query_params.get("code"), request.query_params.get("game")
        theme = game if game in GAMES else None
        if code is None:
            return self._render(request, "join", theme, screen=screen)
        try:
            room = await self._find_room(request, code)
        except RefusalError as refusal:
            return self._refuse(request, refusal, "join", theme, code=code, screen=screen)
        return RedirectResponse(f"/r/{room.code}{'/screen' if screen else ''}", 303)

    async def room(self, request: Request) -> Response:
        return await self._render_room(request, "room.js", "room/stay.js", screen=False)

    async def screen(self, request: Request) -> Response:
        return await self._render_room(request, "room.js", "room/stay.js", screen=True)

    async def replay(self, request: Request) -> Response:
        number = request.path_params["number"]
        if not number.isdecimal():
            raise no_replay()
        return await self._render_room(request, "replay/start.js", "replay.js", number=number)

    async def qr(self, request: Request) -> Response:
        picture = _qr(await self._join_url(request)).svg_inline(omitsize=True, light="#fff", border=3)
        picture = picture.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
        return Response(picture, media_type="image/svg+xml", headers=_HEADERS)

    async def ticket_qr(self, request: Request) -> Response:
        """A POST, to keep the ticket out of every address and so out of every log."""
        ticket = (await read_body(request, _Ticket, self._settings)).ticket
        code = _qr(f"{await self._join_url(request)}#ticket={ticket}")
        return answer({"image": code.svg_data_uri(omitsize=True, light="#fff", border=3)})

    async def asset(self, request: Request) -> Response:
        assets = self._renderer.assets
        asset = assets.get(request.path_params["path"])
        if asset is None:
            return Response(status_code=404, headers=_HEADERS)
        headers = {**_HEADERS, "vary": "accept-encoding"}
        if asset.media_type != "image/svg+xml":  # Only that can be opened as a page.
            del headers["content-security-policy"], headers["referrer-policy"]
        # A page from before an upgrade gets today's file, which must not be kept under its old address.
        if request.path_params["version"] == assets.version:
            headers["cache-control"] = f"public, max-age={_YEAR}, immutable"
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return Response(asset.body, headers=headers, media_type=asset.media_type)
        return Response(asset.gzipped, 200, {**headers, "content-encoding": "gzip"}, asset.media_type)

    def explaining(self, page: Page) -> Page:
        """Answers a refusal with a page that names its cause."""

        async def explained(request: Request) -> Response:
            try:
                return await page(request)
            except RefusalError as refusal:
                return self._refuse(request, refusal)

        return explained

    def not_found(self, request: Request) -> Response:
        return self._refuse(request, RefusalError(Code.NOT_FOUND, "There is no such page."))

    async def _join_url(self, request: Request) -> str:
        room = await self._find_room(request, request.path_params["code"])
        return f"{address_for(self._settings, request).url}/r/{room.code}"

    def _render_with_values(self, request: Request, page: str) -> Response:
        """`?values=` holds a room's own, as JSON. A chat app may have added a full stop."""
        game, text = _game(request), request.query_params.get("values") or "{}"
        try:
            values = accepted(game, decode(_VALUES, text[: text.rfind("}") + 1], "link"))
        except RefusalError as refusal:
            unusable = RefusalError(Code.BAD_VALUES, refusal.message)
            return self._refuse(request, unusable, "problem", game.id, detail=refusal.message)
        return self._render(request, page, game.id, game=game.with_values(values), own_values=values)

    async def _render_room(self, request: Request, script: str, rest: str, **facts: object) -> Response:
        """`script` draws the first screen, and `rest` is the module that is fetched after it."""
        room = await self._find_room(request, request.path_params["code"])
        url, reach = address_for(self._settings, request)
        facts |= {"code": room.code, "game": room.game, "joinUrl": f"{url}/r/{room.code}", "reach": reach}
        game = GAMES[room.game]
        facts |= {"usualBots": game.default_bot_level, "leadRole": game.lead_role}
        facts["voice"] = self._settings.voice
        return self._render(request, "app", room.game, script=script, rest=rest, facts=facts)

    def _refuse(
        self,
        request: Request,
        refusal: RefusalError,
        page: str = "problem",
        theme: str | None = None,
        **context: object,
    ) -> Response:
        status = STATUS.get(refusal.code, 400)
        if status == HTTPStatus.NOT_FOUND and (link := _LINK_WITH_TAIL.fullmatch(request.scope["path"])):
            return RedirectResponse(link[1], 303)
        response = self._render(
            request, page, theme, problem=refusal.code, passing=status in (429, 503), **context
        )
        response.status_code = status
        return response

    def _render(
        self, request: Request, page: str, theme: str | None = None, /, **context: object
    ) -> Response:
        chosen = request.query_params.get("lang")
        language = choose_language(
            chosen, request.cookies.get(LANGUAGE_COOKIE), request.headers.get("accept-language")
        )
        policy = f"{_POLICY}; script-src 'self' '{self._renderer.script_hash}'"
        headers = {**_HEADERS, "content-security-policy": policy, "vary": "accept-language, cookie"}
        response = HTMLResponse(self._renderer.render(page, language, theme, **context), headers=headers)
        if chosen in LANGUAGES:
            response.set_cookie(LANGUAGE_COOKIE, language, max_age=_YEAR, httponly=True)
        return response


def _game(request: Request) -> AnyGame:
    if game := GAMES.get(request.path_params["game"]):
        return game
    raise RefusalError(Code.NOT_FOUND, "There is no such game.")


def _qr(url: str) -> segno.QRCode:
    return segno.make_qr(url, error="m")


def add_pages(app: FastAPI, settings: Settings, find_room: FindRoom) -> None:
    pages = Pages(settings, find_room)
    for path, page in {
        "/": pages.home,
        "/join": pages.join,
        "/screen": pages.join,
        "/credits": pages.credits,
        "/games/{game}": pages.game,
        "/games/{game}/rules": pages.rules,
        "/games/{game}/credits": pages.game_credits,
        "/r/{code}": pages.room,
        "/r/{code}/screen": pages.screen,
        "/r/{code}/qr.svg": pages.qr,
        "/r/{code}/games/{number}": pages.replay,
        "/assets/{version}/{path:path}": pages.asset,
    }.items():
        app.add_route(path, pages.explaining(page))
    app.add_route("/r/{code}/ticket-qr", pages.ticket_qr, ["POST"])

    @app.exception_handler(404)
    async def missing(request: Request, error: HTTPException) -> Response:
        if "text/html" in request.headers.get("accept", "") and not request.url.path.startswith("/api/"):
            return pages.not_found(request)
        return await http_error(request, error)
