from playwright.sync_api import expect

from tests.browser.audit import look
from tests.browser.huhuuh.moments import cry_button, open_at, sit
from tests.engine.huhuuh.nursery import Scene

# A tone stands in for the child. The page still opens a real stream, and measures it with real Web Audio.
VOICE = """navigator.mediaDevices.getUserMedia = async () => {
    const context = new AudioContext();
    const tone = new OscillatorNode(context);
    const mouth = new GainNode(context, {gain: 0});
    const out = context.createMediaStreamDestination();
    tone.connect(mouth).connect(out);
    tone.start();
    Object.assign(window, {mouth, stream: out.stream});
    return out.stream;
}"""
SLOW_PERMISSION = """const open = navigator.mediaDevices.getUserMedia;
navigator.mediaDevices.getUserMedia = () => new Promise((allow) => { window.allow = allow; }).then(open)"""


def race():
    return Scene("g", "r", pace="untimed").roll("red")


def secure_phone(site, people, scene):
    """Browsers count loopback as secure, like HTTPS."""
    return sit(people.phone("Ben"), open_at(site, scene).replace(site.url, site.server.url), 1)


def test_over_plain_http_the_page_says_that_the_microphone_needs_https(site, people):
    ben = sit(people.phone("Ben"), open_at(site, race()), 1)
    ben.tap("Cry out loud").sees("only over HTTPS")


def test_a_loud_voice_cries_and_a_murmur_does_not(site, people):
    ben = secure_phone(site, people, race())
    ben.page.evaluate(f"() => {{ {VOICE} }}")
    switch = ben.tap("Cry out loud").page.get_by_role("switch")
    switch.click()
    expect(switch).to_be_checked()

    ben.page.evaluate("mouth.gain.value = 0.02")
    ben.until(lambda: 0.3 < ben.page.locator("meter").evaluate("meter => meter.value") < 0.5)
    look(ben.page, "huhuuh-microphone")
    ben.close_sheet().page.wait_for_timeout(500)
    assert ben.view["game"]["cried"] == []

    ben.page.evaluate("mouth.gain.value = 0.5")
    ben.sees("Ben came to the rescue!").tap("Cry out loud")
    switch.click()
    assert ben.page.evaluate("stream.getTracks().map((track) => track.readyState)") == ["ended"]


def test_permission_given_after_the_game_leaves_the_microphone_off(site, people):
    ben = secure_phone(site, people, Scene("", "r", pace="untimed").roll("red"))
    ben.page.evaluate(f"() => {{ {VOICE}; {SLOW_PERMISSION} }}")
    ben.tap("Cry out loud").page.get_by_role("switch").click()
    cry_button(ben.close_sheet()).tap()
    ben.sees("Everybody is home!").page.evaluate("allow()")
    ben.until(lambda: ben.page.evaluate("window.stream?.getTracks()[0].readyState") == "ended")


def test_a_microphone_that_cannot_be_had_is_explained(site, people):
    ben = secure_phone(site, people, race())
    switch = ben.tap("Cry out loud").page.get_by_role("switch")
    switch.click()
    expect(ben.page.locator("dialog .problem")).to_contain_text("microphone")
    expect(switch).not_to_be_checked()
