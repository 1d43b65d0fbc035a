from playwright.sync_api import expect

from tests.browser.site import address
from tests.support.client import create_room

GAME = "huhuuh"
"""Where any game will do, the one that loads quicker."""


def test_a_friend_is_seated_by_the_qr_code_a_name_and_one_tap(site, people):
    host = people.desktop("Aiko").open(site.url)
    host.page.locator("[data-game=hako-onna]").get_by_role("button", name="Play with friends").click()
    host.sees("you will be the host").give_name()
    link = host.scan()
    assert link == host.page.url
    assert not host.page.evaluate("isSecureContext")
    expect(host.button("First night")).to_have_attribute("aria-pressed", "true")

    friend = people.phone("Ben").join(link)
    assert friend.taps == 1
    host.sees("Ben")
    friend.page.reload()
    friend.sees("Waiting for one more player.")
    assert [player["name"] for player in friend.view["room"]["players"]] == ["Aiko", "Ben"]
    friend.open(site.url).page.get_by_role("link", name="Back to Hako Onna").click()
    friend.sees("Waiting for one more player.")


def test_a_room_is_entered_by_keyboard_alone_after_a_wrong_code(site, people):
    code = site.new_room().rsplit("/", 1)[1]
    person = people.desktop("Aiko").open(f"{site.url}/join?code=zzzzzz").sees("No room has that code")
    field, keyboard = person.page.get_by_label("Room code"), person.page.keyboard
    expect(field).to_be_focused()
    expect(field).to_have_value("zzzzzz")
    keyboard.press("ControlOrMeta+a")
    keyboard.type(f"{code.lower()}\n")
    expect(person.page.get_by_label("Your name")).to_be_focused()
    keyboard.type("Aiko\n")
    volunteer = person.page.locator("[data-key=volunteer]")
    volunteer.focus()
    keyboard.press("Space")
    person.sees("Volunteer:")
    expect(volunteer).to_be_focused()


def test_a_refused_name_is_explained_and_kept(site, people):
    link = site.new_room(GAME)
    site.client(link, "Aiko")
    person = people.phone("Ben").open(link)
    person.give_name("  ").sees("Type a name")
    person.give_name("x" * 25).sees("That name is too long")
    person.give_name("AIKO").sees("already has that name")
    expect(person.page.get_by_label("Your name")).to_have_value("AIKO")
    person.give_name("<i>弁慶</i>").sees("<i>弁慶</i>").sees("Players")


def test_a_full_room_lets_one_watch_until_the_host_frees_a_seat(site, people):
    link = site.new_room(GAME)
    host = people.phone("Aiko").join(link)
    site.client(link, "Ben")
    site.client(link, "Carla")
    dev = people.phone("Dev").join(link)
    late = people.phone("Emil").open(link).sees("This room is full").give_name()
    late.sees("Every seat is taken")
    host.tap("Options for Dev").tap("Remove from the room")
    dev.sees("You no longer have a place here")
    late.sees("Waiting for Aiko to start")


def test_a_token_that_the_server_does_not_know_leads_back_to_the_door(site, people):
    person = people.phone("Aiko").join(site.new_room(GAME))
    token = person.token()
    spoil = "token => localStorage['hako.rooms'] = localStorage['hako.rooms'].replace(token, 'x'.repeat(43))"
    person.page.evaluate(spoil, token)
    person.page.reload()
    person.sees("seat is no longer valid").give_name("Aiko again").sees("Players")
    person.open(f"{site.url}/r/ZZZZZZ").sees("No room has that code")


def test_a_lost_answer_to_joining_takes_no_second_seat(site, people):
    person = people.phone("Aiko").open(site.new_room(GAME))
    person.page.route("**/players", lambda route: (route.fetch(url=_direct(route)), route.abort()), times=1)
    person.give_name().sees("Players")
    assert [player["name"] for player in person.view["room"]["players"]] == ["Aiko"]


def _direct(route):
    """Playwright's own requests do not know the browser's name for loopback."""
    return route.request.url.replace("hako.test", "127.0.0.1")


def test_a_host_at_localhost_hands_out_the_address_that_phones_can_reach(site, people):
    link = site.new_room(GAME)
    host = people.desktop("Aiko").join(link.replace("hako.test", "localhost"))
    assert host.scan() == link
    expect(host.page.get_by_label("The room\u2019s link", exact=True)).to_have_value(link)


def test_with_no_public_address_the_lobby_says_who_can_open_the_link(open_site, people, proxy):
    site = open_site(public_url=None)
    code = create_room(site.server.url, GAME)
    alone = people.desktop("Aiko").join(f"http://localhost:{site.server.port}/r/{code}")
    alone.sees("on this computer only").sees("hako serve --share")
    expect(alone.page.locator("img.qr")).to_have_count(0)

    by_proxy = f"{address(proxy(site.server.port).port)}/r/{code}"
    assert people.phone("Ben").join(by_proxy).scan() == by_proxy

    at_home = people.phone("Carla").join(f"http://hako.lan:{site.server.port}/r/{code}")
    at_home.page.get_by_text("this Wi-Fi only").click()
    at_home.sees("hako serve --share")
