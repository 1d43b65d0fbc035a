"""Whole games in Firefox and WebKit, with a picture of each kind of screen in `build/browsers/`.

CI has neither browser, so pytest runs this file only when it is named.
"""

import shutil
import time
from pathlib import Path

import pytest

from tests.browser import webdriver
from tests.support.waiting import wait_until

PICTURES = Path(__file__).parents[2] / "build/browsers"
SETTLING_SECONDS = 0.8
BROWSERS = {"firefox": (webdriver.firefox, "firefox-esr"), "webkit": (webdriver.webkit, "WebKitWebDriver")}
GAMES = {
    "visitor": ("hako-onna", "[data-start=play][data-side=other]"),
    "ghost": ("hako-onna", "[data-start=guide][data-side=lead]"),
    "huhuuh": ("huhuuh", "[data-start=play]"),
}

# What the screen shows, the faults so far, and the middle of the control to touch next.
LOOK = """((start) => {
    if (!window.faults) {
        window.faults = [];
        for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
            addEventListener(type, (event) => faults.push(String(event.message ?? event.reason ?? type)));
        }
    }
    const one = (selector) => document.querySelector(selector);
    const dock = one(".hako:not(.pending) .dock");
    const yours = (parts) => `.hako:not(.pending):has(.dock.yours) :is(${parts}):not([aria-disabled=true])`;
    const choices = [
        window.started ? ":not(*)" : start, "dialog[open] .sheet-head button", "[data-next]",
        yours(".dock .primary"),
        yours(".dock button.flip-card, .dock [data-key=random], .dock [data-key=stay]"),
        yours(".dock .shadow-row button, .dock .card-button, .dock .dial, .house .lit"),
    ].map((selector) => [...document.querySelectorAll(selector)]).find((found) => found.length > 0) ?? [];
    const control = choices[Math.floor(Math.random() * choices.length)];
    control?.scrollIntoView({block: "nearest"});
    const box = control?.getBoundingClientRect();
    const middle = box?.width ? [box.x + box.width / 2, box.y + box.height / 2] : null;
    const at = middle && !document.elementFromPoint(...middle)?.closest(".shields") ? middle : null;
    window.started ||= Boolean(at && control.matches(start));
    return {
        screen: dock?.dataset.dock ?? (one(".nursery") ? "nursery" : null),
        over: Boolean(one(".end-actions button")),
        at,
        faults,
    };
})"""


@pytest.fixture(scope="module", params=BROWSERS)
def driver(request):
    launch, program = BROWSERS[request.param]
    if not shutil.which(program):
        pytest.skip("needs these: apt install firefox-esr webkit2gtk-driver xvfb")
    with launch() as driver:
        print(request.param, driver.version)
        yield driver


@pytest.mark.parametrize("game", GAMES)
def test_a_game_with_bots_is_played_to_its_end(serve, sqlite_url, driver, game):
    page, start = GAMES[game]
    driver.open(f"{serve(sqlite_url, bot_seconds=0.1, time_scale=0.3).url}/games/{page}")
    PICTURES.mkdir(parents=True, exist_ok=True)
    screens = set()

    def step():
        now = driver.evaluate(f"{LOOK}({start!r})")
        assert now["faults"] == []
        screen = "over" if now["over"] else now["screen"]
        if screen and screen not in screens:
            screens.add(screen)
            time.sleep(SETTLING_SECONDS)
            (PICTURES / f"{type(driver).__name__}-{game}-{screen}.png").write_bytes(driver.screenshot())
        elif now["at"]:
            driver.click(*now["at"])
        return now["over"]

    wait_until(step, "the end of the game", timeout=900)
    assert page == "huhuuh" or "story" in screens
