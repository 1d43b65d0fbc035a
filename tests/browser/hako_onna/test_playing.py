"""What the screen promises beyond making moves: few taps, reasons, notes, talk, suspense and secrecy."""

import re

from playwright.sync_api import expect

from hako_engine.hako_onna import actions as do
from hako_engine.hako_onna.names import Power
from tests.browser.hako_onna import moments as at
from tests.browser.hako_onna.keyboard import Keys
from tests.browser.hako_onna.player import Hands, touch
from tests.engine.hako_onna.scenes import scene

FLIP = {"type": "flip", "card": 0}
PEEK = {"type": "peek", "shadow": "living_room/1"}
MOVING = {"reduced_motion": "no-preference"}


def test_what_cannot_be_done_says_why(studio, people):
    game = at.midnight(visitors={"a": "living_room"})
    game.deal(0, 4, 3, 1, 2, 5, flipped=3)
    ben = studio.show(people.phone("Ben"), game, "a").sees("Nobody may pass while a 0 is face up.")
    touch(ben, {"type": "flip", "card": 3})
    hands = Hands(ben)
    hands.map("living_room").dock("living_room/3").person.sees("Nothing is there to peek at.")
    hands.hand("ouija_board").person.sees("It needs another visitor in your room.").sees("you die instead")
    ben.close_sheet()
    hands.hand("number_5").person.sees("5 is NOT in the safe’s code")  # noqa: RUF001


def test_a_noise_and_a_time_out_each_say_who_goes_next_and_marks_age(studio, people):
    game = at.midnight(held={})
    game.make_noise("a")
    ben = studio.show(people.phone("Ben"), game, "a").sees("That was a noise, so you go again")
    ghost = studio.clients["ghost"]
    for action in ({"type": "scream", "room": "child_bedroom"}, {"type": "stay"}):
        ghost.sync().play(action)
    ben.sees("While your eyes were closed").sees("She screamed from the Child")
    Hands(ben).map("study").person.sees("Secret exit").sees("1 turn ago")

    game = at.midnight(held={})
    game.deal(1, 2, 3, 4, 5, 0, flipped=4)
    game.play("a", do.Pass())
    studio.show(ben, game, "a").sees("The cards ran out, so the next visitor goes")


def test_claims_and_pointing_reach_the_table_and_asides_only_her_side(studio, people):
    link = studio.link(at.midnight())
    carla, aiko = (
        studio.seat(people.phone("Carla"), link, "b"),
        studio.seat(people.phone("Aiko"), link, "ghost"),
    )
    Hands(carla).map("basement").dock("basement/2").sheet("claim-other", "bones")
    expect(aiko.page.locator(".room-basement .mark-claimed")).to_have_count(1)
    Hands(aiko).hand("goals").person.sees(
        "Carla says: “Her bones” is in the barrel in the Basement."
    ).close_sheet()

    Hands(aiko).map("study").dock("study/2").sheet("point-aside")
    aiko.sees("You pointed aside at the desk")
    Hands(aiko).dock("study/3").sheet("plan").dock("study/1").sheet("foretell").dock("study/3").sheet("point")
    expect(aiko.page.locator(".room-study :is(.mark-plan, .mark-forecast)")).to_have_count(2)
    carla.sees("Aiko pointed at the bookcase").sees_no("pointed aside")
    expect(
        carla.page.locator(".finger.private, .mark-plan, .mark-forecast, .house .figure-her")
    ).to_have_count(0)

    Hands(aiko).dock("haunt").sheet("knock")
    carla.sees("Something knocks")
    Hands(aiko).hand("hide")
    expect(aiko.page.locator(".house, .hand")).to_have_count(0)


def test_own_marks_outlast_the_tab_and_belong_to_one_seat(studio, people):
    link = studio.link(at.midnight())
    carla = studio.seat(people.phone("Carla"), link, "b")
    Hands(carla).map("study").dock("study/3").sheet("deadly")
    carla.page.evaluate("sessionStorage.clear()")
    for who, marks in {"b": 1, "c": 0}.items():
        expect(studio.seat(carla, link, who).page.locator(".room-study .pencil-deadly")).to_have_count(marks)


def test_she_is_told_the_truth_about_the_bare_place_her_deck_and_what_she_would_take(studio, people):
    aiko = studio.show(people.phone("Aiko"), at.setting_up(3), "ghost")
    bare = aiko.view["game"]["her_side"]["bare"]
    expect(aiko.page.locator(".house .mark-bare")).to_have_count(1)
    expect(aiko.page.locator(f".room-{bare.partition('/')[0]} .mark-bare")).to_have_count(1)

    studio.show(aiko, at.hers(deck=[0]), "ghost").sees("No power is left to draw").sees_no("You draw")

    studio.show(aiko, at.declared(), "ghost")
    cards = aiko.page.locator(".dock .card-button")
    expect(cards).to_have_text(["Take the Ouija Board", "Take a random tile", re.compile("Open It")])


def test_her_secrets_list_an_item_as_loot_and_my_mary(studio, people):
    game = at.declared(slots=[7, 8], held={"b": ["mary"]})
    game.play("ghost", do.Interrupt(Power.I_WANT_THAT, "ouija_board"), do.Interrupt(Power.MY_MARY))
    for who in "abcd":
        game.play(who, do.Concede(True))
    ben = studio.show(people.phone("Ben"), game, "a")
    ben.sees("Her loot: Ouija Board.").sees("My Mary lay upon Carla.")
    ben.sees("Hako Onna was under the bed")
    studio.show(ben, game, "ghost").sees("You were under the bed")


def test_the_open_safe_is_not_said_to_hold_the_key(studio, people):
    game = at.at_the_safe()
    game.play("a", do.GuessCode(game.state.her.code))
    aiko = studio.show(people.phone("Aiko"), game, "ghost")
    Hands(aiko).map("study").dock("study/1").person.sees("It stands open").sees_no("is inside")


def test_a_player_who_looked_away_is_told_what_they_missed(studio, people):
    carla = studio.show(people.phone("Carla"), at.midnight(held={}), "b").sees("The door has shut")
    carla.look_away()
    for action in (FLIP, {"type": "go", "room": "dining_room"}):
        studio.clients["a"].play(action)
    carla.until(lambda: carla.legal)
    carla.look_back()
    expect(carla.page.locator(".notice")).to_contain_text("While you were away: Ben flipped a 1.")


def test_the_arrows_cross_the_map_and_the_focus_leads_through_a_turn(studio, people):
    ben = studio.show(people.desktop("Ben"), at.midnight(held={}), "a")
    keyboard, focused = ben.page.keyboard, ben.page.locator(":focus")
    Keys(ben).dock("flip").settle()
    expect(focused).to_have_accessible_name("What you can do")

    here, there = (ben.page.locator(f".room-{room}") for room in ("living_room", "dining_room"))
    x, y = (there.bounding_box()[axis] - here.bounding_box()[axis] for axis in "xy")
    here.focus()
    keyboard.press(
        {x < -abs(y): "ArrowLeft", x > abs(y): "ArrowRight", y < -abs(x): "ArrowUp"}.get(True, "ArrowDown")
    )
    expect(there).to_be_focused()
    keyboard.press("Enter")
    expect(focused).to_have_accessible_name("Go to the Dining Room")
    keyboard.press("Enter")
    expect(ben.page.get_by_role("log")).to_contain_text("You went to the Dining Room.")
    expect(focused).to_have_accessible_name("What you can do")


# Records what is on screen in the very task of a tap, and after each change.
WATCH = """() => {
    const states = [".close-up.lifting", ".find", ".moment.death"];
    const state = () => states.find((selector) => document.querySelector(selector));
    window.seen = [];
    addEventListener("click", () => { window.atTap = state(); });
    new MutationObserver(() => {
        if (state() && state() !== seen.at(-1)?.[0]) seen.push([state(), performance.now()]);
    }).observe(document.body, {subtree: true, childList: true, attributes: true});
}"""


def test_the_lid_moves_at_the_tap_and_creeps_whatever_is_under_it(studio, people):
    ben = people.phone("Ben", **MOVING)
    for ghost, outcome in {"basement/1": ".find", "living_room/1": ".moment.death"}.items():
        studio.show(ben, at.acting(ghost=ghost), "a").page.evaluate(WATCH)
        Hands(ben).dock("living_room/1").commit()
        ben.until(lambda: ben.page.evaluate("seen.length") == 2)
        (first, lifted), (then, opened) = ben.page.evaluate("seen")
        assert (ben.page.evaluate("atTap"), first, then) == (
            ".close-up.lifting",
            ".close-up.lifting",
            outcome,
        )
        assert opened - lifted > 1000
    ben.sees("You have changed sides")


# Stands in for the sound module, and notes what it is asked to play and to buzz.
EARS = """window.felt = [];
const note = (how) => (cue) => felt.push(`${how} ${cue}`), ignore = () => {};
export const createSound = () => ({
    play: note("play"), vibrate: note("vibrate"), setTension: (level) => { window.tension = level; },
    setMuted: ignore, setAmbience: ignore, close: ignore,
});"""


def test_phones_on_one_sofa_sound_and_buzz_alike_whatever_she_does_in_secret(studio, people):
    link = studio.link(at.hers(slots=[4]))
    aiko, ben = people.phone("Aiko", sound=True), people.phone("Ben", sound=True)
    for person, who in ((aiko, "ghost"), (ben, "a")):
        person.page.route(
            "**/sound/index.js", lambda ask: ask.fulfill(body=EARS, content_type="text/javascript")
        )
        studio.seat(person, link, who)
    skip = {"type": "skip"}
    for action in (
        {"type": "scream", "room": "child_bedroom"},
        skip,
        {"type": "use_power", "power": 4},
        skip,
    ):
        touch(aiko, action)
    touch(aiko, {"type": "stay"})
    ben.sees("Your turn")
    assert aiko.page.evaluate("felt") == ben.page.evaluate("felt")
    assert {"play scream", "vibrate scream"} <= set(ben.page.evaluate("felt"))


def test_the_heartbeat_follows_the_sound_total(studio, people):
    ben = people.phone("Ben", sound=True)
    ben.page.route("**/sound/index.js", lambda ask: ask.fulfill(body=EARS, content_type="text/javascript"))
    studio.show(ben, at.midnight(held={}), "a")
    felt = {}
    for _ in range(2):
        game = ben.view["game"]
        felt[game["sound"]["total"] / game["rules"]["noise_at"]] = ben.page.evaluate("tension")
        if FLIP in ben.legal:
            touch(ben, FLIP)
    assert list(felt) == list(felt.values())
    assert len(felt) == 2


def test_every_screen_tells_the_same_beat_of_her_path_the_near_misses_and_the_lies(studio, people):
    game = scene("study/2", {"a": "entrance_hall", "b": "study"}, items={"a": ["dowsing_rods"]}, slots=[9])
    game.act("a", do.UseItem("dowsing_rods"))
    game.play("ghost", do.Decline(), do.Answer("upper"))
    game.act("b", do.Peek("study/3"))
    game.play("ghost", do.Decline())
    game.play("b", do.ClosePeek())
    game.say("b", do.Claim("blank", "study/3"))
    game.say("b", do.Claim("key", held=True))
    game.say("b", do.Claim("exit", "study/3"))
    game.say("a", do.Claim("mary", "study/3"))
    game.say("a", do.Claim("blank", "study/3"))
    game.say("a", do.Claim("bones"))
    game.play("a", do.Concede(True))
    link, ben, television = studio.link(game), people.phone("Ben"), people.desktop("The television")

    def set_clocks(second):
        """Like a tab that was throttled, a page gets each timer only once, and late."""
        for person in (ben, television):
            person.page.clock.pause_at(1_000_000 + second)

    for person in (ben, television):
        person.page.clock.install(time=0)
    studio.seat(ben, link, "a")
    television.open(f"{link}/screen").in_game()
    set_clocks(0)
    studio.clients["b"].sync().play({"type": "concede", "on": True})
    for person in (ben, television):
        person.sees("And now, the night as she saw it").sees_no("The code was")

    told = {}
    for second in range(11, 70, 3):
        set_clocks(second)
        if second == 32:
            ben.page.reload()
        caption = television.page.locator(".caption").inner_text()
        expect(ben.page.locator(".caption")).to_have_text(caption)
        told[caption] = second
    story = " ".join(told)
    for line in (
        "She began the night under the desk",
        "a lie. The truth: Ground floor",
        "So close. Carla",
        "It was a lie: they never had it.",
        "“Secret exit” is in the bookcase in the Study. It was a lie. The truth: Nothing.",
        "“Mary” is in the bookcase in the Study. They were guessing. The truth: Nothing.",
        "I have seen “Her bones”. It was a lie: they had not seen it.",
        "gave up",
    ):
        assert line in story
    assert (story.count("It was a lie"), story.count("They were guessing")) == (4, 1)

    set_clocks(72)
    ben.tap("Watch the night as she saw it").sees(next(iter(told)))
    television.sees("The code was")
