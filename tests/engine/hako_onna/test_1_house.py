"""Section 1: the house."""

from msgspec.structs import replace

from hako_engine.hako_onna.actions import (
    LayBoard,
)
from hako_engine.hako_onna.house import House
from hako_engine.hako_onna.phases import (
    Building,
)
from hako_engine.hako_onna.rules import building
from hako_engine.hako_onna.values import Placement
from hako_engine.hako_onna.values_file import HOUSE_VALUES
from tests.engine.hako_onna.scenes import SEATS, new_game, scene


def house_of(*places):
    house = House()
    for place in places:
        house = house.with_board(HOUSE_VALUES, Placement(*place))
    return house


ENTRANCE = ("entrance_hall", "ground", 0, 0, 0)


def test_nine_boards_hold_eleven_rooms_and_24_shadows():
    house = new_game().state.house
    assert len(house.boards) == 9
    assert {room: len(shadows) for room, shadows in house.shadows.items()} == {
        "entrance_hall": 1,
        "upstairs_hall": 1,
        "basement": 3,
        "study": 3,
        "living_room": 3,
        "red_bedroom": 3,
        "child_bedroom": 3,
        "kitchen": 2,
        "storeroom": 2,
        "dining_room": 2,
        "bathroom": 1,
    }


def test_1_1_the_entrance_is_first_and_the_basement_stands_alone():
    house = new_game().state.house
    assert house.boards[0].board == "entrance_hall"
    assert house.rooms_on("basement") == ["basement"]
    assert house.neighbours["basement"] == ("storeroom",)


def test_1_1_a_board_must_be_turned_so_that_a_door_meets_a_door():
    places = set(building.offered(HOUSE_VALUES, house_of(ENTRANCE).boards, ["child_bedroom"]))
    assert {(p.x, p.y) for p in places} == {(0, -1), (1, 0), (-1, 0)}
    assert {p.turn for p in places if p.x == 1} == {0, 1}


def test_1_1_only_boards_after_the_upstairs_hall_may_go_upstairs():
    def floors(*laid_so_far):
        return {p.floor for p in building.offered(HOUSE_VALUES, house_of(*laid_so_far).boards, ["study"])}

    assert floors(ENTRANCE) == {"ground"}
    assert floors(ENTRANCE, ("upstairs_hall", "upper", 0, 0, 0)) == {"ground", "upper"}


def test_1_2_a_door_that_faces_a_wall_is_no_passage():
    assert house_of(ENTRANCE, ("study", "ground", 1, 0, 0)).doors == (("entrance_hall", "study"),)
    assert house_of(ENTRANCE, ("study", "ground", 1, 0, 1)).doors == ()


def test_1_2_stairs_and_inner_doors_join_rooms():
    house = scene().state.house
    assert "upstairs_hall" in house.neighbours["entrance_hall"]
    assert set(house.neighbours["storeroom"]) == {"kitchen", "basement"}
    assert house.neighbours["bathroom"] == ("dining_room",)


def test_1_2_a_place_that_strands_a_later_board_is_not_offered():
    narrow = replace(HOUSE_VALUES, floors={**HOUSE_VALUES.floors, "ground": HOUSE_VALUES.floors["upper"]})
    boards = house_of(("entrance_hall", "ground", 0, 0, 1)).boards
    assert {(p.x, p.y) for p in building.offered(narrow, boards, ["child_bedroom"])} == {(1, 0)}
    assert list(building.offered(narrow, boards, ["child_bedroom", "study"])) == []


def test_1_2_a_place_beyond_the_map_is_not_offered():
    two_rows = house_of(ENTRANCE, ("living_room", "ground", 0, -1, 0))
    assert {p.y for p in building.offered(HOUSE_VALUES, two_rows.boards, ["study"])} == {0, -1}


def test_1_3_visitors_build_in_turn():
    game = new_game(players=4, house="build")
    builders = []
    while isinstance(game.phase, Building):
        (who,) = game.waiting_for
        builders.append(SEATS[who])
        assert len(game.view().house.previews) == len(game.legal(who, LayBoard))
        game.play(who, game.legal(who)[-1])
    assert builders == [(builders[0] - 1 + n) % 3 + 1 for n in range(7)]
    assert len(game.state.house.boards) == 9


def test_1_3_the_classic_house_is_fixed_and_random_ones_are_not():
    assert len({new_game(seed=n, house="classic").state.house.doors for n in range(5)}) == 1
    assert len({new_game(seed=n, house="random").state.house.doors for n in range(5)}) == 5


def test_most_random_houses_have_a_loop():
    houses = [new_game(seed=n).state.house for n in range(200)]
    assert sum(len(h.doors) + len(h.stairs) >= len(h.floors) for h in houses) > 120
