"""Moments of a game, played on the real engine, for the page to be tried on."""

from functools import partial
from unittest.mock import patch

from msgspec.structs import replace

from hako_engine.hako_onna import actions as do
from hako_engine.hako_onna.events.tiles import LeftFaceUp, Saw
from hako_engine.hako_onna.names import Power
from hako_engine.hako_onna.values_file import HOUSE_VALUES
from tests.engine.hako_onna.scenes import GAME, SEATS, A, her_turn, new_game, scene

FULL_TABLE = {"a": "living_room", "b": "living_room", "c": "kitchen", "d": "red_bedroom"}
STEPPING = replace(HOUSE_VALUES, free_step=True)
# She sits on the exit, and "a" holds what the other two routes need.
LAST_HOPE = {"held": {"a": ["stake", "mary"]}, "ghost": "study/2"}
TILES = {
    "living_room/1": "mary",
    "living_room/2": "diary_7",
    "living_room/3": None,
    "study/2": "exit",
    "study/3": "number_4",
    "basement/1": "bones",
    "red_bedroom/2": "gasoline",
    "red_bedroom/3": "not_chain",
}
SETTING = {
    "visitors": FULL_TABLE,
    "tiles": TILES,
    "items": {"a": ["ouija_board"], "b": ["dowsing_rods"], "c": ["sacred_drops"], "d": ["mystery_book"]},
    "held": {"a": ["stake", "number_5"], "b": ["extinguisher"]},
    "diaries": 4,
    "ghost": "child_bedroom/2",
}


def midnight(make=scene, **changes):
    """A full table, some way into the night."""
    setting = SETTING | changes
    present = {"a", "b", *setting["visitors"]}
    setting["items"] = {who: items for who, items in setting["items"].items() if who in present}
    # A scene hands out tiles from a shadow that no house has, and the log would have no name for.
    with patch("tests.engine.hako_onna.scenes.OFFSTAGE", "bathroom/1"):
        game = make(**setting)
    remembered = {"study/2": "exit", "study/1": "safe", "entrance_hall/1": "blank", "kitchen/2": "blank"}
    game.emit(*(Saw((A,), shadow, tile) for shadow, tile in remembered.items()))
    return game


def acting(*actions, **changes):
    game = midnight(**changes)
    game.act("a", *actions)
    return game


def with_item(item, *actions, **changes):
    return acting(*actions, items={"a": [item]}, expansion=True, **changes)


def hers(*actions, **changes):
    game = midnight(her_turn, **changes)
    game.play("ghost", *actions)
    return game


def setting_up(steps, **options):
    game = new_game(players=4, **{"house": "classic", "items": "dealt", **options})
    for _ in range(steps):
        who = game.waiting_for[0]
        game.play(who, GAME.safe_default(game.state, SEATS[who], game.rng))
    return game


def big_table():
    """The first turn of a short night for six."""
    game = new_game(6, table="big", night="short", pace="swift", house="classic", items="dealt")
    game.play("ghost", do.DrawSetup())
    return game


def risky(**changes):
    """The next flip may be a noise, though only the last card is one."""
    game = midnight(**changes)
    game.deal(4, 3, 0, 1, 2, 5, flipped=2)
    return game


def trapped(**changes):
    """A trap has shown I Want That, and she has a choice of loot."""
    game = midnight(pace="swift", slots=[7], **changes)
    game.play("ghost", do.LayTrap(Power.I_WANT_THAT, "anything"))
    game.act("a", do.Wait())
    return game


def noise(**changes):
    game = midnight(**changes)
    game.make_noise("a")
    return game


def face_up_in_her_room():
    game = midnight(her_turn)
    game.emit(LeftFaceUp("child_bedroom/1", "blank"))
    game.play("ghost", do.Skip(), do.Enter("child_bedroom"))
    return game


def ended(result):
    match result:
        case "escape":
            return acting(do.Peek("study/2"), visitors={"a": "study"}, held={"a": ["key"]})
        case "slain":
            return acting(do.Strike("stake", "living_room/1"), ghost="living_room/1")
        case "no_way_out":
            return acting(do.Peek("study/2"), visitors={"a": "study"}, **LAST_HOPE)


def long_ending():
    """Three Hakobito on what the routes need, and a full hand of powers."""
    dead = {"b": "living_room/1", "c": "basement/1", "d": "red_bedroom/2"}
    powers = {"hand": [1, 2, 3, 4, 5, 6], "slots": [8, 9]}
    game = midnight(visitors={"a": "study"}, hakobito=dead, held={}, items={}, ghost="study/2", **powers)
    game.play("a", do.Concede(True))
    return game


peeking = partial(acting, do.Peek("living_room/1"))
at_the_safe = partial(with_item, "stethoscope", do.Peek("study/1"), visitors={"a": "study"})
using = partial(hers, do.Skip(), do.Skip())
rearranging = partial(using, do.UsePower(Power.MOVING_THINGS), slots=[4], ghost="red_bedroom/1")


def declared(**changes):
    return acting(do.Peek("living_room/1"), **{"slots": [7, 6], "pace": "timed", **changes})


def asked(**changes):
    game = acting(do.UseItem("ouija_board", room="child_bedroom"), **changes)
    if game.state.window:
        game.play("ghost", do.Decline())
    return game
