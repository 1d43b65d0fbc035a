"""Each limit refuses quickly and clearly, and gives way again."""

import asyncio

import pytest

from hako_server.limits import address_key
from tests.server.local import closing, received, refusal
from tests.server.rooms import PureRoom, her_set_up, token
from tests.support.client import create_room, get, join, play_randomly, post
from tests.support.waiting import free_port


@pytest.fixture
def limited(local, sqlite_url):
    PureRoom().store(sqlite_url)
    return lambda **settings: local(sqlite_url, no_rate_limits=False, **settings)


def test_frames_past_the_burst_are_refused_and_a_flood_is_closed(limited):
    node = limited()
    client = node.client("HAKO", token("p1")).hello()
    for _ in range(59):
        client.sync()
    assert client.act({"type": "add_bot"})["code"] == "rate_limited"
    node.advance(0.05)
    client.play({"type": "add_bot"})
    for _ in range(61):
        client.send({"type": "ping"})
    assert closing(client) == ("rate_limited", 4429)


def test_no_rate_limits_lifts_the_rates(local, sqlite_url):
    PureRoom().store(sqlite_url)
    client = local(sqlite_url).client("HAKO", token("p1")).hello()
    for number in range(300):
        client.send({"type": "chat", "id": str(number), "channel": "table", "text": "boo"})
    assert [ack["id"] for ack in received(client, "ack")] == [str(number) for number in range(300)]


def test_talk_is_limited_by_seat_not_by_socket(limited):
    node = limited(remark_burst=1)
    first, second, ben = (node.client("HAKO", token(id)).hello() for id in ("p1", "p1", "p2"))
    line = {"type": "chat", "channel": "table", "text": "boo"}
    answers = [client.submit({**line, "id": str(n)}) for n, client in enumerate((first, second, ben))]
    assert [answer.get("code") for answer in answers] == [None, "rate_limited", None]


def test_new_rooms_are_limited_by_address(limited):
    node = limited(room_burst=2)
    statuses = [post(f"{node.url}/api/rooms", {"game": "huhuuh"}).status_code for _ in range(3)]
    node.advance(6)
    assert (*statuses, post(f"{node.url}/api/rooms", {"game": "huhuuh"}).status_code) == (201, 201, 429, 201)


def test_guessing_codes_stops_paying_but_locks_no_player_out(limited, sqlite_url):
    PureRoom(code="OTHER").store(sqlite_url)
    node = limited(wrong_code_burst=2)

    def hello(code, **fields):
        client = node.client(code).open()
        client.send({"type": "hello", **fields})
        return closing(client)

    assert get(f"{node.url}/api/rooms/HAKO").status_code == 200
    assert refusal(get(f"{node.url}/api/rooms/NONE")) == (404, "no_room")
    assert hello("NONE", token="any") == ("no_room", 4404)
    for code in ("NONE", "OTHER"):
        assert refusal(get(f"{node.url}/api/rooms/{code}")) == (429, "rate_limited")
        assert hello(code) == hello(code, token="wrong") == ("rate_limited", 4429)

    assert get(f"{node.url}/r/HAKO").status_code == 200
    assert node.client("HAKO", token("p1")).hello().view["you"] == "p1"
    node.call(node.node.room, "OTHER", "a friend elsewhere")
    node.settle()
    assert node.client("OTHER", token("p1")).hello().view["you"] == "p1"


def test_guesses_made_at_once_are_each_charged(limited):
    node = limited(wrong_code_burst=3)

    async def guess_before_any_answer():
        guesses = (node.node.room(f"Q{number}", "guesser") for number in range(4))
        return [refused.code for refused in await asyncio.gather(*guesses, return_exceptions=True)]

    assert node.call(guess_before_any_answer) == ["no_room"] * 3 + ["rate_limited"]


def test_a_seat_gains_no_actions_by_opening_more_sockets(limited):
    node = limited(frame_burst=4)
    tabs = [node.client("HAKO", token("p2")).hello() for _ in range(5)]
    assert [tab.act({"type": "start"})["code"] for tab in tabs] == ["illegal"] * 4 + ["rate_limited"]


def test_spectators_are_counted_and_a_seats_oldest_socket_gives_way(limited):
    node = limited(max_spectators=1, max_sockets_per_seat=2)
    node.client("HAKO").hello()
    extra = node.client("HAKO").open()
    extra.send({"type": "hello"})
    assert closing(extra) == ("too_many_watchers", 4429)

    oldest, _, newest = (node.client("HAKO", token("p1")).hello() for _ in range(3))
    assert closing(oldest) == ("too_many_sockets", 4429)
    newest.play({"type": "add_bot"})


def test_joining_one_room_over_and_over_is_limited(limited):
    node = limited(errand_burst=2)
    joins = [post(f"{node.url}/api/rooms/HAKO/watchers", {"name": name}) for name in ("Dev", "Emil", "Fay")]
    assert [answer.status_code for answer in joins] == [201, 201, 429]
    join(node.url, create_room(node.url), "Fay")


@pytest.mark.parametrize("limit", ["max_moves", "max_room_bytes"])
def test_a_room_near_its_limit_takes_only_the_games_moves_and_then_none(local, sqlite_url, limit):
    table = her_set_up().play_randomly(until=lambda table: len(table.rows) == 30).store(sqlite_url)
    so_far = {"max_moves": table.room.number, "max_room_bytes": table.room.size}
    node = local(sqlite_url, **{limit: so_far[limit] + 1})
    seats = node.seats(table)
    assert seats[0].act({"type": "pause"})["code"] == "room_exhausted"
    assert (
        seats[0].submit({"type": "chat", "id": "a", "channel": "table", "text": "boo"})["code"]
        == "room_exhausted"
    )
    assert refusal(post(f"{node.url}/api/rooms/HAKO/watchers", {"name": "Dev"})) == (409, "room_exhausted")

    play_randomly(seats, moves=1)
    mover = next(seat for seat in seats if seat.sync().legal)
    assert mover.act(mover.legal[0])["code"] == "room_exhausted"


def test_an_ipv6_subscriber_counts_as_one_address():
    assert address_key(("2001:db8::1", 1)) == address_key(("2001:db8::ffff:2", 2))
    assert address_key(("2001:db8::1", 1)) != address_key(("2001:db8:0:1::1", 1))
    assert address_key(("::ffff:192.0.2.1", 1)) == address_key(("192.0.2.1", 1))


def test_metrics_are_served_on_their_own_port_only(limited):
    port = free_port()
    node = limited(metrics_port=port)
    node.client("HAKO", token("p1")).hello().play({"type": "add_bot"})
    lines = get(f"http://127.0.0.1:{port}/metrics").text.splitlines()
    assert {"hako_rooms 1.0", "hako_sockets 1.0", "hako_commit_seconds_count 1.0"} <= set(lines)
    assert get(f"{node.url}/metrics").status_code == 404
