import time
from random import Random

import pytest

from hako_server.runtime import Runtime
from tests.browser.chromium import launch
from tests.browser.people import People
from tests.browser.voice.calls import FLAGS
from tests.server.local import LocalNode, ManualClock


@pytest.fixture(scope="module")
def crowd(playwright):
    """A page that has a real microphone may play without a tap. The flag grants that to the tests' own."""
    with launch(*FLAGS, "--autoplay-policy=no-user-gesture-required", playwright=playwright) as browser:
        yield People(browser)


@pytest.fixture
def open_node(sqlite_url, stack):
    """`open_node(room, **settings)` serves a `PureRoom` on loopback, which browsers trust with a microphone.

    Nobody is away until the test says so. The clock starts at the real time, by which a relay judges it.
    """

    def open_node(room, **settings):
        room.store(sqlite_url)
        runtime = Runtime(ManualClock(int(time.time())), Random(0))
        node = stack.enter_context(LocalNode(sqlite_url, runtime, find_address=False, **settings))
        return node, f"{node.url}/r/{room.room.code}"

    return open_node
