import json
import re
from urllib.parse import urljoin

import pytest

from hako_engine.registry import GAMES
from hako_web.catalogues import LANGUAGES
from hako_web.folders import ROOT
from tests.support.client import create_room, get, post
from tests.support.server import Server

BROWSER = {"accept": "text/html"}


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('pages') / 'hako.sqlite3'}") as server:
        yield server.url


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_page_opens_under_a_strict_policy_with_all_its_files(url, game, language):
    room = f"/r/{create_room(url, game)}"
    paths = ["/", "/join", "/screen", "/credits", room, f"{room}/screen", f"{room}/games/1"]
    files = set()
    for path in paths + [f"/games/{game}{page}" for page in ("", "/rules", "/credits")]:
        page = get(url + path, headers={"accept-language": language})
        assert page.status_code == 200, path
        assert f'<html lang="{language}">' in page.text
        policy = page.headers["content-security-policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy
        files.update(re.findall(r'"(/assets/[^"#]+)', page.text))
    assert [file for file in files if get(url + file).status_code != 200] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_games_pages_show_nothing_of_another_game(url, game):
    room = f"/r/{create_room(url, game)}"
    mistyped = f"/join?game={game}&code=HELLO"
    for path in (room, f"/games/{game}", f"/games/{game}/rules", f"/games/{game}/credits", mistyped):
        text = get(url + path).text
        assert {name.replace("_", "-") for name in re.findall(r"/games/([\w-]+)", text)} == {game}
        assert 'href="/"' not in text


def test_files_are_compressed_and_kept_only_under_their_own_version(url):
    script = re.search(r'src="(/assets/(\w+)/[^"]+\.js)"', get(url).text)
    fresh = get(url + script[1])
    assert fresh.headers["content-encoding"] == "gzip"
    assert "immutable" in fresh.headers["cache-control"]
    outdated = get(url + script[1].replace(script[2], "older"), headers={"accept-encoding": "identity"})
    assert outdated.content == fresh.content
    assert "content-encoding" not in outdated.headers
    assert outdated.headers["cache-control"] == "no-cache"


@pytest.mark.parametrize("game", GAMES)
def test_a_style_sheet_comes_whole_and_its_pictures_are_found(url, game):
    page = get(f"{url}/r/{create_room(url, game)}").text
    pictures = set()
    for sheet in re.findall(r'rel="stylesheet" href="([^"]+)"', page):
        text = get(url + sheet).text
        assert "@import" not in text
        pictures |= {urljoin(sheet, found) for found in re.findall(r'url\("(?!data:|#)([^"#]+)', text)}
    assert pictures
    assert [picture for picture in pictures if get(url + picture).status_code != 200] == []


def test_no_line_of_a_template_string_would_be_dropped_as_a_comment():
    scripts = {file.as_posix(): file.read_text(encoding="utf-8") for file in ROOT.rglob("*.js")}
    assert scripts
    for name, text in scripts.items():
        for comment in re.finditer(r"^ */[/*]", text, re.MULTILINE):
            assert text.count("`", 0, comment.start()) % 2 == 0, name


def test_a_later_module_is_listed_after_all_that_it_imports(url):
    page = get(f"{url}/r/{create_room(url)}").text
    loaded = set(re.findall(r'rel="modulepreload" href="([^"]+)"', page))
    later = json.loads(re.search(r'<script id="page"[^>]*>(.*?)</script>', page)[1])["later"]
    for module in (file for file in later if file.endswith(".js")):
        imports = re.findall(r'(?:from|^import) "(\.[^"]+)";', get(url + module).text, re.MULTILINE)
        assert {urljoin(module, found) for found in imports} <= loaded, module
        loaded.add(module)
    assert any(module.endswith("/static/main.js") for module in loaded)


@pytest.mark.parametrize("path", ["assets.py", "templates/base.html", "static/..%2Fassets.py", "static"])
def test_only_static_files_are_served(url, path):
    assert get(f"{url}/assets/any/{path}").status_code == 404


def test_a_code_is_understood_however_it_is_typed(url):
    code = create_room(url)
    typed = f" {code[:2].lower()}-{code[2:]} "
    assert get(f"{url}/join", params={"code": typed}).headers["location"] == f"/r/{code}"
    assert get(f"{url}/screen", params={"code": typed}).headers["location"] == f"/r/{code}/screen"


@pytest.mark.parametrize(
    "tail", [".", ").", "/.", "です", "%E2%80%8B", "%20and%20bring%20snacks", "?fbclid=1"]
)
def test_a_link_opens_as_a_chat_app_passes_it_on(url, tail):
    room = f"/r/{create_room(url)}"
    for path in (room, f"{room}/screen", f"{room}/games/1", "/games/huhuuh", "/join"):
        page = get(url + path + tail, headers=BROWSER)
        if page.is_redirect:
            page = get(url + page.headers["location"], headers=BROWSER)
        assert page.text == get(url + path).text, path


@pytest.mark.parametrize("form", ["{code}.", "Come and play! {url}/r/{code}#ticket=x", "\u200b{code}"])
def test_the_code_field_takes_what_people_paste(url, form):
    code = create_room(url)
    pasted = form.format(code=code, url=url)
    assert int(re.search(r'maxlength="(\d+)"', get(f"{url}/join").text)[1]) > len(pasted)
    assert get(f"{url}/join", params={"code": pasted}).headers["location"] == f"/r/{code}"


def test_a_wrong_code_comes_back_as_text(url):
    page = get(f"{url}/join", params={"code": '"><b>'})
    assert page.status_code == 404
    assert "No room has that code" in page.text
    assert "<b>" not in page.text


@pytest.mark.parametrize("path", ["/nowhere", "/games/chess", "/games/chess/rules"])
def test_a_browser_is_told_of_a_missing_page_in_words(url, path):
    page = get(url + path, headers=BROWSER)
    assert page.status_code == 404
    assert "There is no page at this address." in page.text


def test_a_program_is_told_of_a_missing_route_in_json(url):
    assert get(f"{url}/api/nowhere", headers=BROWSER).json()["error"]["code"] == "not_found"


@pytest.mark.parametrize("body", [{}, [], {"ticket": 7}, {"ticket": "a" * 300}, {"ticket": "a b"}])
def test_only_a_ticket_is_drawn_as_a_private_code(url, body):
    answer = post(f"{url}/r/{create_room(url)}/ticket-qr", body)
    assert (answer.status_code, answer.json()["error"]["code"]) == (400, "malformed")
