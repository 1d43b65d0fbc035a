"""Joining, muting, coming back, and each thing that can go wrong."""

from playwright.sync_api import expect

from tests.browser.audit import look
from tests.browser.chromium import HOST
from tests.browser.site import Site
from tests.browser.voice.calls import hears, join_call, seated, shows
from tests.server.rooms import PureRoom

BOTH = {"Aiko", "Ben"}
# Safari's: it refuses the microphone under `playback`.
_AUDIO_SESSION = """navigator.audioSession = {type: "auto"};
const ask = navigator.mediaDevices.getUserMedia;
navigator.mediaDevices.getUserMedia = (wish) =>
    navigator.audioSession.type === "playback" ? Promise.reject(new Error("Wrong session")) : ask(wish);"""


def test_a_call_survives_a_restart_a_reload_a_locked_phone_and_a_change_of_device(sqlite_url, stack, people):
    PureRoom().store(sqlite_url)
    site = stack.enter_context(Site(sqlite_url, public_url=None, find_address=False, no_rate_limits=False))
    aiko, ben = (seated(people, f"{site.server.url}/r/HAKO", id) for id in ("p1", "p2"))
    aiko.sees("devices will learn your IP address")
    loaded = aiko.page.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
    assert [name for name in loaded if "/voice/" in name or "voice.css" in name] == []
    aiko.tap("Join the call")
    ben.sees("In the call: Aiko.").tap("Join the call")
    hears([aiko, ben], lambda _: BOTH)

    site.server.stop()
    shows(aiko, "Connecting: nobody hears you")
    site.server.start()
    hears([aiko, ben], lambda _: BOTH)

    ben.tap("Mute").page.reload()
    shows(ben, "Muted: nobody hears you")
    hears([ben, aiko], lambda name: {"Aiko"})
    ben.tap("Unmute").look_away()
    ben.page.evaluate("for (const track of ears.tracks) track.stop()")
    ben.look_back()
    hears([aiko], lambda _: BOTH)

    tablet = seated(people, ben.page.url, "p2")
    ben.is_told("The call has moved")
    assert ben.page.evaluate("ears.tracks.every((track) => track.readyState === 'ended')")
    hears([aiko, tablet], lambda _: BOTH)

    aiko.tap("Everybody hears you").sees("Connected directly")
    aiko.page.get_by_role("switch", name="Ben").click()
    expect(aiko.page.locator(".voice audio")).to_have_js_property("muted", True)
    look(aiko.page, "call-sheet")
    aiko.tap("Leave the call").sees("Join the call")
    shows(tablet, "Nobody else is in the call yet")


def test_without_a_microphone_one_is_told_why_and_can_listen(open_node, people):
    _, link = open_node(PureRoom("huhuuh"))
    aiko, ben = seated(people, link, "p1", drawn=True), seated(people, link.replace("127.0.0.1", HOST), "p2")
    ben.page.locator(".lobby").wait_for()
    ben.sees_no("Listen to the call")
    allow = aiko.page.get_by_role("switch", name="Allow voice")
    allow.click()
    ben.sees("only over HTTPS").tap("Listen to the call")

    aiko.page.evaluate(f"() => {{ {_AUDIO_SESSION} ears.refuse = true; }}")
    aiko.tap("Join the call").sees("The microphone was refused")
    aiko.page.evaluate("scrollTo(0, 0)")
    look(aiko.page, "call-refused")
    assert aiko.page.evaluate("ears.refuse = false; navigator.audioSession.type") == "playback"
    aiko.tap("Use the microphone").start()
    hears([ben], lambda _: {"Aiko"})
    shows(ben, "Listening: nobody hears you")
    expect(ben.page.locator(".voice-lights .speaking")).to_have_text("Aiko")
    assert aiko.page.evaluate("navigator.audioSession.type") == "play-and-record"

    aiko.open_menu()
    allow.click()
    ben.is_told("Voice has been turned off.")
    expect(ben.page.locator(".voice")).to_be_hidden()


def test_a_link_that_fails_is_named_and_tried_again(open_node, people):
    _, link = open_node(PureRoom())
    aiko, ben = table = [seated(people, link, id) for id in ("p1", "p2")]
    for person in table:
        person.page.clock.install()
        person.page.evaluate("wires.cutOff = true")
    join_call(*table)
    expect(ben.page.locator(".voice-lights [data-link=connecting]")).to_be_visible()
    ben.until(lambda: ben.page.clock.run_for(1000) or ben.page.locator(".voice-problem").count())
    ben.sees("No sound gets through between you and Aiko.").sees("The host can add a relay")
    for person in table:
        person.page.evaluate("wires.cutOff = false")
    ben.page.clock.run_for(15_000)
    hears([aiko], lambda _: {"Ben"})
    ben.sees_no("No sound gets through")


def test_a_phone_whose_clock_is_back_at_1970_does_not_join_unasked(site, people):
    aiko = people.phone("Aiko")
    aiko.page.clock.set_fixed_time(0)
    asked_for = []
    aiko.page.on("request", lambda request: asked_for.append(request.url))
    link = site.new_room("hako-onna")
    aiko.join(link)
    with site.client(link, "Ben"):
        aiko.sees("Ben").sees("Listen to the call")
    assert [url for url in asked_for if "/voice/" in url] == []
