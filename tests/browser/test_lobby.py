import pytest
from playwright.sync_api import expect

from tests.browser.answers import UNANSWERED


def test_the_hosts_choices_reach_everybody_however_fast_they_are_tapped(site, people, proxy):
    link = site.new_room()
    slow = proxy(site.server.port)
    host = people.phone("Aiko").join(site.through(slow, link))
    guest = people.phone("Ben").join(link)

    host.page.get_by_text("Options", exact=True).click()
    slow.stalled = True
    for key in ("house classic", "difficulty nightmare", "gathering call"):
        choice = host.page.locator(f"[data-key='{key}']")
        choice.click()
        expect(choice).to_have_attribute("aria-pressed", "true")
    slow.stalled = False

    guest.sees("On a call").sees("Difficulty: Nightmare")
    assert {"house": "classic", "difficulty": "nightmare"}.items() <= guest.view["room"]["options"].items()
    expect(guest.page.locator(".segments")).to_have_count(0)


def test_a_press_counts_though_the_lobby_changes_under_it(site, people):
    link = site.new_room()
    host = people.desktop("Aiko").join(link)
    leaver, *_ = (site.client(link, name) for name in ("Ben", "Carla", "Dev"))
    host.sees("Dev").page.locator("[data-key=volunteer]").hover(position={"x": 20, "y": 4})
    host.page.mouse.down()
    leaver.sync().play({"type": "volunteer", "player": leaver.view["you"], "wanted": True})
    site.client(link, "Eri")
    host.is_told("Eri").page.mouse.up()
    host.until(lambda: host.view["room"]["players"][0]["volunteer"])

    host.tap("Ben").tap("Remove").start()
    assert len(host.view["room"]["players"]) == 4


def test_a_tap_that_shows_nothing_fails_any_test(site, people):
    aiko = people.desktop("Aiko").join(site.new_room())
    aiko.page.evaluate(
        "document.querySelector('.tools').replaceWith(document.querySelector('.tools').cloneNode(true))"
    )
    aiko.tap("Menu").until(lambda: people.faults)
    assert UNANSWERED in people.faults.pop()


def test_a_volunteer_and_a_bot_make_a_game_with_a_private_chat_for_her_side(site, people):
    link = site.new_room()
    host, ghost = people.desktop("Aiko").join(link), people.phone("Ben").join(link).volunteer()
    host.sees("Waiting for one more").tap("Add a bot").tap("Plays at random").sees("Bot: Plays at random")

    host.tap("Chat").page.get_by_label("To: Everybody").fill("x" * 501)
    host.tap("Send").is_told("That message is too long")
    expect(host.page.get_by_label("To: Everybody")).to_have_value("x" * 501)
    host.page.get_by_label("To: Everybody").fill("<b>boo</b>")
    host.tap("Send").close_chat()
    ghost.is_told("Aiko: <b>boo</b>").tap("Chat, one new message").sees("<b>boo</b>").close_chat()

    host.start()
    ghost.in_game().tap("Chat")
    assert ghost.view["role"] == "ghost"
    ghost.page.locator("[data-key='channel her_side']").click()
    ghost.page.locator(".chat input").fill("the wardrobe")
    ghost.tap("Send").page.locator("[data-key='channel table']").click()
    ghost.page.locator(".chat input").fill("good luck")
    ghost.tap("Send")
    host.tap("Chat").sees("good luck").sees_no("the wardrobe")
    ghost.page.reload()
    ghost.tap("Chat").page.locator("[data-key='channel her_side']").click()
    ghost.sees("the wardrobe")


def test_a_host_who_leaves_the_lobby_is_succeeded_by_one_who_can_start(site, people):
    link = site.new_room("huhuuh")
    host, heir = people.phone("Aiko").join(link), people.phone("Ben").join(link)
    site.client(link, "Carla")
    host.open_menu().tap("Leave room").tap("Leave")
    expect(host.page.get_by_label("Your name")).to_be_visible()
    host.sees_no("You no longer have a place")
    heir.is_told("You are now the host.").start()


def test_the_shared_screen_takes_no_seat_and_shows_the_way_in(site, people):
    link = site.new_room()
    host = people.phone("Aiko").join(link).tap("In one room").sees("/screen")
    television = people.television().open(f"{site.url}/screen")
    television.page.get_by_label("Room code").fill(link.rsplit("/", 1)[1])
    television.tap("Join")
    host.sees("The shared screen is on")
    for name in ("Ben", "Carla"):
        site.client(television.scan(), name)
    host.start()
    assert television.in_game().scan() == link
    assert (television.view["role"], len(television.view["room"]["players"])) == ("spectator", 3)


def test_each_player_chooses_a_language_and_keeps_the_seat(site, people):
    link = site.new_room()
    english, japanese = people.phone("Aiko").join(link), people.phone("Ben", locale="ja-JP").join(link)
    japanese.sees("プレイヤー")
    english.open_menu().sees("model-translated").tap("日本語").sees("あなた · ホスト")
    english.open(site.url).sees("ルームコード")


@pytest.mark.parametrize(("side", "role"), [("lead", "ghost"), ("other", "visitor")])
def test_play_now_is_one_tap_to_a_game_with_bots(site, people, side, role):
    person = people.phone("Aiko").open(site.url)
    person.page.locator(f"[data-game=hako-onna] [data-start=play][data-side={side}]").click()
    person.in_game()
    assert person.view["role"] == role
    assert sum(player["bot"] is None for player in person.view["room"]["players"]) == 1
