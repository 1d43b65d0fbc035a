"""Everything that the engine can say has its words and its picture."""

import re
from typing import get_args

import pytest
from msgspec.structs import asdict

from hako_engine.hako_onna import names, phases
from hako_engine.hako_onna.events import EVENT_KINDS
from hako_engine.hako_onna.rules.ending import Loss
from hako_engine.hako_onna.values_file import HOUSE_VALUES
from hako_web.catalogues import LANGUAGES, catalogue
from hako_web.folders import GameFolder

MESSAGES = catalogue("en", "hako-onna").messages


def tags(kinds):
    return {kind.__struct_config__.tag for kind in kinds}


def test_a_sentence_names_only_what_its_event_holds():
    derived = {"shadow": {"place", "where", "in"}, "place": {"where"}, "tiles": {"things"}}
    for kind in EVENT_KINDS:
        fields = set(kind.__struct_fields__)
        known = fields.union(*(derived[field] for field in fields & derived.keys()))
        for key, text in MESSAGES.items():
            if key.split(".")[:2] == ["log", kind.__struct_config__.tag]:
                assert set(re.findall(r"{{(\w+)}}", text)) <= known, key


def test_every_name_in_the_game_has_its_messages():
    kinds = {re.sub(r"_\d+", "", re.sub("not_.*", "weakness", tile)) for tile in get_args(names.Tile)}
    rooms = {room: n for board in HOUSE_VALUES.boards.values() for room, n in board.rooms.items()}
    shown_apart = {"drafting", "over"}
    needed = {
        *(f"tile.{kind}{part}" for kind in kinds for part in ("", ".text")),
        *(f"item.{item}{part}" for item in get_args(names.Item) for part in ("", ".text", ".when")),
        *(f"power.{power:d}{part}" for power in names.Power for part in ("", ".text", ".when")),
        *(f"room.{room}" for room in rooms),
        *(f"place.{room}.{n + 1}" for room, count in rooms.items() for n in range(count)),
        *(f"reason.{reason}" for reason in get_args(names.Reason)),
        *(f"reply.{reply}" for reply in get_args(names.Reply)),
        *(f"log.died.{cause}" for cause in get_args(names.Cause)),
        *(
            key.format(r)
            for r in get_args(names.Result)
            for key in ("result.{}", "result.{}.text", "log.won.{}")
        ),
        *(f"end.lost.{loss}" for loss in get_args(Loss)),
        *(
            key.format(item)
            for item in get_args(names.AskingItem)
            for key in ("answer.{}", "log.answered.{}")
        ),
        *(f"intent.{intent}" for intent in tags(get_args(phases.Intent))),
        *(f"watch.{phase}" for phase in tags(get_args(phases.Phase)) - shown_apart),
    }
    assert needed - MESSAGES.keys() == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rules_page_gives_each_power_the_engines_rank_and_lock(language):
    page = (GameFolder("hako-onna").path / f"rules.{language}.html").read_text(encoding="utf-8")
    printed = {
        int(n): (rank, int(lock)) for n, rank, lock in re.findall(r'power\((\d+), "(\w)", (\d+)\)', page)
    }
    assert printed == {power: (values.rank, values.lock) for power, values in HOUSE_VALUES.powers.items()}


IN_WORDS = {3: "three", 30: "thirty"}
STATED = {
    "en": (
        "add up to {regular} or more",
        "{hard} on Hard, and {nightmare} on Nightmare",
        "run from {lowest} to {highest}",
        "her {last_turn}th turn",
        "lasts {window_in_words} seconds",
        "hold it for {hold_in_words} more",
    ),
    "ja": (
        "合計が{regular}以上",
        "「むずかしい」で{hard}、「悪夢」で{nightmare}です",
        "カードは{lowest}〜{highest}です",
        "彼女の{last_turn}回目",
        "では{window_seconds}秒です",
        "は{hold_seconds}秒まで",
    ),
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rules_page_states_the_engines_other_house_values(language):
    folder, house = GameFolder("hako-onna").path, HOUSE_VALUES
    page = (folder / f"rules.{language}.html").read_text(encoding="utf-8")
    values = {
        **asdict(house),
        **house.noise_at,
        "lowest": min(house.sound_cards),
        "highest": max(house.sound_cards),
        "window_in_words": IN_WORDS[house.window_seconds],
        "hold_in_words": IN_WORDS[house.hold_seconds],
    }
    for sentence in STATED[language]:
        assert sentence.format(**values) in page
    assert f"diaries={house.hakobito_kill_at})" in (folder / "rules.macros.html").read_text(encoding="utf-8")
