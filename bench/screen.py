"""How soon Hako Onna's screen answers a tap, on a phone whose processor is four times slower than this one.

    python -m bench.screen

It reads from Chromium's trace the CPU time of the page's main thread, from the click to the end of the first
frame after it, and multiplies it. That leaves out waiting for a core, and an animation's later frames.
Drawing the painted frame's pixels is another thread's work, and is not counted.
"""

import json
import statistics
import tempfile
from typing import Any

from playwright.sync_api import Browser, Page

from tests.browser.chromium import launch
from tests.browser.hako_onna.nights import night
from tests.browser.hako_onna.staging import Studio
from tests.browser.people import People
from tests.browser.site import Site
from tests.engine.hako_onna.scenes import GHOST, SEATS

SLOWDOWN = 4
TRIES = 9
PHONE = {"viewport": {"width": 390, "height": 664}, "reduced_motion": "no-preference"}
TABLE = {"players": 6, "table": "big", "expansion": True, "pace": "swift", "whereabouts": True}

# It waits for the last tap's transitions to end, taps, and waits until a frame has been painted.
TAP = """async selector => {
    await Promise.allSettled(document.getAnimations()
        .filter(({effect}) => effect.getComputedTiming().endTime < 2000).map(({finished}) => finished));
    await new Promise((idle) => setTimeout(idle));
    document.querySelector(selector).dispatchEvent(new MouseEvent("click", {bubbles: true, detail: 1}));
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
}"""

# Each round of taps leaves the screen ready for the next.
BOTH = {
    "choose a room": ".room-study",
    "choose another": ".room-kitchen",
    "open Goals": '.hand [data-key="goals"]',
    "close a sheet": "dialog[open] .sheet-head button",
}
VISITOR = {**BOTH, "show or hide where she may be": ".where"}


def measure(browser: Browser, page: Page, taps: dict[str, str]) -> dict[str, list[float]]:
    page.wait_for_load_state("networkidle")
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    for selector in [*taps.values()] * TRIES:
        page.evaluate(TAP, selector)
    times = answer_times(json.loads(browser.stop_tracing())["traceEvents"])
    if len(times) != len(taps) * TRIES:
        raise RuntimeError(f"The trace holds {len(times)} answers to {len(taps) * TRIES} taps.")
    return {name: times[n :: len(taps)] for n, name in enumerate(taps)}


def answer_times(trace: list[dict[str, Any]]) -> list[float]:
    """Slowed milliseconds from each click to the end of the next frame's last step, which is `Layerize`."""
    times = []
    click = None
    for event in sorted(trace, key=lambda event: event["ts"]):
        if event["name"] == "EventDispatch" and event["args"]["data"]["type"] == "click":
            click = event
        elif click and event["name"] == "Layerize" and event["tid"] == click["tid"]:
            times.append((event["tts"] + event["tdur"] - click["tts"]) / 1000 * SLOWDOWN)
            click = None
    return times


def main() -> None:
    game = night(2, **TABLE)
    seats = {seat: who for who, seat in SEATS.items()}
    print(f"Late in a game of six. Milliseconds from a tap to its painted answer, over {TRIES} tries.")
    with tempfile.TemporaryDirectory() as scratch, launch() as browser:
        database = f"sqlite:///{scratch}/hako.db"
        with Site(database, time_scale=100, absence_seconds=3600, overdue_seconds=3600) as site:
            studio = Studio(site, database)
            link = studio.link(game)
            for side, seat, taps in (("visitor", game.state.turn.seat, VISITOR), ("ghost", GHOST, BOTH)):
                page = studio.seat(People(browser).phone("Phone", **PHONE), link, seats[seat]).page
                for name, times in measure(browser, page, taps).items():
                    print(
                        f"{side:8} {name:30} least {min(times):4.0f}  median {statistics.median(times):4.0f}"
                    )
                page.close()


if __name__ == "__main__":
    main()
