"""A browser draws a missing symbol as nothing, and says nothing, so the sheets are checked by name."""

import gzip
import re
import tomllib
from importlib.resources import files
from typing import get_args
from xml.etree import ElementTree

from hako_engine.hako_onna.names import Item, Power, Tile
from hako_engine.hako_onna.values import shadows_of

ART = files("hako_web") / "games/hako_onna/static/art"
SHEETS = [file for file in ART.iterdir() if file.name.endswith(".svg")]


def ids(sheet):
    return {node.get("id") for node in ElementTree.fromstring((ART / sheet).read_bytes()).iter()}


def test_every_room_and_shadow_has_a_picture_and_a_way_to_open():
    boards = tomllib.loads((files("hako_engine") / "hako_onna/values.toml").read_text())["boards"]
    rooms = {room: count for board in boards.values() for room, count in board["rooms"].items()}
    shadows = {shadow for room, count in rooms.items() for shadow in shadows_of(room, count)}
    places = {f"place-{shadow.replace('/', '-')}{part}" for shadow in shadows for part in ("", "-lid")}

    assert {f"room-{room}" for room in rooms} | places <= ids("house.svg")
    assert set(re.findall(r'"(\w+/\d)":', (ART / "places.js").read_text(encoding="utf-8"))) == shadows


def test_every_tile_item_and_power_has_a_picture():
    kinds = {"weakness" if tile.startswith("not_") else tile.split("_")[0] for tile in get_args(Tile)}

    assert {f"tile-{kind}" for kind in kinds} <= ids("tiles.svg")
    assert {f"item-{item}" for item in get_args(Item)} <= ids("cards.svg")
    assert {f"power-{power.value}" for power in Power} <= ids("cards.svg")


def test_no_sheet_refers_to_a_part_that_it_lacks():
    for sheet in SHEETS:
        wanted = set(re.findall(r'(?:href="|url\()#([\w-]+)', sheet.read_text()))
        assert wanted <= ids(sheet.name), sheet.name


def test_the_art_leaves_most_of_the_first_load_to_the_page():
    assert 0 < sum(len(gzip.compress(sheet.read_bytes())) for sheet in SHEETS) < 70_000
