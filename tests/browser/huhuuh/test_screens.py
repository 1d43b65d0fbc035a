"""Each of Huhuuh!'s screens, audited. Under scripts/screens, also photographed."""

from playwright.sync_api import expect

from tests.browser.audit import look
from tests.browser.huhuuh.moments import open_at, sit
from tests.engine.huhuuh.nursery import Scene
from tests.support.scale import amount

HANDS = ("rgb", "gb", "r", "g")


def rolled(face, **table):
    return Scene(*HANDS, rays=4, roller=1, **table).roll(face)


def test_the_way_in_is_cheerful(site, people):
    child = people.phone("Aiko")
    link = site.new_room("huhuuh")
    look(child.open(f"{site.url}/games/huhuuh").page, "huhuuh-home")
    look(child.open(link).sees("Huhuuh!").page, "huhuuh-join")
    look(child.join(link).page, "huhuuh-lobby")
    assert child.page.evaluate("getComputedStyle(document.body).colorScheme") == "light"
    for language in ("en", "ja"):
        look(child.open(f"{site.url}/games/huhuuh/rules?lang={language}").page, f"huhuuh-rules-{language}")


def test_every_moment_of_a_game(open_site, people):
    site, person = open_site(time_scale=40), people.phone("Aiko")
    for name, scene, seats in [
        ("roll", Scene("rrggbb", "rrggbb"), [0]),
        ("race", rolled("red").cry(2, 700), [0]),
        ("no-hurry", rolled("white", pace="untimed"), [0]),
        ("wrong-cry", rolled("blue").cry(0, 700).time_passes(), [0]),
        ("family", rolled("red").cry(2, 700), [0, 1, 2, 3]),
        ("family-choice", rolled("black", pace="untimed").cry(2).keep_quiet(3).keep_quiet(0), [0, 1, 2]),
        ("home", Scene("r", "", "", rays=6).roll("red").time_passes(), [0]),
        ("sunrise", Scene(*HANDS, rays=8).roll("yellow").time_passes(), [1]),
    ][amount(1, 0) :: amount(3, 1)]:
        sit(person, open_at(site, scene), *seats)
        expect(person.page.locator(".own-seat .seat")).to_have_count(0 if scene.table.result else len(seats))
        look(person.page, f"huhuuh-{name}")

    replay = person.open(f"{person.page.url}/games/1").in_game()
    look(replay.page, "huhuuh-replay")

    television = people.television(locale="ja-JP").open(f"{open_at(site, rolled('red').cry(2, 700))}/screen")
    look(television.in_game().sees("あかい ハート").page, "huhuuh-television")
