import pytest

from hako_server.errors import RefusalError
from hako_server.text import clean_name, look_alike

FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467"


@pytest.mark.parametrize(
    "name",
    [
        "Zoë",
        "O'Brien-Núñez",
        "山田 太郎",
        "مریم\u200cخانم",  # noqa: RUF001
        "שרה",
        "श्रीनिवास",
        "น้ำผึ้ง",
        "<b>&amp;",
        "Robert'); DROP TABLE",
        "x" * 24,
        FAMILY * 14,
    ],
)
def test_real_names_are_kept(name):
    assert clean_name(name, 24, 256) == name


def test_spaces_and_accents_are_tidied():
    assert clean_name("  Zoe\u0308 \t\n B ", 24, 256) == "Zoë B"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "empty"),
        (" \u200b\u3164\u2800", "empty"),
        ("x" * 25, "24 characters"),
        (FAMILY * 15, "256 bytes"),
        ("a\0b", "control"),
        ("\u202eikA", "control"),
        ("\ud800", "control"),
        ("a" + "\u0301" * 30, "accents"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(name, cause):
    with pytest.raises(RefusalError, match=cause):
        clean_name(name, 24, 256)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Aki", "aKI"),
        ("Aki", "\u0410ki"),
        ("Aki", "A\u200bk i"),
        ("Aki", "\uff21\uff4b\uff49"),
        ("Ali", "AIi"),
        ("Bob", "B0b"),
        ("Tom", "Torn"),
        ("カナ", "力ナ"),
    ],
)
def test_names_that_look_alike(one, other):
    assert look_alike(one, other)


@pytest.mark.parametrize(
    ("one", "other"), [("Ann", "Anna"), ("Jose", "José"), ("ハナ", "バナ"), ("Ian", "Lan"), ("李", "季")]
)
def test_names_that_do_not(one, other):
    assert not look_alike(one, other)
