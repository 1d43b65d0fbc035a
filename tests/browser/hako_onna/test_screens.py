"""A tour of every dock and sheet, each audited for accessibility. scripts/screens saves its pictures."""

from functools import partial

from hako_engine.hako_onna import actions as do
from hako_engine.hako_onna.names import Power
from tests.browser.audit import look
from tests.browser.hako_onna import moments as at
from tests.browser.hako_onna.player import SMALL, Hands
from tests.support.scale import amount

DEAD = {"visitors": {"a": "living_room", "b": "kitchen"}, "hakobito": {"c": "storeroom/1"}, "items": {}}
POWERS = {"hand": [3, 5, 8], "slots": [2]}


def gossip():
    game = at.acting(do.Go("dining_room"), house="classic", whereabouts=True)
    game.say("c", do.Claim("bones", "basement/1"))
    game.say("d", do.Claim("number_4", held=True))
    game.say("c", do.Claim("mary", "storeroom/2"))
    return game


def swift():
    game = at.acting(pace="swift", slots=[7, 6])
    game.play("ghost", do.LayTrap(Power.I_WANT_THAT, "peek", shadow="living_room/2"))
    return game


def nothing(hands):
    pass


# A moment, whose screen it is, and what they touch first.
SCREENS = {
    "build": (
        partial(at.setting_up, 4, house="build"),
        None,
        lambda h: h.page.locator(".site").first.click(),
    ),
    "draft": (
        partial(at.setting_up, 0, items="draft", expansion=True),
        None,
        lambda h: h.dock("mystery_book"),
    ),
    "intro": (partial(at.setting_up, 0), "a", nothing),
    "her-code": (partial(at.setting_up, 0), "ghost", lambda h: h.dock(1, 4)),
    "her-weakness": (partial(at.setting_up, 1), "ghost", lambda h: h.dock("chain")),
    "her-first-power": (partial(at.setting_up, 2), "ghost", nothing),
    "her-bones": (partial(at.setting_up, 3), "ghost", lambda h: h.map("basement").dock("basement/1")),
    "her-hiding": (partial(at.setting_up, 5), "ghost", nothing),
    "flip": (at.risky, "a", nothing),
    "flip-planned": (at.risky, "a", lambda h: h.map("basement").sheet("plan")),
    "safe-flip": (partial(at.setting_up, 6, house="random", seed=3), None, nothing),
    "safe-flip-more": (at.midnight, "a", lambda h: h.dock("more")),
    "big-table": (at.big_table, None, lambda h: h.map("red_bedroom")),
    "planning": (swift, "b", lambda h: h.map("study")),
    "planned": (swift, "b", lambda h: h.map("kitchen").dock("plan")),
    "her-traps": (swift, "ghost", lambda h: h.dock("traps")),
    "her-trap-here": (swift, "ghost", lambda h: h.dock("living_room/1")),
    "her-robbing": (at.trapped, "ghost", lambda h: h.dock("power-7-undefined")),
    "act": (at.acting, "a", lambda h: h.dock("living_room/1")),
    "act-go": (at.acting, "a", lambda h: h.map("entrance_hall")),
    "act-more": (at.acting, "a", lambda h: h.dock("more")),
    "item": (at.acting, "a", lambda h: h.hand("ouija_board")),
    "aim": (at.acting, "a", lambda h: h.hand("ouija_board").sheet("use_item").map("study")),
    "tile": (at.acting, "a", lambda h: h.hand("stake")),
    "peek": (at.peeking, "a", nothing),
    "peek-more": (at.peeking, "a", lambda h: h.dock("more")),
    "safe": (at.at_the_safe, "a", lambda h: h.dock("dial", 1, 2, 6)),
    "finish": (partial(at.acting, do.Wait()), "a", nothing),
    "noise": (partial(at.noise, pace="timed"), "b", nothing),
    "closed-eyes": (partial(at.hers, do.Scream("child_bedroom"), **POWERS), "a", nothing),
    "shadow": (gossip, "a", lambda h: h.map("study").dock("study/2")),
    "claim": (gossip, "a", lambda h: h.map("basement").dock("basement/1").sheet("claim-other")),
    "goals": (gossip, "a", lambda h: h.hand("goals")),
    "log": (gossip, "a", lambda h: h.tap(".ticker", "log")),
    "house-in-words": (gossip, "a", lambda h: h.tap(".ticker", "house")),
    "legend": (gossip, "a", lambda h: h.page.locator(".map-key > div").click()),
    "sound": (gossip, "a", lambda h: h.tap(".top", "meter")),
    "visitor": (gossip, "a", lambda h: h.tap(".chips", "seat-2")),
    "her": (gossip, "a", lambda h: h.tap(".chips", "seat-0")),
    "watch": (gossip, "d", nothing),
    "her-plotting": (partial(at.acting, pace="timed", **POWERS, **DEAD), "ghost", nothing),
    "her-haunt": (at.acting, "ghost", lambda h: h.dock("haunt")),
    "her-cover": (at.acting, "ghost", lambda h: h.hand("hide")),
    "her-interrupt": (at.declared, "ghost", lambda h: h.dock("power-7-ouija_board")),
    "her-answer": (partial(at.asked, slots=[9]), "ghost", nothing),
    "her-scream": (partial(at.hers, **POWERS), "ghost", nothing),
    "her-set": (partial(at.hers, do.Skip(), **POWERS), "ghost", lambda h: h.dock("power-5")),
    "her-door": (
        partial(at.using, slots=[3]),
        "ghost",
        lambda h: h.dock("power-3").commit().map("living_room", "dining_room"),
    ),
    "her-rearrange": (at.rearranging, "ghost", lambda h: h.dock("red_bedroom/2", "red_bedroom/3")),
    "hakobito-move": (partial(at.hers, do.Skip(), **DEAD), "c", lambda h: h.map("kitchen")),
    "diary": (partial(at.acting, do.Peek("living_room/2")), "a", nothing),
    "end-escape": (partial(at.ended, "escape"), "a", nothing),
    "end-no-way-out": (partial(at.ended, "no_way_out"), "b", nothing),
}


def tour(studio, person, names, suffix=""):
    """After a sheet, the next screen of the same moment needs no new page."""
    at_hand = None
    for name in names:
        moment, who, touch = SCREENS[name]
        if at_hand != (moment, who):
            game = moment()
            studio.show(person, game, who or game.waiting_for[0])
        touch(Hands(person))
        look(person.page, f"hako-onna-{name}{suffix}", small=SMALL)
        at_hand = None
        if person.page.locator("dialog[open]").count():
            person.close_sheet()
            at_hand = moment, who


def test_every_screen_of_a_player(studio, people):
    tour(studio, people.phone("Aiko"), list(SCREENS)[:: amount(6, 1)])


def test_screens_in_japanese(studio, people):
    names = ["act", "goals", "her-set", "end-no-way-out"]
    tour(studio, people.phone("Aiko", locale="ja"), names[:: amount(3, 1)], "-japanese")


def test_the_shared_screen(studio, people):
    television = people.television()
    moments = {
        "watch": gossip,
        "big-table": at.big_table,
        "intro": SCREENS["intro"][0],
        "end": at.long_ending,
    }
    for name, moment in list(moments.items())[:: amount(3, 1)]:
        television.open(f"{studio.link(moment())}/screen").page.locator(".hako").wait_for()
        look(television.page, f"hako-onna-television-{name}", small=SMALL)
        hidden = television.page.locator(".dock").evaluate("dock => dock.scrollHeight - dock.clientHeight")
        assert hidden <= 1, f"{name}: nobody scrolls a television"
