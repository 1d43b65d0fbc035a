"""The same twins on two running servers: sockets, presence, clocks and every HTTP route."""

import json
import re
from itertools import count
from random import Random

import httpx
import pytest
from starlette.routing import Route

from hako_server.room import commands as c
from hako_server.runtime import Runtime
from tests.secrecy.comparison import player
from tests.secrecy.twins import Twins
from tests.server.local import LocalNode, ManualClock
from tests.server.rooms import store_rows, token
from tests.support.scale import amount

CODE = "HAKO"
STORED_MOVES, LIVE_MOVES = 50, amount(30, 150)
CASES = [
    ("visitor", "shadow"),
    ("visitor", "powers"),
    ("spectator", "secret steps"),
    ("ghost", "visitors' tiles"),
    ("hakobito", "tiles"),
    ("visitor", "traps"),
    ("ghost", "standing order"),
]
PATH_VALUES = {"code": CODE, "number": "1", "game": "hako-onna", "version": "any", "path": "nothing.js"}
BODY = {"game": "hako-onna", "name": "Zoe", "player": "p3", "ticket": "t" * 32}


def lasting_twins(role, difference):
    """A pair that is still secret after all its moves, with a watcher in the role asked for."""
    live = 30 if difference == "standing order" else LIVE_MOVES  # An order shows at the next noise.
    for seed in range(100):
        twins = Twins(role, difference, seed, pace="timed").play(STORED_MOVES + live)
        if twins.ended_by == "the limit of moves" and twins.lasted > live:
            return twins
    raise AssertionError("No pair lasted.")


class Served:
    """One twin: stored as far as `STORED_MOVES`, and from there on played through sockets."""

    def __init__(self, twins, twin, folder, stack):
        script = [line for line in twins.scripts[twin] if line.move >= STORED_MOVES]
        database = f"sqlite:///{folder / f'{twin}.sqlite3'}"
        store_rows(database, CODE, twins.rooms[twin].rows[: script[0].rows_before])
        serial = count()
        self.rng = Random()
        runtime = Runtime(
            ManualClock(), self.rng, lambda: f"NEW{next(serial)}", lambda: f"secret {next(serial):032}"
        )
        settings = {"public_url": "http://hako.test", "overdue_seconds": 10**6, "absence_seconds": 10**6}
        self.node = stack.enter_context(LocalNode(database, runtime, **settings))
        self.seats = {member.id: self.connect(member.id) for member in twins.rooms[twin].room.players}
        self.script = script
        self.watchers = [player(viewer) for viewer in twins.watchers]
        self.sockets = [self.connect(id, lean=lean) for id in self.watchers for lean in (False, True)]
        for socket in (*self.seats.values(), *(socket for socket in self.sockets if socket.token)):
            socket.send({"type": "voice", "on": True})
            socket.sync()

    def connect(self, id, **hello):
        client = self.node.client(CODE, token(id) if id else None).hello(**hello).sync()
        self.node.settle()
        return client

    def play(self):
        for line in self.script:
            self.rng.seed(line.seed)
            if isinstance(line.command, c.Expire):
                self.node.advance(self.seats["p1"].sync().view["room"]["timer"]["seconds"])
            else:
                self.seats[line.command.by].submit(as_frame(line.command))
        self.node.hang_up(self.seats.pop("p3"))

    def heard(self):
        """All that the watchers' sockets have received, and what a reload would bring."""
        self.sockets += [self.connect(id) for id in self.watchers]
        for socket in self.sockets:
            socket.send({"type": "history"})
            socket.expect("history")
        return [json.dumps(socket.sync().frames) for socket in self.sockets]

    def answers(self):
        """Each route's answer to a stranger or a watcher, for every method that it has."""
        with httpx.Client(base_url=self.node.url, trust_env=False) as http:
            for route in self.node.app.routes:
                for method in sorted(route.methods - {"HEAD"}) if isinstance(route, Route) else ():
                    path = re.sub(r"{(\w+)[^}]*}", lambda match: PATH_VALUES[match[1]], route.path)
                    body = {**BODY, "token": token(self.watchers[0])} if method == "POST" else None
                    self.rng.seed(0)
                    answer = http.request(
                        method, path, params={"seat": 0}, json=body, headers={"host": "hako.test"}
                    )
                    headers = {name: value for name, value in answer.headers.items() if name != "date"}
                    yield method, path, answer.status_code, headers, answer.content


def as_frame(command):
    match command:
        case c.Act(_, id, seq, action):
            return {"type": "act", "id": id, "seq": seq, "action": json.loads(action)}
        case c.Say(_, id, remark):
            return {"type": "say", "id": id, "remark": json.loads(remark)}
        case c.Chat(_, id, channel, text):
            return {"type": "chat", "id": id, "channel": channel, "text": text}


@pytest.mark.parametrize(("role", "difference"), CASES[:: amount(3, 1)])
def test_two_servers_cannot_be_told_apart(tmp_path, stack, role, difference):
    twins = lasting_twins(role, difference)
    first, second = pair = [Served(twins, twin, tmp_path, stack) for twin in range(2)]
    for served, state in zip(pair, twins.states, strict=True):
        served.play()
        assert served.node.node.rooms[CODE].room.match.state == state
    assert first.heard() == second.heard()
    assert first.node.clock.pending == second.node.clock.pending

    answers = list(first.answers())
    assert answers == list(second.answers())
    statuses = {path: status for _, path, status, _, _ in answers}
    assert (statuses[f"/api/rooms/{CODE}"], statuses[f"/api/rooms/{CODE}/games/1/replay"]) == (200, 404)
    assert first.heard() == second.heard()
    kinds = {frame["type"] for socket in first.sockets for frame in socket.frames}
    assert kinds >= {"view", "delta", "presence", "history"}
    assert ("voice" in kinds) == (role != "spectator")
