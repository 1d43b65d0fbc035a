"""What the map draws, held against the true state and the public events."""

import json
from itertools import islice, pairwise

import pytest

from hako_engine.hako_onna import actions as do
from hako_engine.hako_onna.events.powers import Screamed
from hako_engine.hako_onna.events.tiles import Peeked
from hako_engine.hako_onna.names import room_of
from hako_engine.hako_onna.phases import Building
from tests.browser.hako_onna import moments as at
from tests.browser.hako_onna.nights import frame, night, project, with_projector
from tests.engine.hako_onna.scenes import GHOST, A, B
from tests.support.scale import amount

BOXES = """selector => [...document.querySelectorAll(selector)].map((one) => (
    {...one.getBoundingClientRect().toJSON(), key: one.dataset.key}))"""
AROUND = """([selector, outer, name]) => [...document.querySelectorAll(`.house ${selector}`)]
    .flatMap((one) => one.closest(outer)?.dataset[name] ?? []).sort()"""
# Both ends of each staircase, as points on the page.
STAIRS = """() => [...document.querySelectorAll(".stairs")].map((stairs) => {
    const [top, foot] = [0, -1].map((n) => [...[...stairs.querySelectorAll("polyline")].at(n).points].at(n));
    return [top, foot].map((end) => end.matrixTransform(stairs.getScreenCTM()))
        .map(({x, y}) => ({left: x, right: x, top: y, bottom: y}));
})"""
LADDERS = """() => [...document.querySelectorAll(".stairs > polyline")].flatMap((ladder) => {
    const points = [...ladder.points].map((point) => point.matrixTransform(ladder.getScreenCTM()));
    return points.slice(1).map(({x, y}, n) => (
        {left: x, right: x, top: Math.min(y, points[n].y), bottom: Math.max(y, points[n].y)}));
})"""


@pytest.fixture
def page(studio, people, big_room):
    return studio.seat(with_projector(people.phone("Ben")), big_room, "a").page


def rooms_with(page, selector):
    return page.evaluate(AROUND, [selector, ".room", "key"])


def shadows_with(page, selector):
    return page.evaluate(AROUND, [selector, ".spot", "shadow"])


def touched(rooms, box, slack=1):
    """The rooms that a box touches."""
    return tuple(
        sorted(
            room["key"]
            for room in rooms
            if box["left"] - slack < room["right"]
            and room["left"] < box["right"] + slack
            and box["top"] - slack < room["bottom"]
            and room["top"] < box["bottom"] + slack
        )
    )


def test_the_map_shows_the_true_house_and_the_hunt(page):
    for seed in range(amount(2, 200)):
        game = night(seed, 0.6, players=4, house=["random", "build"][seed % 2])
        house, seat = game.state.house, game.state.turn.seat
        project(page, frame(game, seat))

        rooms = page.evaluate(BOXES, ".house .room")
        doors = [touched(rooms, door) for door in page.evaluate(BOXES, ".doorway")]
        assert sorted(doors) == sorted(house.doors), seed
        stairs = [sorted(touched(rooms, end, 5)[:2] for end in ends) for ends in page.evaluate(STAIRS)]
        for drawn, ends in zip(stairs, house.stairs, strict=True):
            assert set(ends) <= {*drawn[0], *drawn[1]}, seed
        floors = [
            [room for room in rooms if house.floors[room["key"]] == floor]
            for floor in ("upper", "ground", "basement")
        ]
        for above, below in pairwise(floors):
            assert max(room["bottom"] for room in above) < min(room["top"] for room in below), seed

        here = game.state.visitors[seat].room
        assert rooms_with(page, ".pawn.own") == [here]
        if not game.state.ringing:
            assert rooms_with(page, ".room.near") == sorted(house.exits(here, game.state.barrier)), seed
        screams = [event.room for event in game.events if isinstance(event, Screamed)]
        assert rooms_with(page, ".echo") == screams[-1:]
        peeked = {event.shadow for event in game.events if isinstance(event, Peeked)}
        assert not peeked & set(shadows_with(page, ".sign-unsearched, .ringed")), seed
        assert set(shadows_with(page, ".sign-ghost")) <= set(game.state.hidden.values()), seed


def test_no_flight_of_stairs_covers_a_floors_name(page):
    page.set_viewport_size({"width": 320, "height": 568})
    games = (at.setting_up(0, house="random", night="short", seed=seed) for seed in range(1000))
    # Stairs from upstairs to the Basement make a second flight across the ground floor's roof.
    awkward = (
        game
        for game in games
        if all("upper" in map(game.state.house.floors.get, ends) for ends in game.state.house.stairs)
    )
    for game in [next(awkward), *islice(awkward, amount(1, 40))]:
        project(page, frame(game, A))
        flights = [{**box, "key": "flight"} for box in page.evaluate(BOXES, ".stairs > path")]
        assert len(flights) >= 3
        assert [touched(flights, name, -1) for name in page.evaluate(BOXES, ".floor-name > b")] == [(), ()]


def test_a_ladder_goes_round_a_door_where_a_wall_is_free(page):
    for seed in (0, 18, 20, 28, 42):
        project(page, frame(at.setting_up(0, house="random", seed=seed), A))
        doors = [{**box, "key": "door"} for box in page.evaluate(BOXES, ".doorway")]
        ladders = page.evaluate(LADDERS)
        assert any(rung["bottom"] - rung["top"] > 40 for rung in ladders), seed
        assert {touched(doors, rung, 0) for rung in ladders} == {()}, seed


def test_a_friends_peek_and_walk_show_until_your_next_turn_is_over(page):
    game = at.midnight(visitors={"a": "living_room", "b": "kitchen"}, held={}, items={})
    game.act("a", do.Peek("living_room/1"), do.ClosePeek())
    project(page, frame(game, B))
    assert shadows_with(page, ".fresh .sign-looked") == ["living_room/1"]

    game.act("b", do.Go("storeroom"))
    project(page, frame(game, A))
    assert shadows_with(page, ".fresh") == []
    assert page.locator(".footprints").count() == 1

    game.act("a", do.Wait())
    project(page, frame(game, A))
    assert page.locator(".footprints").count() == 0
    project(page, frame(game, B))
    assert shadows_with(page, ".sign-looked") == ["living_room/1"]
    assert shadows_with(page, ".fresh") == []


def test_she_sees_her_reach_and_whom_she_would_threaten(page):
    game = at.midnight(visitors={"a": "entrance_hall", "b": "kitchen"}, ghost="child_bedroom/2")
    project(page, frame(game, GHOST))
    assert rooms_with(page, ".room.near") == ["child_bedroom", "upstairs_hall"]
    assert rooms_with(page, ".threat") == ["upstairs_hall"]
    assert rooms_with(page, ".spectre") == ["child_bedroom"]
    project(page, frame(game, A))
    assert rooms_with(page, ":is(.threat, .spectre, .haunted)") == []


def test_the_key_names_the_signs_on_show_and_a_touch_explains_them_all(page):
    key = page.locator(".map-key")
    game = at.midnight(visitors={"a": "living_room", "b": "kitchen"}, held={}, items={})
    project(page, frame(game, GHOST))
    assert rooms_with(page, ".threat") == []
    assert "Prey near" not in key.inner_text()

    game.act("a", do.Peek("living_room/2"), do.ClosePeek())
    project(page, frame(game, B))
    assert shadows_with(page, ".sign-tick") == ["living_room/2"]
    key.get_by_text("Searched", exact=True).click()
    assert "has barred this door" in page.locator("dialog[open]").inner_text()


def test_the_powers_that_she_can_take_back_come_before_those_that_she_cannot_set(page):
    project(page, frame(at.hers(do.Skip(), slots=[4, 7], hand=[1, 2, 3, 5, 6]), GHOST))
    cards = [card["key"] for card in page.evaluate(BOXES, ".dock .card-button")]
    assert cards[:2] == ["power-4", "power-7"]


def test_her_traps_lie_where_they_wait(page):
    game = at.midnight(pace="swift", slots=[7, 6])
    game.play("ghost", do.LayTrap(7, "go", room="study"), do.LayTrap(6, "peek", shadow="kitchen/2"))
    project(page, frame(game, GHOST))
    assert rooms_with(page, ".trap") == ["study"]
    assert shadows_with(page, ".trap-picture") == ["kitchen/2"]
    assert page.evaluate(BOXES, ".trap .pic")[0]["height"] > 8
    project(page, frame(game, A))
    assert page.locator(".house .trap-picture").count() == 0


def test_a_far_room_that_is_chosen_gets_a_flag_and_a_first_step(page):
    project(page, frame(at.acting(), A))
    page.locator(".room-basement").click()
    assert rooms_with(page, ".goal") == ["basement"]
    assert page.locator(".planned-walk").count() == 1


def test_where_she_may_be_is_one_tap_away_if_the_room_allows_it(page):
    project(page, frame(at.midnight(), A))
    assert page.locator(".where").count() == 0
    game = at.midnight(whereabouts=True)
    project(page, frame(game, A))
    assert page.locator(".suspecting").count() == 0
    page.get_by_role("button", name="Where?").click()
    assert page.locator(".suspecting").count() == 1
    assert set(map(room_of, shadows_with(page, ".suspect"))) == {"red_bedroom", "child_bedroom"}


def test_the_house_decays_with_diaries_and_deaths(page):
    counts = []
    for setting in ({"diaries": 0}, {"diaries": 6}, {"diaries": 9, "hakobito": {"c": "study/3"}}):
        project(page, frame(at.midnight(visitors={"a": "study"}, **setting), A))
        counts.append(page.locator(".blight").count())
    assert 0 == counts[0] < counts[1] < counts[2]


def test_her_eyes_open_where_no_room_is_as_a_noise_comes_nearer(page):
    opacity = "eyes => getComputedStyle(eyes).opacity"
    project(page, frame(at.midnight(), A))
    assert page.locator(".watcher").evaluate(opacity) == "0"
    project(page, frame(at.risky(), A))
    assert float(page.locator(".watcher").evaluate(opacity)) > 0.5
    [eyes] = page.evaluate(BOXES, ".watcher")
    assert touched(page.evaluate(BOXES, ".house .room"), eyes, 0) == ()


def test_laying_a_board_leaves_the_others_in_their_order_and_the_basement_at_its_side(page):
    before = {}
    for step in range(7):
        project(page, frame(night(2, step / 6, phases=Building, house="build"), GHOST))
        now = {room["key"]: room for room in page.evaluate(BOXES, ".house .room")}
        for side in ("left", "top") if before else ():
            ground = [name for name in before if before[name]["top"] == before["entrance_hall"]["top"]]
            names = ground if side == "left" else list(before)
            for one, other in pairwise(sorted(names, key=lambda name: before[name][side])):
                assert now[one][side] <= now[other][side] or before[one][side] == before[other][side]
        assert now["basement"]["left"] < 10
        assert len(now) > len(before)
        before = now


def test_the_televisions_camera_moves_in_on_a_step_and_draws_back(people, big_room):
    television = with_projector(people.television(reduced_motion="no-preference"))
    television.page.clock.install()
    page = television.open(f"{big_room}/screen").page
    page.locator(".hako").wait_for()
    shown = json.loads(frame(at.acting(do.Go("dining_room")), None))
    zoom = "() => document.querySelector('.house').style.scale"
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    project(page, json.dumps(shown))
    assert page.evaluate(zoom) == ""
    moved = [event for event in shown["history"] if event["type"] == "moved"][-1:]
    project(page, json.dumps({**shown, "events": moved}))
    assert float(page.evaluate(zoom)) > 1
    page.clock.run_for(3000)
    assert page.evaluate(zoom) == ""
