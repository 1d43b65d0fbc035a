"""A handler's signature says what its route reads and answers, both to the router and to /openapi.json."""

import re
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, get_type_hints

from fastapi import Request, Response
from msgspec import Struct, json

from hako_server.api.bodies import read_body
from hako_server.api.errors import Refusal, answer
from hako_server.errors import Code, RefusalError
from hako_server.settings import Settings

_TEXT, _NUMBER = {"type": "string"}, {"type": "integer", "minimum": 0}


class Operation:
    """After the request, a handler takes `body`, the path's parameters, and optional ones from the query.

    A parameter is a `str` or else a whole number. One with a body is a POST, and answers 201.
    """

    def __init__(self, path: str, handler: Callable[..., Awaitable[Struct]]) -> None:
        self.path, self.handler = path, handler
        self.parameters = get_type_hints(handler)
        del self.parameters["request"]
        self.body, self.result = self.parameters.pop("body", None), self.parameters.pop("return")
        self.method, self.status = ("POST", 201) if self.body else ("GET", 200)

    async def serve(self, settings: Settings, request: Request) -> Response:
        given = {**request.query_params, **request.path_params}
        arguments = {
            name: given[name] if kind is str else _number(name, given[name])
            for name, kind in self.parameters.items()
            if name in given
        }
        if self.body:
            arguments["body"] = await read_body(request, self.body, settings)
        return answer(await self.handler(request, **arguments), self.status)


def openapi(operations: Sequence[Operation]) -> dict[str, Any]:
    types = [Refusal, *(kind for each in operations for kind in (each.body, each.result) if kind)]
    schemas, components = json.schema_components(types, ref_template="#/components/schemas/{name}")
    content = {kind: {"application/json": {"schema": it}} for kind, it in zip(types, schemas, strict=True)}
    paths: dict[str, Any] = {}
    for each in operations:
        in_path = re.findall(r"{(\w+)}", each.path)
        paths.setdefault(each.path, {})[each.method.lower()] = {
            "operationId": each.handler.__name__,
            "summary": each.handler.__doc__,
            "parameters": [
                {
                    "name": name,
                    "in": "path" if name in in_path else "query",
                    "required": name in in_path,
                    "schema": _TEXT if kind is str else _NUMBER,
                }
                for name, kind in each.parameters.items()
            ],
            **({"requestBody": {"required": True, "content": content[each.body]}} if each.body else {}),
            "responses": {
                str(each.status): {"description": "Done.", "content": content[each.result]},
                "default": {"description": "Refused.", "content": content[Refusal]},
            },
        }
    info = {"title": "Hako", "version": "1"}  # The routes only grow.
    return {"openapi": "3.1.0", "info": info, "paths": paths, "components": {"schemas": components}}


def _number(name: str, text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 9):
        raise RefusalError(Code.MALFORMED, f"The {name} in this address must be a whole number.")
    return int(text)
