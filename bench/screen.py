"""How soon Hako Onna's screen answers a tap, on a phone whose processor is four times slower than this one.

    python -m bench.screen

It counts the CPU time of the page's main thread, which a busy machine hardly changes, and multiplies it.
Drawing the painted frame's pixels is another thread's work, and is not counted.
"""

import statistics
import tempfile

from playwright.sync_api import Page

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

# A message that is posted in an animation frame arrives once that frame has been laid out and painted.
TAP = """selector => new Promise((answered) => {
    const {port1, port2} = new MessageChannel();
    port1.onmessage = () => answered();
    document.querySelector(selector).dispatchEvent(new MouseEvent("click", {bubbles: true, detail: 1}));
    requestAnimationFrame(() => port2.postMessage(null));
})"""
REST = """() => Promise.allSettled(document.getAnimations()
    .filter(({effect}) => effect.getComputedTiming().endTime < 2000).map(({finished}) => finished))"""

# Each round of taps leaves the screen ready for the next.
BOTH = {
    "choose a room": ".room-study",
    "choose another": ".room-kitchen",
    "open Goals": '.hand [data-key="goals"]',
    "close a sheet": "dialog[open] .sheet-head button",
}
VISITOR = {**BOTH, "show or hide where she may be": ".where"}


def measure(page: Page, taps: dict[str, str]) -> dict[str, list[float]]:
    page.wait_for_load_state("networkidle")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return next(float(metric["value"]) for metric in metrics if metric["name"] == "TaskDuration")

    times: dict[str, list[float]] = {name: [] for name in taps}
    for _ in range(TRIES):
        for name, selector in taps.items():
            page.evaluate(REST)
            before = spent()
            page.evaluate(TAP, selector)
            times[name].append((spent() - before) * 1000 * SLOWDOWN)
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
                for name, times in measure(page, taps).items():
                    print(
                        f"{side:8} {name:30} least {min(times):4.0f}  median {statistics.median(times):4.0f}"
                    )
                page.close()


if __name__ == "__main__":
    main()
