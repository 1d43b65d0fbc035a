"""A host enters the values of their own box, and they follow the room, the browser and a link."""
# ruff: noqa: RUF001

from playwright.sync_api import expect

from tests.browser.audit import look

CARDS = [0, 2, 2, 3, 4, 6]


def field(person, key):
    return person.page.locator(f".values-editor [name='{key}']")


def test_a_mistake_is_named_and_loses_nothing_and_then_everybody_sees_what_differs(site, people):
    link = site.new_room(night="short")
    host, guest = people.phone("Aiko").join(link), people.desktop("Ben", locale="ja").join(link)
    typed = {"sound_cards": "0 2 2 3 4", "noise_at.regular": "11", "powers.5.lock": "many"}
    host.type_values({**typed, "powers.7.rank": "A", "window_seconds": "5"}).tap("Use these values")
    host.sees("Sound cards: “0 2 2 3 4” is not 6 whole numbers from 0 to 9.")
    host.sees("Behind You · Lock: “many” is not a whole number from 0 to 10.")
    look(host.page, "own-box-editor")
    assert guest.view["room"]["values"] == {}

    host.page.reload()
    host.type_values({})
    for key, text in {**typed, "powers.7.rank": "A"}.items():
        expect(field(host, key)).to_have_value(text)
    host.type_values({"sound_cards": "0 2 2 3 4 9", "powers.5.lock": "3"}).tap("Use these values")
    host.sees("The highest card is 9, so a noise total of 9")
    host.set_values({"sound_cards": "0 2 2 3 4 6"})
    host.sees("Sound cards 0, 2, 2, 3, 4, 6 (usually 0, 1, 2, 3, 4, 5)")
    look(host.page, "own-box-lobby")
    guest.sees("物音になる合計 · ふつう 11 （通常は8）").tap("ほか3件").sees(
        "ウシロニイル · 封印 3 （通常は6）"
    ).close_sheet()
    expect(guest.page.locator("[data-key='edit values']")).to_have_count(0)
    people.television().open(f"{link}/screen").sees("I Want That · Rank A (usually B)")

    site.client(link, "Carla")
    host.sees("Carla").start().open_menu().tap("How to play")
    host.sees("The cards are 0, 2, 2, 3, 4, 6.").sees("A noise comes at 11").sees("Rank A · lock 3")


def test_numbers_are_read_as_people_type_them(site, people):
    host = people.desktop("Aiko").join(site.new_room())
    spellings = [
        "0,2,2,3,4,6",
        " 6 4 3 2 2 0. ",
        "０、２、２、３、４、６",
        "[0; 2; 2; 3; 4; 6]",
        "0-2-2-3-4-6",
        "022346",
    ]
    for seconds, cards in enumerate(spellings, 4):
        host.set_values({"sound_cards": cards, "window_seconds": f" {chr(ord('０') + seconds)} "})
        expected = {"sound_cards": CARDS, "window_seconds": seconds}
        host.until(lambda expected=expected: host.view["room"]["values"] == expected)
    host.type_values({"sound_cards": "0 2 2 3 4 -6", "window_seconds": "1,5"}).tap("Use these values")
    expect(host.page.locator(".values-editor [aria-invalid]")).to_have_count(2)


def test_the_browser_remembers_them_and_a_link_shares_them(site, people):
    def new_room(person):
        person.tap("Play with friends").give_name()
        expect(person.page.locator(".lobby")).to_be_visible()
        return person.view["room"]["values"]

    host = people.phone("Aiko").join(site.new_room()).set_values({"sound_cards": "0 2 2 3 4 6"})
    host.page.locator("[data-key='share values']").click()
    shared = host.page.get_by_label("Link to these values").input_value()
    own_page = shared.partition("?")[0]
    assert new_room(host.open(own_page)) == {"sound_cards": CARDS}
    host.open(own_page).page.get_by_role("switch").click()
    assert new_room(host) == {}
    host.type_values({}).tap("Fill in my saved values")
    expect(field(host, "sound_cards")).to_have_value("0, 2, 2, 3, 4, 6")

    friend = people.phone("Ben").open(f"{shared}.").sees("Sound cards 0, 2, 2, 3, 4, 6")
    friend.page.get_by_role("link", name="日本語").click()
    friend.sees("物音カード 0, 2, 2, 3, 4, 6").page.get_by_role("link", name="English").click()
    friend.tap("As the ghost").in_game()
    assert friend.view["game"]["rules"]["sound_cards"] == CARDS
