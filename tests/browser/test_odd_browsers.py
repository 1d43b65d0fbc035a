"""Whatever a browser lacks, withholds or rewrites, the game works or the page names the cause."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit

_WITHOUT_CSS = "const real = CSS.supports; CSS.supports = (text) => !/{}/.test(text) && real(text);"
LACKS = {
    "JavaScript 2023": "delete Object.hasOwn",
    "CSS container queries, CSS :has()": _WITHOUT_CSS.format("cq|:has"),
}
NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw Error('no') }})"
# The text that a browser's translation would take.
TRANSLATABLE = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    while (texts.nextNode()) {
        const {parentElement: parent, data} = texts.currentNode;
        if (parent.translate && !parent.closest("script, .notices")) found.push(data);
    }
    return found.join("|");
}"""


@pytest.mark.parametrize("lacking", LACKS)
def test_an_old_browser_is_told_what_it_lacks_and_a_way_round(site, people, lacking):
    link, television = site.new_room(), people.desktop("The television")
    television.page.add_init_script(LACKS[lacking])
    # An old browser may not even parse the modules.
    television.page.route("**/js/room.js", lambda route: route.abort())
    television.open(f"{link}/screen").sees("too old").sees(lacking).sees("plug in a laptop").sees(link)
    expect(television.page.locator("#app")).to_be_hidden()
    audit(television.page)


def test_a_browser_without_web_audio_plays_in_silence(site, people):
    aiko = people.phone("Aiko", sound=True)
    aiko.page.add_init_script("delete window.AudioContext")
    aiko.open(f"{site.url}/games/huhuuh").tap("Play now").in_game().open_menu().tap("Pause").sees(
        "has paused"
    )


def test_a_browser_that_forbids_storage_can_play_and_is_told_what_it_risks(site, people):
    aiko = people.phone("Aiko")
    aiko.page.add_init_script(NO_STORAGE)
    aiko.open(f"{site.url}/games/huhuuh").tap("Play now").is_told("blocks the site")
    aiko.tap("Play with friends").give_name().sees("Players").sees("a reload would lose your seat")


def test_a_network_that_blocks_sockets_is_named(site, people):
    aiko = people.phone("Aiko")
    aiko.page.route_web_socket("**/ws/*", lambda socket: socket.close(code=1011))
    aiko.open(site.new_room("huhuuh")).give_name().is_told("may be blocking WebSockets")
    aiko.sees("WebSockets are not getting through")


def test_a_translation_is_offered_no_code_and_no_name(site, people):
    link = site.new_room()
    host = site.client(link, "Rose")
    ben = people.phone("Hunter").open(link).sees("is gathering players")
    shown = [ben.page.evaluate(TRANSLATABLE)]
    ben.give_name().sees("Players")
    host.sync().play({"type": "add_bot"})
    host.send({"type": "chat", "id": "1", "channel": "table", "text": "Good evening"})
    shown.append(ben.tap("Chat").sees("Good evening").sees("to start the game").page.evaluate(TRANSLATABLE))
    shown.append(ben.open(site.url).sees("Back to").page.evaluate(TRANSLATABLE))
    assert "Good evening" in shown[1]
    for kept in ("Rose", "Hunter", link.rsplit("/", 1)[1], "hako.test"):
        assert kept not in "".join(shown)


def test_a_device_that_is_lent_again_keeps_nothing_of_its_last_holder(site, people):
    left = "[localStorage.secret, document.cookie, window.fitted, innerWidth]"
    first = people.phone("Aiko")
    first.page.add_init_script("window.fitted = true")
    first.open(site.url).page.evaluate("localStorage.secret = document.cookie = 'a=1'")
    first.page.set_viewport_size({"width": 400, "height": 640})
    assert first.page.evaluate(left) == ["a=1", "a=1", True, 400]
    assert people.close() == []
    second = people.phone("Ben").open(site.url)
    assert second.page is first.page
    assert second.page.evaluate(left) == [None, "", None, 360]
