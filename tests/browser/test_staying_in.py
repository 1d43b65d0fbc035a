"""Phones sleep, networks change and servers restart. The game here is the simpler one, played by its die."""

import pytest
from playwright.sync_api import expect

from tests.support.client import play_randomly

SITE_SETTINGS = {"heartbeat_seconds": 0.25}
DIE = "Roll the die"
_STALL = """() => {
    const now = Date.now, parse = JSON.parse;
    JSON.parse = (text) => {
        if (text.includes('"delta"')) Date.now = () => now() + 6000;
        return parse(text);
    };
}"""


class Pair:
    """Aiko on a phone behind a network that can go bad, and Ben with no browser."""

    def __init__(self, site, people, network):
        self.site, self.network = site, network
        self.link = site.new_room("huhuuh", pace="untimed")
        self.aiko = people.phone("Aiko")
        self.aiko.page.clock.install()
        self.aiko.join(site.through(network, self.link))
        self.ben = site.client(self.link, "Ben")
        self.token = self.aiko.start().token()

    def play_until_roll_of(self, who):
        """Plays both seats directly, not through the bad network."""
        with self.site.client(self.link, token=self.token) as aiko:
            roller = aiko if who == "Aiko" else self.ben
            for _ in range(50):
                if {"type": "roll"} in roller.sync().legal:
                    return
                play_randomly([aiko, self.ben], moves=1)
        raise AssertionError(f"{who} never came to roll")

    def events(self):
        self.ben.send({"type": "history"})
        return [event["type"] for event in self.ben.expect("history")["events"]]

    def online(self):
        return [frame for frame in self.ben.sync().frames if frame["type"] == "presence"][-1]["online"]


@pytest.fixture
def pair(site, people, proxy):
    return Pair(site, people, proxy(site.server.port))


def test_a_phone_that_slept_shows_the_present_prompt_with_no_tap(pair):
    aiko = pair.aiko
    pair.play_until_roll_of("Ben")
    aiko.sees("Ben rolls next").look_away()
    pair.network.silence()
    pair.play_until_roll_of("Aiko")
    # From here the page's time is the test's, so "two seconds" holds on a machine of any speed.
    aiko.page.clock.pause_at(aiko.page.evaluate("Date.now()") / 1000 + 300)
    aiko.look_back()
    aiko.page.clock.run_for(2000)
    aiko.until(lambda: {"type": "roll"} in aiko.legal)
    call = aiko.page.locator(".toast-turn")
    expect(call).to_have_count(1)
    aiko.page.keyboard.press("Shift")
    expect(call).to_have_count(0)
    aiko.page.clock.resume()
    aiko.sees("Tap the die!")
    assert aiko.page.title().startswith("● Your turn")
    aiko.is_told("Your turn")


def test_a_connection_that_dies_without_closing_is_replaced(pair):
    pair.play_until_roll_of("Ben")
    pair.network.silence()
    pair.play_until_roll_of("Aiko")
    for _ in range(4):
        pair.aiko.page.clock.run_for(4000)
    pair.aiko.sees("Tap the die!")
    assert pair.aiko.view["you"] in pair.online()


@pytest.mark.parametrize("lost", ["the move", "the answer"])
def test_a_move_made_as_the_network_fails_is_played_exactly_once(pair, lost):
    aiko, network = pair.aiko, pair.network
    pair.play_until_roll_of("Aiko")
    rolls = pair.events().count("die_rolled")
    aiko.sees("Tap the die!")
    if lost == "the move":
        network.go_offline()
        aiko.tap(DIE)
    else:
        network.delay = 1.0
        aiko.tap(DIE)
        pair.ben.expect("view")
        network.go_offline()
        network.delay = 0
    aiko.sees("Reconnecting")
    network.go_online()
    expect(aiko.banner("connection")).to_have_count(0)
    aiko.until(lambda: pair.events().count("die_rolled") == rolls + 1)
    aiko.open_menu().tap("Pause").sees("Aiko has paused")
    assert pair.events().count("die_rolled") == rolls + 1
    assert "moved on" not in aiko.page.locator(".notices").text_content()


def test_a_seat_works_in_two_tabs_and_stays_present_when_one_closes(pair):
    first, second = pair.aiko, pair.aiko.new_tab().in_game()
    first.open_menu().tap("Pause")
    second.tap("Resume")
    first.is_told("Aiko has resumed").page.close()
    pair.play_until_roll_of("Aiko")
    second.tap(DIE).until(lambda: {"type": "roll"} not in second.legal)
    assert second.view["you"] in pair.online()


def test_the_page_outlasts_a_restart_of_the_server_and_a_pause_stays(pair):
    pair.aiko.open_menu().tap("Pause").sees("Aiko has paused")
    pair.site.server.stop()
    pair.aiko.sees("Reconnecting")
    pair.site.server.start()
    pair.aiko.tap("Resume").is_told("Aiko has resumed")


def test_a_quiet_page_keeps_its_socket_behind_a_proxy_that_cuts_quiet_ones(site, people, proxy):
    strict = proxy(site.server.port, idle_timeout=3)
    person, sockets, frames = people.phone("Aiko"), [], []
    person.page.on("websocket", lambda socket: sockets.append(socket))
    person.join(site.through(strict, site.new_room("huhuuh")))
    sockets[0].on("framesent", lambda frame: frames.append(frame))
    person.until(lambda: len(frames) > 16)
    assert len(sockets) == 1


def test_a_private_link_moves_a_seat_once_and_everybody_is_told(pair, people):
    aiko = pair.aiko
    asked = []
    tablet = people.desktop("Aiko's tablet")
    for person in (aiko, tablet):
        person.page.on("request", lambda request: asked.append(request.url))
    aiko.open_menu().tap("Change device").sees("opens your seat")
    private = aiko.scan()
    assert pair.token not in private

    tablet.open(private).tap("Open the seat here").in_game()
    assert tablet.view["you"] == aiko.view["you"]
    assert tablet.page.url == pair.link
    aiko.is_told("seat was opened on another device")
    assert not any(private.split("=")[1] in url.split("#")[0] for url in asked)
    people.phone("A stranger").open(private).tap("Open the seat here").sees("has been used, or has expired")


def test_a_nudge_is_seen_and_the_screen_is_kept_awake_where_the_browser_allows(site, people):
    link = site.new_room("huhuuh", pace="untimed")
    aiko, ben = people.phone("Aiko", sound=True), people.phone("Ben", sound=True)
    aiko.page.add_init_script(
        "const ask = navigator.wakeLock.request.bind(navigator.wakeLock);"
        "navigator.wakeLock.request = (kind) => ask(window.asked = kind);"
    )
    aiko.join(link.replace("hako.test", "localhost"))
    ben.join(link)
    aiko.start()
    ben.in_game()
    assert aiko.page.evaluate("asked") == "screen"
    slow, waiting = (aiko, ben) if aiko.legal else (ben, aiko)
    waiting.open_menu().sees(f"Waiting for {slow.name}.").tap("Nudge")
    slow.is_told(f"{waiting.name} nudges you")
    assert slow.page.title().startswith("● Your turn")
    assert "Your turn" not in waiting.page.title()


@pytest.mark.parametrize("missed", [False, True], ids=["a slow page", "a hidden page"])
def test_only_a_real_absence_counts_as_missed(site, people, missed):
    link, aiko = site.new_room("huhuuh", pace="untimed"), people.phone("Aiko")
    recorder = "export const mount = () => ({update(frame) { window.frame = frame; }});"
    aiko.page.route(
        "**/static/main.js", lambda ask: ask.fulfill(body=recorder, content_type="text/javascript")
    )
    clients = [site.client(link, "Ben"), site.client(link, token=aiko.join(link).token())]
    clients[0].sync().play({"type": "start"})
    seen = aiko.until(lambda: aiko.page.evaluate("window.frame?.history.length"))
    if missed:
        aiko.look_away()
    else:
        # The next frame finds the page's clock six seconds on, as after a long stall.
        aiko.page.evaluate(_STALL)
    play_randomly(clients, moves=1)
    aiko.until(lambda: aiko.page.evaluate("frame.history.length") > seen)
    assert aiko.page.evaluate("frame.missed > 0") == missed
