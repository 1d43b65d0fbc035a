"""A whole evening: more friends than seats, several games, and a score."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.audit import look
from tests.support.client import play_randomly

NAMES = ("Aiko", "Ben", "Carla", "Dev", "Emil", "Fay", "Bartholomew Featherstone")
CARDS = [0, 2, 2, 3, 4, 6]


def room_from_the_home_page(site, host, game):
    host.open(f"{site.url}/games/{game}").tap("Play with friends").give_name().sees("Empty seat")
    return host.page.url


def seated(person):
    return [player["name"] for player in person.view["room"]["players"]]


def standings(person):
    rows = person.page.locator(".standings:visible > li")
    expect(rows.first).to_be_visible()
    cells = zip(*(rows.locator(part).all_text_contents() for part in ("bdi", "strong")), strict=True)
    return {name: int(points) for name, points in cells}


def play_unwatched(site, link, tokens, onlookers):
    """A whole game by touch has its own test. Here each seat has a second socket, and onlookers come back
    to the ending, which spares them its story."""
    pages = {person: person.page.url for person in onlookers}
    for person in onlookers:
        person.open("about:blank")
    clients = [site.client(link, token=token) for token in tokens]
    play_randomly(clients)
    for person, url in pages.items():
        person.open(url)
    return clients[0].view, [event for frame in clients[0].frames for event in frame.get("events", ())]


@pytest.mark.soak
def test_seven_friends_play_three_games_and_keep_their_score(open_site, people, proxy):
    site = open_site(absence_seconds=3600)
    network = proxy(site.server.port)
    host = people.phone(NAMES[0])
    link = room_from_the_home_page(site, host, "hako-onna")
    guests = {name: people.phone(name).join(site.through(network, link)) for name in NAMES[1:]}
    friends = {host.name: host, **guests}
    tokens = {name: friend.token() for name, friend in friends.items()}
    television = people.television().open(f"{link}/screen")
    host.tap("Short night").sees("Sitting out after this game: Emil and Dev.")
    host.set_values({"sound_cards": "0, 2, 2, 3, 4, 6"})

    games, points, foretold = Counter(), Counter(dict.fromkeys(NAMES, 0)), []
    for number in (1, 2, 3):
        assert not set(foretold) & set(seated(host))
        foretold = host.page.locator(".person:has-text('Sits out next') bdi").all_text_contents()
        assert len(foretold) == 2
        playing = seated(host.start().until(lambda: host.view["game"] and host))
        games.update(playing)
        newcomer = friends[playing[-1]]
        newcomer.until(lambda p=newcomer, n=number: p.view["room"]["game_number"] == n)
        assert newcomer.in_game().view["role"] in ("ghost", "visitor")
        network.go_offline()
        last, events = play_unwatched(site, link, [tokens[name] for name in playing], [host, television])
        assert (last["room"]["options"]["night"], last["room"]["values"]) == ("short", {"sound_cards": CARDS})
        assert {event["value"] for event in events if event["type"] == "card_flipped"} <= set(CARDS)
        winners = [last["room"]["players"][seat] for seat in last["outcome"]["winners"]]
        points.update(winner["name"] for winner in winners if winner["role"] != "hakobito")

        host.sees("Play again")
        assert standings(host) == {name: points[name] for name in games}
        expect(host.page.locator(".awards > li")).to_have_count(
            len(last["room"]["night"]["endings"][-1]["awards"])
        )
        if number == 3:
            look(host.page, "night-ending", small=".game-root *")
            assert standings(television) == points
            look(television.page, "night-ending-television", small=".game-root *")
        host.tap("Play again").sees(f"Game {number}")
        network.go_online()
    assert min(games[name] for name in NAMES) >= 2

    site.server.kill()
    site.server.start()
    friends["Fay"].page.reload()
    friends["Fay"].page.get_by_role("switch", name="Sit this game out").click()
    for person in (*friends.values(), television):
        expect(person.page.locator(".person:has-text('Fay')")).to_contain_text("Sitting out")
        assert standings(person) == points
    look(television.page, "night-lobby-television")
    look(host.page, "night-lobby")
    look(host.tap("All games and awards").sees("dying never pays").page, "night-all-games")
    with host.context.expect_page() as opened:
        host.page.locator("dialog").get_by_role("link", name="Replay of game 1").click()
    expect(opened.value.locator(".replay-bar select")).to_contain_text("What Emil saw")

    # The host's own turn to sit out has come, and she still starts the game.
    assert host.name not in seated(host.close_sheet().start())


def test_children_take_turns_at_one_tablet_and_win_or_lose_together(site, people):
    tablet = people.desktop("Aiko")
    link = room_from_the_home_page(site, tablet, "huhuuh")
    tablet.tap("No hurry")
    for name in NAMES[1:5]:
        tablet.tap("Share this device").give_name(name).sees(name)
    tablet.tap("Options for Aiko").tap("Sit this game out").sees("Sitting out").start()
    expect(tablet.page.locator(".nursery .corner")).to_have_count(4)
    last, _ = play_unwatched(site, link, tablet.tokens()[1:], [tablet])

    together = f"Won together: {int(last['outcome']['result'] == 'home')} of 1 game"
    look(tablet.sees(together).page, "night-huhuuh-ending", small=".game-root *")
    expect(tablet.page.locator(".awards > li").first).to_be_visible()
    tablet.tap("Play again").sees("Game 1").sees(together)
    expect(tablet.page.locator(".standings")).to_have_count(0)
    assert "Aiko" in seated(tablet)
    look(tablet.open(f"{link}/screen?lang=ja").sees("1回目").page, "night-huhuuh-television-japanese")
