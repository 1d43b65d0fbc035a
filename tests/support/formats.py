"""Stored databases that every later release must open.

A fixture is a zip of a SQLite file and of what each seat saw. Only the lasting parts of a view are kept.
"""

import json
import tempfile
import zipfile
from pathlib import Path

import sqlalchemy as sa
from alembic.script import ScriptDirectory

import hako_migrations
from hako_server.room.commands import SetValues
from hako_server.room.rows import FORMAT
from hako_server.store.url import parse_database_url
from tests.engine.hako_onna.random_play import TABLES, random_game, random_table
from tests.server.rooms import PureRoom, keys, token
from tests.support.client import Client, Table, create_room, post
from tests.support.evening import query
from tests.support.server import Server

DATABASE, ROOMS = "hako.sqlite3", "rooms.json"
FOR_EVER = 1e10
FROZEN = dict.fromkeys(
    ["empty_lobby_seconds", "idle_room_seconds", "absence_seconds", "overdue_seconds", "bot_seconds"],
    FOR_EVER,
)
"""Settings under which nothing but a window changes a room by itself."""


def current_name():
    """How the names of the present format's fixtures begin."""
    schema = ScriptDirectory(str(Path(hako_migrations.__file__).parent)).get_current_head()
    return f"format-{FORMAT}-schema-{schema}"


def lasting(client):
    room = client.view["room"]
    return {
        "seq": client.seq,
        "role": client.view["role"],
        "result": client.outcome and client.outcome["result"],
        "phase": room["phase"],
        "paused_by": room["paused_by"],
        "names": [player["name"] for player in room["players"]],
    }


def _in_a_window(url, game):
    table = Table(url, 3, game, pace="timed").start()
    for seed in range(2000):
        table.play(moves=1, seed=seed)
        if table.clients[0].sync().view["room"]["timer"]:
            return table
    raise AssertionError("No window opened in this game. Run this again.")


def _play_rooms(url):
    """Yields a description, and the clients of a room that has been left in that state."""
    yield "an empty lobby", [Client(url, create_room(url)).hello()]
    for game, players, options in (("hako-onna", 5, {"expansion": True}), ("huhuuh", 3, {})):
        lobby, started, paused, over, again = (Table(url, players, game, **options) for _ in range(5))
        yield f"{game}: a lobby", lobby.clients
        started.start().play(moves=2)
        yield f"{game}: just begun", started.clients
        paused.start().play(moves=120 if game == "hako-onna" else 12)
        paused.clients[1].sync().play({"type": "pause"})
        yield f"{game}: paused in mid-game", paused.clients
        over.start().play(seed=1)
        yield f"{game}: over", over.clients
        again.start().play(seed=2)
        again.clients[0].play({"type": "rematch"})
        again.start().play(moves=10)
        yield f"{game}: a second game", again.clients

        yield f"{game}: an open window", _in_a_window(url, game).clients
        solo = post(f"{url}/api/solo", {"game": game, "name": "箱女"}).json()
        yield f"{game}: with bots", [Client(url, solo["code"], solo["token"]).hello()]

    guided = post(f"{url}/api/solo", {"game": "hako-onna", "name": "Aiko", "guided": True}).json()
    yield "hako-onna: a guided game", [Client(url, guided["code"], guided["token"]).hello()]

    talkers = Table(url).start()
    channel = talkers.clients[0].view["chats"]["write"][0]
    line = {"type": "chat", "id": "1", "channel": channel, "text": "こんばんは 👻"}
    assert talkers.clients[0].submit(line)["type"] == "ack"
    talkers.play(moves=30)
    watcher = post(f"{url}/api/rooms/{talkers.code}/watchers", {"name": "Late"}).json()
    yield (
        "hako-onna: chat and a latecomer",
        [*talkers.clients, Client(url, talkers.code, watcher["token"]).hello()],
    )


def _pure_rooms():
    """Yields a description, and a room with events that random clients do not cause."""
    held = set()
    for seed in range(len(TABLES)):
        events = [event for step in random_game(seed) for event in step.events]
        if kinds := set(map(type, events)) - held:
            held |= kinds
            players, options = random_table(seed)
            table = PureRoom(players=players, code=f"GAME{seed}", **options)
            yield f"hako-onna: random game {seed}", table.begin(events)

    party = PureRoom(players=5, code="PARTY")
    party.join("Gus", max_watchers=1)
    assert party.do(SetValues(keys("p1").token, {"window_seconds": 7})).row
    party.play("p1", {"type": "set_rotation", "on": True}).start().play_randomly()
    yield "hako-onna: own values, a score and a rotation", party.play("p1", {"type": "rematch"})


def _open_rooms(url, stored):
    yield from _play_rooms(url)
    for what, table in stored:
        yield what, [Client(url, table.room.code, token(player.id)).hello() for player in table.room.players]


def make_fixture(target):
    rooms = []
    with tempfile.TemporaryDirectory() as folder:
        url, copy = f"sqlite:///{folder}/live.sqlite3", Path(folder, DATABASE)
        stored = [(what, table.store(url)) for what, table in _pure_rooms()]
        with Server(url, time_scale=FOR_EVER, **FROZEN) as server:
            for what, clients in _open_rooms(server.url, stored):
                seats = [{"token": client.token, "saw": lasting(client.sync())} for client in clients]
                rooms.append({"what": what, "code": clients[0].code, "seats": seats})
                for client in clients:
                    client.close()
        query(url, "VACUUM INTO :copy", copy=str(copy))
        target.parent.mkdir(exist_ok=True)
        with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(copy, DATABASE)
            archive.writestr(ROOMS, json.dumps(rooms, indent=1))


def restore(fixture, url, folder):
    """Fills the empty database at `url` as the fixture's release left it. Returns its rooms."""
    target = parse_database_url(url)
    with zipfile.ZipFile(fixture) as archive:
        file = Path(archive.extract(DATABASE, folder / "fixture"))
        rooms = json.loads(archive.read(ROOMS))
    if target.drivername == "sqlite":
        file.rename(target.database)
        return rooms
    source, target = (sa.create_engine(each, poolclass=sa.NullPool) for each in (f"sqlite:///{file}", target))
    with source.connect() as old, target.begin() as new:
        hako_migrations.upgrade(new, hako_migrations.revision(old))
        tables = sa.MetaData()
        tables.reflect(old, only=lambda name, _: name != "alembic_version")
        for table in tables.sorted_tables:
            if rows := old.execute(table.select()).mappings().all():
                new.execute(sa.Table(table.name, sa.MetaData(), autoload_with=new).insert(), rows)
    return rooms
