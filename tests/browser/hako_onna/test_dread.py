"""The slow card, her diary, her hunt, a death and the ending."""

from playwright.sync_api import expect

from hako_engine.hako_onna import actions as do
from tests.browser.hako_onna import moments as at
from tests.browser.hako_onna.player import Hands


def stop_the_clock(person):
    person.page.clock.pause_at(person.page.evaluate("Date.now()") / 1000 + 5)


def test_only_a_risky_card_turns_slowly_whatever_it_is_and_a_tap_skips_it(studio, people):
    emil = people.phone("Emil", reduced_motion="no-preference")
    emil.page.clock.install()
    card, meter = emil.page.locator(".slow-card"), emil.page.locator(".meter")
    for moment, position, slow, total in [(at.midnight, 0, 0, 1), (at.risky, 3, 1, 8), (at.risky, 5, 1, 12)]:
        studio.show(emil, moment(held={}), "d")
        stop_the_clock(emil)
        studio.clients["a"].sync().play({"type": "flip", "card": position})
        if slow:
            expect(card).to_be_visible()
            expect(meter).to_contain_text("7/11")
            emil.page.locator(".hako h1").click()
        expect(meter).to_contain_text(f"{total}/11" if total < 11 else "Noise!")
        expect(card).to_have_count(0)
        emil.page.clock.resume()


def test_a_ready_player_skips_the_lid_by_key_and_a_death_by_a_tap_that_presses_nothing(studio, people):
    carla = people.phone("Carla", reduced_motion="no-preference")
    carla.page.clock.install()
    lid, death = carla.page.locator(".close-up.lifting"), carla.page.locator(".moment.death")
    studio.show(carla, at.acting(ghost="living_room/1"), "b")
    goals = carla.page.locator('.hand [data-key="goals"]').bounding_box()
    stop_the_clock(carla)
    studio.clients["a"].sync().play({"type": "peek", "shadow": "living_room/1"})
    expect(lid).to_have_count(1)
    carla.page.keyboard.press("Escape")
    expect(death).to_have_count(1)
    carla.page.clock.run_for(1000)
    carla.page.mouse.click(goals["x"] + 20, goals["y"] + 20)
    expect(death).to_have_count(0)
    assert carla.page.locator("dialog[open]").count() == 0


def test_under_reduced_motion_too_a_tap_on_a_scream_or_a_death_presses_nothing(studio, people):
    carla = people.phone("Carla", reduced_motion="reduce")
    carla.page.clock.install()
    for game, who, action, kind in [
        (at.hers(), "ghost", {"type": "scream", "room": "child_bedroom"}, "scream"),
        (at.acting(ghost="living_room/1"), "a", {"type": "peek", "shadow": "living_room/1"}, "death"),
    ]:
        studio.show(carla, game, "b")
        goals = carla.page.locator('.hand [data-key="goals"]').bounding_box()
        stop_the_clock(carla)
        studio.clients[who].sync().play(action)
        picture = carla.page.locator(f".moment.{kind}")
        expect(picture).to_have_count(1)
        carla.page.clock.run_for(1000)
        carla.page.mouse.click(goals["x"] + 20, goals["y"] + 20)
        expect(picture).to_have_count(0)
        assert carla.page.locator("dialog[open]").count() == 0
        carla.page.clock.resume()


def test_gentle_mode_has_no_jump_scare(studio, people):
    ben = people.phone("Ben")
    ben.page.clock.install()
    studio.show(ben, at.acting(ghost="living_room/1"), "a")
    ben.open_menu().page.get_by_role("switch", name="Gentle").click()
    stop_the_clock(ben.close_sheet())
    studio.clients["a"].sync().play({"type": "peek", "shadow": "living_room/1"})
    expect(ben.page.locator(".moment .figure-her-face-gentle")).to_have_count(1)
    expect(ben.page.locator(".figure-her-face")).to_have_count(0)


def test_everybody_reads_a_found_diary_and_can_read_it_again(studio, people):
    carla = studio.show(people.phone("Carla"), at.acting(), "b")
    studio.clients["a"].sync().play({"type": "peek", "shadow": "living_room/2"})
    expect(carla.page.locator(".notice")).to_contain_text("Diary 7 “Men came")
    Hands(carla).tap(".chips", "seat-0").person.sees("I call her Mary")


def test_she_sees_her_powers_by_name_and_whom_each_room_threatens(studio, people):
    aiko = studio.show(people.phone("Aiko"), at.hers(do.Skip(), hand=[5]), "ghost").sees("Set Behind You")
    hands = Hands(aiko).commit()
    aiko.sees("where will you lie in wait")
    hands.map("upstairs_hall").person.sees("One move away: Emil.")
    hands.map("red_bedroom").person.sees("In this very room: Emil.")


def test_a_death_opens_no_rules_but_one_line(studio, people):
    ben = studio.show(people.phone("Ben"), at.acting(ghost="living_room/1"), "a")
    Hands(ben).dock("living_room/1").commit()
    expect(ben.page.locator(".notice")).to_contain_text("You have changed sides.")
    expect(ben.page.locator("dialog")).to_have_count(0)


def test_no_way_out_fills_the_screen_with_three_doors_and_why_each_closed(studio, people):
    carla = people.phone("Carla")
    carla.page.clock.install()
    studio.show(carla, at.acting(visitors={"a": "study"}, **at.LAST_HOPE), "b")
    stop_the_clock(carla)
    studio.clients["a"].sync().play({"type": "peek", "shadow": "study/2"})
    expect(carla.page.locator(".last-doors > li")).to_contain_text(
        [
            "Secret exit: she sat on it",
            "Stake: gone for good",
            "Mary: gone for good",
        ]
    )
    scene = carla.page.locator(".last-scene").bounding_box()
    assert scene["height"] > 0.6 * carla.page.viewport_size["height"]
