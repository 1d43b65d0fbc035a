"""While a commit is held up in the database, nobody hears of it, and only moves wait for it."""

from contextlib import contextmanager

import pytest
import sqlalchemy as sa

from hako_server.store.url import parse_database_url
from tests.server.local import closing, received, refusal
from tests.server.rooms import START, PureRoom, her_set_up, token
from tests.support.client import get, join, post
from tests.support.waiting import PATIENCE


@contextmanager
def holding_commits(database_url, mode="EXCLUSIVE"):
    """In Postgres's `ACCESS EXCLUSIVE` mode, reads are held up too."""
    engine = sa.create_engine(parse_database_url(database_url), poolclass=sa.NullPool)
    with engine.begin() as connection:
        sqlite = engine.name == "sqlite"
        connection.exec_driver_sql("BEGIN IMMEDIATE" if sqlite else f"LOCK TABLE moves IN {mode} MODE")
        yield


def held_up(client, action):
    """Returns once the action's commit has been waiting long enough for the table to be told."""
    client.send(attempt := client.attempt(action))
    client.expect("status", database="waiting")
    return attempt


@pytest.mark.parametrize(
    ("kind", "mode"), [("sqlite", None), ("postgres", "EXCLUSIVE"), ("postgres", "ACCESS EXCLUSIVE")]
)
def test_no_read_hello_or_refusal_waits_for_her_secret_commit(local, request, kind, mode):
    url = request.getfixturevalue(f"{kind}_url")
    node = local(url)
    ghost, visitor, _ = node.seats(table := her_set_up().store(url))
    seq, about = visitor.seq, get(f"{node.url}/api/rooms/HAKO").json()
    with holding_commits(url, mode):
        secret = held_up(ghost, ghost.legal[0])
        assert get(f"{node.url}/api/rooms/HAKO").json() == about
        assert node.client("HAKO", token("p2")).hello().view == visitor.view
        assert visitor.act(START)["code"] == "illegal"
        visitor.send({"type": "history"})
        assert visitor.expect("history")["seq"] == visitor.sync().seq == seq
        if mode != "ACCESS EXCLUSIVE":
            assert refusal(post(f"{node.url}/api/rooms/HAKO/players", {"name": "Dev"})) == (409, "started")
            stranger = node.client("HAKO").open()
            stranger.send({"type": "hello", "token": "wrong"})
            assert closing(stranger) == ("bad_token", 4401)
        assert not any(frame.get("id") == secret["id"] for frame in ghost.glance().frames)
    ghost.expect("ack", id=secret["id"])
    assert (visitor.sync().seq, len(node.rows("HAKO"))) == (seq, len(table.rows) + 1), "it was secret"


def test_a_move_is_heard_only_after_its_commit_and_by_those_who_came_meanwhile_too(node, database_url):
    PureRoom().store(database_url)
    aiko, ben = (node.client("HAKO", token(id)).hello() for id in ("p1", "p2"))
    seq = ben.seq
    with holding_commits(database_url):
        held_up(aiko, START)
        newcomers = [node.client("HAKO", token("p3")).hello(), node.client("HAKO").hello()]
        assert ben.sync().seq == seq
        assert {client.sync().view["room"]["phase"] for client in newcomers} == {"lobby"}
    aiko.expect("ack")
    assert ben.sync().seq == seq + 1
    for client in newcomers:
        assert [frame["view"]["room"]["phase"] for frame in received(client, "view")] == ["lobby", "playing"]


def test_an_action_resent_while_its_commit_is_in_doubt_waits_and_counts_once(node, database_url):
    host, *_ = node.seats(table := PureRoom().store(database_url))
    with holding_commits(database_url):
        attempt = held_up(host, START)
        host.hello().send(attempt)
        host.expect("status", database="waiting")
        assert not any(frame.get("id") == attempt["id"] for frame in host.glance().frames)
    assert host.expect("ack", "error") == {"type": "ack", "id": attempt["id"]}
    assert len(node.rows("HAKO")) == len(table.rows) + 1


def test_a_join_that_waits_too_long_is_unavailable_and_its_key_finds_the_seat(local, database_url):
    node = local(database_url, database_wait_seconds=1)
    PureRoom().store(database_url)
    body = {"name": "Dev", "key": "a-long-and-random-key"}
    with holding_commits(database_url):
        assert refusal(post(f"{node.url}/api/rooms/HAKO/players", body)) == (503, "unavailable")
        node.until(lambda: node.node.database.stalled)
        assert refusal(get(f"{node.url}/healthz")) == (503, "unavailable")
    node.settings.database_wait_seconds = PATIENCE
    assert join(node.url, "HAKO", **body)["player"] == "p4"
    repeats = node.node.metrics.registry.get_sample_value("hako_repeated_commits")
    assert repeats == node.node.database.is_postgres, "Postgres did not take that batch at the first try"
