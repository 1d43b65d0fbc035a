"""A real server, as a browser on a home network sees it."""

from contextlib import ExitStack
from itertools import product

from hako_server.runtime import CODE_LETTERS
from tests.browser.chromium import HOST
from tests.server.rooms import PureRoom
from tests.support.client import Client, create_room, join
from tests.support.server import Server
from tests.support.waiting import free_port

STORED_CODES = ("HU" + "".join(letters) for letters in product(CODE_LETTERS, repeat=3))
"""For rooms that a test stores itself. No code that the server draws has a vowel."""


def address(port):
    return f"http://{HOST}:{port}"


class Site:
    """`url` is for browsers, and `server.url` for `tests.support.client`."""

    def __init__(self, database, **settings):
        port = free_port()
        self.url, self.database = address(port), database
        self._clients = ExitStack()
        self.server = Server(database, port=port, **{"public_url": self.url, **settings})

    def new_room(self, game="hako-onna", **options):
        """Returns the room's link."""
        return self.link(create_room(self.server.url, game, **options))

    def finished_room(self, game, players):
        """The link of a room whose first game was played to its end."""
        code = next(STORED_CODES)
        room = PureRoom(game, players, code=code).start()
        room.play_randomly()
        room.store(self.database)
        return self.link(code)

    def client(self, link, name=None, token=None):
        """A player with no browser: a new one by name, or another socket for a token."""
        code = link.rsplit("/", 1)[1]
        token = token or join(self.server.url, code, name)["token"]
        return self._clients.enter_context(Client(self.server.url, code, token)).hello()

    def dismiss_clients(self):
        self._clients.close()

    def through(self, network, link):
        """The same link by way of a `Proxy`."""
        return link.replace(self.url, address(network.port))

    def link(self, code):
        return f"{self.url}/r/{code}"

    def __enter__(self):
        self.server.__enter__()
        return self

    def __exit__(self, *error):
        self.dismiss_clients()
        self.server.__exit__(*error)
