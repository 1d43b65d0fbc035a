"""Every database that a release has written still opens, and its games go on."""

from pathlib import Path

import pytest

from tests.support.client import Client, play_randomly
from tests.support.formats import FOR_EVER, FROZEN, current_name, lasting, restore
from tests.support.scale import amount
from tests.support.server import run_hako

FIXTURES = sorted(Path(__file__).with_name("formats").glob("*.zip"))


def test_the_present_format_has_a_fixture():
    assert any(fixture.name.startswith(current_name()) for fixture in FIXTURES), "run scripts/make-fixture"


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda fixture: fixture.stem)
def test_every_seat_finds_its_game_as_it_left_it(fixture, database_url, tmp_path, serve, stack):
    rooms = restore(fixture, database_url, tmp_path)
    server = serve(database_url, time_scale=FOR_EVER, **FROZEN)
    assert run_hako("check", database=database_url).stdout == f"Every room opens ({len(rooms)} checked).\n"
    for room in rooms:
        room["clients"] = [Client(server.url, room["code"], seat["token"]) for seat in room["seats"]]
        seen = [lasting(stack.enter_context(client).hello()) for client in room["clients"]]
        assert seen == [seat["saw"] for seat in room["seats"]], room["what"]

    server.stop()
    server = serve(database_url, time_scale=0.01, **FROZEN | {"bot_seconds": 0})
    for room in rooms:
        if room["seats"][0]["saw"]["phase"] == "playing":
            clients = [client.hello(server.url) for client in room["clients"]]
            if clients[0].view["room"]["paused_by"]:
                clients[0].play({"type": "resume"})
            play_randomly(clients, amount(5, None))
            assert any(
                lasting(c)["seq"] > s["saw"]["seq"] for c, s in zip(clients, room["seats"], strict=True)
            )
