"""What people in one room, or on one call, hear and see of each other's screens."""

import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from hako_engine.hako_onna.events import EVENT_KINDS
from hako_engine.hako_onna.events.base import Public
from tests.browser.hako_onna import moments as at
from tests.browser.hako_onna.player import Hands

# Stands in for the sound module, and keeps what it was last told.
SWITCHES = """window.sound = {};
const keep = (name) => (value) => { sound[name] = value; }, ignore = () => {};
export const createSound = () => ({
    setMuted: keep("muted"), setAmbience: keep("ambience"),
    play: ignore, vibrate: ignore, setTension: ignore, close: ignore,
});"""


def listening(person):
    person.page.route(
        "**/sound/index.js", lambda ask: ask.fulfill(body=SWITCHES, content_type="text/javascript")
    )
    return person


def hears(person, **switches):
    person.until(lambda: person.page.evaluate("window.sound") == switches)


def gathered(site, phone, gathering):
    """The link of a game that waits for the phone, which is the ghost's."""
    link = site.new_room(house="classic", items="dealt")
    phone.join(link).volunteer()
    host = site.client(link, token=phone.token())
    for action in ({"type": "set_gathering", "gathering": gathering}, *[{"type": "add_bot"}] * 2):
        host.play(action)
    phone.start()
    return link


@pytest.mark.parametrize(
    "module", ["stage/audio.js", "stage/moments.js", "stage/suspense.js", "map/camera.js", "map/recent.js"]
)
def test_sounds_pictures_and_delays_follow_only_public_events(module):
    source = (files("hako_web") / "games/hako_onna/static" / module).read_text(encoding="utf-8")
    words = {key or text for key, text in re.findall(r'^  (\w+):|"(\w+)"', source, re.MULTILINE)}
    named = [kind for kind in EVENT_KINDS if kind.__struct_config__.tag in words]
    assert named
    assert [kind for kind in named if not issubclass(kind, Public)] == []


def test_in_one_room_the_shared_screen_alone_plays_the_sound_while_it_is_there(site, people):
    aiko = listening(people.phone("Aiko", sound=True))
    link = gathered(site, aiko, "same_room")
    hears(aiko, muted=False, ambience=True)
    screen = listening(people.desktop("The laptop", sound=True)).open(f"{link}/screen")
    hears(screen, muted=False, ambience=True)
    hears(aiko, muted=True, ambience=True)
    aiko.open_menu().sees("The shared screen has its own switch")
    screen.page.close()
    hears(aiko, muted=False, ambience=True)


def test_on_a_call_the_ambience_is_off_until_a_player_asks_for_it(site, people):
    aiko = listening(people.phone("Aiko", sound=True))
    gathered(site, aiko, "call")
    hears(aiko, muted=False, ambience=False)
    aiko.open_menu().page.locator("dialog[open] [data-key=ambience]").click()
    hears(aiko, muted=False, ambience=True)


def test_one_tap_covers_all_her_secrets_and_another_brings_them_back(studio, people):
    aiko = studio.show(people.phone("Aiko"), at.hers(slots=[4]), "ghost")
    secrets = aiko.page.locator(".house, .dock, .hand")
    expect(secrets).to_have_count(3)
    Hands(aiko).hand("hide")
    expect(secrets).to_have_count(0)
    assert aiko.page.locator(".hako-root > *").count() == 1
    aiko.page.locator(".screen-cover").click()
    expect(secrets).to_have_count(3)
