"""Opens a game of Huhuuh! at a chosen moment, and reads the page as a player does."""

import json
from contextlib import contextmanager

from tests.browser.site import STORED_CODES
from tests.server.rooms import PureRoom, token


def open_at(site, scene, paused=False):
    """Stores the scene as a room, and returns its link. A pause holds a window while pages load."""
    table, code = scene.table, next(STORED_CODES)
    room = PureRoom("huhuuh", len(table.hands), code=code, pace=table.pace)
    room.begin(scene.events)
    if paused:
        room.play("p1", {"type": "pause"})
    room.store(site.server.database)
    return site.link(code)


def sit(person, link, *seats):
    """As if these seats had been taken in this person's browser."""
    site, code = link.split("/r/")
    visit = {"game": "huhuuh", "tokens": [token(f"p{seat + 1}") for seat in seats], "at": 0}
    person.open(f"{site}/healthz")
    person.page.evaluate("rooms => localStorage['hako.rooms'] = rooms", json.dumps({code: visit}))
    return person.open(link).in_game()


def seat(person, number):
    return person.page.locator(f'.seat[data-seat="{number}"]')


def badge(person, number, name):
    return seat(person, number).get_by_role("img", name=name)


def castle(person, colour):
    return person.page.get_by_role("img", name=f"The {colour} castle")


def cry_button(person):
    return person.page.get_by_role("button", name="Huhuuh!")


def centre(button):
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@contextmanager
def fingers_on(person, *buttons):
    """Touches them all at once, and lets go at the end of the block."""
    fingers = [{"x": x, "y": y} for x, y in map(centre, buttons)]
    screen = person.context.new_cdp_session(person.page)
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    yield
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
