"""Every HTTP refusal, in the protocol's one shape."""

from typing import Any

from fastapi import FastAPI, Request, Response
from msgspec import Struct, json
from starlette.exceptions import HTTPException

from hako_engine.own_values import ValueFault
from hako_server.errors import Code, RefusalError

STATUS = {
    Code.BAD_TOKEN: 401,
    Code.BAD_TICKET: 401,
    Code.BAD_ORIGIN: 403,
    Code.OTHER_SIDE: 403,
    Code.KEPT_OUT: 403,
    Code.NOT_HOST: 403,
    Code.NO_ROOM: 404,
    Code.NO_PLAYER: 404,
    Code.NO_REPLAY: 404,
    Code.NOT_FOUND: 404,
    Code.BAD_METHOD: 405,
    Code.ROOM_FULL: 409,
    Code.STARTED: 409,
    Code.NAME_TAKEN: 409,
    Code.TOO_MANY_WATCHERS: 409,
    Code.ROOM_EXHAUSTED: 409,
    Code.ROOM_BROKEN: 409,
    Code.TOO_LARGE: 413,
    Code.RATE_LIMITED: 429,
    Code.INTERNAL: 500,
    Code.UNAVAILABLE: 503,
}
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


class Reason(Struct, omit_defaults=True):
    code: Code
    message: str
    faults: tuple[ValueFault, ...] = ()


class Refusal(Struct):
    error: Reason


def answer(body: Any, status: int = 200) -> Response:
    return Response(json.encode(body), status, _HEADERS, "application/json")


def refusal_response(refusal: RefusalError) -> Response:
    reason = Reason(refusal.code, refusal.message, refusal.faults)
    response = answer(Refusal(reason), STATUS.get(refusal.code, 400))
    if refusal.code in (Code.RATE_LIMITED, Code.UNAVAILABLE):
        response.headers["Retry-After"] = "5"
    return response


async def http_error(_: Request, error: Exception) -> Response:
    """For what the router itself refuses."""
    assert isinstance(error, HTTPException)
    if error.status_code == STATUS[Code.BAD_METHOD]:
        response = refusal_response(RefusalError(Code.BAD_METHOD, "This address does not take that method."))
    else:
        response = refusal_response(RefusalError(Code.NOT_FOUND, "There is nothing at this address."))
    response.headers.update(error.headers or {})
    return response


def add_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(RefusalError)
    async def refused(_: Request, refusal: RefusalError) -> Response:
        return refusal_response(refusal)

    @app.exception_handler(Exception)
    async def failed(*_: object) -> Response:
        return refusal_response(RefusalError(Code.INTERNAL, "The server failed to answer that."))

    app.add_exception_handler(HTTPException, http_error)
