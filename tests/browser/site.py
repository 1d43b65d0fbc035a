"""A real server, as a browser on a home network sees it."""

from tests.browser.chromium import HOST
from tests.support.client import create_room
from tests.support.server import Server
from tests.support.waiting import free_port


def address(port):
    return f"http://{HOST}:{port}"


class Site:
    """`url` is for browsers, and `server.url` for `tests.support.client`."""

    def __init__(self, database, **settings):
        port = free_port()
        self.url = address(port)
        self.server = Server(database, port=port, **{"public_url": self.url, **settings})

    def new_room(self, game="hako-onna", **options):
        """Returns the room's link."""
        return self.link(create_room(self.server.url, game, **options))

    def link(self, code):
        return f"{self.url}/r/{code}"

    def __enter__(self):
        self.server.__enter__()
        return self

    def __exit__(self, *error):
        self.server.__exit__(*error)
