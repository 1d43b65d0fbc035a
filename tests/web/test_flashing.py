"""No animation flashes more than three times a second (WCAG 2.3.1), read from the style sheets."""

import re
from pathlib import Path

import pytest

import hako_web

LIGHT = re.compile(r"\b(opacity|visibility|filter|color|background|fill|stroke|shadow)\b")
MOST_A_SECOND = 3


def too_fast(css):
    """A flash is two opposite changes of light, and each step between keyframes counts as a change."""
    keyframes = dict(re.findall(r"@keyframes ([\w-]+) \{(.*?)\n\}", css, re.DOTALL))
    for name, rest in re.findall(r"animation(?:-name)?: (?!none)([\w-]+)([^;]*);", css):
        assert "," not in re.sub(r"\(.*\)", "", rest), f"{name}: this check reads one animation a rule"
        if not LIGHT.search(keyframes[name]):
            continue
        stops = {0, 100, *map(float, re.findall(r"([\d.]+)%\s*[,{]", keyframes[name]))}
        flashes = (len(stops) - 1) / 2
        if re.search(r"infinite|\s\d+(\s|$)", re.sub(r"\(.*\)", "", rest)):
            length = re.search(r"([\d.]+)(m?)s\b", rest)
            assert length, f"{name} repeats, so its length must be written out"
            jumps_back = "alternate" not in rest and len(stops) % 2 == 0
            flashes = (flashes + jumps_back / 2) / (float(length[1]) / (1000 if length[2] else 1))
        if flashes > MOST_A_SECOND:
            yield name


def test_nothing_flashes():
    css = "\n".join(
        path.read_text(encoding="utf-8") for path in Path(hako_web.__file__).parent.rglob("*.css")
    )
    assert "@keyframes" in css
    assert not list(too_fast(css))


@pytest.mark.parametrize(
    ("timing", "stops"), [("0.3s infinite", "50%"), ("200ms 9", "to"), ("1s", "10%,20%,30%,40%,50%,60%")]
)
def test_the_check_finds_a_strobe(timing, stops):
    css = f"a {{ animation: strobe {timing}; }}\n@keyframes strobe {{\n  {stops} {{ opacity: 0; }}\n}}"
    assert list(too_fast(css)) == ["strobe"]
