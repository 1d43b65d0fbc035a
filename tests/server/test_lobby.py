"""The lobby, the host, and the way back to it."""

import pytest

from hako_server.room import commands as c
from tests.server.rooms import START, PureRoom, keys


def names(table):
    return [player["name"] for player in table.public()["players"]]


def test_only_the_host_may_start_and_only_with_enough_players():
    table = PureRoom(players=2)
    assert table.frame("p1")["legal"] == []
    table.join("Carla")
    assert [table.frame(id)["legal"] for id in ("p1", "p2", "p3")] == [[START], [], []]
    assert table.act("p2", START).refusal.code == "illegal"


def test_roles_are_null_in_the_lobby_and_spectator_without_a_seat():
    table = PureRoom()
    assert (table.frame("p1")["view"]["role"], table.frame()["view"]["role"]) == (None, "spectator")


@pytest.mark.parametrize("volunteer", ["p1", "p2", "p3"])
def test_a_volunteer_is_the_ghost(volunteer):
    assert PureRoom().start(lead=volunteer).frame(volunteer)["view"]["role"] == "ghost"


def test_with_no_volunteer_the_ghost_is_drawn():
    rooms = [PureRoom(seed=seed).start().public() for seed in range(20)]
    assert {p["id"] for room in rooms for p in room["players"] if p["role"] == "ghost"} == {"p1", "p2", "p3"}


def test_the_host_picks_options_one_by_one_or_by_preset():
    table = PureRoom().play("p1", {"type": "use_preset", "preset": "first_night"})
    assert (table.public()["options"]["house"], table.public()["lobby"]["preset"]) == (
        "classic",
        "first_night",
    )
    table.play("p1", {"type": "set_option", "name": "difficulty", "value": "hard"})
    assert (table.public()["options"]["difficulty"], table.public()["lobby"]["preset"]) == ("hard", None)
    assert table.offers("p2", "set_option") == []


def test_a_freed_seat_opens_to_no_token_and_can_be_taken_again():
    table = PureRoom(players=5)
    assert table.join("Fay").refusal.code == "room_full"
    table.play("p1", {"type": "remove_player", "player": "p2"})
    assert table.room.holder(keys("p2").token) is None
    table.join("Fay")
    assert names(table) == ["Aiko", "Carla", "Dev", "Emil", "Fay"]


def test_the_host_adds_bots_and_may_make_one_the_ghost():
    table = PureRoom(players=1).play("p1", {"type": "add_bot"})
    table.play("p1", {"type": "add_bot", "level": "random"})
    table.play("p1", {"type": "volunteer", "player": "p3", "wanted": True}).start()
    assert [(p["role"], p["bot"]) for p in table.public()["players"]] == [
        ("visitor", None),
        ("visitor", table.room.game.default_bot_level),
        ("ghost", "random"),
    ]


def test_a_rematch_keeps_the_table_seats_the_latecomer_and_suggests_the_next_ghost():
    table = PureRoom().start(lead="p3")
    assert table.join("Dev").refusal.code == "started"
    table.join("Dev", max_watchers=1)
    assert table.join("Emil", max_watchers=1).refusal.code == "too_many_watchers"
    assert table.frame("p4")["view"]["game"] == table.frame()["view"]["game"]

    table.play_randomly().play("p1", {"type": "rematch"})

    assert names(table) == ["Aiko", "Ben", "Carla", "Dev"]
    assert table.public()["lobby"]["suggested"] == "p1"
    assert table.start().frame("p1")["view"]["role"] == "ghost"
    assert table.public()["game_number"] == 2


def test_a_bot_gives_its_seat_to_a_person():
    table = PureRoom(players=4).play("p1", {"type": "add_bot"})
    table.join("Emil", max_watchers=1)
    assert names(table) == ["Aiko", "Ben", "Carla", "Dev", "Emil"]


MOMENTS = {
    "lobby": lambda table: table,
    "game": lambda table: table.start(),
    "end": lambda table: table.start().play_randomly(),
}
DEPARTURES = {
    "leaves": lambda table: table.play("p1", {"type": "leave_room"}),
    "vanishes": lambda table: table.do(c.Attendance("p1", away=True)),
}


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("departure", DEPARTURES)
def test_there_is_always_a_host_who_can_really_start(moment, departure):
    table = MOMENTS[moment](PureRoom("huhuuh"))
    DEPARTURES[departure](table)
    assert table.public()["host"] == "p2"
    if moment == "game":
        for player in ("p2", "p3"):
            table.play(player, {"type": "agree", "motion": "end_game", "player": None})
    if moment == "end":
        table.play("p2", {"type": "rematch"})
    assert table.play("p2", START).public()["phase"] == "playing"
    assert ("Aiko" in names(table)) == (departure == "vanishes")


def test_when_all_are_away_the_first_one_back_is_host():
    table = PureRoom()
    for player in ("p3", "p2", "p1"):
        table.do(c.Attendance(player, away=True))
    assert table.public()["host"] == "p1"
    table.do(c.Attendance("p3", away=False))
    assert table.public()["host"] == "p3"


def test_a_lobby_that_everybody_has_left_is_vacant_and_its_next_arrival_hosts():
    table = PureRoom(players=1)
    assert table.act("p1", {"type": "leave_room"}).row.vacant
    assert not table.join("Ben").row.vacant
    assert table.public()["host"] == "p2"


def test_a_sixth_person_brings_the_offer_of_the_big_table_with_the_short_night():
    table = PureRoom(players=5)
    assert (table.offers("p1", "add_seat"), table.public()["lobby"]["bigger_table"]) == ([], None)
    table.join("Fay", max_watchers=2)
    assert table.public()["lobby"]["bigger_table"] == {"table": "big", "night": "short"}
    table.play("p1", {"type": "add_seat"})
    assert (len(names(table)), table.public()["options"]["night"]) == (6, "short")
    assert table.join("Gus").refusal.message == "This room is full: it seats 6."
    table.join("Gus", max_watchers=2)
    assert table.offers("p1", "add_seat") == []
    assert table.start().public()["players"][5]["seat"] == 5


def test_with_six_seated_nothing_restores_the_usual_table():
    table, usual = PureRoom(players=6, table="big"), {"type": "set_option", "name": "table", "value": "usual"}
    assert table.act("p1", usual).refusal.code == "illegal"
    for preset in table.public()["lobby"]["minutes"]:
        table.play("p1", {"type": "use_preset", "preset": preset})
        assert (table.public()["options"]["table"], table.public()["lobby"]["preset"]) == ("big", preset)
    table.play("p6", {"type": "leave_room"}).play("p1", usual)
    assert table.public()["lobby"]["max_players"] == 5
