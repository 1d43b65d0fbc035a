"""Whole games with every tap doubled, and with sheets left open.

The player's friends answer at once, so the next prompt is on the screen before the second tap lands. The
server's luck is seeded, and neither its clock nor the page's moves unless the test moves it.
"""

from collections import Counter
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.hako_onna import moments
from tests.browser.hako_onna.player import Hands, touch
from tests.browser.huhuuh.moments import centre, cry_button, sit
from tests.engine.hako_onna.scenes import SEATS
from tests.engine.huhuuh.nursery import Scene
from tests.server.local import LocalNode, received
from tests.server.rooms import PureRoom
from tests.support.scale import amount

SEEDS = pytest.mark.parametrize("seed", range(amount(1, 10)))
A_MOMENT_MS = 600
REACTION_MS = {"huhuuh": 0, "hako-onna": 250}
"""How soon a window is answered. It appears for 20 ms before that."""
NOTE_MOVES = """() => {
    const {send} = WebSocket.prototype;
    window.moves = new Map();
    WebSocket.prototype.send = function (text) {
        const {type, id, seq, action} = JSON.parse(text);
        if (type === "act") moves.set(id, [seq, action]);
        send.call(this, text);
    };
}"""


class Clumsy:
    """One seat of a stored room on a phone. `choose(client)` is how its friends play."""

    def __init__(self, node, room, seat, person, choose, seed):
        self.person, self.page, self.rng, self._choose = person, person.page, Random(seed), choose
        self._node, self._friends = node, node.seats(room)
        self.me = self._friends.pop(seat)
        self.met, self._leaves_sheet = Counter(), False
        self._reaction, self._in_a_hurry = REACTION_MS[room.room.game.id], False
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)
        sit(person, f"{node.url}/r/{room.room.code}", seat).page.evaluate(NOTE_MOVES)

    def _sent(self):
        """But for what the view called obvious, which the page sends with no tap."""
        moves = self.page.evaluate("[...moves.values()]")
        views = {frame["seq"]: frame["view"] for frame in received(self.me, "view")}
        return [action for seq, action in moves if action != views[seq]["game"].get("obvious")]

    def _asked(self):
        def is_the_players():
            self.page.clock.run_for(20)
            return not self.me.sync().view["game"].get("obvious")

        if self.me.sync().view["game"].get("obvious"):
            self.person.until(is_the_players)
        passes_by_itself = self.me.legal == [{"type": "decline"}] and self.me.view["role"] == "ghost"
        return bool(self.me.legal) and not passes_by_itself

    def _let_friends_play(self):
        while not self._asked() and not self.me.outcome:
            if friend := next((friend for friend in self._friends if friend.sync().legal), None):
                friend.play(self._choose(friend))
            else:
                self._node.advance(self.me.view["room"]["timer"]["seconds"])
        self._catch_up()

    def _catch_up(self):
        expect(self.page.locator(".pending, [aria-busy=true]")).to_have_count(0)
        self.person.until(lambda: self.person.view["game"] == self.me.sync().view["game"])

    def tap(self, button):
        """Once when the player is ready, and again 100 to 400 ms later."""
        hurried, self._in_a_hurry = self._in_a_hurry, False
        self.page.clock.run_for(self._reaction if hurried else A_MOMENT_MS)
        button.scroll_into_view_if_needed()
        spot, before, seq = centre(button), self._sent(), self.me.sync().seq
        self.page.touchscreen.tap(*spot)
        self.page.clock.run_for(20)
        if self._sent() != before:
            self.person.until(lambda: self.me.sync().seq > seq)
            self._catch_up()
            if not self._leaves_sheet:
                self._let_friends_play()
        before = self._sent()
        self.page.clock.run_for(self.rng.randint(80, 380))
        self.page.touchscreen.tap(*spot)
        self.page.clock.run_for(20)
        assert self._sent() == before, f"The second tap on {button} made a move"

    def play(self, choose, make):
        """To the end of the game. `make(action)` taps what makes an action."""
        while not self.me.outcome:
            if not self._asked():
                self._be_asked_behind_a_sheet()
                continue
            action, before = choose(self.me), self._sent()
            self._leaves_sheet = self.rng.random() < 0.4
            make(action)
            assert self._sent() == [*before, action]
            self.met[action["type"]] += 1

    def _be_asked_behind_a_sheet(self):
        sheet = self.page.locator("dialog[open]")
        self.tap(self.page.get_by_role("button", name="Menu").first)
        assert sheet.count() == 1, "The second tap closed the sheet that the first had opened"
        self.page.clock.run_for(A_MOMENT_MS)
        self._let_friends_play()
        self.page.clock.run_for(20)
        if self.me.outcome:
            return
        if self.me.view["room"]["timer"]:
            assert sheet.count() == 0, "A sheet hides a prompt that will not wait"
            self.met["a window behind a sheet"] += 1
            self._in_a_hurry = True
        elif sheet.count():
            call = sheet.locator(".sheet-call")
            assert call.count() == 1, "A sheet hides a prompt"
            self.tap(call)
            assert sheet.count() == 0


@pytest.fixture
def clumsy(stack, sqlite_url, people):
    def seat(game, players, events, seat, choose, seed, **options):
        room = PureRoom(game, players, **options).begin(events).store(sqlite_url)
        node = stack.enter_context(LocalNode(sqlite_url))
        return Clumsy(node, room, seat, people.phone("Aiko"), choose, seed)

    return seat


def a_night(seed, moves):
    """She interrupts if she can, and other kinds of move are equally likely. After so many, they give up."""
    rng, made = Random(seed), Counter()

    def choose(client):
        made["moves"] += 1
        surrender = {"type": "concede", "on": True}
        if made["moves"] > moves and surrender in client.controls:
            return surrender
        kinds = sorted(
            {action["type"] for action in client.legal} - {"hold", "pass", "wait", "withdraw_power"}
        )
        kind = "interrupt" if "interrupt" in kinds else rng.choice(kinds)
        return rng.choice([action for action in client.legal if action["type"] == kind])

    return choose


@SEEDS
@pytest.mark.parametrize("who", ["ghost", "b"])
def test_hako_onna(clumsy, who, seed):
    visitors = {"a": "living_room", "b": "kitchen"}
    night = moments.midnight(visitors=visitors, slots=[6, 7], diaries=7, pace="timed")
    if who == "b":
        night.deal(5, 4, 3, 3, 3, 3, flipped=2)  # The first flip is a noise, and "b" holds the extinguisher.
    choose = a_night(seed, moves=amount(30, 400))
    player = clumsy("hako-onna", 3, night.events, SEATS[who], choose, seed, pace="timed")

    class Doubling(Hands):
        def tap(self, within, *keys):
            for key in keys:
                player.tap(self.page.locator(f'{within} [data-key="{key}"]:not([aria-disabled])').last)
            return self

        def agree(self, label):
            player.tap(self.person.button(label))

    player.play(choose, lambda action: touch(player.person, action, Doubling))
    assert seed or {"a window behind a sheet", "decline" if who == "b" else "interrupt"} <= set(player.met)


@SEEDS
@pytest.mark.parametrize("pace", amount(["timed"], ["timed", "untimed"]))
def test_huhuuh(clumsy, pace, seed):
    rng = Random(seed)

    def choose(client):
        """A timed race has no button for keeping quiet."""
        return rng.choice(
            [move for move in client.legal if pace == "untimed" or move["type"] != "keep_quiet"]
        )

    start = Scene("rrggbb", "rrggbb", rays=amount(8, 0), pace=pace)
    player = clumsy("huhuuh", 2, start.events, 0, choose, seed, pace=pace)
    person = player.person

    def make(action):
        names = {"roll": "Roll the die", "keep_quiet": "Shh"}
        name = names.get(action["type"]) or f"a {action.get('colour')} ghost"
        player.tap(cry_button(person) if action["type"] == "cry" else person.button(name))

    player.play(choose, make)
    assert seed or {"roll", "cry", "a window behind a sheet" if pace == "timed" else "keep_quiet"} <= set(
        player.met
    )
