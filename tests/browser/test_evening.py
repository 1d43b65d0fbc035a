"""One evening in which everything goes wrong, and nobody is locked out or stuck."""

import pytest
from playwright.sync_api import expect

from tests.browser.hako_onna.player import touch
from tests.browser.site import Site
from tests.support.client import play_randomly

SITE_SETTINGS = {"absence_seconds": 5, "bot_seconds": 0}


@pytest.mark.soak
def test_an_evening_over_bad_connections(site, people, proxy):
    link = site.new_room(pace="untimed", house="classic", items="dealt")
    networks = {}

    def far_away(name, url=link):
        networks[name] = proxy(site.server.port, delay=0.04)
        return site.through(networks[name], url)

    aiko, ben, carla = (people.phone(name).join(far_away(name)) for name in ("Aiko", "Ben", "Carla"))
    carla.volunteer()
    aiko.start()
    for _ in range(2):
        carla.in_game().until(lambda: carla.legal)
        touch(carla, carla.legal[0])

    # Ben's phone is locked while the table pauses, and catches up by itself.
    ben.look_away()
    networks["Ben"].silence()
    aiko.open_menu().tap("Pause")
    ben.look_back()
    ben.tap("Resume")
    aiko.is_told("Ben has resumed")
    networks["Ben"].cut()

    # Dee is late.
    dee = people.phone("Dee").open(far_away("Dee")).sees("already begun")
    expect(dee.button("Watch, and play the next game")).to_be_visible()
    dee.give_name().sees("You are watching")
    assert dee.view["role"] == "spectator"

    # Ben's battery runs low, and he moves to his laptop.
    private = ben.open_menu().tap("Change device").sees("opens your seat").scan()
    laptop = people.desktop("Ben").open(far_away("laptop", private)).tap("Open the seat here").in_game()
    assert laptop.view["you"] == ben.view["you"]
    ben.page.close()

    # Carla, the ghost, answers the door in the middle of her set-up.
    assert carla.legal
    networks["Carla"].go_offline()
    aiko.sees("Carla is away").tap("Play a safe move")
    laptop.is_told("The table played a safe move")

    # She comes back on a borrowed tablet, which the others must allow.
    tablet = people.phone("Carla").open(far_away("tablet"))
    tablet.ask_for_seat_of("Carla").sees("Waiting for the others")
    assert tablet.view["role"] == "spectator"
    dee.sees("Somebody says they are Carla")
    aiko.tap("Let them in")
    laptop.tap("Let them in")
    tablet.until(lambda: tablet.view["role"] == "ghost")

    # Her own phone finds its network again, and takes the seat back for all to see.
    networks["Carla"].go_online()
    tablet.sees("You no longer have a place here").page.close()
    carla.sees_no("Reconnecting")

    # Every connection drops at once.
    for network in networks.values():
        network.cut()

    # The host goes to bed without a word, and a bot finishes her game.
    aiko.page.close()
    laptop.is_told("You are now the host").open_menu().tap("Options for Aiko").tap("Let a bot play for Aiko")
    carla.is_told("A bot is playing for Aiko")
    # A whole game by touch has its own test: here the rest is played through a second socket for each seat.
    seats = [site.client(link, token=player.token()) for player in (laptop, carla)]
    for network in networks.values():
        network.go_offline()
    play_randomly(seats)
    for network in networks.values():
        network.go_online()

    # The rematch seats Dee. It is in the menu too, for a host who will not sit through the night's story.
    expect(laptop.page.locator(".hako:is(.finale, .ended)")).to_be_visible()
    laptop.open_menu().tap("Play again")
    laptop.tap("Options for Aiko").tap("Remove from the room").sees("3 of 5")
    laptop.until(lambda: not any(player["away"] for player in laptop.view["room"]["players"]))
    laptop.start()
    dee.until(lambda: dee.view["role"] in ("visitor", "ghost"))
    assert [player["name"] for player in dee.in_game().view["room"]["players"]] == ["Ben", "Carla", "Dee"]


def test_a_player_takes_the_seat_back_from_a_bot(site, people, proxy):
    link, network = site.new_room("huhuuh", pace="untimed"), proxy(site.server.port)
    aiko = people.phone("Aiko").join(link)
    ben = people.phone("Ben").join(site.through(network, link))
    aiko.start()
    network.go_offline()
    aiko.open_menu().tap("Options for Ben").tap("Let a bot play for Ben").sees("A bot is standing in")
    network.go_online()
    ben.tap("Take my seat back")
    aiko.is_told("Ben is back in the game").sees_no("A bot is standing in")


def test_after_a_change_of_address_the_players_let_each_other_back_in(site, people):
    link = site.new_room("huhuuh", pace="untimed")
    aiko, ben = players = [people.phone(name).join(link) for name in ("Aiko", "Ben")]
    aiko.start()
    for player in players:
        player.open(link.replace("hako.test", "hako.lan"))
    for player in players:
        player.ask_for_seat_of(player.name)
    aiko.sees("says they are Ben").tap("Let them in")
    ben.sees("says they are Aiko").tap("Let them in")
    for player in players:
        player.until(lambda player=player: player.view["role"] == "player")
    assert [player.view["you"] for player in players] == [seat["id"] for seat in ben.view["room"]["players"]]


def test_a_slow_page_makes_its_claim_only_when_it_can_connect_before_the_claim_lapses(site, people):
    link = site.new_room("huhuuh")
    site.client(link, "Aiko")
    tablet, held, asked = people.phone("Aiko"), [], []
    tablet.page.route("**/room/stay.js", lambda route: held.append(route))
    tablet.page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    tablet.open(link).ask_for_seat_of("Aiko").page.evaluate("fetch('/healthz')")
    tablet.until(lambda: held and "healthz" in asked)
    assert "claims" not in asked
    held[0].continue_()
    tablet.sees("You asked for")


def test_a_visitors_browser_cannot_ask_for_the_ghosts_seat_and_a_refused_stranger_is_told(site, people):
    link = site.new_room()
    aiko, ben = people.phone("Aiko").join(link), people.phone("Ben").join(link)
    site.client(link, "Carla")
    aiko.volunteer().start()
    ben.in_game().page.evaluate("localStorage.removeItem('hako.rooms')")
    ben.page.reload()
    ben.ask_for_seat_of("Aiko").sees("played on the other side")

    stranger = people.phone("A stranger").open(link)
    stranger.ask_for_seat_of("Aiko")
    aiko.sees("Somebody is asking for your seat").tap("Refuse")
    stranger.sees("your request was refused")


def test_players_are_told_while_the_server_waits_for_its_database(distant, people, stack):
    database, url = distant
    site = stack.enter_context(Site(url))
    aiko = people.phone("Aiko").join(site.new_room())
    database.stalled = True
    aiko.page.locator("[data-key=volunteer]").click()
    aiko.sees("waiting for its database").sees_no("Volunteer:")
    database.stalled = False
    aiko.sees("Volunteer:").sees_no("waiting for its database")
