"""/openapi.json, held against real requests and their answers."""

import httpx
from jsonschema import Draft202012Validator

from tests.server.rooms import PureRoom, token
from tests.support.client import get

KEY = "a-long-and-random-key"


def test_every_route_of_the_protocol_is_described(local, sqlite_url):
    node = local(sqlite_url)
    paths = get(f"{node.url}/openapi.json").json()["paths"]
    routes = [route for route in node.app.routes if route.path.startswith(("/api/", "/healthz"))]
    served = {(route.path, method.lower()) for route in routes for method in route.methods - {"HEAD"}}
    assert {(path, method) for path in paths for method in paths[path]} == served
    assert all(operation["summary"] for path in paths.values() for operation in path.values())


def test_requests_and_answers_are_as_described(local, sqlite_url, stack):
    PureRoom().store(sqlite_url)
    PureRoom("huhuuh", code="OVER").start().play_randomly().store(sqlite_url)
    http = stack.enter_context(httpx.Client(base_url=local(sqlite_url).url, trust_env=False))
    described = http.get("/openapi.json").json()
    for schema in described["components"]["schemas"].values():
        Draft202012Validator.check_schema(schema)
        if "properties" in schema:
            schema["additionalProperties"] = False  # So that a field which is not described fails.
    succeeded = set()

    def validator(part):
        schema = part["content"]["application/json"]["schema"]
        return Draft202012Validator({**schema, "components": described["components"]})

    def call(path, body=None, status=None, **parameters):
        [(method, operation)] = described["paths"][path].items()
        places = {parameter["name"]: parameter["in"] for parameter in operation["parameters"]}
        query = {name: value for name, value in parameters.items() if places[name] == "query"}
        response = http.request(method, path.format(**parameters), params=query, json=body)
        answers = operation["responses"]
        validator(answers["default" if status else str(response.status_code)]).validate(response.json())
        if body is not None:
            assert validator(operation["requestBody"]).is_valid(body) == (status != 400)
        if status:
            assert response.status_code == status
        else:
            succeeded.add(path)
        return response.json()

    room = "/api/rooms/{code}"
    call("/healthz")
    call("/api/rooms", {"game": "hako-onna", "options": {"pace": "untimed"}})
    call("/api/solo", {"game": "hako-onna", "name": "Aiko", "lead": True, "key": KEY})
    call(f"{room}/players", {"name": "Dev", "device": KEY}, code="HAKO")
    call(f"{room}/watchers", {"name": "Emil"}, code="OVER")
    call(f"{room}/claims", {"player": "p2"}, code="HAKO")
    ticket = call(f"{room}/tickets", {"token": token("p1")}, code="HAKO")["ticket"]
    call(f"{room}/values", {"token": token("p1"), "values": {"powers": {"5": {"lock": 3}}}}, code="HAKO")
    call(f"{room}/transfers", {"ticket": ticket}, code="HAKO")
    assert [call(room, code=code)["open"] for code in ("HAKO", "OVER")] == [True, False]
    assert call(f"{room}/games/{{number}}/replay", code="OVER", number=1, seat=1)["seat"] == 1
    assert succeeded == set(described["paths"])

    call("/api/rooms", {}, 400)
    call("/api/rooms", {"game": "hako-onna", "values": {"sound_cards": [0, 2, 2, 3, 4, 6]}})
    for values in ({"sound_cards": [0, 1]}, {"noise_at": {"hard": 31}}, {"blanks": 3}):
        call("/api/rooms", {"game": "hako-onna", "values": values}, 400)
    call(f"{room}/players", {"name": "Fay", "key": "short"}, 400, code="HAKO")
    call(f"{room}/players", {"name": "Dev"}, 409, code="HAKO")
    call(room, None, 404, code="NONE")
