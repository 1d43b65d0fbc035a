from playwright.sync_api import expect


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
