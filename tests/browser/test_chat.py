"""Talk and news hide nothing of the game."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import look
from tests.browser.hako_onna.moments import acting
from tests.browser.hako_onna.staging import Studio

# Chromium has no on-screen keyboard. As on iOS, this one shrinks and pans the visual viewport alone.
KEYBOARD = """([height, offsetTop]) => {
    for (const [name, value] of Object.entries({height, offsetTop})) {
        Object.defineProperty(visualViewport, name, {value, configurable: true});
    }
    visualViewport.dispatchEvent(new Event("resize"));
}"""
LINE = "I have searched the whole of the upstairs, and the key is not there"


@pytest.fixture
def game(site, people):
    """Aiko is the ghost, on a phone, while Ben and Carla pick their items."""
    link = site.new_room(house="classic")
    aiko = people.phone("Aiko").join(link).volunteer()
    visitors = [site.client(link, name) for name in ("Ben", "Carla")]
    return aiko.start(), visitors


def box(person, selector):
    return person.page.locator(selector).last.evaluate("element => element.getBoundingClientRect().toJSON()")


def say(client, text):
    client.send({"type": "chat", "id": text[:60], "channel": "table", "text": text})


def test_one_types_above_the_keyboard_with_the_game_in_sight_until_a_prompt_needs_the_room(game):
    aiko, visitors = game
    field = aiko.tap("Chat").page.locator(".chat input")
    say(visitors[0], LINE)
    look(aiko.sees(LINE).page, "shell-chat-in-play", small=".game-root *")
    field.blur()
    field.fill("I can hear y")
    game_before = box(aiko, ".game-root")
    assert game_before["bottom"] == pytest.approx(box(aiko, ".chat")["top"], abs=1)

    aiko.page.evaluate(KEYBOARD, [380, 260])
    typing, game_now = box(aiko, ".chat input"), box(aiko, ".game-root")
    assert 260 < typing["top"] < typing["bottom"] <= 260 + 380
    assert game_now["top"] == 260
    assert game_now["bottom"] == pytest.approx(box(aiko, ".chat")["top"], abs=1)

    while picker := next((client for client in visitors if client.sync().legal), None):
        picker.play(picker.legal[0])
    expect(field).not_to_be_focused()
    expect(field).to_have_value("I can hear y")
    assert aiko.legal
    assert box(aiko, ".game-root") == game_before


def test_the_instruction_and_ones_own_room_stay_in_sight_on_the_smallest_phone(site, people):
    ben = Studio(site, site.database).show(people.phone("Ben"), acting(visitors={"a": "basement"}), "a")
    ben.page.set_viewport_size({"width": 320, "height": 568})
    ben.tap("Chat").page.locator(".chat input").focus()
    ben.page.evaluate(KEYBOARD, [310, 0])
    title, home, chat = (box(ben, part) for part in (".top h1", ".room.home", ".chat"))
    assert 0 <= title["top"] < title["bottom"] <= home["top"] < home["bottom"] <= chat["top"] + 1
    assert chat["bottom"] <= 310


def test_a_line_shows_in_passing_on_the_games_place_for_news(game):
    aiko, visitors = game
    aiko.page.clock.install()
    aiko.page.clock.pause_at(aiko.page.evaluate("Date.now()") / 1000 + 1)
    say(visitors[0], "Is she upstairs?")
    expect(aiko.page.locator(".placed .toast").last).to_have_text("Ben: Is she upstairs?")
    toast, place = box(aiko, ".toast"), box(aiko, "[data-notices]")
    assert [round(toast[side] - place[side]) for side in ("left", "right", "bottom")] == [0, 0, 0]
    assert toast["top"] >= place["top"] - 1
