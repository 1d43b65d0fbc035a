"""Opens a scene of the engine's as a real room, so that a page can be shown any moment of a game."""

import json
from itertools import count

from tests.browser.site import Site
from tests.engine.hako_onna.scenes import SEATS
from tests.server.rooms import PureRoom, token

LETTERS = "BCDFGHJKMNPRSTVWXZ"


def _token(who):
    return token(f"p{SEATS[who] + 1}")


class Studio:
    def __init__(self, site: Site, database):
        self.site, self._database, self._rooms = site, database, count()
        self.clients = {}

    def link(self, game):
        """Stores the scene as a new room. Every seat is connected, in `clients`, so none is away."""
        number = next(self._rooms)
        code = "HKT" + LETTERS[number // len(LETTERS)] + LETTERS[number % len(LETTERS)]
        began = game.events[0]
        room = PureRoom(players=began.players, code=code, table=began.options.table)
        room.begin(game.events).store(self._database)
        link = self.site.link(code)
        self.site.dismiss_clients()
        self.clients = {
            who: self.site.client(link, token=_token(who)) for who in game.seen if who != "public"
        }
        return link

    def seat(self, person, link, who, **visit):
        """`who` is the scene's name for a seat. `visit` is what else the browser remembers of the room."""
        rooms = {link.rsplit("/", 1)[1]: {"tokens": [_token(who)], **visit}}
        if not person.page.url.startswith(self.site.url):
            person.open(f"{self.site.url}/healthz")
        person.page.evaluate("rooms => { localStorage['hako.rooms'] = rooms; }", json.dumps(rooms))
        person.open(link).page.locator(".hako").wait_for()
        return person

    def show(self, person, game, who, **visit):
        return self.seat(person, self.link(game), who, **visit)
