"""The sound modules, run by a real browser. They need no server, so they come straight from disk."""

from importlib.resources import files

import pytest

from tests.browser.chromium import HOST

SOUND = files("hako_web") / "games/hako_onna/static/sound"
AUDIO_SESSION = files("hako_web") / "static/js/audio-session.js"
"""All that they use of the kit."""
AUDIBLE_DB = -45

# For each sound: its highest sample, and its loudest tenth of a second in what a phone's speaker can play.
# For a heartbeat, also its rate.
MEASURE = """async () => {
    const [{ CUES }, { openOutput }, { beat }, { startAmbience }] = await Promise.all(
        ["cues", "output", "heartbeat", "ambience"].map((name) => import(`/${name}.js`)));
    const sounds = {
        ...CUES,
        ambience: startAmbience,
        calm: (out) => beat(out, 0.1),
        uneasy: (out) => beat(out, 0.5),
        terrified: (out) => beat(out, 1),
        allAtOnce: (out) => Object.values(CUES).forEach((cue) => cue(out)),
    };
    const rate = 22050, tenth = rate / 10, levels = {};
    for (const [name, play] of Object.entries(sounds)) {
        const context = new OfflineAudioContext(1, rate * 4, rate);
        const { input } = openOutput(context);
        // The limiter starts clamped, and would flatter a sound that began at once.
        let next;
        context.suspend(0.5).then(() => { next = play(input); context.resume(); });
        const buffer = await context.startRendering();

        const phone = new OfflineAudioContext(1, buffer.length, rate);
        const source = new AudioBufferSourceNode(phone, { buffer });
        source.connect(new BiquadFilterNode(phone, { type: "highpass", frequency: 300 }))
            .connect(phone.destination);
        source.start();
        const heard = (await phone.startRendering()).getChannelData(0);
        let energy = 1e-9;
        for (let at = 0; at < heard.length; at += tenth) {
            energy = Math.max(energy, heard.subarray(at, at + tenth).reduce((sum, x) => sum + x * x, 0));
        }
        const peak = buffer.getChannelData(0).reduce((most, x) => Math.max(most, Math.abs(x)), 0);
        levels[name] = { peak, bpm: 60 / next, db: 10 * Math.log10(energy / tenth) };
    }
    return levels;
}"""

# Notes the contexts that are opened and counts the oscillators that are started; both stay real.
WATCH = """async () => {
    window.contexts = [];
    window.notes = 0;
    window.AudioContext = class extends AudioContext {
        constructor() { super(); contexts.push(this); }
    };
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (...when) { notes++; start.apply(this, when); };
    window.sound = (await import("/index.js")).createSound();
}"""
KNOCK = "() => { const before = notes; sound.play('knock'); return notes > before; }"


@pytest.fixture
def listener(people):
    person = people.desktop("Aiko")
    person.page.route("**/", lambda route: route.fulfill(content_type="text/html", body="<p>Tap</p>"))
    person.page.route("**/*.js", lambda route: route.fulfill(path=SOUND / route.request.url.split("/")[-1]))
    person.page.route("**/kit.js", lambda route: route.fulfill(path=AUDIO_SESSION))
    return person.open(f"http://{HOST}/")


def test_every_sound_is_audible_on_a_phone_and_none_clips(listener):
    levels = listener.page.evaluate(MEASURE)

    assert {name: level for name, level in levels.items() if not level["db"] > AUDIBLE_DB} == {}
    assert {name: level for name, level in levels.items() if not level["peak"] < 1} == {}
    assert levels["deathGentle"]["db"] < levels["death"]["db"] - 6
    for measure in ("db", "bpm"):
        assert levels["calm"][measure] < levels["uneasy"][measure] < levels["terrified"][measure]


def test_a_cue_that_cannot_be_heard_is_dropped_and_a_tap_brings_the_sound_back(listener):
    page = listener.page
    page.evaluate(WATCH)
    page.get_by_text("Tap").click()
    listener.until(lambda: page.evaluate(KNOCK))

    page.evaluate("contexts[0].suspend()")
    assert not page.evaluate(KNOCK)
    played = page.evaluate("notes")
    page.get_by_text("Tap").click()
    listener.until(lambda: page.evaluate("contexts[0].state") == "running")
    assert page.evaluate("notes") == played
    listener.until(lambda: page.evaluate(KNOCK))


def test_muting_gives_the_speakers_back_until_it_is_undone(listener):
    page = listener.page
    page.evaluate(WATCH)
    page.get_by_text("Tap").click()
    listener.until(lambda: page.evaluate(KNOCK))

    page.evaluate("sound.setMuted(true); sound.setAmbience(true); sound.setTension(1)")
    played = page.evaluate("notes")
    page.get_by_text("Tap").click()
    assert not page.evaluate(KNOCK)
    listener.until(lambda: page.evaluate("contexts.map((context) => context.state)") == ["closed"])

    page.evaluate("sound.setMuted(false)")
    listener.until(lambda: page.evaluate("notes") > played)
