"""A tour of every screen of the shell's, in each theme. scripts/screens saves its pictures."""

import pytest

from hako_engine.registry import GAMES
from tests.browser.audit import look
from tests.browser.people import UNTOUCHED
from tests.support.scale import amount

NAMES = ("Bartholomew Featherstone", "さくら")
EACH_THEME = pytest.mark.parametrize("game", amount(["hako-onna"], GAMES))


def test_the_pages_outside_a_room(site, people):
    person = people.phone("Aiko")
    pages = {"home": "/", "wrong-code": "/join?code=HELLO", "credits": "/credits", "no-page": "/nowhere"}
    pages |= {f"{game}-home": f"/games/{game}" for game in GAMES}
    pages |= {"screen-code": "/screen", "home-japanese": "/?lang=ja"}
    for name, path in pages.items():
        look(person.open(site.url + path).page, f"shell-{name}")


@EACH_THEME
def test_a_room_before_its_game(site, people, game):
    def see(person, name):
        look(person.page, f"shell-{game}-{name}")

    link = site.new_room(game)
    host = people.phone("Aiko").open(link).sees("You are first here")
    see(host.give_name("").sees("Type a name"), "door")
    see(host.give_name().sees("Empty seat"), "lobby-alone")
    see(host.tap("Add a bot"), "bots")
    host.tap("Plays at random").sees("Bot: Plays at random").tap("In one room")
    friend = site.client(link, NAMES[0])
    guest = people.phone(NAMES[1], locale="ja").join(link)
    see(guest, "lobby-guest-japanese")
    host.page.locator(".lobby-people").scroll_into_view_if_needed()
    see(host, "lobby-host")
    television = people.television(sound=True)
    television.page.add_init_script(UNTOUCHED)
    see(television.open(f"{link}/screen").sees("plays the sound"), "shared-screen-asks-for-sound")
    television.tap("Turn the sound on").sees_no("plays the sound")
    if GAMES[game].has_chat:
        friend.send({"type": "chat", "id": "1", "channel": "table", "text": "Lights off, everybody. Ready?"})
        host.tap("Chat").page.locator(".chat input").fill("As I will ever be")
        see(host.tap("Send").sees("Lights off"), "chat")
        host.close_chat()
    host.tap("How to play").page.locator("dialog .prose").wait_for()
    see(host, "rules")
    see(host.close_sheet().open_menu().tap("Change device").sees("opens your seat"), "change-device")
    see(television, "shared-screen")


@EACH_THEME
def test_a_room_during_its_game(site, people, proxy, game):
    def see(person, name):
        look(person.page, f"shell-{game}-{name}", small=".game-root *")

    network = proxy(site.server.port)
    link = site.new_room(game, pace="untimed")
    host = people.phone("Aiko").join(site.through(network, link))
    friends = [site.client(link, name) for name in NAMES]
    if host.view["room"]["lobby"]["lead_role"]:
        long_named = friends[0].sync()
        long_named.play({"type": "volunteer", "player": long_named.view["you"], "wanted": True})
        host.sees("Volunteer:")
    see(host.start().open_menu(), "menu")
    see(host.tap("Pause").sees("has paused"), "paused")
    friends[0].close()
    late = people.phone("Dee").open(link).sees("already begun")
    late.page.get_by_text("I am one of the players").click()
    see(late, "latecomer")
    late.tap(NAMES[0])
    see(host.sees("Somebody says"), "claim")
    network.go_offline()
    see(host.sees("Reconnecting"), "reconnecting")


@EACH_THEME
def test_a_replay(site, people, game):
    link = site.finished_room(game, players=3)
    viewer = people.phone("Dee").open(f"{link}/games/1#seat=1&step=30").in_game()
    look(viewer.page, f"shell-{game}-replay", small=".game-root *")
