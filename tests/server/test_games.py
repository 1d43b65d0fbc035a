"""Whole games over real sockets."""

import pytest

from hako_engine.registry import GAMES
from tests.support.client import Table
from tests.support.scale import amount
from tests.support.server import run_hako

TABLES = [("sqlite", "untimed"), ("postgres", "timed"), ("sqlite", "timed"), ("postgres", "untimed")]


@pytest.mark.parametrize(("kind", "pace"), TABLES[: amount(2, None)])
def test_clients_that_pick_from_legal_finish_every_game(serve, request, kind, pace):
    database_url = request.getfixturevalue(f"{kind}_url")
    server = serve(database_url, time_scale=0.005)
    for game in GAMES.values():
        with Table(server.url, game.players[0], game.id, pace=pace) as table:
            assert table.start().play()["result"]
            for client in table.clients:
                seqs = [frame["seq"] for frame in client.frames if frame["type"] == "view"]
                assert seqs == list(range(seqs[0], seqs[-1] + 1))
    assert "Traceback" not in server.output
    checked = run_hako("check", "--database", database_url)
    assert (checked.returncode, checked.stdout) == (0, f"Every room opens ({len(GAMES)} checked).\n")


def test_a_restart_returns_everybody_to_the_same_moment(serve, database_url):
    def moment(client):
        return client.sync().seq, client.view, client.legal, client.controls

    server = serve(database_url)
    with Table(server.url) as table:
        table.start().play(moves=20)
        mover = next(client for client in table.clients if client.sync().legal)
        attempt = mover.attempt(mover.legal[0])
        assert mover.submit(attempt)["type"] == "ack"
        before = [moment(client) for client in table.clients]

        server.restart()
        table.reconnect()

        assert mover.submit(attempt)["type"] == "ack"
        assert mover.submit({**attempt, "id": "a double tap"})["code"] == "stale"
        assert [moment(client) for client in table.clients] == before
