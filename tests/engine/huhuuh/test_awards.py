"""Every award is the whole table's."""

from hako_engine.game import Award
from tests.engine.huhuuh.nursery import GAME, Scene


def awards(scene):
    assert scene.table.result
    return GAME.awards(scene.table, scene.events)


def test_a_rescue_with_one_ray_left():
    scene = Scene("", "r", rays=8).roll("red").cry(1).time_passes()
    assert awards(scene) == [Award("just_in_time", count=1), Award("rescues", count=1)]


def test_a_lost_game_has_its_praise():
    scene = Scene("r", "g", rays=8).roll("red").time_passes().roll("yellow").time_passes()
    assert awards(scene) == [Award("sharp_eyes", count=1), Award("flights", count=1)]
