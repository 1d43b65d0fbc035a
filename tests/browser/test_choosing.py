"""Choosing a game: presets, the big table and the turn clock."""

import pytest
from playwright.sync_api import expect

from hako_engine.registry import GAMES
from tests.browser.audit import look
from tests.browser.people import UNTOUCHED
from tests.support.scale import amount

GAME = GAMES["hako-onna"]
NAMES = ("Bartholomew Featherstone", "さくら", "Carla", "Maximiliane")
TELEVISIONS = ((960, 540), (1280, 720), (1920, 1080))
OVERFLOWS = "document.documentElement.scrollHeight > innerHeight || document.body.scrollWidth > innerWidth"


def options_of(preset):
    return {**GAME.default_options(), **GAME.presets[preset]}


def test_the_browser_remembers_its_choice_for_play_now_and_for_friends_but_not_for_a_guide(site, people):
    aiko = people.phone("Aiko").open(f"{site.url}/games/hako-onna")
    expect(aiko.page.locator(".preset[aria-pressed=true]")).to_contain_text("First night")
    expect(aiko.page.locator(".preset:has(.variant)")).to_have_text(
        f"Short night About {GAME.preset_minutes['short_night']} min Our variant"
    )
    aiko.tap("Short night").tap("As a visitor").in_game()
    assert aiko.view["room"]["options"] == options_of("short_night")

    aiko.open(site.url).tap("Learn to be a visitor").in_game()
    taught = aiko.view["room"]["options"]
    assert [name for name, ours in GAME.variants.items() if taught[name] in ours] == []

    aiko.open(f"{site.url}/games/hako-onna").tap("Play with friends").give_name().sees("Players")
    assert aiko.view["room"]["lobby"]["preset"] == "short_night"
    aiko.tap("The boxed game").until(lambda: aiko.view["room"]["options"] == GAME.default_options())
    expect(aiko.open(site.url).page.locator(".preset[aria-pressed=true]")).to_contain_text("The boxed game")


@pytest.mark.parametrize("language", amount(["ja"], ["en", "ja"]))
def test_the_host_is_offered_a_seat_for_a_sixth_person_and_six_fit_every_screen(site, people, language):
    link = site.new_room()
    host = people.phone("Aiko").join(link)
    for name in NAMES:
        site.client(link, name)
    sixth = people.phone("Finn").open(link).sees("This room is full").give_name().sees("asked to add one")
    host.sees("Finn is waiting for a seat")
    look(host.page, "shell-sixth-person")
    host.banner("full-table").get_by_role("button", name="Add a seat").click()
    sixth.sees("6 of 6").sees("Waiting for Aiko")
    assert GAME.bigger_table.items() <= sixth.view["room"]["options"].items()
    look(sixth.page, "shell-six-seats")

    host.tap("Short night").page.get_by_text("Options", exact=True).click()
    sixth.sees("Our variant").sees("6 of 6")
    expect(host.button("Up to five")).to_have_count(0)
    host.tap("30 seconds").volunteer()
    look(host.page, "shell-options")

    television = people.television(locale=language, sound=True)
    television.page.add_init_script(UNTOUCHED)
    expect(television.open(f"{link}/screen").sees("Finn").banner("sound")).to_be_visible()
    look(television.page, f"shell-six-seats-screen-{language}")
    for width, height in TELEVISIONS:
        television.page.set_viewport_size({"width": width, "height": height})
        assert not television.page.evaluate(OVERFLOWS), (width, height)


def test_the_turn_clock_is_set_in_the_lobby_counts_down_and_stops_in_a_pause(open_site, people):
    site = open_site(time_scale=0.2)
    link = site.new_room(house="classic", items="dealt")
    aiko = people.phone("Aiko").join(link).volunteer()
    for name in ("Ben", "Carla"):
        site.client(link, name)
    aiko.page.get_by_text("Options", exact=True).click()
    clock = aiko.tap("30 seconds").start().page.get_by_role("timer", name="Turn clock")
    expect(clock).to_contain_text(" s")
    first = clock.inner_text()
    expect(clock).not_to_have_text(first)
    aiko.is_told("seconds left").is_told("Time ran out")
    look(aiko.page, "shell-turn-clock", small=".game-root *")
    aiko.open_menu().tap("Pause").sees("has paused")
    expect(clock).to_have_text("")
