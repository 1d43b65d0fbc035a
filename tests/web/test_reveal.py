"""The reveal's pace. That module draws nothing, so Node runs it as it is."""

import json
import subprocess
from itertools import pairwise

import msgspec
import pytest

from hako_web.folders import GameFolder
from tests.support.tools import require

STAGE = GameFolder("hako-onna").path / "static/stage"


def run(module, function, calls):
    script = f"""
        import {{ readFileSync }} from "node:fs";
        import {{ {function} }} from {json.dumps((STAGE / module).as_uri())};
        console.log(JSON.stringify(JSON.parse(readFileSync(0)).map((call) => {function}(...call))));"""
    node = [require("node", "install Node.js"), "--input-type=module", "--eval", script]
    return json.loads(subprocess.check_output(node, input=msgspec.json.encode(calls)))


@pytest.mark.parametrize(("moves", "steps", "lies"), [(3, 6, 1), (3, 200, 1), (40, 400, 8)])
def test_a_night_of_any_length_is_told_in_a_minute_with_every_lie(moves, steps, lies):
    beats = (
        [{"tone": "plain"}] * moves + [{"tone": "plain", "minor": True}] * steps + [{"tone": "grave"}] * lies
    )
    [cues] = run("pacing.js", "paced", [[beats]])
    ends = [0, *(cue["until"] for cue in cues)]
    assert ends[-1] == pytest.approx(60_000, abs=3000)
    assert min(later - earlier for earlier, later in pairwise(ends)) > 1999
    assert sum(cue["beat"]["tone"] == "grave" for cue in cues) == lies
