"""People in a call, each with a microphone that hums a tone of their own. See ears.js."""

import json
import time
from pathlib import Path

from playwright.sync_api import expect

from tests.server.rooms import NAMES, token
from tests.support.waiting import PATIENCE

TONES = dict(zip([*NAMES, "Wes", "a secret"], (410, 590, 770, 1010, 1310, 1670, 1970, 2330), strict=True))
WHOSE = {tone: name for name, tone in TONES.items()}
_LOOPBACK, _EARS = (Path(__file__).with_name(name).read_text("utf-8") for name in ("loopback.js", "ears.js"))
FLAGS = ("--allow-loopback-in-peer-connection", "--disable-features=WebRtcHideLocalIpsWithMdns")
"""Links may use loopback, and nothing is announced to the network."""
# The call belongs to the shell, and six game screens would leave its sound no processor time.
_BARE_SCREEN = """export function mount(root, {openMenu}) {
    root.append(Object.assign(document.createElement("button"), {textContent: "Menu", onclick: openMenu}));
    return {update() {}};
}"""


def seated(people, link, player, name=None, policy="all", ears=True, drawn=False):
    """The holder of a `PureRoom`'s token, on a phone. The game itself is left out, unless it is `drawn`."""
    origin, code = link.split("/r/")
    rooms = json.dumps({code: {"tokens": [token(player)]}})
    storage = {"origins": [{"origin": origin, "localStorage": [{"name": "hako.rooms", "value": rooms}]}]}
    person = people.phone(
        name or NAMES[int(player[1:]) - 1], storage_state=storage, permissions=["microphone"]
    )
    fitting = f"{_EARS}\nfitEars({TONES[person.name]}, {list(WHOSE)});" if ears else ""
    person.context.add_init_script(f"{_LOOPBACK}\nkeepOnLoopback({policy!r});\n{fitting}")
    if not drawn:
        bare = {"body": _BARE_SCREEN, "content_type": "text/javascript"}
        person.page.route("**/games/*/static/main.js", lambda route: route.fulfill(**bare))
    return person.open(link)


def join_call(*table):
    """Sound takes the processor from pages, so the first tap comes when all are ready for theirs."""
    for person in table:
        if not person.page.locator(".lobby, .stage").first.evaluate("screen => screen.matches('.lobby')"):
            person.open_menu()
    for person in table:
        person.button("Join the call").dispatch_event("click")
    return table


def status(person):
    return person.page.locator(".voice-status strong")


def shows(person, text):
    expect(status(person)).to_have_text(text)


def hears(listeners, expected, patience=PATIENCE):
    """Waits for a spell in which each listener is played all the others in `expected(name)`, and
    nothing else arrives. A starved browser drops sound, which only makes the spell longer."""
    deadline, wrong = time.monotonic() + patience, True
    while True:
        for person in listeners if wrong else ():
            person.page.evaluate("ears.mark()")
        listeners[0].page.wait_for_timeout(420)
        wrong, lacking = [], []
        for person in listeners:
            wanted = {TONES[name] for name in expected(person.name) if name != person.name}
            arrived, played, looks = person.page.evaluate("[ears.arrived, ears.played, ears.looks]")
            wrong += [f"{person.name} gets {WHOSE[tone]}" for tone in set(arrived) - wanted]
            lacking += [f"{person.name} misses {WHOSE[tone]}" for tone in wanted - set(played)]
            lacking += [f"{person.name} has hardly listened"] * (looks < 4)
        if not (wrong or lacking):
            return
        assert time.monotonic() < deadline, (wrong + lacking, [status(p).text_content() for p in listeners])


def ever_heard(listeners):
    """Whatever has arrived at any of them so far, however briefly."""
    return {WHOSE[tone] for person in listeners for tone in person.page.evaluate("[...ears.ever]")}


def stats(person, kind):
    """For each link, WebRTC's statistics of one kind."""
    return [[stat for stat in link if stat["type"] == kind] for link in person.page.evaluate("wires.stats()")]


def let_packets_pass(person, count=25):
    """Waits for a second's sound on every link: the measure of time that a starved browser keeps."""

    def received():
        return [stream["packetsReceived"] for [stream] in stats(person, "inbound-rtp")]

    before = received()
    person.until(lambda: all(now >= then + count for now, then in zip(received(), before, strict=True)))
