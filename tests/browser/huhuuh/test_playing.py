import json

import msgspec
from playwright.sync_api import expect

from hako_engine.huhuuh import rules
from hako_engine.huhuuh.table import COLOURS
from hako_engine.huhuuh.view import View
from tests.browser.huhuuh.moments import badge, castle, cry_button, fingers_on, open_at, seat, sit
from tests.engine.huhuuh.nursery import Scene
from tests.server.local import LocalNode
from tests.server.rooms import token
from tests.support.client import create_room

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
        actor.is_told(actor.page.locator(".nursery h1").inner_text()).press(button)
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


def test_a_finger_and_a_keyboard_play_a_whole_game_with_a_race_and_a_wrong_cry(seeded, people):
    aiko, ben = phones = [people.phone("Aiko"), people.phone("Ben")]
    fetched = []
    ben.page.on("request", lambda request: fetched.append(request.url))
    url = seeded()
    link = f"{url}/r/{create_room(url, 'huhuuh', pace='untimed')}"
    aiko.join(link)
    ben.join(link)

    seen = set()
    aiko.start()
    ben.in_game()
    play_a_game(phones, seen)
    game, result = game_of(aiko), aiko.view["outcome"]["result"]
    for phone in phones:
        phone.sees({"home": "Everybody is home!", "sunrise": "Good morning, sun!"}[result])
        expect(phone.page.locator(".ray.laid")).to_have_count(game.rays)
        for colour in COLOURS:
            expect(castle(phone, colour).locator("[data-ghost]")).to_have_count(game.home.count(colour))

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
    animals = "animals => animals.map(({src}) => src)"
    in_the_lobby = tablet.page.locator(".people .animal").evaluate_all(animals)
    tablet.start()
    expect(cry_button(tablet)).to_have_count(4)
    assert tablet.page.locator(".seat .animal").evaluate_all(animals) == in_the_lobby
    assert len(set(in_the_lobby)) == 4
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


def test_a_resting_finger_does_not_stop_shh_the_die_or_a_choice(site, people):
    link = open_at(site, Scene("r", "g", pace="untimed").roll("black"))
    tablet = sit(people.phone("Aiko", viewport={"width": 1024, "height": 768}), link, 0, 1)
    for name in ("Shh", "Take a blue ghost back", "Roll the die"):
        button = tablet.button(name).and_(tablet.page.locator(":not([aria-disabled=true])"))
        button.tap(trial=True)
        before = game_of(tablet)
        with fingers_on(tablet, castle(tablet, "red"), button):
            tablet.until(lambda before=before: game_of(tablet) != before)
    assert game_of(tablet).roll == 2


def test_the_ending_plays_under_a_child_who_keeps_tapping(site, people):
    link = open_at(site, Scene("r", "", pace="untimed").roll("red"))
    child = people.phone("Aiko")
    child.page.clock.install(time=0)
    child.page.clock.pause_at(3600)
    sit(child, link, 0)
    site.client(link, token=token("p2")).play({"type": "keep_quiet", "roll": 1})
    again = child.sees("Everybody is home!").page.locator(".ending .primary")
    spot = again.evaluate(
        "button => { const {x, y} = button.getBoundingClientRect(); return [x + 30, y + 20] }"
    )

    for _ in range(20):
        child.page.clock.run_for(300)
        child.page.touchscreen.tap(*spot)
    assert not again.is_visible()
    assert child.view["room"]["phase"] == "over"

    child.page.clock.run_for(1000)
    child.page.touchscreen.tap(*spot)
    expect(child.page.locator(".lobby")).to_be_visible()


def test_the_finger_that_cried_does_not_pick_the_ghost_that_appears_under_it(site, people):
    ben = sit(people.phone("Ben"), open_at(site, Scene("r", "g", pace="untimed").roll("yellow")), 1)
    with fingers_on(ben, cry_button(ben)):
        expect(ben.button("Take a green ghost back")).to_be_visible()
    ben.button("Take a blue ghost back").tap()
    expect(badge(ben, 1, "Holding 1 green and 1 blue.")).to_be_visible()


def test_a_child_alone_plays_with_bots(seeded, people):
    url = seeded(time_scale=0.1, bot_seconds=0.05)
    child = people.phone("Aiko").open(f"{url}/games/huhuuh")
    child.page.locator("[data-start=play]").tap()
    child.in_game()
    pointed_at = child.page.locator(":is(.die, .choice)[data-next]").first
    rolls = 0
    while rolls < 2:
        pointed_at.wait_for()
        rolls += child.until(lambda: child.legal)[0]["type"] == "roll"
        move([child], child, pointed_at)
    assert game_of(child).roll > 3
    assert [player["bot"] for player in child.view["room"]["players"]] == [None, "child", "child"]


def test_bots_leave_the_menu_open_and_it_shows_what_is_asked(stack, sqlite_url, people):
    node = stack.enter_context(LocalNode(sqlite_url))
    child = people.phone("Aiko").open(f"{node.url}/games/huhuuh")
    child.page.get_by_role("button").filter(has=child.page.locator(".start-picture")).tap()
    child.in_game().open_menu()
    me, races = node.client(child.view["room"]["code"], child.token()).hello(), 0
    while races < 2:
        if not me.sync().legal:
            node.advance(1)
            continue
        child.until(lambda: child.view == me.sync().view)
        expect(child.page.locator("dialog[open] .sheet-call")).to_have_text(
            child.page.locator(".nursery h1").inner_text()
        )
        races += game_of(child).phase == "cry"
        me.play(me.legal[-1])


def test_a_friends_roll_closes_the_menu_when_the_sand_is_running(open_site, people):
    site = open_site(time_scale=LONG_WINDOWS)
    link = open_at(site, Scene("rgb", "rgb"))
    ben = sit(people.phone("Ben"), link, 1).open_menu().sees("Pause")
    site.client(link, token=token("p1")).play({"type": "roll"})
    expect(ben.page.locator("dialog")).to_have_count(0)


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
