"""The application needs nothing of `hako serve`. `LocalNode` runs it under plain uvicorn."""

from starlette.testclient import TestClient

from hako_server.app import create_app
from hako_server.settings import Settings


def until(socket, type):
    return next(frame for frame in iter(socket.receive_json, None) if frame["type"] == type)


def test_a_game_is_played_under_the_test_client(database_url):
    with TestClient(create_app(Settings(database=database_url, bot_workers=0))) as http:
        code = http.post("/api/rooms", json={"game": "huhuuh"}).json()["code"]
        aiko, _ = (http.post(f"/api/rooms/{code}/players", json={"name": n}).json() for n in ("Aiko", "Ben"))
        with http.websocket_connect(f"/ws/{code}") as socket:
            socket.send_json({"type": "hello", "token": aiko["token"]})
            seq = until(socket, "view")["seq"]
            socket.send_json({"type": "act", "id": "a", "seq": seq, "action": {"type": "start"}})
            assert until(socket, "view")["view"]["room"]["phase"] == "playing"
            assert until(socket, "ack")["id"] == "a"
        with http.websocket_connect("/ws/NONE") as socket:
            socket.send_json({"type": "hello"})
            assert until(socket, "error")["code"] == "no_room"
            assert socket.receive()["code"] == 4404
