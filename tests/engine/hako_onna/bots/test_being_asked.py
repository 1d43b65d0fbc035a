"""A bot answers from what its seat knows, and does as it is asked or says why not."""

from random import Random

import pytest

from bench import asking
from hako_engine.hako_onna import actions as a
from hako_engine.hako_onna.actions import Ask, Claim, ClaimPower
from hako_engine.hako_onna.events.asking import Responded
from hako_engine.hako_onna.events.items import PowerSpied
from hako_engine.hako_onna.events.remarks import Planned
from hako_engine.hako_onna.names import Power
from hako_engine.hako_onna.phases import HER_TURN
from tests.engine.hako_onna.bots.asking import bot_in, choices, may_do, saw, show_her
from tests.engine.hako_onna.scenes import GHOST, SEATS, A, B, C, her_turn, scene
from tests.support.scale import amount

LEVELS = pytest.mark.parametrize("level", ["easy", "normal", "hard"])


def moves(game, who, level="normal", people=()):
    """The bot answers one prompt."""
    bot = bot_in(game, who, level)
    bot.play_with(people)
    choice = bot.choose(game.view(who), game.legal(who), Random(0))
    for remark in choice.remarks:
        game.say(who, remark)
    game.play(who, choice.action)
    return choice


def takes_a_turn(game, level="normal"):
    """Visitor "a" plays a quiet turn, and "b" waits."""
    game.deal(1, 2, 0, 3, 4, 5)
    actions = []
    while game.waiting_for == ["a"]:
        actions.append(moves(game, "a", level).action)
    game.act("b", a.Wait())
    if game.waiting_for == ["b"]:
        game.play("b", a.EndTurn())
    return actions


def responses(game):
    return [event.response for event in game.saw("public", Responded)]


def knowing(**setting):
    tiles = {"kitchen/1": "exit", "kitchen/2": "number_5", "study/2": "bones"}
    game = scene(tiles=tiles, held={"a": ["mary", "not_chain"]}, slots=[Power.FALSE_ANSWER], **setting)
    saw(game, "kitchen/1")
    saw(game, "kitchen/2")
    game.emit(PowerSpied((A,), 0, Power.FALSE_ANSWER))
    return game


@LEVELS
def test_it_tells_all_that_it_knows_before_it_flips_and_nothing_more(level):
    game = knowing()
    game.say("b", Ask("know"))
    assert set(moves(game, "a", level).remarks) == {
        a.Respond(B, "know", "told"),
        Claim("exit", "kitchen/1"),
        Claim("number_5"),
        Claim("not_chain"),
        Claim("mary", held=True),
        ClaimPower(Power.FALSE_ANSWER, 0),
    }


def test_it_says_what_was_there_or_that_it_has_not_looked():
    game = knowing()
    game.say("b", Ask("what_there", A, "kitchen/1"))
    game.say("b", Ask("what_there", A, "study/2"))
    assert Claim("exit", "kitchen/1") in moves(game, "a").remarks
    assert responses(game) == ["told", "not_seen"]


def test_a_living_person_is_told_of_the_exit_and_the_smartphone_unasked_and_once():
    for people in ((), (GHOST,)):
        assert moves(knowing(), "a", people=people).remarks == ()
    game = knowing()
    news = {Claim("exit", "kitchen/1"), ClaimPower(Power.FALSE_ANSWER, 0)}
    assert set(moves(game, "a", people=[B]).remarks) == news
    assert news.isdisjoint(moves(game, "a", people=[B]).remarks)


@pytest.mark.parametrize("level", ["random", "normal"])
def test_it_keeps_silent_in_a_window_where_a_word_would_show_that_it_had_answered(level):
    game = knowing(pace="timed")
    game.say("b", Ask("know"))
    game.make_noise("a")
    assert game.state.window
    assert choices(game, "a", level, times=1)[0].remarks == ()


@LEVELS
@pytest.mark.parametrize(
    ("ask", "deeds"),
    [
        (Ask("search", A, "storeroom/2"), [a.Go("kitchen"), a.Go("storeroom"), a.Peek("storeroom/2")]),
        (Ask("meet", A, "storeroom"), [a.Go("kitchen"), a.Go("storeroom")]),
        (Ask("give", A), [a.Go("kitchen"), a.Go("storeroom"), a.Give("stake", B)]),
        (Ask("give", A, tile="number_4"), [a.Go("kitchen"), a.Go("storeroom"), a.Give("number_4", B)]),
    ],
)
def test_it_runs_an_errand_by_the_shortest_way(level, ask, deeds):
    game = scene(visitors={"b": "storeroom"}, held={"a": ["number_4", "stake"]})
    game.say("b", ask)
    done = []
    while game.view().asks:
        done += [action for action in takes_a_turn(game, level) if isinstance(action, a.MainAction | a.Give)]
    assert (done, responses(game)) == (deeds, ["will"])


def test_it_waits_where_it_is_to_be_met():
    game = scene()
    game.say("b", Ask("meet", A, "entrance_hall"))
    assert not any(isinstance(action, a.Go) for _ in range(3) for action in takes_a_turn(game))


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_it_keeps_away_from_a_shadow_and_leaves_a_room(level):
    game = scene(visitors={"a": "kitchen"}, tiles={"kitchen/1": "mary"})
    saw(game, "kitchen/1")
    game.act("a")
    assert a.Peek("kitchen/1") in may_do(game, "a", level)
    game.say("b", Ask("keep_away", A, "kitchen/1"))
    assert a.Peek("kitchen/1") not in may_do(game, "a", level)
    game.say("b", Ask("keep_away", A, "kitchen"))
    assert set(map(type, may_do(game, "a", level))) == {a.Go}


@pytest.mark.parametrize(
    ("ask", "why"),
    [
        (Ask("search", A, "red_bedroom/1"), "too_risky"),
        (Ask("search", A, "kitchen/1"), "searched"),
        (Ask("give", A, tile="key"), "not_held"),
        (Ask("meet", A, "entrance_hall"), "here"),
    ],
)
def test_it_says_why_not(ask, why):
    game = scene(visitors={"b": "entrance_hall"})
    show_her(game)
    saw(game, "kitchen/1")
    game.say("b", ask)
    moves(game, "a")
    assert (responses(game), game.view().asks) == ([why], ())


def test_it_gives_up_no_win_and_runs_one_errand_at_a_time():
    game = knowing()
    saw(game, "study/2")
    game.say("b", Ask("meet", A, "bathroom"))
    moves(game, "a")
    assert responses(game) == ["busy"]
    game = scene(visitors={"c": "study"})
    game.say("b", Ask("meet", A, "bathroom"))
    game.say("c", Ask("meet", A, "study"))
    moves(game, "a")
    assert responses(game) == ["will", "busy"]


def test_a_random_bot_says_that_it_cannot_be_asked():
    game = scene()
    game.say("b", Ask("know"))
    moves(game, "a", "random")
    assert responses(game) == ["at_random"]


def her_side_moves(ask=None, level="normal", people=()):
    """She is a bot, and the Hakobito stays."""
    game = her_turn(hakobito={"c": "basement/1"})
    if ask:
        game.say("c", ask)
    while isinstance(game.phase, HER_TURN):
        if game.legal("ghost"):
            moves(game, "ghost", level, people)
        else:
            game.play("c", a.Stay())
    return game


@LEVELS
def test_she_hides_where_she_is_asked_to_or_keeps_away(level):
    assert her_side_moves(Ask("search", GHOST, "red_bedroom/3"), level).state.hidden[GHOST] == "red_bedroom/3"
    usual = her_side_moves(level=level).state.hidden[GHOST]
    assert her_side_moves(Ask("keep_away", GHOST, usual), level).state.hidden[GHOST] != usual


@pytest.mark.parametrize(("ask", "people"), [(Ask("know"), ()), (None, (C,))])
def test_she_tells_her_plan_to_her_side_alone(ask, people):
    game, silent = her_side_moves(ask, people=people), her_side_moves(people=(A, B))
    assert game.saw("c", Planned)[-1].shadow == game.state.hidden[SEATS["ghost"]]
    assert not silent.saw("c", Planned)
    assert game.seen["a"] == silent.seen["a"]


def test_she_lies_in_wait_where_she_has_heard_that_a_visitor_will_search():
    for shadow in ("child_bedroom/2", "child_bedroom/3"):
        game = scene("child_bedroom/1", {"a": "child_bedroom"})
        game.say("b", Ask("search", A, shadow))
        game.make_noise("a")
        while isinstance(game.phase, HER_TURN):
            moves(game, "ghost")
        assert game.state.hidden[GHOST] == shadow


def test_in_whole_games_an_asker_learns_what_bots_know_and_orders_are_obeyed():
    tally = asking.measure(amount(9, 100))
    facts, claims = tally.pop("facts"), tally.pop("claims")
    assert facts["before"] < facts["after"] == facts["private"]
    assert claims["honest"] > claims["false"] == 0
    ends = sum(tally.values(), start=type(facts)())
    assert ends["late"] == ends["broken"] == 0
    orders = [tally[want] for want in asking.ORDERS]
    assert all(order["done"] for order in orders)
    assert sum(order["done"] for order in orders) > 2 * sum(
        o.total() - o["done"] - o["overtaken"] for o in orders
    )
