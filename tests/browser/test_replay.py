import pytest
from playwright.sync_api import expect

from hako_engine.registry import GAMES


def test_a_replay_is_scrubbed_seen_from_another_seat_and_shared_at_that_moment(site, people):
    link = site.finished_room("huhuuh", players=2)
    viewer = people.desktop("Dee").open(f"{link}/games/2").sees("There is no such replay")
    viewer.open(f"{link}/games/1")
    slider, board = viewer.page.get_by_label("Moment in the game"), viewer.page.locator(".game-root")
    viewer.in_game()
    opening = board.aria_snapshot()
    slider.press("End")
    viewer.sees("Play a game yourself")
    slider.press("Home")
    viewer.until(lambda: board.aria_snapshot() == opening)

    viewer.page.get_by_label("Play", exact=True).click()
    viewer.until(lambda: int(slider.input_value()) >= 2)
    slider.fill("9")
    viewer.page.get_by_label("Seen from").select_option("1")
    viewer.tap("Share this moment")
    shared = viewer.page.locator("dialog input").input_value()

    friend = people.phone("Emil").open(shared)
    expect(friend.page.get_by_label("Moment in the game")).to_have_value("9")
    expect(friend.page.get_by_label("Seen from")).to_have_value("1")


@pytest.mark.parametrize("game", GAMES)
def test_a_shared_replay_follows_its_address_and_has_a_menu(site, people, game):
    replay = f"{site.finished_room(game, players=3)}/games/1"
    viewer = people.phone("Dee").open(f"{replay}#seat=9&step=4").in_game().is_told("had no such seat")
    slider, seats = viewer.page.locator(".replay-bar input"), viewer.page.locator(".replay-bar select")
    expect(seats).to_have_value("")
    # The player's own rewriting of the address may come between a change and its event.
    viewer.page.evaluate("location.hash = 'seat=2&step=7'; history.replaceState(null, '', '#seat=&step=4')")
    expect(seats).to_have_value("2")
    expect(slider).to_have_value("7")
    slider.fill("9")
    expect(viewer.page).to_have_url(f"{replay}#seat=2&step=9")

    sound = viewer.open_menu().sees("Go to the room").page.get_by_role("switch", name="Sound")
    sound.click()
    expect(sound).to_be_checked()
    viewer.tap("日本語")
    expect(viewer.page.get_by_label("ゲームの場面")).to_have_value("9")
