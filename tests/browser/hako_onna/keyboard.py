"""Plays by keyboard alone, and finds each control as a screen reader would: by its role and name."""

import json
import re

from hako_web.folders import GameFolder
from tests.browser.hako_onna.player import Hands

MESSAGES = json.loads((GameFolder("hako-onna").path / "locales/en.json").read_text(encoding="utf-8"))

LANDMARKS = {".dock": ("region", "band.dock"), ".house": ("group", "map.title")}

# The messages that may name each of the controls that `Hands` knows by a key.
NAMES = {
    "commit": """act.go act.open act.open.deadly act.step
        aim.bar aim.drop aim.strike aim.use_item answer.truth bones.place build.lay
        card.give code.lock do.use draft.take enter.do enter.again
        finish.end first_power.keep hide.do noise.spray
        peek.take rearrange.swap safe.guess safe.listen scream.do set.do set.withdraw use.do
        weakness.choose window.take_item window.take_tile""",
    "skip": "scream.silent set.skip use.skip rearrange.done",
    "decline": "window.allow noise.allow",
    "put_back": "peek.put_back peek.close",
    "stay": "enter.stay",
    "flip": "act.flip_first",
    "pass": "flip.pass",
    "more": "act.more",
    "wait": "more.wait",
    "dial": "peek.dial",
    "hold": "window.hold",
    "turn": "build.turn",
    "goals": "band.goals",
}


def wording(*keys):
    """Matches a name that starts with one of these messages, whatever its values."""
    patterns = (".+".join(map(re.escape, re.split(r"\{\{\w+\}\}", MESSAGES[key]))) for key in keys)
    return re.compile(f"^({'|'.join(patterns)})")


def name_of(key):
    if key in NAMES:
        return wording(*NAMES[key].split())
    if key.isdigit():
        return re.compile(f"^{key}$")
    if key.endswith(" down"):
        return f"Flip card {int(key[0]) + 1}"
    things = [f"{kind}.{key.replace('/', '.')}" for kind in ("room", "place", "item", "tile")]
    known = [thing for thing in (*things, key.replace("-", ".")) if thing in MESSAGES]
    return wording(*known) if known else None


class Keys(Hands):
    """Each key counts as a tap. A rare control is looked up by its key, and must still have a name."""

    def tap(self, within, *keys):
        for key in map(str, keys):
            role, title = LANDMARKS.get(within, (None, None))
            scope = self.page.get_by_role(role, name=MESSAGES[title]) if role else self.page.locator(within)
            if name := name_of(key):
                self.person.press(scope.get_by_role("button", name=name, disabled=False).last)
            else:
                named = scope.get_by_role("button", name=re.compile(r"\w"), disabled=False)
                self.person.press(named.and_(scope.locator(f'[data-key="{key}"]')).last)
        return self

    def agree(self, label):
        self.person.press(self.person.button(label))

    def close_sheet(self):
        self.page.keyboard.press("Escape")
        self.page.locator("dialog").wait_for(state="detached")

    def settle(self):
        """After a move, the focus is neither lost nor back at the top."""
        super().settle()
        self.page.locator(":is(.dock, .hand, .top, dialog[open]):focus-within").wait_for()
