"""The parts of the call that make no sound, run in Node. The rest is in tests/browser/voice."""

import json
import subprocess

import pytest

from hako_server.settings import Settings
from tests.support.tools import ROOT, require

VOICE = ROOT / "web/hako_web/static/js/voice"


def run(module, name, script):
    script = f"import {{ {name} }} from {json.dumps((VOICE / module).as_uri())};\n{script}"
    node = [require("node", "install Node.js"), "--input-type=module", "--eval", script]
    return json.loads(subprocess.check_output(node))


_FORTY_CANDIDATES = """
globalThis.RTCPeerConnection = class {
    localDescription = {toJSON: () => ({type: "offer", sdp: "x".repeat(3000)})};
    createDataChannel() { return {}; }
    close() {}
    async setLocalDescription() {
        setImmediate(() => {
            const rest = "x".repeat(250);
            for (let n = 0; n < 40; n++) this.onicecandidate({candidate: {toJSON: () => ({n, rest})}});
        });
    }
};
const signals = [];
const sound = {outlet: () => ({stream: {getTracks: () => []}, close() {}})};
const link = new Link("name", [], sound, {changed() {}, signal(signal) {
    signals.push(JSON.stringify(signal));
    if (signal.candidates?.at(-1).n !== 39) return;
    console.log(JSON.stringify(signals));
    link.close();
}});
link.offer();
"""


def test_a_device_with_many_addresses_sends_signals_that_the_server_takes():
    texts = run("link.js", "Link", _FORTY_CANDIDATES)
    signals = [json.loads(text) for text in texts]
    assert max(map(len, texts)) <= Settings().max_signal_bytes
    assert len(signals) <= 4
    assert "description" in signals[0]
    assert [each["n"] for signal in signals for each in signal.get("candidates", [])] == list(range(40))


@pytest.mark.parametrize(
    ("speaker", "overheard", "listeners", "circle"),
    [
        ({}, {}, "gvk", None),
        ({"whispering": True}, {}, "gk", "hgk"),
        ({"pending": "resume"}, {}, "gk", "hgk"),
        ({"pending": "pause"}, {}, "gvk", None),
        # `k` has not said that it keeps the secret which this microphone may pick up from `g`.
        ({}, {"g": list("ghk")}, "g", None),
        ({"whispering": True}, {"g": list("ghk")}, "gk", "hgk"),
    ],
)
def test_a_microphone_that_may_pick_up_a_secret_reaches_no_visitor(speaker, overheard, listeners, circle):
    """`g` is the ghost, `h` (who speaks) and `k` are of her side, and `v` is a visitor."""
    side = ["g", "k"]
    frame = {"members": list("ghvk"), "heard_by": list("gvk"), "side": side, "after": {"resume": side}}
    given = json.dumps([frame, {"id": "h", "whispering": False, "pending": ""} | speaker, overheard])
    script = f"""const [frame, speaker, overheard] = {given};
        console.log(JSON.stringify(reachOf(frame, speaker, new Map(Object.entries(overheard)))));"""
    reach = run("audience.js", "reachOf", script)
    assert reach == {"listeners": list(listeners), "circle": circle and list(circle)}
