"""No empty taps: safe flips, plans, long walks, and steps with no choice. The page sends ordinary moves."""

import json

import pytest
from playwright.sync_api import expect

from hako_engine.hako_onna import actions as do
from hako_engine.hako_onna.events.powers import DoorBarred
from hako_engine.hako_onna.events.tiles import TileDestroyed
from hako_engine.hako_onna.events.turns import TurnBegan
from hako_engine.hako_onna.names import Power
from tests.browser.hako_onna import moments as at
from tests.browser.hako_onna.player import Hands, touch
from tests.engine.hako_onna.scenes import SEATS

# Emil plays just before Ben. Ben has company and tiles, so his turn does not end by itself.
BEFORE_BEN = {"visitors": at.FULL_TABLE, "pace": "swift"}
# Holds the first hide back on its way. Pings take its place, or the page would replace the silent socket.
HOLD_A_HIDE = """const {send} = WebSocket.prototype;
WebSocket.prototype.send = function (text) {
    if (window.letGo || JSON.parse(text).action?.type !== "hide") return send.call(this, text);
    send.call(this, '{"type": "ping"}');
    window.letGo = () => send.call(this, text);
};"""


@pytest.fixture
def ben(people):
    """`sent` holds the type of each action that his page sends."""
    ben = people.phone("Ben")
    ben.sent = []

    def note(text):
        if (frame := json.loads(text))["type"] == "act":
            ben.sent.append(frame["action"]["type"])

    ben.page.on("websocket", lambda socket: socket.on("framesent", note))
    return ben


def emils_turn(*cards, flipped=0, **changes):
    game = at.midnight(**BEFORE_BEN | changes)
    game.emit(TurnBegan(SEATS["d"]))
    game.deal(*cards or (1, 0, 2, 3, 4, 5), flipped=flipped)
    return game


def emil_plays(studio, *actions, card=0):
    for action in ({"type": "flip", "card": card}, *(actions or [{"type": "wait"}])):
        studio.clients["d"].sync().play(action)


def taps_of_a_turn(person, *keys):
    """Touches these keys of the dock once the turn has come, and waits until it has passed on."""
    person.page.locator(".dock.yours").wait_for()
    person.taps = 0
    for key in keys:
        Hands(person).dock(key)
    person.until(lambda: person.view["game"]["turn"]["seat"] == SEATS["b"])
    return person.taps


def test_choosing_an_action_flips_a_safe_card_and_never_a_risky_one(studio, ben):
    Hands(studio.show(ben, at.midnight(), "a")).dock("living_room/1").commit().person.sees("You found: Mary")
    assert ben.sent == ["flip", "peek"]

    ben.sent.clear()
    Hands(studio.show(ben, at.midnight(), "a")).hand("stake").sheet("strike").dock("living_room/2").commit()
    ben.sees("You struck the family altar")
    assert ben.sent == ["flip", "strike"]

    Hands(studio.show(ben, at.midnight(), "a")).dock("flip").person.sees("You flipped a 1.")

    studio.show(ben, at.risky(), "a").sees("chance of a noise")
    expect(ben.page.locator(".dock :is(.shadow-card, [data-key=commit])")).to_have_count(0)


def test_a_planned_turn_takes_at_most_two_taps(studio, ben):
    def plan(game, room, shadow=None):
        hands = Hands(studio.show(ben, game, "a")).map(room)
        hands.dock(shadow).sheet("plan") if shadow else hands.dock("plan")
        ben.sent.clear()
        ben.sees("Your plan:")

    plan(emils_turn(), "dining_room")
    ben.page.reload()
    ben.sees("Your plan: go to the Dining Room.")
    emil_plays(studio)
    assert (taps_of_a_turn(ben, "commit"), ben.sent) == (1, ["flip", "go"])

    plan(emils_turn(), "living_room", "living_room/1")
    emil_plays(studio)
    assert (taps_of_a_turn(ben, "commit", "commit"), ben.sent) == (
        2,
        ["flip", "peek", "close_peek", "end_turn"],
    )

    plan(emils_turn(4, 3, 0, 1, 2, 5, flipped=1, values=at.STEPPING), "dining_room", "dining_room/1")
    emil_plays(studio, card=1)
    ben.sees("flip, then “Step in, and look under the tablecloth”")
    assert (taps_of_a_turn(ben, "2 down", "put_back"), ben.sent) == (
        2,
        ["flip", "step", "peek", "close_peek"],
    )


def test_a_changed_situation_calls_a_plan_off(studio, ben):
    game = emils_turn(visitors=at.FULL_TABLE | {"d": "dining_room"})
    Hands(studio.show(ben, game, "a")).map("dining_room").dock("dining_room/1").sheet("plan")
    emil_plays(studio, {"type": "peek", "shadow": "dining_room/1"}, {"type": "close_peek"})
    ben.sees("your plan is off").sees("Choose a place")

    game = at.midnight(pace="swift", slots=[7], items={})
    game.play("ghost", do.LayTrap(Power.I_WANT_THAT, "go", room="entrance_hall"))
    Hands(studio.show(ben, game, "a")).map("red_bedroom").commit()
    ben.sees("You sprang her trap").sees("your plan is off").sees("Choose a place")
    assert ben.sent == ["flip", "go"]


def test_a_noise_stops_a_plan_until_it_is_tapped_again(studio, ben):
    Hands(studio.show(ben, at.risky(pace="swift"), "a")).map("dining_room").sheet("plan").dock("5 down")
    ben.sees("Her turn. All is dark")
    for action in ("skip", "stay"):
        studio.clients["ghost"].sync().play({"type": action})
    ben.sees("play your plan?").sees("Go to the Dining Room")
    assert ben.sent == ["flip"]


def test_a_far_room_is_one_tap_a_turn(studio, ben):
    game = at.midnight(visitors={"a": "living_room", "b": "entrance_hall"})
    game.deal(0, 1, 2, 3, 4, 5)
    Hands(studio.show(ben, game, "a")).map("study").person.sees("Walk towards the Study")
    assert taps_of_a_turn(ben, "commit") == 1
    for action in ({"type": "flip", "card": 1}, {"type": "wait"}, {"type": "end_turn"}):
        studio.clients["b"].sync().play(action)
    assert taps_of_a_turn(ben, "commit") == 1
    assert (ben.view["game"]["visitors"][0]["room"], ben.sent) == (
        "study",
        ["flip", "go", "end_turn", "flip", "go"],
    )


def test_a_barred_door_and_a_certain_ghost_are_said_before_the_tap(studio, ben):
    game = at.acting(visitors={"a": "bathroom"})
    game.emit(DoorBarred(next(door for door in game.state.house.doors if "bathroom" in door)))
    hands = Hands(studio.show(ben, game, "a"))
    hands.map("dining_room").person.sees("She has barred that door.")
    hands.map("basement").person.sees("No way from here to the Basement.")

    game = at.hers(ghost="dining_room/1", held={})
    game.emit(TileDestroyed("living_room/1", "mary"))
    game.play("ghost", do.Skip(), do.Enter("living_room"), do.Hide("living_room/1"))
    studio.show(ben, game, "a").sees("A ghost has crept into what was bare: the kotatsu")
    hands.dock("living_room/1").person.sees("A ghost is there. Look, and die")


def test_her_step_with_no_choice_needs_no_tap_unless_haste_would_tell(studio, people):
    aiko = studio.show(people.phone("Aiko"), at.hers(do.Skip()), "ghost")
    Hands(aiko).map("upstairs_hall").commit().person.sees("You hid in the tall clock")
    studio.show(aiko, at.asked(), "ghost").sees("You answered: Yes.")
    studio.show(aiko, at.asked(slots=[3]), "ghost").sees("You must tell the truth")
    touch(aiko, {"type": "answer", "reply": "yes"})


def test_a_step_with_no_choice_is_put_to_her_if_a_pause_got_there_first(studio, people):
    aiko = people.phone("Aiko")
    aiko.page.add_init_script(HOLD_A_HIDE)
    hands = Hands(studio.show(aiko, at.hers(do.Skip(), do.Enter("upstairs_hall")), "ghost"))
    aiko.until(lambda: aiko.page.evaluate("Boolean(window.letGo)"))
    for action in ("pause", "resume"):
        studio.clients["a"].sync().play({"type": action})
    aiko.is_told("has resumed").page.evaluate("letGo()")
    hands.dock("upstairs_hall/1").commit().person.sees("You hid in the tall clock")
    expect(aiko.page.locator(".notices")).not_to_contain_text("your tap")


def test_with_an_empty_hand_she_is_not_asked_to_set_a_power_unless_she_wants_one_back(studio, ben):
    Hands(studio.show(ben, at.hers(slots=[7]), "ghost")).dock("skip").person.sees(
        "where will you lie in wait"
    )
    assert ben.sent == ["skip", "skip"]
    Hands(studio.show(ben, at.hers(slots=[7]), "ghost")).dock("withdraw", "skip")
    ben.sees("take a power back?")
    Hands(studio.show(ben, at.hers(slots=[7], deck=[3]), "ghost")).commit().person.sees("ready a power")
    assert ben.sent == ["skip", "skip", "skip", "scream"]


def test_she_is_offered_a_trap_before_the_visitors_play_on(studio, ben):
    game = at.hers(do.Skip(), do.SetPower(Power.I_WANT_THAT), hand=[7], pace="swift", held={})
    Hands(studio.show(ben, game, "ghost")).dock("traps").sheet("trap-7-peek-any")
    ben.until(lambda: ben.view["game"]["her_side"]["traps"])
    expect(ben.page.locator(".dock[data-dock=enter] .actions > *")).to_have_count(2)


def test_at_the_swift_pace_the_lid_keeps_nobody_from_their_turn(studio, people):
    carla = people.phone("Carla", reduced_motion="no-preference")
    carla.page.clock.install()
    for pace, dock in {"swift": "act", "timed": "lifting"}.items():
        studio.show(carla, at.acting(pace=pace, held={}), "b")
        carla.page.clock.pause_at(carla.page.evaluate("Date.now()") / 1000 + 5)
        for action in ({"type": "peek", "shadow": "living_room/1"}, {"type": "close_peek"}):
            studio.clients["a"].sync().play(action)
        carla.until(lambda: carla.legal)
        expect(carla.page.locator(".dock")).to_have_attribute("data-dock", dock)
        carla.page.clock.resume()


def test_a_variant_is_explained_once_when_it_first_matters(studio, ben):
    studio.show(ben, at.midnight(), "a").sees("Your turn").sees_no("Our variant")
    studio.show(ben, at.midnight(values=at.STEPPING), "a").sees("step to the next room for free")
    studio.show(ben, at.midnight(values=at.STEPPING), "a").sees("Your turn").sees_no("Our variant")


def test_a_tip_that_news_displaced_unread_returns_in_the_players_turn(studio, ben):
    ben.page.add_init_script("performance.now = () => 0")
    game = emils_turn(visitors=at.FULL_TABLE | {"d": "living_room"}, slots=[3])
    studio.show(ben, game, "a").sees("The game never pauses for her")
    emil_plays(studio, {"type": "peek", "shadow": "living_room/2"})
    ben.sees("Men came").sees_no("Our variant")
    for action in ("close_peek", "end_turn"):
        studio.clients["d"].sync().play({"type": action})
    ben.sees("Your turn").sees("The game never pauses for her").tap("Got it").sees("Men came")
