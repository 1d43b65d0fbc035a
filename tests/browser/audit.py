"""What every screen must be, whatever it shows: accessible, and fit for a thumb."""

import os
from pathlib import Path

import pytest

from tests.support.scale import amount
from tests.support.tools import ROOT

SIZES = {
    "phone": (360, 640),
    "narrow": (320, 568),
    "landscape": (640, 360),  # Also a 1280 by 720 window at 200% zoom.
    "tablet": (1024, 768),
    "desktop": (1280, 800),
    "television": (1920, 1080),
}

_AXE = ROOT / "node_modules/axe-core/axe.min.js"
_RUN_AXE = """async () => {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    // Whatever has scrolled half under the lobby's sticky bar would count as too small.
    const bar = document.querySelector(".lobby-start");
    bar?.style.setProperty("position", "static");
    const {violations} = await axe.run({runOnly: tags, resultTypes: ["violations"], preload: false});
    bar?.style.removeProperty("position");
    return violations.flatMap(({id, nodes}) => nodes.map((at) => `${id}: ${at.html} ${at.failureSummary}`));
}"""
_SMALL_TARGETS = """exempt => [...document.querySelectorAll("button, .button, input, select, summary")]
    .concat([...document.querySelectorAll("[role=button]")])
    .filter((target) => target.checkVisibility({visibilityProperty: true}) && !target.matches(exempt))
    .filter((target) => ["width", "height"].some((side) => target.getBoundingClientRect()[side] < 43))
    .map((target) => `under 44 px: ${target.outerHTML.slice(0, 120)}`)"""
_SIDEWAYS = """width => [document.documentElement, ...document.querySelectorAll(".game-root, .sheet-body")]
    .filter((box) => box.scrollWidth > Math.min(box.clientWidth, width) + 1)
    .map((box) => `scrolls sideways: ${box.className || "the page"}`)"""
_OVERLAPS = """() => {
    const boxes = [...document.querySelectorAll(":is(.page, .shell) .card")].map((card) => [
        card.className, card.getBoundingClientRect(),
    ]);
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return boxes.filter(([, a], i) => boxes.slice(i + 1).some(([, b]) => meet(a, b)))
        .map(([name]) => `lies under another card: ${name}`);
}"""


def problems(page, small=".visually-hidden *"):
    """WCAG 2.2 AA by axe-core, 44 px targets (but for `small`, a selector), no scrolling sideways."""
    if not _AXE.is_file():
        pytest.skip("needs axe-core: run `npm ci`")
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text(encoding="utf-8") + ";0")
    return page.evaluate(_RUN_AXE) + page.evaluate(_SMALL_TARGETS, small) + _layout(page)


def audit(page, **exemptions):
    found = problems(page, **exemptions)
    assert not found, "\n".join(found)


def look(page, name, **exemptions):
    """Audits a screen, and tries it small. Under scripts/screens, also saves its picture at every size."""
    folder = os.environ.get("HAKO_TEST_SCREENS")
    own_size = page.viewport_size
    found = problems(page, **exemptions)
    wanted = os.environ.get("HAKO_TEST_SIZES", "").split() or SIZES
    for size in wanted if folder else amount(("narrow", "landscape"), SIZES):
        page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        found += [f"{size}: {problem}" for problem in _layout(page)]
        if folder:
            page.screenshot(path=Path(folder, size, f"{name}.png"), caret="initial")
    page.set_viewport_size(own_size)
    assert not found, "\n".join([name, *found])


def _layout(page):
    return page.evaluate(_SIDEWAYS, page.viewport_size["width"]) + page.evaluate(_OVERLAPS)
