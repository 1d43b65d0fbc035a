"""Asking and answering by touch, between people and with a bot."""

from playwright.sync_api import expect

from hako_engine.hako_onna.events.items import PowerSpied
from hako_engine.hako_onna.events.tiles import TileTaken
from hako_engine.hako_onna.names import Power
from tests.browser.audit import look
from tests.browser.hako_onna.player import SMALL, Hands
from tests.engine.hako_onna.bots.asking import saw
from tests.engine.hako_onna.scenes import B, scene


def b_knows_things():
    game = scene(
        visitors={"b": "kitchen", "c": "study"},
        hakobito={"d": "basement/1"},
        tiles={"kitchen/1": "exit", "study/2": "mary"},
        slots=[Power.FALSE_ANSWER],
        pace="swift",
    )
    saw(game, "kitchen/1", B)
    saw(game, "study/2", B)
    game.emit(TileTaken(B, "study/2"), PowerSpied((B,), 0, Power.FALSE_ANSWER))
    return game


def test_people_ask_and_answer_each_in_their_own_language(studio, people):
    link = studio.link(b_knows_things())
    ben = studio.seat(people.phone("Ben"), link, "a")
    carla = studio.seat(people.phone("Carla", locale="ja"), link, "b")

    Hands(ben).hand("ask").sheet("ask-know")
    carla.sees("何を知っている")
    expect(carla.page.locator(".hand [data-key=ask] .badge")).to_have_text("1")
    look(Hands(carla).hand("ask").page, "hako-asked-ja", small=SMALL)
    Hands(carla).sheet("tell-all")
    ben.sees("is set in slot 1")
    Hands(ben).hand("ask").person.sees("is in the icebox in the Kitchen").sees("I hold “Mary")

    Hands(ben).sheet("kitchen", "kitchen/2", f"ask-search-{B}")
    Hands(carla).hand("ask").sheet("too_risky")
    ben.sees("Carla answers you: “No: I think a ghost is waiting at the water jar")
    expect(carla.page.locator(".hand [data-key=ask] .badge")).to_have_count(0)


def test_her_side_asks_aside_and_hears_the_visitors(studio, people):
    link = studio.link(b_knows_things())
    aiko = studio.seat(people.phone("Aiko"), link, "ghost")
    ben = studio.seat(people.phone("Ben"), link, "a")
    Hands(aiko).hand("ask").sheet("study", "ask-search-4")
    aiko.sees("Hide in the Study")
    Hands(ben).tap(".chips", f"seat-{B}").sheet(f"ask-give-{B}")
    aiko.sees("Ben asks Carla: “Give me your best tile.”")
    ben.sees("You ask Carla").sees_no("Hide in")


def test_a_bot_answers_by_its_next_turn_and_says_that_it_reads_no_chat(studio, people):
    ben = studio.show(people.phone("Ben"), b_knows_things(), "a")
    studio.clients["b"].sync().play({"type": "leave_room"})
    Hands(ben).hand("ask").sheet("ask-know").hand("chat").person.sees("Bots do not read the chat")
    ben.page.keyboard.press("Escape")
    studio.clients["a"].sync().play({"type": "pass"})
    ben.sees("Carla answers you: “This is what I know.”")
    Hands(ben).hand("ask").person.sees("is in the icebox in the Kitchen")


def test_the_television_shows_an_ask_and_a_pause_says_why_nobody_can_ask(studio, people):
    link = studio.link(b_knows_things())
    television = people.television().open(f"{link}/screen")
    ben = studio.seat(people.phone("Ben"), link, "a")
    Hands(ben).hand("ask").sheet("ask-know")
    television.sees("What do you know?")
    Hands(ben).hand("ask")
    studio.clients["b"].sync().play({"type": "pause"})
    sheet = ben.page.locator("dialog[open]")
    expect(sheet).to_contain_text("paused")
    expect(sheet).not_to_contain_text("Your eyes are closed")
