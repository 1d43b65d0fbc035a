"""`hako simulate --values FILE`."""
# ruff: noqa: RUF001

import pytest
from typer import BadParameter

from hako_engine.registry import GAMES
from hako_server.cli.values_file import read_values
from tests.support.server import run_hako

GAME = GAMES["hako-onna"]
TEXT = '# Zoë’s box\nsound_cards = [0, 2, 2, 3, 4, 6]\n\n[powers]\n5 = { rank = "B", lock = 3 }\n'
VALUES = {"sound_cards": [0, 2, 2, 3, 4, 6], "powers": {"5": {"rank": "B", "lock": 3}}}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "box.toml"


def test_the_games_are_played_with_them_on_every_core(file):
    file.write_text("[noise_at]\nregular = 6\n")
    flags = ["simulate", "--games", "2", "--bots", "easy", "--values", str(file), "--jobs"]
    own = run_hako(*flags, "2").stdout
    file.write_text("")
    usual = run_hako(*flags, "1")
    assert "box.toml sets no values" in usual.stderr
    assert "Own value: noise_at.regular = 6 (usually 11)\n" in own
    assert own.partition("Mean")[2] != usual.stdout.partition("Mean")[2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_wherever_it_was_saved(file, encoding, newline):
    file.write_text(TEXT, encoding, newline=newline)
    assert read_values(GAME, file) == VALUES


def test_full_width_digits_and_another_case_read_the_same(file):
    file.write_text(TEXT.replace("0, 2", "０，　２").replace('rank = "B"', 'Rank = "b"'), "utf-8")
    assert read_values(GAME, file) == VALUES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "box.toml: No such file"),
        ("# mine\nsound_cards = 0 2 2", r"line 2.*'sound_cards = 0 2 2'.*sound_cards = \[0, 1, 2, 3, 4, 5\]"),
        ("sound_cards = [0, 2\n", r"end of document\): 'sound_cards = \[0, 2'"),
        ("window_seconds = nan", "window_seconds must be a whole number from 1 to 30, not nan"),
        ("window_seconds = 00:00:03", "window_seconds must be a whole number"),
        ("blanks = 3\n[noise_at]\nhard = 99", "blanks is not a value.*noise_at.hard must be .* not 99"),
    ],
)
def test_a_fault_is_named(file, text, cause):
    if text:
        file.write_text(text)
    with pytest.raises(BadParameter, match=cause):
        read_values(GAME, file)
