import json
import re
from functools import cache

import pytest

from hako_engine.registry import GAMES
from hako_web.catalogues import ENGLISH, LANGUAGES, PLACEHOLDER, catalogue, choose_language, read_messages
from hako_web.folders import ROOT, GameFolder
from tests.web.message_keys import needed_by_the_lobby, needed_by_the_shell, reachable

OWNERS = pytest.mark.parametrize("game", [None, *GAMES])


def folder_of(game):
    return GameFolder(game).path if game else ROOT


def sources_of(game):
    roots = [folder_of(game)] if game else [ROOT / "static", ROOT / "templates"]
    files = [file for root in roots for file in root.rglob("*") if file.suffix in (".js", ".html")]
    files += [] if game else ROOT.glob("*.py")
    return [file.read_text(encoding="utf-8") for file in files]


@cache
def names_in(source):
    """Its strings of one word, and the keys of its objects."""
    return {*re.findall(r'"(\w+)"', source), *re.findall(r"\b(\w+)\??: ", source)}


def names_sent(game):
    """What the server can say, from the types that are generated for the page."""
    types = folder_of(game) / "static" / ("engine.d.ts" if game else "js/net/server.d.ts")
    return set(re.findall(r'"(\w+)"', types.read_text(encoding="utf-8")))


def stem(key):
    return re.sub(r"_(zero|one|two|few|many|other)$", "", key)


def values_by_message(messages):
    values = {}
    for key, text in messages.items():
        values.setdefault(stem(key), set()).update(PLACEHOLDER.findall(text))
    return values


@cache
def templates_in(source):
    texts = re.findall(r"`([a-z_]+\.[\w.]*\$\{[^`]*)`", source)
    return [re.compile(r"(\w+)".join(map(re.escape, re.split(r"\$\{[^}]*\}", text)))) for text in texts]


def is_used(key, source, sent):
    """Written out, or made by a template like `tile.${kind}` of names that are sent or in that file."""
    fits = filter(None, (template.fullmatch(key) for template in templates_in(source)))
    made = any(set(fit.groups()) <= sent | names_in(source) for fit in fits)
    return made or f'"{key}"' in source or f"'{key}'" in source


def unused(keys, sources, sent):
    return [key for key in sorted(set(keys)) if not any(is_used(key, source, sent) for source in sources)]


def missing(keys, sources):
    asked = set(re.findall(r"""\bt\(\s*["']([\w.]+\w)["']\s*[,)]""", "\n".join(sources)))
    return sorted(asked - set(keys) - set(map(stem, keys)))


def test_the_checks_notice_a_missing_and_an_unused_message():
    sources = ['t("a.asked"); t(`b.${kind ?? "near"}`); t("c.counted", { count })', 'const kind = "far"']
    assert missing(["c.counted_one", "c.counted_other"], sources) == ["a.asked"]
    keys = ["a.idle", "b.far", "b.near", "b.sent", "b.sent.more", "b.unknown", "c.counted"]
    assert unused(keys, sources, {"sent"}) == ["a.idle", "b.far", "b.sent.more", "b.unknown"]


@pytest.mark.parametrize("game", GAMES)
def test_every_message_asked_for_exists(game):
    optional = {"game.ambience", "game.gentle", "game.bigger_table", "game.scoring"}
    optional |= set() if GAMES[game].lead_role else {"game.volunteer"}
    assert set(missing(catalogue(ENGLISH, game).messages, sources_of(None) + sources_of(game))) <= optional


@OWNERS
def test_every_message_is_used(game):
    sources = sources_of(None) + (sources_of(game) if game else [])
    keys = set(map(stem, read_messages(folder_of(game), ENGLISH)))
    if game == "hako-onna":
        # Its `say` looks for forms that speak to whoever did the thing, and to the ghost.
        keys = {re.sub(r"\.(you|own)$", "", key) for key in keys}
    assert unused(keys - reachable(game), sources, names_sent(game)) == [], "See message_keys.py"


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
    assert needed_by_the_shell() - set(catalogue(ENGLISH).messages) == set()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_names_all_that_the_lobby_shows(game):
    assert needed_by_the_lobby(game) - set(catalogue(ENGLISH, game.id).messages) == set()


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
