"""docs/protocol.md explains every frame and error code."""

import re
from typing import get_args

from hako_server.api import incoming
from hako_server.errors import Code
from hako_server.room import frames
from tests.support.tools import ROOT


def test_every_code_and_frame_is_on_the_page():
    page = (ROOT / "docs/protocol.md").read_text("utf-8")
    kinds = [*get_args(incoming.Frame), *frames.Frame.__subclasses__()]
    names = {*Code, *(kind.__struct_config__.tag for kind in kinds)}
    assert names - set(re.findall(r"`(\w+)`", page)) == set()
