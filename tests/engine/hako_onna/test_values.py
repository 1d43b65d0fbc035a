"""The data file of house values."""

from importlib.resources import files
from random import Random

import pytest

from hako_engine.hako_onna.game import HakoOnna
from hako_engine.hako_onna.values_file import HOUSE_VALUES, ValuesError, parse_values

TEXT = files("hako_engine.hako_onna").joinpath("values.toml").read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("blanks = 24", "blanks = ", "line 3"),
        ("blanks = 24", "blank = 24", "unknown field `blank`"),
        ("blanks = 24", 'blanks = "many"', r"\$.blanks"),
        ("study = 3", "study = 4", "25 shadows"),
        ("study = 2", "study = 3", "on a short night: the rooms have"),
        ("study = 2", "attic = 2", "attic"),
        ('telephone = "living_room"', 'telephone = "attic"', "attic"),
        ('safe = "study/1"', 'safe = "study/4"', "study/4"),
        ('s = "child_bedroom", ', "", "two to four doors"),
        ('s = "child_bedroom"', 's = "study"', "not on it"),
        ("[0, 1, 2, 3, 4, 5]", "[1, 2, 3, 4, 5, 6]", "the 0"),
        ("nightmare = 9", "nightmare = 5", "first flip"),
        ('7 = { rank = "B"', '7 = { rank = "D"', "rank"),
        ('9 = { rank = "C", lock = 0 }', "", "each need a rank and a lock"),
        ('founds = "upper"', "", "three floors"),
        (
            'board = "study", floor = "ground", x = -1',
            'board = "study", floor = "ground", x = -2',
            "reach 'study'",
        ),
        ('board = "study", floor = "ground", x = -1', 'board = "study", floor = "ground", x = 1', "one cell"),
    ],
)
def test_a_fault_is_named(old, new, cause):
    assert old in TEXT
    with pytest.raises(ValuesError, match=cause):
        parse_values(TEXT.replace(old, new, 1))


def test_a_file_saved_on_windows_reads_the_same():
    assert parse_values("\ufeff" + TEXT.replace("\n", "\r\n")) == HOUSE_VALUES


def test_a_game_keeps_the_values_that_it_began_with():
    tuned = HakoOnna(parse_values(TEXT.replace("regular = 11", "regular = 12")))
    events = tuned.start(3, tuned.default_options(), (), Random(0))
    assert HakoOnna().view(HakoOnna().replay(events), None).rules.noise_at == 12
