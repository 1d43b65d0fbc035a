"""What every screen must be, whatever it shows: accessible, and fit for a thumb."""

import pytest

from tests.support.tools import ROOT

_AXE = ROOT / "node_modules/axe-core/axe.min.js"
_RUN_AXE = """async () => {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const {violations} = await axe.run({runOnly: tags, resultTypes: ["violations"], preload: false});
    return violations.flatMap(({id, nodes}) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""
_SMALL_TARGETS = """exempt => [...document.querySelectorAll("button, a.button, input, select, summary, [role=button]")]
    .filter((target) => target.checkVisibility({visibilityProperty: true}) && !target.matches(exempt))
    .filter((target) => Math.min(target.getBoundingClientRect().width, target.getBoundingClientRect().height) < 43)
    .map((target) => `under 44 px: ${target.outerHTML.slice(0, 120)}`)"""
_SIDEWAYS = """width => [document.documentElement, ...document.querySelectorAll(".game-root, .sheet-body")]
    .filter((box) => box.scrollWidth > Math.min(box.clientWidth, width) + 1)
    .map((box) => `scrolls sideways: ${box.className || "the page"}`)"""


def problems(page, small=".visually-hidden *"):
    """WCAG 2.2 AA by axe-core, 44 px targets but for those that `small` selects, and no scrolling sideways."""
    if not _AXE.is_file():
        pytest.skip("needs axe-core: run `npm ci`")
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text(encoding="utf-8") + ";0")
    return (
        page.evaluate(_RUN_AXE)
        + page.evaluate(_SMALL_TARGETS, small)
        + page.evaluate(_SIDEWAYS, page.viewport_size["width"])
    )


def audit(page, **exemptions):
    assert problems(page, **exemptions) == []
