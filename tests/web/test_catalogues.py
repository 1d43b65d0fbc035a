import json
import re
from typing import get_args

import pytest

from hako_engine.game import TABLE_CHAT
from hako_engine.registry import GAMES
from hako_server.errors import Code
from hako_server.network.reach import Reach
from hako_server.room.state import Gathering
from hako_web.catalogues import ENGLISH, LANGUAGES, PLACEHOLDER, catalogue, choose_language, read_messages
from hako_web.folders import ROOT, GameFolder

OWNERS = pytest.mark.parametrize("game", [None, *GAMES])


def folder_of(game):
    return GameFolder(game).path if game else ROOT


def source_of(game):
    folder = folder_of(game)
    roots = [folder] if game else [ROOT / "static", ROOT / "templates"]
    files = [file for root in roots for file in root.rglob("*") if file.suffix in (".js", ".html")]
    files += [] if game else ROOT.glob("*.py")
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def stem(key):
    return re.sub(r"_(zero|one|two|few|many|other)$", "", key)


def values_by_message(messages):
    values = {}
    for key, text in messages.items():
        values.setdefault(stem(key), set()).update(PLACEHOLDER.findall(text))
    return values


def templates_in(source):
    """What `tile.${kind}` in a script, or "error." ~ problem in Jinja, can stand for."""
    scripts = re.findall(r"`([a-z_]+\.[\w.]*\$\{[^`]*)`", source)
    patterns = [".+".join(map(re.escape, re.split(r"\$\{[^}]*\}", text))) for text in scripts]
    return patterns + [re.escape(text) + ".+" for text in re.findall(r'"([a-z_]+\.)" ~', source)]


def unused(keys, source):
    patterns = templates_in(source)
    return [
        key
        for key in sorted(set(map(stem, keys)))
        if not re.search(f"""["']{re.escape(key)}["']""", source)
        and not any(re.fullmatch(pattern, key) for pattern in patterns)
    ]


def missing(keys, source):
    asked = set(re.findall(r"""\bt\(\s*["']([\w.]+\w)["']\s*[,)]""", source))
    return sorted(asked - set(keys) - set(map(stem, keys)))


def test_the_checks_notice_a_missing_and_an_unused_message():
    source = 't("a.asked"); t(`b.${kind}`); t("c.counted", { count })'
    keys = ["a.idle", "b.any", "c.counted_one", "c.counted_other"]
    assert missing(keys, source) == ["a.asked"]
    assert unused(keys, source) == ["a.idle"]


@pytest.mark.parametrize("game", GAMES)
def test_every_message_asked_for_exists(game):
    optional = {"game.ambience", "game.gentle", "game.bigger_table"}
    optional |= set() if GAMES[game].lead_role else {"game.volunteer"}
    assert set(missing(catalogue(ENGLISH, game).messages, source_of(None) + source_of(game))) <= optional


@OWNERS
def test_every_message_is_used(game):
    source = source_of(None) + (source_of(game) if game else "")
    assert unused(read_messages(folder_of(game), ENGLISH), source) == []


@OWNERS
@pytest.mark.parametrize("language", [language for language in LANGUAGES if language != ENGLISH])
def test_a_translation_has_the_same_messages_with_the_same_values(game, language):
    english, other = (values_by_message(read_messages(folder_of(game), tag)) for tag in (ENGLISH, language))
    assert other == english


@OWNERS
@pytest.mark.parametrize("language", LANGUAGES)
def test_no_key_is_written_twice(game, language):
    text = (folder_of(game) / "locales" / f"{language}.json").read_bytes()
    keys = [key for key, _ in json.loads(text, object_pairs_hook=list)]
    assert sorted(keys) == sorted(set(keys))


def test_every_value_that_the_server_can_send_has_its_words():
    needed = {f"error.{code}" for code in Code} | {f"reach.{reach}" for reach in Reach}
    needed |= {f"gathering.{way}" for way in get_args(Gathering)} | {f"chat.channel.{TABLE_CHAT}"}
    assert needed - set(catalogue(ENGLISH).messages) == set()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_names_all_that_the_lobby_shows(game):
    needed = {f"game.{what}" for what in ("title", "tagline", "facts", "credit")}
    needed |= {f"bot.{level}" for level in game.bot_levels}
    needed |= {f"preset.{name}{ending}" for name in game.presets for ending in ("", ".hint")}
    for name, values in game.options.items():
        needed |= {f"option.{name}", *(f"option.{name}.{str(value).lower()}" for value in values)}
    if game.lead_role:
        needed |= {f"role.{game.lead_role}", "game.volunteer", "game.play.lead", "game.play.other"}
    assert needed - set(catalogue(ENGLISH, game.id).messages) == set()


def test_japanese_never_falls_back_on_an_english_singular():
    assert "lobby.lacking_one" in catalogue("en")
    assert "lobby.lacking_one" not in catalogue("ja")


@pytest.mark.parametrize(
    ("wishes", "language"),
    [
        ((None, None, "ja-JP,ja;q=0.9,en;q=0.8"), "ja"),
        ((None, None, "de-DE, ja;q=0.7"), "ja"),
        ((None, "en", "ja"), "en"),
        (("ja", "en", "en"), "ja"),
        (("../en", "xx", "de"), "en"),
    ],
)
def test_a_choice_of_language_beats_the_cookie_which_beats_the_browser(wishes, language):
    assert choose_language(*wishes) == language
