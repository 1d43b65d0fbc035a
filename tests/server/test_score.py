"""The score over a room's games."""

import json

import msgspec
import pytest
from msgspec.structs import replace

from hako_engine.game import Game
from hako_engine.huhuuh import Huhuuh
from hako_server.room import catch_up, reopen, score
from hako_server.room.rows import stages
from tests.server.rooms import PureRoom, resynced

REMATCH = {"type": "rematch"}


def she_wins(table, ghost):
    """The visitors concede at once."""
    for player in table.room.players:
        if player.volunteer:
            table.play(player.id, {"type": "volunteer", "player": player.id, "wanted": False})
    visitors = [player.id for player in table.room.players if player.id != ghost]
    table.start(lead=ghost).play_randomly(until=lambda table: table.offers(visitors[0], "concede"))
    for visitor in visitors:
        table.play(visitor, *table.offers(visitor, "concede"))
    return table


def test_points_add_up_and_every_game_is_listed_between_games():
    table = PureRoom(items="dealt")
    assert (table.public()["scores"], table.public()["night"]) == ({}, None)
    for ghost in ("p2", "p3", "p2"):
        at_the_ending = she_wins(table, ghost).public()["night"]
        assert table.play("p1", REMATCH).public()["night"] == at_the_ending
    assert table.public()["scores"] == {"p1": 0, "p2": 2, "p3": 1}
    assert [(e["number"], e["result"]) for e in at_the_ending["endings"]] == [
        (n, "conceded") for n in (1, 2, 3)
    ]
    assert (table.start().public()["scores"]["p2"], table.public()["night"]) == (2, None)


def test_the_score_is_in_the_endings_own_row_and_reopens_without_the_earlier_games(monkeypatch):
    table = she_wins(she_wins(PureRoom(items="dealt"), "p2").play("p1", REMATCH), "p3")
    before = reopen("HAKO", table.rows[:-1])
    assert before.playing
    assert catch_up(before, table.rows[-1]).room.night == table.room.night
    begun, real = [], table.room.game.begin
    monkeypatch.setattr(table.room.game, "begin", lambda event: begun.append(event) or real(event))
    assert resynced(reopen("HAKO", table.rows), "p1") == resynced(table.room, "p1")
    assert len(begun) == 1


def test_a_stopped_game_scores_nothing_and_talk_after_an_ending_scores_nothing_again():
    table = PureRoom(items="dealt").start()
    for player in ("p1", "p2"):
        table.play(player, {"type": "agree", "motion": "end_game", "player": None})
    assert she_wins(table, "p2").chat("p1", "table", "Well played").row
    assert [ending["number"] for ending in table.public()["night"]["endings"]] == [2]


def test_somebody_who_leaves_stays_on_the_board_and_gets_their_points_back_by_name():
    table = she_wins(PureRoom(items="dealt"), "p2").play("p1", REMATCH).play("p2", {"type": "leave_room"})
    assert table.public()["scores"]["p2"] == 1
    table.join("BEN")
    tallies = she_wins(table, "p4").public()["night"]["tallies"]
    assert [(t["id"], t["name"], t["points"], t["games"]) for t in tallies] == [
        ("p1", "Aiko", 0, 2),
        ("p4", "BEN", 2, 2),
        ("p3", "Carla", 0, 2),
    ]


def test_huhuuh_counts_the_tables_wins_for_those_who_sat_out_too(monkeypatch):
    monkeypatch.setattr(score, "GAMES_LISTED", 2)
    table, results = PureRoom("huhuuh", 4), []
    table.join("Emil", max_watchers=1)
    while set(results) != {"home", "sunrise"} or len(results) < 3:
        results.append(play_carefully(table.start()).room.match.outcome.result)
        table.play("p1", REMATCH)
    night = table.public()["night"]
    assert table.public()["scores"] == {f"p{n}": results.count("home") for n in range(1, 6)}
    assert (night["played"], night["won"], night["tallies"]) == (len(results), results.count("home"), [])
    assert [ending["result"] for ending in night["endings"]] == results[-2:]


def play_carefully(table):
    game = table.room.game
    while match := table.room.playing:
        seat = match.wait.seats[0]
        choice = game.bot("steady", seat).choose(
            game.view(match.state, seat), game.legal(match.state, seat), table.rng
        )
        table.play(table.room.players[seat].id, choice.action)
    return table


def test_a_game_that_knows_nothing_of_scores_gives_a_point_to_each_winner():
    class Plain(Huhuuh):
        cooperative, awards = Game.cooperative, Game.awards

    table = PureRoom(Plain(), 2)
    while not play_carefully(table.start()).room.match.outcome.winners:
        table.play("p1", REMATCH)
    assert table.public()["scores"] == {"p1": 1, "p2": 1}
    assert table.public()["night"]["endings"][-1]["awards"] == []


@pytest.mark.parametrize("rematch", [False, True])
def test_a_game_stored_without_a_score_is_never_given_one(rematch):
    table = she_wins(PureRoom(items="dealt"), "p2")
    body = json.loads(table.rows[-1].body)
    assert body["events"].pop()["type"] == "game_scored"
    table.rows[-1] = replace(table.rows[-1], body=msgspec.json.encode(body))
    table.room, _ = list(stages("HAKO", table.rows))[-1]
    table.play("p1", REMATCH if rematch else {"type": "make_host", "player": "p2"})
    assert (table.public()["scores"], table.public()["night"]) == ({}, None)
