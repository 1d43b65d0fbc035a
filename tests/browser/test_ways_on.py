"""The page shows each way on that the room offers, and no tap does more than it says."""

import json

from playwright.sync_api import expect

from tests.browser.audit import look
from tests.support.client import play_randomly

SITE_SETTINGS = {"absence_seconds": 5, "bot_seconds": 0}
STOP = {"type": "agree", "motion": "end_game", "player": None}


def trio(site, people):
    """A game under way: Aiko, the host, on a phone, and Ben and Carla with no browser."""
    link = site.new_room("huhuuh", pace="untimed")
    aiko = people.phone("Aiko").join(link)
    ben, carla = (site.client(link, name) for name in ("Ben", "Carla"))
    return link, aiko.start(), ben.sync(), carla.sync()


def test_alone_with_bots_a_vote_to_stop_asks_first(site, people):
    aiko = people.phone("Aiko").join(site.new_room("huhuuh", pace="untimed"))
    aiko.tap("Add a bot").tap("Plays at random").start().until(lambda: aiko.legal)
    aiko.open_menu().tap("Vote to stop").sees("it ends at once").tap("Cancel")
    aiko.tap("Pause").sees("has paused").open_menu().tap("Vote to stop").tap("Yes, stop").sees(
        "Start the game"
    )


def test_a_vote_shows_beside_a_pause_and_is_withdrawn_and_an_ended_pause_is_explained(site, people):
    _, aiko, ben, _ = trio(site, people)
    aiko.open_menu().tap("Pause").sees("Aiko has paused")
    ben.sync().play(STOP)
    aiko.sees("Ben would like to end this game").sees("Aiko has paused")
    look(aiko.page, "shell-pause-and-vote", small=".game-root *")
    ben.play(STOP | {"type": "withdraw"})
    ben.play({"type": "resume"})
    aiko.sees_no("would like to end").open_menu().sees("Somebody else ended your pause")
    aiko.tap("Vote to stop").tap("Yes, stop").close_sheet().tap("Withdraw: Vote to stop (1 of 2)")
    aiko.until(lambda: ben.sync().view["room"]["motions"] == [])


def test_the_television_shows_a_vote_to_stop(site, people):
    link = site.new_room("huhuuh", pace="untimed")
    aiko, _ = (site.client(link, name) for name in ("Aiko", "Ben"))
    for action in ({"type": "start"}, STOP):
        aiko.sync().play(action)
    people.desktop("The television").open(f"{link}/screen").sees("Aiko would like to end this game")


def test_a_watcher_left_alone_with_bots_stops_the_game_and_starts_the_next(site, people):
    link = site.new_room("huhuuh", pace="untimed")
    aiko = site.client(link, "Aiko")
    for action in ({"type": "add_bot"}, {"type": "add_bot"}, {"type": "start"}):
        aiko.play(action)
    dee = people.phone("Dee").open(link).sees("already begun").give_name().in_game()
    aiko.close()
    dee.open_menu().tap("Vote to stop").tap("Yes, stop").start()
    dee.until(lambda: dee.view["role"] == "player")


def test_who_left_comes_back_under_the_same_name(site, people):
    _, aiko, ben, _ = trio(site, people)
    aiko.open_menu().tap("Leave room").tap("Leave").tap("Come back to my seat").in_game()
    assert aiko.view["role"] == "player"
    assert [player["left"] for player in ben.sync().view["room"]["players"]] == [False] * 3


def test_a_slow_player_can_be_replaced_from_the_banner_and_an_absent_one_is_not_nudged(open_site, people):
    site = open_site(overdue_seconds=0.5)
    link, aiko, ben, carla = trio(site, people)
    with site.client(link, token=aiko.token()) as own:
        for seed in range(50):
            if ben.sync().legal == [{"type": "roll"}]:
                break
            play_randomly([own, ben, carla], moves=1, seed=seed)
    banner = aiko.banner("wait")
    expect(banner.get_by_role("button", name="Let a bot play for Ben")).to_be_visible()
    expect(banner.get_by_role("button", name="Nudge")).to_be_visible()
    ben.close()
    aiko.sees("Ben is away")
    expect(aiko.button("Nudge")).to_have_count(0)


def test_the_host_keeps_a_browser_out_and_lets_it_back_in(site, people):
    link = site.new_room("huhuuh")
    aiko, pest = people.phone("Aiko").join(link), people.phone("Ben").join(link)
    aiko.tap("Options for Ben").tap("keep their browser out")
    pest.sees("You no longer have a place").give_name("Benny")
    expect(pest.page.locator("#name-problem")).to_contain_text("host")
    aiko.open_menu().tap("Stop keeping browsers out").sees_no("Stop keeping")
    pest.give_name("Benny").sees("Waiting for Aiko")


def test_a_guest_takes_over_from_a_host_who_does_not_answer(site, people):
    link = site.new_room("huhuuh")
    aiko, ben = people.phone("Aiko").join(link), people.phone("Ben").join(link)
    ben.open_menu().tap("Host not answering?").close_sheet().sees("Ben becomes host, unless Aiko")
    aiko.sees("Are you there, Aiko?").tap("Hand over")
    ben.start()


def test_an_owner_who_let_a_claim_pass_takes_the_seat_back_at_the_door(open_site, people):
    site = open_site(objection_seconds=5)
    link = site.new_room("huhuuh", pace="untimed")
    aiko, ben = people.phone("Aiko").join(link), site.client(link, "Ben")
    aiko.start()
    thief = people.phone("Ben").open(link).ask_for_seat_of("Aiko").sees("You asked for")
    aiko.sees("refuse now")
    ben.sync().play({"type": "agree", "motion": "claim", "player": thief.view["you"]})
    thief.until(lambda: thief.view["role"] == "player")
    aiko.sees("given to somebody else").tap("Take my seat back").in_game()
    thief.sees("You no longer have a place")


def test_a_private_link_does_nothing_before_a_tap_that_says_what_it_will_do(site, people):
    link = site.new_room()
    aiko, ben = people.phone("Aiko").join(link), people.phone("Ben").join(link)
    private, own = aiko.open_menu().tap("Change device").sees("opens your seat").scan(), ben.token()
    ben.open(private).sees("gives yours up")
    look(ben.page, "shell-private-link")
    assert ben.tap("Leave things as they are").sees("Players").token() == own

    laptop = people.desktop("Aiko").open(f"{private}).").tap("Open the seat here").sees("Players")
    aiko.sees("the link is used up")
    expect(aiko.page.locator("dialog img.qr")).to_have_count(0)
    aiko.tap("Keep it on both").tap("Leave room").tap("Leave on this device only").sees("Your name")
    laptop.volunteer().sees("You · Host")


def test_a_silenced_visitor_is_told_why_there_is_no_field(site, people):
    link = site.new_room(house="classic", items="dealt")
    aiko = people.phone("Aiko").join(link)
    ghost, _ = (site.client(link, name) for name in ("Ben", "Carla"))
    ghost.sync().play({"type": "volunteer", "player": ghost.view["you"], "wanted": True})
    aiko.sees("Volunteer:").start()
    clients = [site.client(link, token=aiko.token()), ghost, _]
    for seed in range(400):
        if clients[0].sync().view["reasons"]["chat"]:
            break
        play_randomly(clients, moves=1, seed=seed)
    aiko.page.reload()
    aiko.tap("Chat")
    expect(aiko.page.locator(".chat-closed")).to_contain_text("talk")
    ghost.close()
    expect(aiko.page.locator(".chat input")).to_be_visible()


def test_the_link_back_counts_from_the_last_visit(site, people):
    aiko = people.phone("Aiko").join(site.new_room("huhuuh"))
    link = aiko.page.url
    [(code, visit)] = json.loads(aiko.open(site.url).page.evaluate("localStorage['hako.rooms']")).items()
    aiko.page.evaluate("old => localStorage['hako.rooms'] = old", json.dumps({code: visit | {"at": 0}}))
    aiko.open(link).sees("Players").open(site.url).sees("Back to Huhuuh!")
