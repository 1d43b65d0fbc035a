"""More people than seats: who plays, who sits out, and who stays host."""

from collections import Counter

import pytest

from hako_server.room import commands as c
from hako_server.room import reopen
from tests.server.rooms import PureRoom, resynced

ROTATION = {"type": "set_rotation", "on": True}
SIT_OUT, SIT_IN = ({"type": "sit_out", "wanted": wanted} for wanted in (True, False))


def party(people, game="hako-onna", rotation=True):
    table = PureRoom(game, players=0)
    for number in range(people):
        table.join(f"Guest {'i' * number}", max_watchers=12)
    return table.play("p1", ROTATION) if rotation else table


def seated(table):
    return {player.id for player in table.room.players}


def stop(table):
    """The quickest way back to the lobby."""
    for player in table.room.players:
        if table.room.match and player.attends:
            table.play(player.id, {"type": "agree", "motion": "end_game", "player": None})
    return table


def test_without_rotation_the_same_people_watch():
    table = stop(party(7, rotation=False).start())
    assert seated(table) == {"p1", "p2", "p3", "p4", "p5"}
    assert (table.public()["rotation"], table.public()["next_out"]) == (False, [])
    assert (table.offers("p1", "set_rotation"), table.offers("p2", "set_rotation")) == ([ROTATION], [])
    assert seated(table.play("p1", ROTATION)) == {"p1", "p2", "p3", "p6", "p7"}


@pytest.mark.parametrize(("game", "people"), [("hako-onna", 7), *(("huhuuh", n) for n in (5, 6, 7, 9, 13))])
def test_turns_go_round_evenly_and_as_the_lobby_foretold(game, people):
    table = party(people, game)
    games = Counter({member.id: 0 for member in table.room.members})
    for _ in range(2 * people):
        playing, foretold = seated(table), table.public()["next_out"]
        games.update(playing)
        assert max(games.values()) - min(games.values()) <= 1
        assert table.start().public()["next_out"] == foretold
        assert playing - seated(stop(table)) == set(foretold)
        assert len(foretold) == min(len(playing), people - len(playing))
        assert table.room.host == "p1"
    reopened = reopen("HAKO", table.rows)
    assert (reopened.members, resynced(reopened, "p1")) == (table.room.members, resynced(table.room, "p1"))


def test_the_ghost_is_suggested_among_those_who_stay():
    table = stop(party(7).start(lead="p3"))
    assert (seated(table), table.room.suggested) == ({"p1", "p2", "p3", "p6", "p7"}, "p1")


def test_a_watcher_whose_phone_slept_through_the_rematch_still_gets_their_turn():
    table = party(6).start()
    table.do(c.Attendance("p6", away=True))
    assert "p6" not in seated(stop(table))
    table.do(c.Attendance("p6", away=False))
    assert seated(table) == {"p1", "p2", "p3", "p4", "p6"}


def test_whoever_is_away_sits_out_first_and_stays_in_the_room():
    table = party(6).start()
    table.do(c.Attendance("p2", away=True))
    assert [watcher.id for watcher in stop(table).room.watchers] == ["p2"]


def test_a_free_seat_or_a_bots_is_filled_before_anybody_sits_out():
    table = party(3).play("p1", {"type": "add_bot"}).start()
    for name in ("Late", "Later"):
        table.join(name, max_watchers=12)
    assert table.public()["next_out"] == []
    assert seated(stop(table)) == {"p1", "p2", "p3", "p5", "p6"}


def test_somebody_who_comes_between_games_takes_nobodys_seat():
    table = stop(party(5).start())
    table.join("Late", max_watchers=12)
    assert "p6" not in seated(table)
    assert "p6" in seated(stop(table.start()))


@pytest.mark.parametrize("rotation", [True, False])
def test_anybody_can_give_up_their_place_for_one_game(rotation):
    table = party(7, rotation=rotation).play("p6", SIT_OUT).play("p2", SIT_OUT)
    assert seated(table) == {"p1", "p3", "p4", "p5", "p7"}
    assert table.public()["sitting_out"] == ["p6", "p2"]
    assert len(seated(table.play("p3", SIT_OUT))) == 4
    assert "p6" in seated(table.play("p6", SIT_IN))
    assert table.start().offers("p1", "sit_out") == []
    assert ({"p2", "p3"} <= seated(stop(table))) is rotation


def test_a_host_who_sits_out_runs_the_room_until_they_are_away():
    table = party(5, "huhuuh").play("p1", SIT_OUT)
    assert {"type": "remove_player", "player": "p1"} not in table.offers("p1", "remove_player")
    assert {"type": "agree", "motion": "take_over", "player": None} in table.offers("p2", "agree")
    table.play("p1", {"type": "start"}).play_randomly().play("p1", {"type": "rematch"})
    assert "p1" in seated(table)
    table.play("p1", SIT_OUT).do(c.Attendance("p1", away=True))
    assert table.room.host == "p2"


def test_sitting_out_cannot_fill_a_room_without_end():
    table = party(1, "huhuuh")
    for number in range(20):
        if table.offers(player := table.room.players[0].id, "sit_out"):
            table.play(player, SIT_OUT).join(f"Next {'i' * number}")
    assert len(table.room.watchers) == 4
