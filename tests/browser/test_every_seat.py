"""Whatever a phone's player can do, each player at a shared tablet can; and sound goes where it is promised.

Aiko is the host, with no browser. Ben, Carla and Dora share the tablet.
"""

import pytest
from playwright.sync_api import expect

from hako_engine.registry import GAMES
from tests.browser.huhuuh.moments import sit
from tests.browser.people import UNTOUCHED
from tests.server.rooms import token
from tests.support.client import play_randomly
from tests.support.scale import amount

SITE_SETTINGS = {"absence_seconds": 5, "bot_seconds": 0}
TABLET = {"width": 1024, "height": 768}
SHARERS = ("Ben", "Carla", "Dora")
EACH_SHARER = pytest.mark.parametrize("name", amount(SHARERS[-1:], SHARERS))

# Counts what is wired into an audio context that really runs.
LISTEN = """window.sounds = 0;
const {connect} = AudioNode.prototype;
AudioNode.prototype.connect = function (...to) {
    if (this instanceof AudioScheduledSourceNode && this.context.state === "running") sounds++;
    return connect.apply(this, to);
};"""


class Family:
    def __init__(self, site, people):
        self.site = site
        self.link = site.new_room("huhuuh", pace="untimed")
        self.aiko = site.client(self.link, "Aiko")
        self.tablet = people.phone("Ben", viewport=TABLET).join(self.link)
        for name in SHARERS[1:]:
            self.tablet.tap("Share this device").give_name(name).sees(name)
        self.tokens = dict(zip(SHARERS, self.tablet.tokens(), strict=True))
        self.aiko.sync().play({"type": "start"})
        self.tablet.in_game()

    def player(self, name):
        return next(player for player in self.aiko.sync().view["room"]["players"] if player["name"] == name)

    def behind_the_page(self, name, action):
        with self.site.client(self.link, token=self.tokens[name]) as client:
            client.play(action)

    def reaches(self, phase):
        self.tablet.until(lambda: self.aiko.sync().view["room"]["phase"] == phase)


@pytest.fixture
def family(site, people):
    return Family(site, people)


def test_every_seat_counts_in_a_vote_to_stop(family):
    family.tablet.open_menu().tap("Vote to stop")
    if family.tablet.button("Yes, stop").count():
        family.tablet.tap("Yes, stop")
    family.reaches("lobby")


def test_every_seat_counts_in_a_vote_to_play_again(site, people):
    link = site.finished_room("huhuuh", players=4)
    site.client(link, token=token("p1"))
    tablet = sit(people.phone("Ben", viewport=TABLET), link, 1, 2, 3)
    tablet.tap("Play again").sees("Start the game")


def test_every_seat_counts_in_a_vote_for_a_bot_and_for_a_claim(family, people):
    tablet = family.tablet
    family.aiko.close()
    tablet.open_menu().tap("Options for Aiko").tap("Let a bot play for Aiko").sees("A bot is standing in")
    phone = people.phone("Aiko").open(family.link).ask_for_seat_of("Aiko")
    tablet.close_sheet().tap("Let them in")
    phone.until(lambda: phone.view["role"] == "player")


def test_the_others_can_pause_when_the_first_seats_pause_was_ended(family):
    family.tablet.open_menu().tap("Pause").sees("Ben has paused")
    family.aiko.sync().play({"type": "resume"})
    family.tablet.sees_no("has paused").open_menu().tap("Pause").sees("Carla has paused")


@EACH_SHARER
def test_each_sees_a_bot_in_their_seat_and_takes_it_back(family, name):
    family.behind_the_page(name, {"type": "leave_room"})
    expect(family.tablet.banner("stand-in")).to_contain_text(f"A bot is playing for {name}")
    family.tablet.tap(f"{name} is back").until(lambda: family.player(name)["bot"] is None)


@EACH_SHARER
def test_each_moves_to_a_phone_and_the_others_stay(family, people, name):
    tablet = family.tablet.open_menu().tap("Change device").sees("Whose seat").tap(name)
    phone = people.phone(name).open(tablet.sees("opens your seat").scan()).tap("Open the seat here").in_game()
    assert phone.view["you"] == family.player(name)["id"]
    tablet.tap("Leave on this device only").until(lambda: len(tablet.tokens()) == 2)
    assert set(tablet.tokens()) == {family.tokens[other] for other in SHARERS if other != name}
    assert family.player(name)["bot"] is None


@EACH_SHARER
def test_each_leaves_alone_and_can_come_back_to_the_tablet(family, name):
    # In a pause no question of the game's closes the menu.
    family.aiko.sync().play({"type": "pause"})
    tablet = family.tablet.sees("has paused").open_menu().tap("Leave room").sees("Who is leaving?").tap(name)
    tablet.sees("A bot will play").tap("Leave").until(lambda: len(tablet.tokens()) == 2)
    assert [other for other in SHARERS if family.player(other)["bot"]] == [name]
    if name == SHARERS[0]:  # The game is drawn afresh for the next seat, which closes the menu.
        tablet.open_menu()
    tablet.tap(f"Options for {name}").tap(f"Let {name} play on this device").tap("Let them in")
    tablet.until(lambda: len(tablet.tokens()) == 3 and not family.player(name)["left"])


@pytest.mark.parametrize("game", GAMES)
def test_the_sound_reaches_exactly_the_devices_that_the_lobby_promises(site, people, game):
    link = site.new_room(game, pace="untimed")
    phone, television = people.phone("Aiko", sound=True), people.desktop("The television", sound=True)
    television.page.add_init_script(UNTOUCHED)
    for device in (phone, television):
        device.page.add_init_script(LISTEN)
    phone.join(link).tap("In one room")
    clients = [site.client(link, token=phone.token()), site.client(link, "Ben"), site.client(link, "Carla")]
    host = clients[0]
    television.open(f"{link}/screen")
    phone.sees("It plays the sound, and phones stay quiet")

    def heard_by(*devices):
        """Plays on until these have sounded, and returns the others that did."""
        before = {device: device.page.evaluate("sounds") for device in (phone, television)}
        for move in range(60):
            play_randomly(clients, moves=1, seed=move)
            phone.until(lambda: phone.view == host.sync().view)
            heard = {device for device, sounds in before.items() if device.page.evaluate("sounds") > sounds}
            if heard >= set(devices):
                return [device.name for device in heard - set(devices)]
        raise AssertionError(f"only {[device.name for device in heard]} made a sound")

    def next_game(*settings):
        for client in clients[:2]:
            client.sync().play({"type": "agree", "motion": "end_game", "player": None})
        television.sees("to start the game")
        for action in (*settings, {"type": "start"}):
            host.sync().play(action)
        for device in (phone, television):
            device.in_game()

    phone.start()
    asking, board = television.in_game().banner("sound"), television.page.locator(".game-root")
    strip, below = asking.bounding_box(), board.bounding_box()["y"]
    television.tap("Turn the sound on")
    assert heard_by(television) == []
    assert strip["y"] + strip["height"] <= below, "the question covered the game"
    next_game()
    assert heard_by(television) == []
    next_game({"type": "set_gathering", "gathering": "call"})
    assert heard_by(television, phone) == []
