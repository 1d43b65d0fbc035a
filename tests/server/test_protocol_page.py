"""docs/protocol.md names everything that a client can send or meet."""

import re
from typing import get_args

from hako_server.api import incoming
from hako_server.app import create_app
from hako_server.errors import Code
from hako_server.room import actions, events, frames
from hako_server.settings import Settings
from tests.support.tools import ROOT

PAGE = (ROOT / "docs/protocol.md").read_text("utf-8")


def test_every_code_frame_action_and_event_is_on_the_page():
    kinds = [
        *get_args(incoming.Frame),
        *frames.Ack.__base__.__subclasses__(),
        *get_args(actions.Action),
        *events.Notice.__subclasses__(),
    ]
    names = {*Code, "view", "delta", *(kind.__struct_config__.tag for kind in kinds)}
    assert names - set(re.findall(r"`(\w+)`", PAGE)) == set()


def test_every_route_is_on_the_page(sqlite_url):
    paths = [route.path for route in create_app(Settings(database=sqlite_url)).routes]
    ours = {path for path in paths if path.startswith("/api/")}
    assert ours == set(re.findall(r"`(?:GET|POST) (/api/[^`?]+)", PAGE))
