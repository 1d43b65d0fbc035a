"""Everything that the engine can say has its words and its picture."""

import re
from typing import get_args

import pytest
from msgspec.structs import replace

from hako_engine.hako_onna import names, phases
from hako_engine.hako_onna.events import EVENT_KINDS
from hako_engine.hako_onna.game import HakoOnna
from hako_engine.hako_onna.rules.ending import Loss
from hako_engine.hako_onna.values import PowerValues
from hako_engine.hako_onna.values_file import HOUSE_VALUES
from hako_web.catalogues import LANGUAGES, catalogue
from hako_web.renderer import Renderer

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
        *(f"tile.{kind}{part}" for kind in kinds for part in ("", ".text") if kind + part != "diary.text"),
        *(f"diary.{number}" for number in names.DIARIES.values()),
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
def test_the_rules_page_takes_its_values_from_the_game(language):
    noises = {"regular": 101, "hard": 102, "nightmare": 103}
    short = replace(HOUSE_VALUES.short, found_diaries=-104, noise_at={k: n + 10 for k, n in noises.items()})
    values = replace(
        HOUSE_VALUES,
        noise_at=noises,
        short=short,
        sound_cards=(105, 106),
        last_turn=107,
        window_seconds=108,
        hold_seconds=109,
        hakobito_kill_at=110,
        powers={power: PowerValues("A", 200 + power) for power in HOUSE_VALUES.powers},
    )
    page = Renderer(["hako-onna"]).render("rules", language, "hako-onna", game=HakoOnna(values))
    printed = set(map(int, re.findall(r"\d+", re.sub("<[^>]*>", "", page))))
    assert printed >= {24, *range(101, 114), 24 + 104, *(200 + power for power in values.powers)}
