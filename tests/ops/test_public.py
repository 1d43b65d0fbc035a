"""A program written against a release keeps working: public.txt lists what it may use, and only grows."""

from pathlib import Path

import pytest

from tests.support.surface import broken, surface

PROMISED = set(Path(__file__).with_name("public.txt").read_text("utf-8").splitlines())


@pytest.fixture(scope="module")
def present():
    return surface()


def test_everything_that_was_promised_still_works(present):
    assert broken(PROMISED, present) == []


def test_everything_public_is_listed(present):
    assert present - PROMISED == set(), "run .venv/bin/python scripts/list-public"


@pytest.mark.parametrize(
    ("old", "new", "breaks"),
    [
        ("f(a, b=)", "f(a, b=, c=)", False),
        ("f(a, b)", "f(a, b=)", False),
        ("f(*, a, b=)", "f(*, c=, b=, a)", False),
        ("f(*, a)", "f(a)", False),
        ("f(a, b=)", "g(a, b=)", True),
        ("f(a, b=)", "f(a)", True),
        ("f(a, b=)", "f(a, b)", True),
        ("f(a, b=)", "f(a, c=, b=)", True),
        ("f(a, b=)", "f(a, *, b=)", True),
        ("f(a)", "f(a, *, b)", True),
        ("HAKO_PORT = 8000", "HAKO_PORT = 80", True),
    ],
)
def test_which_changes_break_a_program(old, new, breaks):
    assert broken({old}, {new}) == [old] * breaks
