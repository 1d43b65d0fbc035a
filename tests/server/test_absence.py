"""Nobody blocks the game."""

import json

import pytest

from hako_engine.registry import GAMES
from hako_server.room import commands as c
from tests.server.rooms import PureRoom, her_set_up

DEFAULT = {"type": "agree", "motion": "default", "player": None}
END = {"type": "agree", "motion": "end_game", "player": None}
TAKE_OVER = {"type": "agree", "motion": "take_over", "player": None}
NUDGE = {"type": "nudge"}


def overdue(table):
    table.do(c.Overdue(table.room.prompt))
    return table


def test_a_waiting_player_can_nudge_once_a_prompt():
    table = her_set_up()
    assert table.offers("p1", "nudge") == []
    taken = table.act("p2", NUDGE)
    assert json.loads(taken.frames["p1"][0])["events"][0]["by"] == "p2"
    assert (table.offers("p2", "nudge"), table.offers("p3", "nudge")) == ([], [NUDGE])


@pytest.mark.parametrize("by_a_bot", [False, True])
def test_nobody_is_offered_to_nudge_somebody_who_is_not_there(by_a_bot):
    table = her_set_up()
    table.act("p1", {"type": "leave_room"}) if by_a_bot else table.do(c.Attendance("p1", away=True))
    assert table.offers("p2", "nudge") == []


def test_the_default_is_offered_only_once_the_wait_is_overdue_and_only_to_the_others():
    table = her_set_up()
    assert DEFAULT not in table.offers("p2", "agree")
    overdue(table)
    assert [DEFAULT in table.offers(player, "agree") for player in ("p1", "p2")] == [False, True]


def test_the_default_is_offered_at_once_for_somebody_who_is_away():
    table = her_set_up()
    table.do(c.Attendance("p1", away=True))
    assert DEFAULT in table.offers("p2", "agree")


def test_half_of_the_others_carry_the_default():
    table = overdue(her_set_up(players=5)).play("p2", DEFAULT)
    assert table.public()["motions"] == [{"motion": "default", "player": None, "agreed": ["p2"], "needed": 2}]
    assert table.public()["waiting"]["players"] == ["p1"]
    table.play("p3", DEFAULT)
    assert table.public()["waiting"]["players"] != ["p1"]
    assert (table.public()["motions"], table.public()["waiting"]["overdue"]) == ([], False)


def test_a_vote_lapses_when_the_player_moves_after_all():
    table = overdue(her_set_up(players=5)).play("p2", DEFAULT)
    prompt = table.room.prompt
    overdue(table.play_randomly(until=lambda table: table.room.prompt != prompt))
    assert table.public()["motions"] == []


def test_the_default_for_her_side_does_not_tell_how_far_she_had_got():
    def visitors_frames(steps_taken):
        table = her_set_up()
        for _ in range(steps_taken):
            table.play("p1", table.frame("p1")["legal"][0])
        table.rng.seed(1)
        overdue(table).play("p2", DEFAULT)
        return table.frames["p2"], table.frames["p3"], table.frames[""]

    assert visitors_frames(0) == visitors_frames(1) == visitors_frames(3)


def test_a_game_goes_on_to_its_end_by_defaults_alone():
    table = her_set_up()
    for _ in range(2000):
        if not table.room.playing:
            break
        overdue(table)
        table.play(next(p.id for p in table.room.players if DEFAULT in table.offers(p.id, "agree")), DEFAULT)
    assert table.public()["phase"] == "over"


def test_a_bot_stands_in_by_agreement_and_the_seat_can_be_taken_back():
    table = her_set_up()
    legal = table.frame("p1")["legal"]
    stand_in = {"type": "agree", "motion": "stand_in", "player": "p1"}
    assert table.act("p2", stand_in).refusal.code == "illegal"
    table.do(c.Attendance("p1", away=True))
    table.play("p2", stand_in)
    assert table.public()["players"][0]["stand_in"]
    assert table.frame("p1")["legal"] == []
    assert table.act("p1", legal[0]).refusal.code == "illegal"

    table.do(c.Attendance("p1", away=False))
    table.play("p1", {"type": "take_seat_back"})
    assert (table.public()["players"][0]["bot"], table.frame("p1")["legal"]) == (None, legal)


def test_a_player_whose_pause_was_ended_cannot_pause_that_prompt_again():
    pause, resume = {"type": "pause"}, {"type": "resume"}
    table = her_set_up().play("p1", pause).play("p1", resume).play("p1", pause).play("p2", resume)
    assert (table.offers("p1", "pause"), table.offers("p3", "pause")) == ([], [pause])
    assert [table.frame(id)["view"]["reasons"]["pause"] for id in ("p1", "p3")] == ["overruled", None]
    assert overdue(table).play("p2", DEFAULT).offers("p1", "pause") == [pause]


def test_somebody_who_has_left_can_only_come_back():
    table = her_set_up().play("p2", {"type": "leave_room"})
    assert table.frame("p2")["controls"] == [{"type": "take_seat_back"}]


def test_one_player_alone_cannot_end_the_game():
    table = her_set_up().play("p2", END)
    assert table.public()["phase"] == "playing"
    assert table.play("p3", END).public()["phase"] == "lobby"


@pytest.mark.parametrize("game", GAMES)
def test_the_others_can_agree_on_a_rematch_while_the_host_is_idle(game):
    table, again = PureRoom(game).start().play_randomly(), {**END, "motion": "rematch"}
    assert table.act("p2", END).refusal.code == "illegal", "a late vote to stop is no vote to play again"
    assert table.play("p3", again).public()["phase"] == "over"
    assert table.play("p2", again).play("p3", {"type": "start"}).public()["game_number"] == 2


def test_a_vote_to_stop_outlasts_moves_and_a_pause_and_can_be_withdrawn():
    table = her_set_up().play("p2", END)
    table.play_randomly(until=lambda table: table.room.prompt[1] > 5).play("p1", {"type": "pause"})
    assert [motion["agreed"] for motion in table.public()["motions"]] == [["p2"]]
    table.play("p2", {**END, "type": "withdraw"}).play("p3", END)
    assert [motion["agreed"] for motion in table.public()["motions"]] == [["p3"]]


def test_a_vote_to_stop_lapses_two_minutes_after_the_latest_vote(node, database_url):
    aiko, ben, *_ = node.seats(her_set_up(players=5).store(database_url))
    for voter in (aiko, ben):
        voter.sync().play(END)
        node.advance(119)
    assert [motion["agreed"] for motion in ben.sync().view["room"]["motions"]] == [["p1", "p2"]]
    node.advance(1)
    assert ben.sync().view["room"]["motions"] == []


def test_watchers_have_a_say_only_when_no_player_has():
    table = PureRoom("huhuuh", players=1).play("p1", {"type": "add_bot"}).start()
    table.join("Ben", max_watchers=1)
    table.play("p1", {"type": "pause"})
    assert table.frame("p3")["controls"] == [{"type": "leave_room"}]
    table.do(c.Attendance("p1", away=True))
    table.play("p3", {"type": "resume"}).play("p3", {"type": "agree", "motion": "stand_in", "player": "p1"})
    assert table.play("p3", END).play("p3", {"type": "start"}).public()["game_number"] == 2


@pytest.mark.parametrize("over", [False, True])
def test_an_idle_host_is_replaced_unless_they_answer(node, database_url, over):
    table = PureRoom("huhuuh", players=2)
    host, guest = node.seats((table.start().play_randomly() if over else table).store(database_url))
    guest.sync().play(TAKE_OVER)
    node.advance(29)
    host.sync().play({"type": "stay_host"})
    guest.sync().play(TAKE_OVER)
    node.advance(29)
    assert guest.sync().view["room"]["host"] == "p1"
    node.advance(1)
    assert guest.sync().legal == [{"type": "start"}]
