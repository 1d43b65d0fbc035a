"""Passing pictures, the other endings and the reveal. Only scripts/screens runs these, to spare CI."""

from functools import partial

import pytest

from hako_engine.hako_onna import actions as do
from tests.browser.audit import look
from tests.browser.hako_onna import moments as at
from tests.browser.hako_onna.player import SMALL, Hands
from tests.browser.hako_onna.test_screens import SCREENS, tour

STOP_CLOCK = """(longest) => {
    const start = setTimeout;
    window.setTimeout = (then, ms) => (ms > (longest ?? 800) ? 0 : start(then, ms));
}"""
FREEZE = "ms => document.getAnimations().forEach((each) => { each.pause(); each.currentTime = ms; })"
GALLERY = """async (sheet) => {
    const art = new URL(document.querySelector(".room-art use").getAttribute("href"), location);
    const pictures = await import(new URL("../parts/pictures.js", art));
    const {fill} = await import(new URL("../../../../static/js/kit.js", art));
    const source = await (await fetch(new URL(`${sheet}.svg`, art))).text();
    const names = (pattern) => [...source.matchAll(pattern)].map((found) => found.slice(1).join("/"));
    const gallery = document.createElement("div");
    gallery.tabIndex = 0;
    gallery.style.cssText = "display: flex; flex-wrap: wrap; gap: 1vmin; --pic: 17vmin";
    for (const shadow of names(/id="place-(\\w+)-(\\d)"/g)) {
        const [frame, closeUp] = [document.createElement("div"), document.createElement("div")];
        frame.className = "floorplan";
        frame.style.cssText = "width: 27vmin; height: 23.5vmin; margin: 0";
        closeUp.className = "close-up lifting";
        closeUp.style.cssText = "box-shadow: none; --reach: 0rem";
        fill(closeUp, pictures.closeUpPicture(shadow));
        gallery.appendChild(frame).append(closeUp);
    }
    fill(
        gallery,
        ...gallery.children,
        ...names(/id="item-(\\w+)"/g).map(pictures.itemPicture),
        ...names(/id="power-(\\d+)"/g).map(pictures.powerPicture),
    );
    document.querySelector(".hako").replaceWith(gallery);
}"""
PEEK = ("a", {"type": "peek", "shadow": "living_room/1"})
SCREAM = ("ghost", {"type": "scream", "room": "child_bedroom"})
FATAL = partial(at.acting, ghost="living_room/1")


def loud():
    game = at.midnight()
    game.deal(5, 4, 3, 2, 1, 0, flipped=2)
    return game


# A moment, whose move follows it, and what that brings up.
PASSING = {
    "card": (at.risky, ("a", {"type": "flip", "card": 2}), ".moment.turned"),
    "noise-heard": (loud, ("a", {"type": "flip", "card": 2}), ".moment.shout"),
    "scream": (at.hers, SCREAM, ".moment"),
    "death": (FATAL, PEEK, ".moment.death"),
}


def see(person, name):
    look(person.page, f"hako-onna-{name}", small=SMALL)


@pytest.mark.parametrize(
    ("name", "gentle"), [*((name, False) for name in PASSING), ("scream", True), ("death", True)]
)
def test_a_passing_picture(studio, people, name, gentle):
    moment, (who, action), picture = PASSING[name]
    ben = studio.show(people.phone("Ben"), moment(), "d")
    if gentle:
        ben.open_menu().page.get_by_role("switch", name="Gentle").click()
        ben.close_sheet()
    # A noise waits its turn behind the card.
    ben.page.evaluate(STOP_CLOCK, 1000 if name == "noise-heard" else 600)
    studio.clients[who].sync().play(action)
    ben.page.locator(picture).wait_for()
    see(ben, name + "-gentle" * gentle)


@pytest.mark.parametrize("shadow", ["living_room/1", "red_bedroom/1", "basement/3"])
def test_the_lid(studio, people, shadow):
    room = shadow.partition("/")[0]
    game = at.acting(visitors=at.FULL_TABLE | {"a": room})
    ben = studio.show(people.phone("Ben", reduced_motion="no-preference"), game, "a")
    ben.page.evaluate(STOP_CLOCK)
    Hands(ben).dock(shadow).commit().page.locator(".close-up.lifting").wait_for()
    ben.page.evaluate(FREEZE, 1600)
    see(ben, f"lid-{room}")


def test_the_lid_on_the_shared_screen(studio, people):
    television = people.television(reduced_motion="no-preference")
    game = at.acting(visitors=at.FULL_TABLE | {"a": "child_bedroom"})
    television.open(f"{studio.link(game)}/screen").page.locator(".hako").wait_for()
    television.page.evaluate(STOP_CLOCK)
    studio.clients["a"].sync().play({"type": "peek", "shadow": "child_bedroom/1"})
    television.page.locator(".close-up.lifting").wait_for()
    television.page.evaluate(FREEZE, 1600)
    see(television, "television-lid")


@pytest.mark.parametrize("sheet", ["house", "cards"])
def test_every_picture_of_a_sprite_sheet(studio, people, sheet):
    ben = studio.show(people.phone("Ben", reduced_motion="no-preference"), at.acting(), "a")
    ben.page.evaluate(GALLERY, sheet)
    ben.page.evaluate(FREEZE, 1600)
    see(ben, f"gallery-{sheet}")


def test_an_empty_hiding_place(studio, people):
    game = at.acting(do.Peek("kitchen/2"), visitors=at.FULL_TABLE | {"a": "kitchen"})
    see(studio.show(people.phone("Ben"), game, "a"), "peek-nothing")


@pytest.mark.parametrize("result", ["escape", "no-way-out"])
def test_the_finale(studio, people, result):
    endings = {"escape": {"held": {"a": ["key"]}}, "no-way-out": at.LAST_HOPE}
    link = studio.link(at.acting(visitors={"a": "study"}, **endings[result]))
    screens = {
        "finale": studio.seat(people.phone("Ben"), link, "a"),
        "television-finale": people.television().open(f"{link}/screen").in_game(),
    }
    for person in screens.values():
        person.page.evaluate(STOP_CLOCK, 400)
    studio.clients["a"].sync().play({"type": "peek", "shadow": "study/2"})
    for name, person in screens.items():
        person.page.locator(".last-scene").wait_for()
        person.page.locator(".moments").evaluate("moments => moments.remove()")
        see(person, f"{name}-{result}")


def test_the_docks_in_japanese(studio, people):
    names = ["build", "draft", "intro", "flip", "aim", "peek", "safe", "noise", "closed-eyes", "claim"]
    hers = [name for name in SCREENS if name.startswith("her-") and name != "her-set"]
    tour(studio, people.phone("Aiko", locale="ja"), names + hers, "-japanese")


def test_the_other_endings(studio, people):
    ben = people.phone("Ben")
    peace = at.acting(do.Peek("basement/1"), visitors={"a": "basement"}, held={"a": ["mary"]})
    see(studio.show(ben, peace, "a"), "end-peace")
    see(studio.show(ben, at.ended("slain"), "a"), "end-slain")


def test_the_reveal(studio, people):
    game = at.hers(do.Skip(), do.Enter("upstairs_hall"), do.Hide("upstairs_hall/1"))
    for who in at.FULL_TABLE:
        game.play(who, do.Concede(True))
    ben = studio.show(people.phone("Ben"), game, "a")
    ben.tap("Watch the night").page.locator(".her-path[points*=' ']").wait_for(state="attached")
    ben.page.evaluate(STOP_CLOCK)
    see(ben, "reveal")


def test_the_guide(site, people):
    ben = people.phone("Ben").open(f"{site.url}/games/hako-onna")
    see(ben.tap("Learn to be a visitor").tap("I am ready").sees("Touch any face-down card"), "guide")


def test_the_rules(site, people):
    see(people.phone("Ben").open(f"{site.url}/games/hako-onna/rules"), "rules")


def test_the_shared_screen_in_play(studio, people):
    television = people.television()
    for name, game in {"closed-eyes": at.hers(do.Scream("child_bedroom")), "flip": at.midnight()}.items():
        television.open(f"{studio.link(game)}/screen").page.locator(".hako").wait_for()
        see(television, f"television-{name}")
