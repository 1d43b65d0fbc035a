"""The sweep deletes only rooms that are truly idle, and says so."""

import pytest

from hako_server.settings import DAY
from tests.server.rooms import PureRoom
from tests.support.evening import query
from tests.support.waiting import wait_until


@pytest.fixture
def sweeping(local, database_url, monkeypatch):
    """Starts a node, and gives with it a function that waits for a whole sweep and lists the rooms left."""

    def start():
        node, begun = local(database_url, sweep_seconds=0.01), []
        sweep = node.node.log.sweep
        monkeypatch.setattr(node.node.log, "sweep", lambda *given: begun.append(1) or sweep(*given))

        def left():
            begun.clear()
            wait_until(lambda: len(begun) > 2)
            return {code for (code,) in query(database_url, "SELECT code FROM rooms")}

        return node, left

    return start


def test_an_old_backup_loses_nothing_for_a_week_and_each_deletion_is_logged(sweeping, database_url, caplog):
    PureRoom(code="OLD").store(database_url)
    query(database_url, "UPDATE moves SET at = 1")
    node, left = sweeping()
    assert left() == {"OLD"}
    node.advance(7 * DAY - 1)
    assert left() == {"OLD"}
    node.advance(1)
    assert left() == set()
    assert [record.room for record in caplog.records if "deleted" in record.message] == ["OLD"]


def test_a_jump_of_the_clock_deletes_nothing_and_a_room_in_use_is_never_idle(sweeping, database_url):
    node, left = sweeping()
    left()
    node.advance(30 * DAY)
    used, _ = (PureRoom(code=code).store(database_url) for code in ("USED", "IDLE"))
    query(database_url, "UPDATE moves SET at = :now", now=int(node.clock.now()))
    host, *_ = node.seats(used)
    node.clock.epoch += 91 * DAY
    assert left() == {"USED", "IDLE"}
    node.clock.time += 7 * DAY
    assert left() == {"USED"}
    host.play({"type": "add_bot"})


def test_a_room_in_use_on_another_node_is_not_idle(local, postgres_url):
    here, there = local(postgres_url), local(postgres_url)
    there.seats(PureRoom(code="USED").store(postgres_url))
    PureRoom(code="IDLE").store(postgres_url)
    wait_until(lambda: query(postgres_url, "SELECT room FROM presence"))
    assert here.call(here.node.log.sweep, -1e12, -1e12, []) == ["IDLE"]
