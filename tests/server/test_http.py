"""Opening and joining rooms, and every way of getting that wrong."""

import pytest

from hako_server.runtime import CODE_LETTERS, Runtime
from tests.server.local import refusal
from tests.server.rooms import PureRoom
from tests.support.client import create_room, get, join, post

KEY = "a-long-and-random-key"


def test_a_room_has_a_code_to_read_aloud_and_a_link_with_no_secret(local, database_url):
    node = local(database_url, public_url="https://hako.example:8443")
    made = post(f"{node.url}/api/rooms", {"game": "huhuuh"})
    code = made.json()["code"]
    assert len(code) == 5 and set(code) <= set(CODE_LETTERS)
    assert (made.status_code, made.json()["join_url"]) == (201, f"https://hako.example:8443/r/{code}")

    seat = join(node.url, f" {code[:2].lower()}-{code[2:]} ", "Aiko")
    about = get(f"{node.url}/api/rooms/{code}").json()
    assert (about["room"]["host"], about["open"], about["reach"]) == (seat["player"], True, "anywhere")
    assert get(f"{node.url}/healthz").status_code == 200


def test_a_code_that_is_taken_is_drawn_again(local, database_url):
    node = local(database_url, Runtime(new_code=iter(["BBBBB", "BBBBB", "CCCCC"]).__next__))
    assert [create_room(node.url), create_room(node.url)] == ["BBBBB", "CCCCC"]


def test_a_bad_request_for_a_room_is_refused_by_name(node):
    for body, code, named in [
        ({"game": "chess"}, "unknown_game", "chess"),
        ({}, "malformed", "game"),
        ({"game": "hako-onna", "options": {"colour": "red"}}, "bad_option", "colour"),
        ({"game": "hako-onna", "options": {"pace": "brisk"}}, "bad_option", "brisk"),
        ({"game": "hako-onna", "options": {"expansion": 1}}, "bad_option", "expansion"),
        ({"game": "huhuuh", "options": {"house": "classic"}}, "bad_option", "house"),
        ({"game": "hako-onna", "preset": "last_night"}, "bad_option", "last_night"),
    ]:
        response = post(f"{node.url}/api/rooms", body)
        assert refusal(response) == (400, code)
        assert named in response.json()["error"]["message"]


def test_every_refusal_has_the_same_shape(node):
    rooms = f"{node.url}/api/rooms"
    for content in (b"", b"{", b"[]", b"\xff", b'{"game": "\\ud800"}', b'{"x":' + b"[" * 16000):
        assert refusal(post(rooms, None, content=content)) == (400, "malformed")
    assert refusal(post(rooms, {"game": "x" * 17000})) == (413, "too_large")
    assert refusal(post(rooms, None, content=iter([b" " * 9000] * 2))) == (413, "too_large")
    assert refusal(get(rooms)) == (405, "bad_method")
    assert refusal(get(f"{node.url}/api/nothing")) == (404, "not_found")
    foreign = {"Origin": "https://elsewhere.example"}
    assert refusal(post(rooms, {"game": "huhuuh"}, headers=foreign)) == (403, "bad_origin")


def test_a_join_that_fails_says_why_and_changes_nothing(node, database_url):
    PureRoom(code="FULL", players=5).store(database_url)
    PureRoom(code="BEGUN").start().store(database_url)
    rows = len(PureRoom(code="OPEN").store(database_url).rows)
    for code, body, expected in [
        ("NONE", {"name": "Fay"}, (404, "no_room")),
        ("%00", {"name": "Fay"}, (404, "no_room")),
        ("FULL", {"name": "Fay"}, (409, "room_full")),
        ("BEGUN", {"name": "Fay"}, (409, "started")),
        ("OPEN", {"name": " "}, (400, "bad_name")),
        ("OPEN", {"name": 7}, (400, "malformed")),
        ("OPEN", {"name": "Fay", "key": "short"}, (400, "malformed")),
        ("OPEN", {"name": "\u0410IKO"}, (409, "name_taken")),
    ]:
        assert refusal(post(f"{node.url}/api/rooms/{code}/players", body)) == expected
    assert len(node.rows("OPEN")) == rows
    assert "NONE" not in node.node.rooms


def test_the_same_key_gives_the_same_seat_even_in_a_started_room(node):
    code = create_room(node.url, "huhuuh")
    seat = join(node.url, code, "Aiko", key=KEY)
    join(node.url, code, "Ben")
    node.client(code, seat["token"]).hello().play({"type": "start"})
    assert join(node.url, code, "Aiko", key=KEY) == seat


def test_the_store_holds_no_token_and_no_key(node):
    code = create_room(node.url)
    seat = join(node.url, code, "Aiko", key=KEY, device=KEY.upper())
    stored = b"".join(row.body for row in node.rows(code)).decode()
    assert "Aiko" in stored
    assert not any(secret in stored for secret in (seat["token"], KEY, KEY.upper()))


@pytest.mark.parametrize(("lead", "role"), [(True, "ghost"), (False, "visitor")])
def test_play_now_is_one_request(local, sqlite_url, lead, role):
    node = local(sqlite_url)
    for _ in range(5):
        made = post(f"{node.url}/api/solo", {"game": "hako-onna", "name": "Mochi", "lead": lead}).json()
        view = node.client(made["code"], made["token"]).hello().view
        assert (view["role"], view["you"]) == (role, made["player"])
        assert [player["bot"] is None for player in view["room"]["players"]] == [True, False, False, False]
    bad = post(f"{node.url}/api/solo", {"game": "hako-onna", "name": "Aiko", "players": 2})
    assert refusal(bad) == (400, "bad_option")


def test_a_guided_game_is_the_games_own_lesson_or_else_an_ordinary_start(local, sqlite_url):
    node = local(sqlite_url)

    def guided(game, **more):
        made = post(f"{node.url}/api/solo", {"game": game, "name": "Mochi", "guided": True, **more}).json()
        return node.client(made["code"], made["token"]).hello().view

    for lead, role, night in ((True, "ghost", 4), (False, "visitor", 6), (None, "visitor", 6)):
        view = guided("hako-onna", lead=lead, options={"house": "build", "pace": "untimed"})
        room, rules = view["room"], view["game"]["rules"]
        assert (view["role"], len(room["players"]), rules["last_turn"]) == (role, 3, night)
        assert room["options"] == rules["options"]
        assert (room["options"]["house"], room["options"]["pace"]) == ("classic", "untimed")
    assert guided("huhuuh")["room"]["phase"] == "playing"
