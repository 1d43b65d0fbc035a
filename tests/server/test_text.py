from random import Random

import pytest

from hako_server.errors import RefusalError
from hako_server.runtime import Runtime, read_code
from hako_server.text import clean_line, clean_name, look_alike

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


@pytest.mark.parametrize("clean", [clean_name, clean_line])
@pytest.mark.parametrize(
    "pasted",
    [
        "@\u2068Aki\u2069 07",
        "@Aki \u202a07\u202c",
        "\u202e@Aki 07",
        "\u200e @Aki \u200f 07\u061c",
        "\u2067" * 300 + "@Aki 07",
    ],
)
def test_direction_marks_are_dropped(clean, pasted):
    assert clean(pasted, 24, 256) == "@Aki 07"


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
        ("\u2068\u200f\u2069", "empty"),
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


@pytest.mark.parametrize(
    "pasted",
    [
        " gk-w md\n",
        "\uff27\uff2b\uff37\uff2d\uff24",
        "\uff47\uff4b\u30fc\uff57\uff4d\uff44\u3002",
        "GKWMD.",
        "GKWMD).",
        "G.K.W.M.D",
        "*GKWMD*",
        "“GKWMD” \U0001f47b",
        "GK\u200bWMD\ufeff",
        "\u2068GKWMD\u2069",
        "GKWMD%20",
        "GKWMDです",
        "GKWMD&fbclid=IwAR0",
        "GKWMD come and play",
        "Room code: gkwmd",
        "Go to https://hako.example and type GKWMD",
        "https://hako.example/r/GKWMD",
        "192.168.1.20:8000/r/gkwmd/",
        "Join us! https://hako.example/r/GKWMD.",
        "https://hako.example/r/GKWMDに来て",
        "https://hako.example/r/GKWMD/screen?utm_source=chat#seat=1",
        "https://hako.example/join?code=GKWMD",
        "<https://hako.example/r/GKWMD|hako.example/r/GKWMD>",
        "https://out.example/l.php?u=https%3A%2F%2Fhako.example%2Fr%2FGKWMD&h=BCDFG",
    ],
)
def test_a_code_is_found_in_what_people_paste(pasted):
    assert read_code(pasted) == "GKWMD"


@pytest.mark.parametrize(
    "pasted", ["", " . ", "GKWMD or BCDFG", "/r/GKWMD /r/BCDFG", "あいことば", "X" * 17, "\ud800", "GKW\0MD"]
)
def test_no_code_is_guessed_at(pasted):
    assert read_code(pasted) is None


def test_no_new_code_is_rude(monkeypatch):
    monkeypatch.setattr("secrets.choice", Random(0).choice)
    codes = [Runtime().new_code() for _ in range(20_000)]
    rude = ("KKK", "FCK", "SHT", "WTF", "FGT", "DCK", "XXX", "TWT", "BTCH")
    assert [code for code in codes if any(word in code for word in rude)] == []
    assert len(set(codes)) > 19_800
