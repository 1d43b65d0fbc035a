"""A room's own values: how they come in, who sees them, and how long they last."""

import json
import re

import pytest

from hako_server.room import commands as c
from hako_server.room import reopen
from hako_server.room.replay import replaying
from tests.server.local import refusal
from tests.server.rooms import PureRoom, keys, token
from tests.support.client import Client, get, post

CARDS = [0, 2, 2, 3, 4, 6]
BOX = {"sound_cards": CARDS, "noise_at": {"regular": 11}, "powers": {"5": {"rank": "C", "lock": 1}}}


@pytest.fixture
def node(local, sqlite_url):
    return local(sqlite_url)


@pytest.mark.parametrize("guided", [False, True])
def test_they_win_over_the_short_nights_in_a_game_with_bots(node, guided):
    body = {"game": "hako-onna", "name": "Aiko", "preset": "short_night", "values": BOX, "guided": guided}
    made = post(f"{node.url}/api/solo", body).json()
    view = node.client(made["code"], made["token"]).hello().view
    rules = view["game"]["rules"]
    assert (rules["sound_cards"], rules["noise_at"], rules["powers"]["5"]) == (CARDS, 11, BOX["powers"]["5"])
    assert view["room"]["values"] == BOX


def test_the_lobby_shows_what_differs_with_its_options(node):
    def differences(values, **options):
        made = post(f"{node.url}/api/rooms", {"game": "hako-onna", "options": options, "values": values})
        fields = get(f"{node.url}/api/rooms/{made.json()['code']}").json()["room"]["lobby"]["fields"]
        return {f["key"]: (f["usual"], f["value"]) for f in fields if f["usual"] != f["value"]}

    assert differences(None) == differences({"noise_at": {"regular": 11}}) == {}
    assert differences({"Noise_At.regular": 11.0}, night="short") == {"noise_at.regular": (8, 11)}
    assert differences({"powers": {"5": {"rank": " c"}}}) == {"powers.5.rank": ("A", "C")}
    assert differences({"sound_cards": CARDS[::-1]}, night="short") == {
        "sound_cards": ([0, 1, 2, 3, 4, 5], CARDS),
        "noise_at.nightmare": (6, 7),
    }


def test_a_bad_value_is_refused_with_its_key_what_is_allowed_and_the_cause(node):
    cards = "must be a list of 6 whole numbers from 0 to 9, not"
    for values, key, cause in [
        ({"blanks": 3}, "blanks", "Choose from: sound_cards, noise_at, window_seconds, powers."),
        ({"noise_at": {"easy": 12}}, "noise_at.easy", "Choose from: regular, hard, nightmare."),
        ({"powers": {"12": {"lock": 1}}}, "powers.12", "Choose from: 1, 2, 3"),
        ({"noise_at": {"window_seconds": 5}}, "noise_at.window_seconds", "belongs at the top"),
        ({"noise_at": 12}, "noise_at", "must be a table of regular, hard, nightmare, not 12."),
        ({"noise_at": {"hard": 12}, "noise_at.hard": 13}, "noise_at.hard", "twice"),
        ({"sound_cards": [0, 1, 2]}, "sound_cards", f"{cards} [0,1,2]."),
        ({"sound_cards": [0, 1, 2, 3, 4, -5]}, "sound_cards", cards),
        ({"sound_cards": [[0]] * 6}, "sound_cards", f"{cards} a nested list."),
        ({"sound_cards": [1, 2, 3, 4, 5, 6]}, "sound_cards", "needs a 0"),
        ({"noise_at": {"hard": 5}}, "noise_at.hard", "above the highest of sound_cards, 5"),
        ({"sound_cards": [0, 1, 2, 3, 4, 9]}, "sound_cards", "noise_at.nightmare is 9"),
        *(
            ({"window_seconds": bad}, "window_seconds", "from 1 to 30")
            for bad in (0, 31, 2.5, True, None, {})
        ),
        ({"window_seconds": "5"}, "window_seconds", 'not the text "5"'),
        ({"powers": {"5": {"rank": "D"}}}, "powers.5.rank", "one of A, B, C"),
        ({"powers": {"5": {"lock": 11}}}, "powers.5.lock", "from 0 to 10, not 11."),
    ]:
        answer = post(f"{node.url}/api/rooms", {"game": "hako-onna", "values": values})
        error = answer.json()["error"]
        assert (answer.status_code, error["code"]) == (400, "bad_values"), values
        assert [fault["key"] for fault in error["faults"]] == [key]
        assert key in error["message"] and cause in error["message"], error


@pytest.mark.parametrize("route", ["rooms", "solo"])
def test_a_game_that_has_none_refuses_them_by_name(node, route):
    body = {"game": "huhuuh", "name": "Aiko"}
    answer = post(f"{node.url}/api/{route}", {**body, "values": {"sound_cards": CARDS}})
    assert (answer.status_code, answer.json()["error"]["message"]) == (
        400,
        "sound_cards is not a value that can be set. This game has none.",
    )
    assert post(f"{node.url}/api/{route}", {**body, "values": {}}).status_code == 201


def test_only_the_host_changes_them_and_only_in_the_lobby(local, database_url):
    table = PureRoom().store(database_url)
    node = local(database_url)
    host, guest, _ = node.seats(table)

    def change(player, values):
        return post(f"{node.url}/api/rooms/HAKO/values", {"token": token(player), "values": values})

    assert refusal(change("p2", BOX)) == (403, "not_host")
    assert refusal(change("p9", BOX)) == (401, "bad_token")
    assert change("p1", BOX).json() == change("p1", BOX).json() == {"values": BOX}
    assert refusal(change("p1", {"window_seconds": 0})) == (400, "bad_values")
    assert len(node.rows("HAKO")) == len(table.rows) + 1
    assert guest.sync().view["room"]["values"] == BOX
    host.sync().play({"type": "start"})
    assert refusal(change("p1", {})) == (409, "started")


def test_they_outlast_a_preset_a_rematch_and_a_restart_and_each_replay_keeps_its_own():
    table = PureRoom()
    table.do(c.SetValues(keys("p1").token, BOX))
    table.play("p1", {"type": "use_preset", "preset": "short_night"})
    table.play("p1", {"type": "set_option", "name": "pace", "value": "untimed"})
    table.start().play_randomly().play("p1", {"type": "rematch"}).start()
    assert reopen("HAKO", table.rows).match.state.values.sound_cards == tuple(CARDS)
    assert reopen("HAKO", table.rows).values == BOX
    table.play_randomly().play("p1", {"type": "rematch"}).do(c.SetValues(keys("p1").token, {}))
    assert table.start().frame()["view"]["game"]["rules"]["noise_at"] == 8
    second = table.room.beginnings[1]
    *_, replay = replaying(second, [row for row in table.rows if row.number >= second.number], None)
    assert (replay.number, replay.values) == (2, BOX)


def test_they_outlast_a_killed_server_in_the_lobby_and_in_a_game(serve, sqlite_url):
    PureRoom(night="short").store(sqlite_url)
    server = serve(sqlite_url)
    post(f"{server.url}/api/rooms/HAKO/values", {"token": token("p1"), "values": BOX})
    with Client(server.url, "HAKO", token("p1")) as host:
        server.kill()
        server.start()
        assert host.hello().view["room"]["values"] == BOX
        host.play({"type": "start"})
        server.kill()
        server.start()
        rules = host.hello().view["game"]["rules"]
    assert (rules["sound_cards"], rules["noise_at"], rules["powers"]["5"]) == (CARDS, 11, BOX["powers"]["5"])


def test_the_rules_page_says_why_a_short_nights_total_has_risen(node):
    page = get(f"{node.url}/games/hako-onna/rules", params={"values": json.dumps({"sound_cards": CARDS})})
    assert "and 7 on Nightmare" in page.text and "one above the highest card" in page.text


def test_the_rules_page_follows_a_link_and_names_what_is_wrong_with_one(node):
    def rules(text):
        return get(f"{node.url}/games/hako-onna/rules", params={"values": text})

    page = rules(json.dumps(BOX) + ").").text
    assert "The cards are 0, 2, 2, 3, 4, 6." in page
    assert re.findall("<strong>(.*?)</strong>", page) == ["0, 2, 2, 3, 4, 6", "11", "C", "1"]
    for text, cause in [(json.dumps(BOX)[:20], "cut short"), ('{"<b>": 1}', "&lt;b&gt; is not a value")]:
        assert rules(text).status_code == 400 and cause in rules(text).text


def test_the_rules_page_gives_the_last_turn_of_each_night(node):
    page = get(f"{node.url}/games/hako-onna/rules").text
    assert re.findall(r"once she has taken (\d+) turns", page) == ["60", "18"]
