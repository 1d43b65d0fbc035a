"""No test runs Safari, so what it needs of the style sheets is read from them."""

import re

from hako_web.folders import ROOT

PREFIXED = ("user-select", "text-size-adjust", "backdrop-filter", "hyphens", "box-decoration-break", "mask")
"""Safari 16 or Chrome 108 knows these, and those whose names begin so, only with `-webkit-`."""


def unprefixed(css):
    for rule in re.findall(r"\{([^{}]*)", css):
        properties = re.findall(r"([\w-]+)\s*:[^;]*;", rule)
        yield from (
            name for name in properties if name.startswith(PREFIXED) and f"-webkit-{name}" not in properties
        )


def test_the_check_wants_both_forms_in_one_rule():
    css = "a { user-select: none; } b { -webkit-user-select: none; user-select: none; mask-size: 1px; }"
    assert list(unprefixed(css)) == ["user-select", "mask-size"]


def test_each_property_that_needs_a_webkit_form_has_it():
    sheets = {file: file.read_text(encoding="utf-8") for file in ROOT.rglob("*.css")}
    assert any("user-select" in css for css in sheets.values())
    assert [(file.name, name) for file, css in sheets.items() for name in unprefixed(css)] == []
