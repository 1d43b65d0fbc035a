"""When bots move, and what they are given."""

import asyncio
import json

import msgspec
import pytest

from hako_engine.game import Choice
from hako_engine.hako_onna.actions import LayTrap, Wait
from hako_engine.hako_onna.events.remarks import Claimed
from hako_engine.hako_onna.game import SWIFT_BEAT
from hako_engine.registry import GAMES
from hako_server.live import thinking
from hako_server.room import PUBLIC, history, reopen
from hako_server.room.commands import BotMove
from hako_server.room.decide import bot_turn
from tests.engine.hako_onna.scenes import GAME, A, scene
from tests.server.local import refusal
from tests.server.rooms import PureRoom, after_a_roll, her_set_up, token
from tests.support.client import Client, play_randomly, post

BOT = {"type": "add_bot", "level": "random"}


def against_a_ghost_bot(**options):
    table = PureRoom(players=2, house="classic", items="dealt", **options).play("p1", BOT)
    return table.play("p1", {"type": "volunteer", "player": "p3", "wanted": True}).start()


def stored(node):
    return node.rows("HAKO")


def bots_are_waiting(node, seconds):
    node.until(lambda: any(left == pytest.approx(seconds) for left in node.clock.pending))


@pytest.mark.parametrize(("pace", "delay"), [("untimed", 2), ("swift", 2 * SWIFT_BEAT)])
def test_all_her_secret_steps_together_take_one_fixed_delay(local, sqlite_url, pace, delay):
    table = against_a_ghost_bot(pace=pace).store(sqlite_url)
    node = local(sqlite_url, bot_seconds=1)
    visitor, _ = node.seats(table)
    seq = visitor.seq
    bots_are_waiting(node, delay)
    assert len(stored(node)) >= len(table.rows) + 4
    node.advance(delay - 0.01)
    assert visitor.sync().seq == seq
    node.advance(0.011)
    assert visitor.expect("view")["seq"] == seq + 1


def test_a_bots_trap_is_committed_with_its_move_and_shows_to_no_visitor():
    def her_move(lays):
        table = her_set_up(pace="swift")
        table.play_randomly(until=lambda table: table.offers("p1", "lay_trap") and table.frame("p1")["legal"])
        trap = msgspec.convert(table.offers("p1", "lay_trap")[0], LayTrap)
        room = table.play("p1", {"type": "leave_room"}).room
        choice = Choice(room.game.safe_default(room.match.state, 0, table.rng), controls=(trap,) * lays)
        assert table.do(BotMove("p1", bot_turn(room, room.players[0]), choice)).row
        assert table.room.match.state.her.traps == (trap,) * lays
        return len(table.rows), table.frames["p2"], table.frames[PUBLIC]

    assert her_move(lays=True) == her_move(lays=False)


def test_thinking_that_overruns_the_delay_waits_for_a_whole_further_one(local, sqlite_url, monkeypatch):
    table = against_a_ghost_bot().store(sqlite_url)
    node, think = local(sqlite_url, bot_seconds=1), thinking.think
    durations = iter([2.3])
    monkeypatch.setattr(
        thinking, "think", lambda asked: node.clock.advance(next(durations, 0)) or think(asked)
    )
    node.seats(table)
    bots_are_waiting(node, 4 - 2.3)


def test_bots_wait_for_a_person_and_carry_on_after_a_restart(local, sqlite_url):
    table = against_a_ghost_bot().store(sqlite_url)
    node = local(sqlite_url)
    node.client("HAKO").hello()
    node.advance(30)
    assert stored(node) == table.rows

    visitor = node.client("HAKO", token("p1")).hello()
    bots_are_waiting(node, 2.4)
    rows = stored(node)
    node.hang_up(visitor)
    node.advance(20)
    assert stored(node) == rows
    node.stop()

    visitor = local(sqlite_url, bot_seconds=0).client("HAKO", token("p1")).hello()
    visitor.until(lambda visitor: visitor.view["room"]["waiting"]["side"] is None)


def test_a_bot_answers_inside_the_shortest_window(local, sqlite_url):
    values = GAME.with_values({"window_seconds": 1}).values
    game = scene(values=values, pace="timed", slots=[7], held={"a": ["mary"]})
    game.emit(Claimed(A, "mary", None, True))
    game.act("a", Wait())
    table = PureRoom().begin(game.events).play("p1", {"type": "leave_room"}).store(sqlite_url)
    node = local(sqlite_url)
    visitor = node.client("HAKO", token("p2")).hello()
    bots_are_waiting(node, 0.5)
    assert stored(node) == table.rows
    node.advance(0.5)
    assert "interrupted" in [event["type"] for event in visitor.expect("view")["events"]]


def test_a_pause_stops_the_bots(local, sqlite_url):
    table = against_a_ghost_bot().store(sqlite_url)
    node = local(sqlite_url)
    visitor, _ = node.seats(table)
    bots_are_waiting(node, 2.4)
    visitor.play({"type": "pause"})
    rows = stored(node)
    node.advance(30)
    assert stored(node) == rows
    visitor.play({"type": "resume"})
    bots_are_waiting(node, 2.4)


def test_a_bot_is_given_its_seats_events_once_each_and_in_order(local, sqlite_url, monkeypatch):
    questions, think = [], thinking.think
    monkeypatch.setattr(thinking, "think", lambda question: questions.append(question) or think(question))
    table = against_a_ghost_bot().store(sqlite_url)
    node = local(sqlite_url, bot_seconds=0)
    play_randomly(node.seats(table), moves=40)
    node.settle()

    given = json.loads(msgspec.json.encode([event for question in questions for event in question.events]))
    observed = json.loads(history(reopen("HAKO", stored(node)), "p3"))["events"]
    assert len(given) > 20
    assert all(question.people == [0, 1] for question in questions)
    assert given == observed[: len(given)]
    assert [question.memory is None for question in questions] == [True] + [False] * (len(questions) - 1)


def test_in_a_race_a_bot_takes_its_own_reaction_time(local, sqlite_url, monkeypatch):
    table, roller, bot, _ = after_a_roll(pace="timed")
    table.play(bot, {"type": "leave_room"}).store(sqlite_url)
    think = thinking.think

    def slow(question):
        choice, memory = think(question)
        return msgspec.structs.replace(choice, reaction_ms=700), memory

    monkeypatch.setattr(thinking, "think", slow)
    node = local(sqlite_url)
    client = node.client("HAKO", token(roller)).hello()
    bots_are_waiting(node, 0.7)
    assert stored(node) == table.rows
    node.advance(0.7)
    client.until(lambda client: bot not in client.view["room"]["waiting"]["players"])


def test_a_bot_that_fails_plays_the_safe_default(local, sqlite_url, monkeypatch, errors_logged):
    monkeypatch.setattr(thinking, "think", lambda question: 1 / 0)
    table = against_a_ghost_bot().store(sqlite_url)
    visitor, _ = local(sqlite_url, bot_seconds=0).seats(table)
    visitor.until(lambda visitor: visitor.view["room"]["waiting"]["side"] is None)
    assert set(errors_logged()) == {"A bot failed to choose."}


def test_a_bot_whose_choice_is_refused_chooses_again(local, sqlite_url, monkeypatch):
    table = against_a_ghost_bot().store(sqlite_url)
    overtaken, think, asked = table.room.game.legal(table.room.match.state, 2)[0], thinking.think, []

    def repeat_itself_once(question):
        asked.append(question.legal)
        choice, memory = think(question)
        return Choice(overtaken) if len(asked) == 2 else choice, memory

    monkeypatch.setattr(thinking, "think", repeat_itself_once)
    visitor, _ = local(sqlite_url, bot_seconds=0).seats(table)
    visitor.until(lambda visitor: visitor.view["room"]["waiting"]["side"] is None)
    assert asked[0] != asked[1] == asked[2] != asked[3]


def test_a_worker_that_dies_is_replaced():
    async def ask_twice():
        thinkers = thinking.Thinkers(1)
        question = thinking.Question("huhuuh", "random", 0, None, (), None, ["only"], 0)
        try:
            await thinkers.ask(question)
            for worker in thinkers._pool._processes.values():
                worker.kill()
            return (await thinkers.ask(question))[0].action
        finally:
            thinkers.close()

    assert asyncio.run(ask_twice()) == "only"


def test_a_game_alone_takes_a_preset_and_seats_six_only_at_the_big_table(local, sqlite_url):
    node, solo = (
        local(sqlite_url),
        {"game": "hako-onna", "name": "Aiko", "preset": "short_night", "players": 6},
    )
    assert refusal(post(f"{node.url}/api/solo", solo)) == (400, "bad_option")
    for guided in (False, True):
        made = post(f"{node.url}/api/solo", {**solo, "options": {"table": "big"}, "guided": guided}).json()
        room = node.client(made["code"], made["token"]).hello().view["room"]
        assert (room["phase"], len(room["players"])) == ("playing", 6)
        assert room["options"]["night"] == ("full" if guided else "short")


def test_one_person_finishes_every_game_against_bots_in_worker_processes(serve, sqlite_url):
    server = serve(sqlite_url, bot_seconds=0, time_scale=0.005)
    for game in GAMES:
        made = post(f"{server.url}/api/solo", {"game": game, "name": "Aiko"}).json()
        with Client(server.url, made["code"], made["token"]).hello() as person:
            assert play_randomly([person])["result"]
    assert "A bot" not in server.output, "none failed, and none had its choice refused"
