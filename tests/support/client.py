"""A small blocking client of the public protocol (docs/protocol.md)."""

import json
import random
import time
import uuid
from contextlib import ExitStack, suppress

import httpx
from websockets.sync.client import connect

from tests.support.waiting import PATIENCE

_http = httpx.Client(timeout=PATIENCE, trust_env=False, limits=httpx.Limits(max_keepalive_connections=0))


def get(url, **request):
    return _http.get(url, **request)


def post(url, body, **request):
    return _http.post(url, json=body, **request)


class RefusedError(AssertionError):
    def __init__(self, error):
        super().__init__(error)
        self.code = error["code"]


def _created(response):
    if response.is_error:
        raise RefusedError(response.json()["error"])
    assert response.status_code == 201, response.text
    return response.json()


def create_room(url, game="hako-onna", **options):
    """Returns the room's code."""
    return _created(post(f"{url}/api/rooms", {"game": game, "options": options}))["code"]


def join(url, code, name, **fields):
    """Returns `{"token", "player"}`."""
    return _created(post(f"{url}/api/rooms/{code}/players", {"name": name, **fields}))


class Client:
    """One seat, or a spectator. Keeps every frame, and the latest `view` frame as attributes."""

    def __init__(self, url, code, token=None, player=None, **socket_options):
        self.url, self.code, self.token, self.player = url, code, token, player
        self.frames = []
        self.seq, self.view, self.legal, self.controls = None, None, [], []
        self.socket = None
        self._socket_options = {"proxy": None, "max_queue": None, "ping_interval": None, **socket_options}
        self._open = ExitStack()

    def open(self, url=None):
        """A new socket, with nothing said yet."""
        self.close()
        self.url = url or self.url
        address = f"ws{self.url.removeprefix('http')}/ws/{self.code}"
        self.socket = self._open.enter_context(
            connect(address, open_timeout=PATIENCE, close_timeout=1, **self._socket_options)
        )
        return self

    def hello(self, url=None, **fields):
        """Connects, or connects again, and waits for the view."""
        self.open(url).send({"type": "hello", **({"token": self.token} if self.token else {}), **fields})
        answer = self.expect("view", "error")
        if answer["type"] == "error":
            raise RefusedError(answer)
        return self

    def send(self, frame):
        self.socket.send(json.dumps(frame))

    def receive(self, timeout=PATIENCE):
        frame = json.loads(self.socket.recv(timeout))
        self.frames.append(frame)
        if frame["type"] == "view":
            self.seq, self.view = frame["seq"], frame["view"]
            self.legal, self.controls = frame["legal"], frame["controls"]
        return frame

    def expect(self, *types, timeout=PATIENCE, **fields):
        """The next frame of one of these types with these fields."""
        deadline = time.monotonic() + timeout
        while True:
            frame = self.receive(deadline - time.monotonic())
            if frame["type"] in types and fields.items() <= frame.items():
                return frame

    def until(self, condition):
        """Reads views until `condition(self)`."""
        while not condition(self):
            self.expect("view")
        return self

    def sync(self):
        """Reads every frame that the node owes this socket."""
        self.send({"type": "ping"})
        self.expect("pong")
        return self

    def glance(self):
        """Reads the frames that have already arrived."""
        with suppress(TimeoutError):
            while True:
                self.receive(0)
        return self

    def attempt(self, action, **fields):
        """The `act` frame for an action, not yet sent."""
        return {"type": "act", "id": f"act-{uuid.uuid4().hex}", "seq": self.seq, "action": action, **fields}

    def submit(self, attempt):
        """Returns the `ack` or the `error`."""
        self.send(attempt)
        return self.expect("ack", "error", id=attempt["id"])

    def act(self, action, **fields):
        return self.submit(self.attempt(action, **fields))

    def play(self, action, **fields):
        answer = self.act(action, **fields)
        assert answer["type"] == "ack", answer

    @property
    def outcome(self):
        return self.view["outcome"]

    def close(self):
        self._open.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()


class Table:
    """A new room with connected players; the first is the host. Given several URLs, they take turns."""

    def __init__(self, urls, players=3, game="hako-onna", **options):
        urls = [urls] if isinstance(urls, str) else urls
        self.code = create_room(urls[0], game, **{"pace": "untimed", **options})
        self.clients = []
        for seat, name in enumerate(["Aiko", "Ben", "Carla", "Dev", "Emil"][:players]):
            url = urls[seat % len(urls)]
            joined = join(url, self.code, name)
            self.clients.append(Client(url, self.code, joined["token"], joined["player"]))
        self.reconnect()

    def reconnect(self, url=None):
        for client in self.clients:
            client.hello(url)

    def start(self):
        host = self.clients[0].sync().until(lambda host: {"type": "start"} in host.legal)
        host.play({"type": "start"})
        for client in self.clients:
            client.until(lambda client: client.view["role"] is not None)
        return self

    def play(self, moves=None, seed=0):
        return play_randomly(self.clients, moves, seed)

    def close(self):
        for client in self.clients:
            client.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()


def next_to_move(clients, rng):
    """A client with something in `legal`, or after a short rest, `None`."""
    ready = [client for client in clients if client.glance().legal]
    if not ready:
        time.sleep(0.002)
    return rng.choice(ready) if ready else None


def play_randomly(clients, moves=None, seed=0):
    """Picks from `legal` until all see the outcome, which is returned, or for so many accepted moves."""
    rng = random.Random(seed)
    made, progressed = 0, time.monotonic()
    for client in clients:
        client.sync()
    while made != moves and not all(client.outcome for client in clients):
        assert made < 50_000, "the game does not end"
        assert time.monotonic() - progressed < PATIENCE, "nobody can move"
        if not (client := next_to_move(clients, rng)):
            continue
        answer = client.act(rng.choice(client.legal))
        assert answer["type"] == "ack" or answer["code"] == "stale", answer
        if answer["type"] == "ack":
            made, progressed = made + 1, time.monotonic()
    return clients[0].outcome
