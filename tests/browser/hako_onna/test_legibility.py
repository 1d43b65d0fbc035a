"""Late in a game, in any house and on any phone, every word can be read and nothing covers anything."""

from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

from hako_engine.hako_onna import phases
from tests.browser.hako_onna import moments as at
from tests.browser.hako_onna.nights import frame, night, project, with_projector
from tests.browser.hako_onna.player import Hands
from tests.browser.hako_onna.test_screens import SCREENS
from tests.engine.hako_onna.scenes import GHOST, SEATS
from tests.support.scale import amount

LEGIBILITY = Path(__file__).with_name("legibility.js").read_text(encoding="utf-8")
SCROLLING = """selector => [...document.querySelectorAll(selector)]
    .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
    .map((box) => `${box.className} scrolls by ${box.scrollWidth - box.clientWidth} across and `
        + `${box.scrollHeight - box.clientHeight} down`)"""
CHECK = f"""([shown, whole]) => {{
    if (shown) window.project(shown);
    const legibility = {LEGIBILITY}
    return [...legibility(), ...({SCROLLING})(whole)];
}}"""
UNDER_THE_SIGN = """() => {
    const signs = [...document.querySelectorAll(".signpost > *")].map((one) => one.getBoundingClientRect());
    if (signs.some(({right, bottom}) => right > innerWidth || bottom > innerHeight)) return ["no QR code"];
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return [...document.querySelectorAll(".hako :is(button, .pic, .sound-card, p, .log, .facts li, strong)")]
        .filter((one) => one.checkVisibility({visibilityProperty: true}))
        .filter((one) => [...one.getClientRects()].some((box) => signs.some((sign) => meet(box, sign))))
        .map((one) => `under the QR code: ${one.outerHTML.slice(0, 80)}`);
}"""

# Width, height and the size of text.
PHONES = [(320, 568, 100), (390, 664, 100), (664, 390, 100), (390, 664, 200)]
# Each is the same size in rem, and the smallest has the smallest words.
TELEVISIONS = [(960, 540), (1280, 720), (1920, 1080)]
# A page that has mounted hundreds of games grows slow.
HOUSES_A_PAGE = 40
# In this house her log ends with three lines.
LONGEST_ENTRY = 72
TABLES = [
    {"players": 6, "table": "big", "night": "short", "pace": "swift", "whereabouts": True},
    {"players": 5, "expansion": True, "house": "build"},
    {"players": 6, "table": "big", "expansion": True, "pace": "swift"},
    {"players": 4, "whereabouts": True},
    {"players": 3, "night": "short"},
]
LARGEST = {"players": 6, "table": "big", "expansion": True, "house": "build", "whereabouts": True}

pytestmark = pytest.mark.parametrize("locale", ["en-GB", "ja"])


@cache
def late_frames(seed):
    """For the visitor whose turn it is, and for her."""
    game = night(seed, **TABLES[seed % len(TABLES)])
    return [frame(game, seat) for seat in (game.state.turn.seat, GHOST)]


@cache
def every_phase():
    """The public frames of the largest table. Phases that bots seldom reach come from scenes."""
    usual = [phases.Building, phases.Drafting, phases.HerSetup, phases.Flipping, phases.Acting]
    usual += [phases.Peeking, phases.Finishing, phases.InterruptWindow, phases.NoiseWindow]
    usual += [phases.HerScream, phases.HerSetting, phases.HerSecretSteps]
    games = [night(4, 0 if phase is phases.Drafting else 0.9, phases=phase, **LARGEST) for phase in usual]
    games += [at.asked(), at.ended("escape"), at.ended("no_way_out"), at.long_ending()]
    games += [night(seed, 1, phases=phases.Over, **LARGEST) for seed in range(amount(1, 12))]
    return [(type(game.phase).__name__, frame(game, None)) for game in games]


def assert_none(found):
    assert not found, "\n".join(
        f"{fault} ({len(where)} times, first at {where[0]})" for fault, where in found.items()
    )


def without_art(person):
    """Empty sprite sheets leave every picture its size, and take a fraction of the time to lay out."""
    empty = '<svg xmlns="http://www.w3.org/2000/svg"/>'
    person.page.route("**/art/*.svg", lambda route: route.fulfill(body=empty, content_type="image/svg+xml"))
    return with_projector(person)


def resize(page, width, height, text):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("text => { document.documentElement.style.fontSize = `${text}%`; }", text)
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")


def test_a_phone_is_legible_in_random_houses(studio, people, big_room, locale):
    page = studio.seat(without_art(people.phone("Ben", locale=locale)), big_room, "a").page
    found = defaultdict(list)
    for n, (width, height, text) in enumerate(PHONES):
        # Large text, or a notice until it is dismissed, may make the map scroll.
        whole = ".hako:not(:has(.notice)) .map-frame, .dock" if text == 100 else "none"
        for seed in amount((0, LONGEST_ENTRY), range(200)):
            if seed % HOUSES_A_PAGE == 0:
                if seed:
                    page.reload()
                    page.locator(".hako").wait_for()
                resize(page, width, height, text)
            # At each size, a house is seen by a visitor in one language and by her in the other.
            shown = late_frames(seed)[(seed + n + (locale == "ja")) % 2]
            for fault in page.evaluate(CHECK, [shown, whole]):
                found[fault].append((seed, width, height, text))
    assert_none(found)


def test_every_dock_and_sheet_is_legible_and_no_dock_hides_words_behind_its_buttons(
    studio, people, big_room, locale
):
    ben = studio.seat(without_art(people.phone("Ben", locale=locale)), big_room, "a")
    found = defaultdict(list)
    for name in amount(["flip", "her-set", "goals"], SCREENS):
        moment, who, touch = SCREENS[name]
        game = moment()
        # Or one moment's plan would be called off in the next.
        ben.page.evaluate("localStorage.removeItem('hako.hako-onna.plan')")
        project(ben.page, frame(game, SEATS[who or game.waiting_for[0]]))
        touch(Hands(ben))
        for size in PHONES:
            resize(ben.page, *size)
            for fault in ben.page.evaluate(CHECK, [None, ".hako:not(.ended) > .dock"]):
                found[fault].append((name, *size))
    assert_none(found)


def test_every_phase_fits_a_television(people, big_room, locale):
    page = without_art(people.television(locale=locale)).open(f"{big_room}/screen").page
    page.locator(".hako").wait_for()
    found = defaultdict(list)
    for width, height in amount(TELEVISIONS[:1], TELEVISIONS):
        page.set_viewport_size({"width": width, "height": height})
        for phase, shown in every_phase():
            faults = page.evaluate(CHECK, [shown, ".game-root, .dock, .card-row"])
            for fault in faults + page.evaluate(UNDER_THE_SIGN):
                found[fault].append((phase, width))
    assert_none(found)
