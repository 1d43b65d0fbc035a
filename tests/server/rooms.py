"""Rooms with no server around them: driven through the pure door, or stored for a server to open."""

import json
from collections import defaultdict
from itertools import count
from random import Random

import msgspec
from msgspec.structs import replace

from hako_engine.registry import GAMES
from hako_server.room import PUBLIC, advance, open_room, resync, step
from hako_server.room import commands as c
from hako_server.room.decide import Move
from hako_server.room.events import GameOpened, Played
from hako_server.room.rows import stages
from hako_server.runtime import digest
from tests.support.store import open_store

NAMES = ["Aiko", "Ben", "Carla", "Dev", "Emil", "Fay"]
START = {"type": "start"}


def as_sent(taken):
    """With its frames as the bytes that a socket gets."""
    return replace(taken, frames={viewer: list(map(bytes, sent)) for viewer, sent in taken.frames.items()})


def resynced(room, viewer):
    return list(map(bytes, resync(room, viewer)))


def token(player):
    """What opens the seat `p1`, `p2`… of a `PureRoom`."""
    return f"the-token-of-{player}"


def device(player):
    return f"the-device-of-{player}"


def keys(player, code="HAKO"):
    return c.Keys(digest(token(player)), digest("device", code, device(player)))


def her_set_up(players=3, **options):
    """A game of Hako Onna that has just begun, with `p1` as the ghost."""
    return PureRoom(players=players, house="classic", items="dealt", **options).start(lead="p1")


def after_a_roll(**options):
    """A game of Huhuuh!, its roller, and the two others, who are asked at once whether they cry."""
    table = PureRoom("huhuuh", **options).start()
    (roller,) = table.public()["waiting"]["players"]
    table.play(roller, {"type": "roll"})
    return table, roller, *table.public()["waiting"]["players"]


class PureRoom:
    """A lobby of `p1`, `p2`…, in seat order. Keeps every row, and every frame by viewer."""

    def __init__(self, game="hako-onna", players=3, seed=0, code="HAKO", **options):
        game = GAMES[game] if isinstance(game, str) else game
        self.rng = Random(seed)
        self.rows, self.frames, self._ids = [], {}, defaultdict(count)
        self._take(open_room(code, game, {**game.default_options(), "pace": "untimed", **options}))
        for name in NAMES[:players]:
            self.join(name)

    def do(self, command):
        return self._take(step(self.room, command, self.rng))

    def _take(self, taken):
        taken = as_sent(taken)
        self.room = taken.room
        self.rows += [taken.row] if taken.row else []
        for viewer, frames in taken.frames.items():
            self.frames.setdefault(viewer, []).extend(frames)
        return taken

    def played(self):
        """The true events of its games, from the rows."""
        bodies = (body for _, body in stages(self.room.code, self.rows))
        moves = (move for body in bodies for move in body.events if isinstance(move, Played))
        return [event for move in moves for event in move.events]

    def join(self, name, max_watchers=0):
        return self.do(c.Join(name, keys(self.room.next_id, self.room.code), max_watchers))

    def begin(self, events):
        """Starts a game whose first events are these."""
        self._take(advance(self.room, Move([GameOpened(self.room.game_number + 1), Played(tuple(events))])))
        return self

    def start(self, lead=None):
        if lead:
            self.play(lead, {"type": "volunteer", "player": lead, "wanted": True})
        return self.play(self.room.host, START)

    def act(self, player, action, seq=None, id=None):
        """Returns the `Step`. `action` is a dict or a struct."""
        seq = self.room.cursors[player].seq if seq is None else seq
        id = id or f"id-{next(self._ids[player])}"
        return self.do(c.Act(player, id, seq, msgspec.json.encode(action), token=keys(player).token))

    def play(self, player, action):
        taken = self.act(player, action)
        assert taken.refusal is None, taken.refusal
        return self

    def chat(self, player, channel, text):
        return self.do(c.Chat(player, f"id-{next(self._ids[player])}", channel, text))

    def frame(self, viewer=PUBLIC):
        """The `view` frame that `hello` would bring."""
        return json.loads(resynced(self.room, viewer)[0])

    def public(self):
        return self.frame()["view"]["room"]

    def offers(self, player, type):
        frame = self.frame(player)
        return [action for action in frame["legal"] + frame["controls"] if action["type"] == type]

    def play_randomly(self, until=lambda table: False):
        while self.room.playing and not until(self):
            ready = [(p.id, legal) for p in self.room.players if (legal := self.frame(p.id)["legal"])]
            player, legal = self.rng.choice(ready)
            self.play(player, self.rng.choice(legal))
        return self

    def store(self, database_url):
        store_rows(database_url, self.room.code, self.rows)
        return self


def store_rows(database_url, code, rows):
    with open_store(database_url) as (_, log, portal):
        assert portal.call(log.create, code, rows)
