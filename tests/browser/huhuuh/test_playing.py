import json

import msgspec
from playwright.sync_api import expect

from hako_engine.huhuuh import rules
from hako_engine.huhuuh.table import COLOURS
from hako_engine.huhuuh.view import View
from tests.browser.huhuuh.moments import badge, castle, cry_button, fingers_on, open_at, seat, sit
from tests.engine.huhuuh.nursery import Scene

LONG_WINDOWS = 4
"""A `time_scale` at which no browser is too slow for a race."""


def game_of(person):
    return msgspec.convert(person.view["game"], View)


def move(phones, actor, button):
    """Waits until every phone has heard of it. Ben has only a keyboard and a screen reader."""
    before = game_of(actor)
    if actor.name == "Ben":
        button = button.and_(actor.page.get_by_role("button", disabled=False))
        button.wait_for()
        actor.is_told(actor.page.locator("h1").inner_text()).press(button)
    else:
        button.tap()
    for phone in phones:
        phone.until(lambda phone=phone: game_of(phone) != before)


def play_a_game(phones, seen):
    """Plays well, but for one wrong cry."""
    while not phones[0].view["outcome"]:
        game = game_of(phones[0])
        number, phone = next((number, phone) for number, phone in enumerate(phones) if phone.legal)
        if game.phase == "roll":
            move(phones, phone, phone.button("Roll the die"))
        elif game.phase == "choose":
            move(phones, phone, phone.button(f"a {phone.legal[0]['colour']} ghost"))
        elif rules.cry_is_right(rules.meaning(game.face, game.roller, game.home), game.hands, number):
            move(phones, phone, cry_button(phone))
            if not phone.view["outcome"]:
                expect(badge(phones[1 - number], number, "Won the race")).to_be_visible()
            seen.add("a race")
        elif "a wrong cry" not in seen and game.home.colours() and game.face == "black":
            move(phones, phone, cry_button(phone))
            phones[1 - number].sees(f"Oops, {phone.name}! No help was needed.")
            seen.add("a wrong cry")
        else:
            move(phones, phone, phone.button("Shh"))


def test_a_finger_and_a_keyboard_play_a_whole_game_with_a_race_and_a_wrong_cry(site, people):
    aiko, ben = phones = [people.phone("Aiko"), people.phone("Ben")]
    fetched = []
    ben.page.on("request", lambda request: fetched.append(request.url))
    ben.join(aiko.join(site.new_room("huhuuh", pace="untimed")).scan())

    seen = set()
    for _ in range(10):
        aiko.start()
        ben.in_game()
        play_a_game(phones, seen)
        game, result = game_of(aiko), aiko.view["outcome"]["result"]
        for phone in phones:
            phone.sees({"home": "Everybody is home!", "sunrise": "Good morning, sun!"}[result])
            expect(phone.page.locator(".ray.laid")).to_have_count(game.rays)
            for colour in COLOURS:
                expect(castle(phone, colour).locator("[data-ghost]")).to_have_count(game.home.count(colour))
        if len(seen) == 2:
            break
        aiko.tap("Play again")

    assert seen == {"a race", "a wrong cry"}
    assert any("huhuuh" in url for url in fetched)
    assert [url for url in fetched if "onna" in url] == []


def test_the_phone_that_reacts_first_wins_and_its_ghost_flies_home(open_site, people):
    link = open_at(open_site(time_scale=LONG_WINDOWS), Scene("g", "rr", "rr").roll("red"), paused=True)
    ben, sent = people.phone("Ben", reduced_motion="no-preference"), []
    ben.page.on(
        "websocket", lambda socket: socket.on("framesent", lambda text: sent.append(json.loads(text)))
    )
    carla = sit(people.phone("Carla"), link, 2)
    sit(ben, link, 1)
    flew = ben.page.evaluate_handle("""() => ({src: new Promise((seen) => new MutationObserver(() => {
        const ghost = document.querySelector(".flying");
        if (ghost) seen(ghost.src);
    }).observe(document.body, {childList: true, subtree: true}))})""")

    carla.tap("Resume")
    cry_button(ben).tap()
    expect(badge(carla, 1, "Cried “Huhuuh!”")).to_be_visible()
    cry_button(carla).tap()

    carla.sees("Ben came to the rescue!")
    expect(badge(carla, 1, "Holding 1 red.")).to_be_visible()
    expect(badge(carla, 2, "Holding 2 red.")).to_be_visible()
    assert flew.evaluate("flight => flight.src").endswith("ghost-red.svg")
    expect(ben.page.locator(".flying")).to_have_count(0)
    assert [frame["reaction_ms"] > 0 for frame in sent if frame["type"] == "act"] == [True]


def test_a_race_that_nobody_runs_ends_by_itself(site, people):
    ben = sit(people.phone("Ben"), open_at(site, Scene("g", "r").roll("red")), 1)
    ben.sees("That was one to cry for!").sees("Your turn. Tap the die!")


def test_a_family_sits_down_round_one_tablet(site, people):
    tablet = people.phone("Aiko", viewport={"width": 1024, "height": 768}).join(site.new_room("huhuuh"))
    for name in ("Ben", "Carla", "Dev"):
        tablet.tap("Share this device").give_name(name).sees(name)
    tablet.start()
    expect(cry_button(tablet)).to_have_count(4)
    boxes = [button.bounding_box() for button in cry_button(tablet).all()]
    assert len({(box["x"] < 512, box["y"] < 384) for box in boxes}) == 4
    tablet.tap("Roll the die").until(lambda: game_of(tablet).roll == 1)


def test_two_fingers_at_once_both_cry(site, people):
    link = open_at(site, Scene("g", "r", "r", "r", pace="untimed").roll("red"))
    tablet = sit(people.phone("Aiko", viewport={"width": 1024, "height": 768}), link, 0, 1, 2, 3)
    ready = cry_button(tablet).and_(tablet.page.locator("[aria-disabled=false]"))
    expect(ready).to_have_count(3)
    with fingers_on(tablet, *ready.all()[:2]):
        tablet.until(lambda: set(game_of(tablet).cried) == {1, 2})

    tablet.page.keyboard.press("4")
    tablet.sees("came to the rescue!")
    assert set(game_of(tablet).cried) == {1, 2, 3}


def test_the_finger_that_cried_does_not_pick_the_ghost_that_appears_under_it(site, people):
    ben = sit(people.phone("Ben"), open_at(site, Scene("r", "g", pace="untimed").roll("yellow")), 1)
    with fingers_on(ben, cry_button(ben)):
        expect(ben.button("Take a green ghost back")).to_be_visible()
    ben.button("Take a blue ghost back").tap()
    expect(badge(ben, 1, "Holding 1 green and 1 blue.")).to_be_visible()


def test_a_child_alone_plays_with_bots(open_site, people):
    site = open_site(time_scale=0.1, bot_seconds=0.05)
    child = people.phone("Aiko").open(f"{site.url}/games/huhuuh")
    child.page.locator("[data-start=play]").tap()
    child.in_game()
    for _ in range(2):
        child.sees("Your turn. Tap the die!")
        move([child], child, child.button("Roll the die"))
    assert game_of(child).roll > 2
    assert [player["bot"] for player in child.view["room"]["players"]] == [None, "child", "child"]


def test_a_player_needs_only_the_keyboard_and_hears_what_others_see(site, people):
    ben = sit(people.desktop("Ben"), open_at(site, Scene("", "rb", pace="untimed").roll("white")), 1)
    keys, spoken = ben.page.keyboard, ben.page.locator(".notices")

    expect(spoken).to_contain_text("Any colour! Does Aiko need help?")
    expect(cry_button(ben)).to_be_focused()
    keys.press("Enter")
    expect(ben.button("Send a red ghost home")).to_be_focused()
    keys.press("Tab")
    keys.press("Enter")
    expect(spoken).to_contain_text("Ben sent a blue ghost home.")
    expect(spoken).to_contain_text("Your turn. Tap the die! Holding 1 red.")
    expect(castle(ben, "blue")).to_have_accessible_name("The blue castle: 4 of 4 ghosts home")
    expect(ben.button("Roll the die")).to_be_focused()
    keys.press("Enter")
    expect(ben.button("The die: ")).to_be_visible()
    expect(seat(ben, 1).get_by_role("img", name="Has the die")).to_be_visible()
