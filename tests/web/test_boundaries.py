"""What the shell's source may know, and what no page's source may do."""

import re
from typing import get_args

import pytest

from hako_engine.registry import GAMES
from hako_server.room.actions import Action
from hako_web.folders import ROOT, GameFolder


def sources(folder, *suffixes):
    return {file: file.read_text(encoding="utf-8") for file in folder.rglob("*") if file.suffix in suffixes}


def test_the_shell_has_a_button_for_every_room_action():
    source = "".join(sources(ROOT / "static/js/room", ".js").values())
    tags = [kind.__struct_config__.tag for kind in get_args(Action)]
    assert [tag for tag in tags if f'type: "{tag}"' not in source] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_shell_names_no_game(game):
    name = re.compile(game.replace("-", "."), re.IGNORECASE)
    shell = sources(ROOT, ".js", ".css", ".html", ".json", ".py").items()
    assert [
        file for file, text in shell if name.search(text) and not file.is_relative_to(ROOT / "games")
    ] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_games_folder_is_complete(game):
    folder = GameFolder(game)
    needed = ["static/main.js", "static/theme.css", "static/game.css", "rules.en.html"]
    assert [name for name in needed if not (folder.path / name).is_file()] == []
    assert folder.picture("cover").startswith(folder.static)
    assert folder.picture("icon").startswith(folder.static)


def test_no_script_turns_text_into_markup_or_code():
    sink = re.compile(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|\beval\(|new Function")
    assert [file for file, text in sources(ROOT, ".js").items() if sink.search(text)] == []
